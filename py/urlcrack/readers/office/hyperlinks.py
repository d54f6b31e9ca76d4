"""Hyperlinks and monikers as the binary Office formats store them ([MS-OSHARED] 2.3.7)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.readers.binary.cursor import Cursor, narrow, number_at, wide

HYPERLINK_CLASS = bytes.fromhex("d0c9ea79f9bace118c8200aa004ba90b")
_URL_CLASS = bytes.fromhex("e0c9ea79f9bace118c8200aa004ba90b")
_FILE_CLASS = bytes.fromhex("0303000000000000c000000000000046")
_MONIKER = re.compile(re.escape(_URL_CLASS) + b"|" + re.escape(_FILE_CLASS))
_HAS_TARGET, _HAS_PLACE, _HAS_NAME, _HAS_FRAME, _TARGET_IS_TEXT = 0x1, 0x8, 0x10, 0x80, 0x100
# Four numbers, and the type of the text that follows ([MS-OSHARED] 2.3.3.1.18).
_LISTED = re.compile(rb"(?:\x03\0\0\0....){4}\x1f\0\0\0", re.DOTALL)
_NAME = "Office"


class Hyperlink(NamedTuple):
    target: str
    place_in_target: str


def _text(cursor: Cursor) -> str:
    return wide(cursor.take(2 * cursor.number()))


def _moniker(cursor: Cursor) -> str:
    kind = cursor.take(16)
    if kind == _URL_CLASS:
        return wide(cursor.take(cursor.number()))
    if kind != _FILE_CLASS:
        # A moniker made of others: the first names the file, and the rest a place in it.
        rest = cursor.take(cursor.left)
        return next(monikers_in(rest), "")
    parents, path = cursor.number(2), narrow(cursor.take(cursor.number()))
    cursor.take(24)
    if size := cursor.number():
        path = wide(cursor.take(size)[6:])
    return "..\\" * min(parents, 100) + path


def monikers_in(data: bytes) -> Iterator[str]:
    """The addresses of a linked object."""
    position = 0
    while found := _MONIKER.search(data, position):
        cursor = Cursor(data, _NAME, found.start())
        yield _moniker(cursor)
        position = cursor.position


def hyperlink_at(cursor: Cursor) -> Hyperlink:
    """The cursor stands after the class."""
    cursor.take(4)
    flags = cursor.number()
    for flag in (_HAS_NAME, _HAS_FRAME):
        if flags & flag:
            _text(cursor)
    target = "" if not flags & _HAS_TARGET else _text(cursor) if flags & _TARGET_IS_TEXT else _moniker(cursor)
    return Hyperlink(target, _text(cursor) if flags & _HAS_PLACE and cursor.left else "")


def hyperlinks_in(data: bytes) -> Iterator[Hyperlink]:
    """Those of shapes and images, found by their class and version."""
    position = 0
    while (found := data.find(HYPERLINK_CLASS + b"\x02\0\0\0", position)) >= 0:
        cursor = Cursor(data, _NAME, found + len(HYPERLINK_CLASS))
        yield hyperlink_at(cursor)
        position = cursor.position


def listed_hyperlinks(properties: bytes) -> Iterator[Hyperlink]:
    """Those that a document's properties list."""
    position = 0
    while found := _LISTED.search(properties, position):
        length = 2 * number_at(properties, found.end())
        # Each text has its type and length before it, and is padded to four bytes.
        place = found.end() + 4 + length + -length % 4 + 8
        position = place + 2 * number_at(properties, place - 4)
        yield Hyperlink(wide(properties[found.end() + 4 : place - 8]), wide(properties[place:position]))
