"""The images and the links on shapes in .doc, .xls and .ppt ([MS-ODRAW]).

Each format keeps its drawings in other places, so the records are found by their headers, wherever they stand.
"""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.cursor import number_at, wide
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Role, detailed
from urlcrack.readers.images.bitmaps import bitmap_file
from urlcrack.readers.office.hyperlinks import hyperlinks_in
from urlcrack.readers.office.targets import link_to

_EMF, _WMF, _BITMAP = 0xF01A, 0xF01B, 0xF01F
# header = instance type length. An odd instance has a second id of 16 bytes.
_IMAGE = re.compile(
    rb"\xf0(?:(?<=[\x40\x50]\x3d\x1a\xf0)|(?<=[\x60\x70]\x21\x1b\xf0)|(?<=[\xa0\xb0]\x46[\x1d\x2a]\xf0)"
    rb"|(?<=[\x20\x30]\x6e[\x1d\x2a]\xf0)|(?<=[\x00\x10]\x6e\x1e\xf0)|(?<=[\x80\x90]\x7a\x1f\xf0)"
    rb"|(?<=[\x40\x50]\x6e\x29\xf0))"
)
_PROPERTIES = re.compile(
    rb"\x0b\xf0(?<=[\x13\x23\x33\x43\x53\x63\x73\x83\x93\xa3\xb3\xc3\xd3\xe3\xf3][\0-\x07]..)", re.DOTALL
)
_METAFILE_HEADER, _IS_DEFLATED = 34, 0
_HAS_DATA, _IMAGE_NAME, _IMAGE_FLAGS, _IS_LINKED = 0x8000, 0x105, 0x106, 0x8


def _image(kind: int, content: bytes, where: str, budget: SizeBudget) -> Iterator[Event]:
    if kind not in (_EMF, _WMF):
        content = bitmap_file(content[1:]) if kind == _BITMAP else content[1:]
    elif number_at(content, _METAFILE_HEADER - 2, 1) == _IS_DEFLATED:
        content = budget.inflated(content[_METAFILE_HEADER:], "Office")
    else:
        content = content[_METAFILE_HEADER:]
    if content:
        yield Attachment(content, where)


def image_events(streams: list[bytes], budget: SizeBudget) -> Iterator[Event]:
    count = 0
    for data in streams:
        position = 0
        while found := _IMAGE.search(data, position):
            position, start = found.end(), found.end() + 4
            end = start + number_at(data, found.end())
            if start + 17 < end <= len(data):
                count, position = count + 1, end
                content = data[start + (32 if data[found.start() - 3] & 0x10 else 16) : end]
                kind, where = number_at(data, found.start() - 1, 2), f"picture {count}"
                yield from or_unread(where, _image(kind, content, where, budget))


def _linked_images(data: bytes) -> Iterator[str]:
    """A shape's properties are a table of ids and values, and then the data of those whose value is a length."""
    position = 0
    while found := _PROPERTIES.search(data, position):
        position, start = found.end(), found.end() + 4
        data_start, end = start + 6 * (number_at(data, found.start() - 2, 2) >> 4), start + number_at(data, position)
        if not data_start <= end <= len(data):
            continue
        name, flags = "", 0
        for entry in range(start, data_start, 6):
            key, value = number_at(data, entry, 2), number_at(data, entry + 2)
            if key & 0x3FFF == _IMAGE_NAME and key & _HAS_DATA and data_start + value <= end:
                name, position = wide(data[data_start : data_start + value]), data_start + value
            flags = value if key == _IMAGE_FLAGS else flags
            data_start += value if key & _HAS_DATA else 0
        if flags & _IS_LINKED:
            yield name


def shape_links(data: bytes, where: str) -> Iterator[Event]:
    for target, place in hyperlinks_in(data):
        yield from link_to(target, detailed(where, "shape"), "", place)
    for target in _linked_images(data):
        yield from link_to(target, detailed(where, "linked picture"), role=Role.LOAD)
