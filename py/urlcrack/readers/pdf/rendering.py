"""A page as a picture, so that a QR code is found however it is drawn."""

import ctypes
import math
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from urlcrack.readers.events import Event, Unread
from urlcrack.readers.pictures.codes import code_events, codes_in
from urlcrack.readers.pictures.grey import Grey

PAGE_PIXELS = 24_000_000
# Pixels a point. A code that is set in type has larger modules than one that is drawn or pictured.
_TEXT_SCALE, _GRAPHICS_SCALE = 1.5, 3.0
# A viewer enlarges a small page to fill its window.
_LEAST_SIDE = 800
# A rule or a box has no more segments than this, and a page of print no more such paths.
_PLAIN_SEGMENTS, _PLAIN_PATHS = 12, 40


def _has_graphics(page: Any) -> bool:
    paths = 0
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        thing = pdfium.FPDFPage_GetObject(page, index)
        if (kind := pdfium.FPDFPageObj_GetType(thing)) != pdfium.FPDF_PAGEOBJ_TEXT:
            paths += 1
            if kind != pdfium.FPDF_PAGEOBJ_PATH or paths > _PLAIN_PATHS:
                return True
            if pdfium.FPDFPath_CountSegments(thing) > _PLAIN_SEGMENTS:
                return True
    return False


def _rendered(page: Any, width: int, height: int) -> Grey:
    pixels = bytearray(b"\xff") * (width * height)
    buffer = (ctypes.c_ubyte * len(pixels)).from_buffer(pixels)
    bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_Gray, buffer, width)
    if not bitmap:
        raise MemoryError
    try:
        flags = pdfium.FPDF_ANNOT | pdfium.FPDF_RENDER_LIMITEDIMAGECACHE
        pdfium.FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, flags)
    finally:
        pdfium.FPDFBitmap_Destroy(bitmap)
    return Grey(width, height, bytes(pixels))


def drawn_codes(page: Any, has_stamps: bool, where: str) -> Iterator[Event]:
    """`has_stamps` says that annotations draw on the page too."""
    width, height = (max(side, 1) for side in (pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)))
    wanted = max(
        _GRAPHICS_SCALE if has_stamps or _has_graphics(page) else _TEXT_SCALE, _LEAST_SIDE / max(width, height)
    )
    # zxing-cpp takes no side longer than 65,535 pixels.
    scale = min(wanted, math.sqrt(PAGE_PIXELS / (width * height)), 65_000 / max(width, height))
    if scale < 1:
        limit = f"A page is drawn with up to {PAGE_PIXELS // 10**6} megapixels"
        yield Unread(where, f"{limit}, and this one is so large that a small QR code may be missed.")
    # Rows of whole words suit every build of PDFium.
    grey = _rendered(page, 4 * math.ceil(width * scale / 4) or 4, math.ceil(height * scale) or 1)
    yield from code_events(codes_in(grey), where, set())
