"""A page as an image, so that a QR code is found however it is drawn.

Most pages are print with a logo. So the page is drawn coarsely, and only the bands that hold graphics are drawn finely.
"""

import ctypes
import math
import re
from collections.abc import Iterator
from typing import Any

import pypdfium2.raw as pdfium

from urlcrack.readers.events import Event, Unread
from urlcrack.readers.images.codes import code_events, codes_in
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.images.grayscale import Code, Grayscale
from urlcrack.text import limits
from urlcrack.text.spans import merged

# Pixels a point. A code in a font of its own has larger modules than one of images, paths or shapes.
_TEXT_SCALE, _GRAPHICS_SCALE = 1.5, 3.0
# Points above and below a graphic that are drawn with it.
_AROUND = 18
# A viewer enlarges a small page to fill its window.
_LEAST_SIDE = 800
# A rule or a box has no more segments than this, and a page of print no more such paths.
_PLAIN_SEGMENTS, _PLAIN_PATHS = 12, 40
# Blocks, squares, discs, dingbats and Braille.
_SHAPE = re.compile("[\u2580-\u28ff\u2b00-\u2bff\U0001f7e0-\U0001f7eb]")


def _graphics(page: Any) -> list[Any] | None:
    """The images, forms and paths that are more than a rule or a box. None if there are too many to tell."""
    found, others = [], 0
    for index in range(pdfium.FPDFPage_CountObjects(page)):
        thing = pdfium.FPDFPage_GetObject(page, index)
        if (kind := pdfium.FPDFPageObj_GetType(thing)) != pdfium.FPDF_PAGEOBJ_TEXT:
            if (others := others + 1) > _PLAIN_PATHS:
                return None
            if kind != pdfium.FPDF_PAGEOBJ_PATH or pdfium.FPDFPath_CountSegments(thing) > _PLAIN_SEGMENTS:
                found.append(thing)
    return found


class _ScaledPage:
    """The page at one scale, as a viewer turns and crops it."""

    def __init__(self, decoder: ImageDecoder, page: Any, wanted: float) -> None:
        self._decoder = decoder
        width, height = (max(side, 1) for side in (pdfium.FPDF_GetPageWidthF(page), pdfium.FPDF_GetPageHeightF(page)))
        most = min(math.sqrt(limits.PAGE_PIXELS / (width * height)), limits.IMAGE_SIDE / max(width, height))
        self._page, self.scale = page, min(max(wanted, _LEAST_SIDE / max(width, height)), most)
        # Rows of whole words suit every build of PDFium.
        self._width, self.height = 4 * math.ceil(width * self.scale / 4) or 4, math.ceil(height * self.scale) or 1

    def _rows_of(self, thing: Any) -> tuple[int, int]:
        left, bottom, right, top = edges = [ctypes.c_float() for _ in range(4)]
        if not pdfium.FPDFPageObj_GetBounds(thing, *edges) or not all(abs(each.value) < 1e5 for each in edges):
            return 0, self.height
        x, ys, margin = ctypes.c_int(), (ctypes.c_int(), ctypes.c_int()), int(_AROUND * self.scale)
        for y, corner in zip(ys, ((left.value, bottom.value), (right.value, top.value)), strict=True):
            pdfium.FPDF_PageToDevice(self._page, 0, 0, self._width, self.height, 0, *corner, x, y)
        first, last = sorted(y.value for y in ys)
        return max(first - margin, 0), min(last + margin, self.height)

    def bands(self, things: list[Any]) -> list[tuple[int, int]]:
        """The ranges of rows that hold these objects."""
        return merged(map(self._rows_of, things))

    def _rendered(self, top: int, bottom: int) -> Grayscale:
        width, height = self._width, bottom - top
        pixels = bytearray(b"\xff") * (width * height)
        buffer = (ctypes.c_ubyte * len(pixels)).from_buffer(pixels)
        bitmap = pdfium.FPDFBitmap_CreateEx(width, height, pdfium.FPDFBitmap_Gray, buffer, width)
        if not bitmap:
            raise MemoryError
        try:
            flags = pdfium.FPDF_ANNOT | pdfium.FPDF_RENDER_LIMITEDIMAGECACHE
            pdfium.FPDF_RenderPageBitmap(bitmap, self._page, 0, -top, width, self.height, 0, flags)
        finally:
            pdfium.FPDFBitmap_Destroy(bitmap)
        return Grayscale(width, height, bytes(pixels))

    def codes(self, top: int, bottom: int, may_have_dots: bool) -> list[Code]:
        """With their boxes in points."""
        codes = codes_in(self._decoder, self._rendered(top, bottom), may_have_dots)
        return [code.moved(0, top, 1 / self.scale) for code in codes]


def drawn_codes(decoder: ImageDecoder, page: Any, text: str, has_stamps: bool, where: str) -> Iterator[Event]:
    """`has_stamps` says that annotations draw on the page too."""
    coarse, fine = _ScaledPage(decoder, page, _TEXT_SCALE), _ScaledPage(decoder, page, _GRAPHICS_SCALE)
    if fine.scale < 1:
        limit = f"A page is drawn with up to {limits.PAGE_PIXELS // 10**6} megapixels"
        yield Unread(where, f"{limit}, and this one is so large that a small QR code may be missed.")
    things = None if has_stamps or len(_SHAPE.findall(text)) > _PLAIN_PATHS else _graphics(page)
    bands = fine.bands(things or [])
    if things is None or sum(bottom - top for top, bottom in bands) > fine.height * 2 / 3:
        codes = fine.codes(0, fine.height, True)
    else:
        codes = coarse.codes(0, coarse.height, False) + [code for band in bands for code in fine.codes(*band, True)]
    yield from code_events(codes, where, set())
