"""Numbers and strings in binary files."""

import re
from collections.abc import Iterator

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.binary.code_pages import USUAL_CODEC
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Prose

_NARROW_STRING = re.compile(rb"[ -~]{8,}")
_WIDE_STRING = re.compile(rb"(?:[ -~\xa0-\xff]\0){8,}+")


def number_at(data: bytes, start: int, size: int = 4) -> int:
    """Little-endian, and 0 beyond the end."""
    return int.from_bytes(data[start : start + size], "little")


def wide(data: bytes) -> str:
    """UTF-16, up to a closing zero."""
    return data.decode("utf-16-le", "replace").partition("\0")[0]


def narrow(data: bytes) -> str:
    return data.partition(b"\0")[0].decode(USUAL_CODEC, "replace")


def strings_in(data: bytes, where: str) -> Iterator[Prose]:
    """For data whose layout is not known."""
    texts = [*map(narrow, _NARROW_STRING.findall(data)), *map(wide, _WIDE_STRING.findall(data))]
    return (Prose(text, where, has_lines=False) for text in dict.fromkeys(texts) if may_hold_link(text))


class Cursor:
    """Reads fields one after the other. A field that runs past the end is damage."""

    def __init__(self, data: bytes, format_name: str, position: int = 0) -> None:
        self._data, self._format_name, self.position = data, format_name, position

    @property
    def left(self) -> int:
        return len(self._data) - self.position

    def take(self, size: int) -> bytes:
        if not 0 <= size <= self.left:
            raise damaged(self._format_name, "a part of it is cut short")
        self.position += size
        return self._data[self.position - size : self.position]

    def number(self, size: int = 4) -> int:
        return int.from_bytes(self.take(size), "little")

    def until_zero(self) -> bytes:
        return self.take(self._data.find(b"\0", self.position) + 1 - self.position)[:-1]
