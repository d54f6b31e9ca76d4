"""EMF and WMF, the drawings in Office files: their text, and the images inside them. Nothing is drawn."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.binary.cursor import narrow, number_at, wide
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Attachment, Event, Prose, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.images.bitmaps import bitmap_file
from urlcrack.readers.images.drawn import LEAST_MODULES

_PLACEABLE, _PLACEABLE_LENGTH = b"\xd7\xcd\xc6\x9a", 22
_WMF = re.compile(rb"[\x01\x02]\0\x09\0\0[\x01\x03]")
_EMF_END, _EMF_COMMENT, _EMF_NARROW_TEXT, _EMF_WIDE_TEXT = 14, 70, 83, 84
# By the type of a record, where it has the place and length of a bitmap's header and pixels.
_EMF_BITMAPS = {76: 84, 77: 84, 80: 48, 81: 48, 114: 84, 116: 84}
_WMF_END, _WMF_TEXT, _WMF_PLACED_TEXT = 0, 0x521, 0xA32
# By the type of a record, where its bitmap starts.
_WMF_BITMAPS = {0x940: 22, 0xB41: 26, 0xD33: 24, 0xF43: 28}
_FILE_IN_COMMENT = re.compile(rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff[\xe0\xe1\xdb]|%PDF-1")


def _bitmap(bitmap: bytes) -> Iterator[bytes]:
    is_old = number_at(bitmap, 0) == 12
    sides = (bitmap[4:6], bitmap[6:8]) if is_old else (bitmap[4:8], bitmap[8:12])
    if min(abs(int.from_bytes(side, "little", signed=True)) for side in sides) >= LEAST_MODULES:
        yield bitmap_file(bitmap)


def _emf_contents(data: bytes) -> Iterator[str | bytes | None]:
    """Texts and images; None where the records break off."""
    position = 0
    while position < len(data) and (kind := number_at(data, position)) != _EMF_END:
        size = number_at(data, position + 4)
        if size < 8 or position + size > len(data):
            yield None
            return
        record, position = data[position : position + size], position + size
        if kind in (_EMF_NARROW_TEXT, _EMF_WIDE_TEXT):
            length, text = number_at(record, 44), record[number_at(record, 48) :]
            yield wide(text[: 2 * length]) if kind == _EMF_WIDE_TEXT else narrow(text[:length])
        elif kind in _EMF_BITMAPS:
            header, header_size, pixels, pixels_size = (number_at(record, _EMF_BITMAPS[kind] + 4 * n) for n in range(4))
            yield from _bitmap(record[header : header + header_size] + record[pixels : pixels + pixels_size])
        elif kind == _EMF_COMMENT and (file := _FILE_IN_COMMENT.search(record)):
            yield record[file.start() :]


def _wmf_contents(data: bytes) -> Iterator[str | bytes | None]:
    position = 18
    while position < len(data) and (kind := number_at(data, position + 4, 2)) != _WMF_END:
        size = 2 * number_at(data, position)
        if size < 6 or position + size > len(data):
            yield None
            return
        record, position = data[position : position + size], position + size
        if kind == _WMF_TEXT:
            yield narrow(record[8 : 8 + number_at(record, 6, 2)])
        elif kind == _WMF_PLACED_TEXT:
            # A rectangle comes first if the text is clipped or has a background.
            start = 22 if number_at(record, 12, 2) & 0x6 else 14
            yield narrow(record[start : start + number_at(record, 10, 2)])
        elif kind in _WMF_BITMAPS:
            yield from _bitmap(record[_WMF_BITMAPS[kind] :])


def _is_emf(data: bytes) -> bool:
    return data.startswith(b"\x01\0\0\0") and data.startswith(b" EMF", 40)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    start = _PLACEABLE_LENGTH if data.startswith(_PLACEABLE) else 0
    count = 0
    for content in dict.fromkeys(_emf_contents(data) if _is_emf(data) else _wmf_contents(data[start:])):
        if content is None:
            yield Unread("", damaged("image", "its records break off").message)
        elif isinstance(content, bytes):
            count += 1
            yield Attachment(content, f"picture {count}")
        elif may_hold_link(content):
            yield Prose(content, has_lines=False)


FORMAT = Format(
    "metafile",
    read,
    ("emf", "wmf"),
    signature=_PLACEABLE,
    matches_bytes=lambda data: _is_emf(data) or bool(_WMF.match(data)),
)
