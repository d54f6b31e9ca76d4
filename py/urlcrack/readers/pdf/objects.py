"""The objects of a PDF as PDFium writes it: one cross-reference table, no object streams and no comments.

PDFium does not promise this layout, so the version of pypdfium2 is bounded.

A name is a `str` and a string is `bytes`. A stream is its dictionary, with its bytes under the key `DATA`.
"""

import codecs
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from urlcrack.readers.errors import damaged

# No name has a space in it here.
DATA = " data"
Dictionary = dict[str, Any]

_TOKEN = re.compile(
    rb"\s*+(?:/(?P<name>[^\s/<>\[\]()]*+)|(?P<reference>[0-9]++) [0-9]++ R|(?P<open><<|\[)|(?P<close>>>|\])"
    rb"|\((?P<string>(?:[^\\)]++|\\.)*+)\)|<(?P<hex>[0-9A-Fa-f]*+)>|(?P<number>[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++))"
    rb"|(?P<word>[a-z]++))",
    re.DOTALL,
)
_ESCAPE = re.compile(rb"\\(.)", re.DOTALL)
_ESCAPED = {b"n": b"\n", b"r": b"\r"}
_TABLE_LINE = re.compile(rb"([0-9]{10}) [0-9]{5} ([nf])|([0-9]+) [0-9]+")
_STREAM = re.compile(rb"\s*stream\r\n")


class Reference(NamedTuple):
    number: int


def text_of(value: object) -> str:
    """A string's text, and nothing for any other value."""
    if not isinstance(value, bytes):
        return ""
    if value.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)):
        return value.decode("utf-16", "replace")
    try:
        return value.decode("utf-8-sig")
    except UnicodeDecodeError:
        return value.decode("latin-1")


class Objects:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._table = int(data[data.rindex(b"startxref") :].split()[1])
        trailer = data.index(b"trailer", self._table)
        self._starts: dict[int, int] = {}
        number = 0
        for offset, use, first in _TABLE_LINE.findall(data, self._table, trailer):
            if use == b"n":
                self._starts[number] = int(offset)
            number = int(first) if first else number + 1
        self._parsed: dict[int, Any] = {}
        self.catalog = self.dictionary(self._value_at(trailer + len(b"trailer"))[0].get("Root"))

    def _value_at(self, at: int) -> tuple[Any, int]:
        """With where it ends."""
        opened: list[list[Any]] = []
        while token := _TOKEN.match(self._data, at):
            kind, at = token.lastgroup or "", token.end()
            written = token[kind]
            value: Any
            if kind == "name":
                value = written.decode("latin-1")
            elif kind == "number":
                value = float(written)
            elif kind == "reference":
                value = Reference(int(written))
            elif kind == "open":
                opened.append([])
                continue
            elif kind == "close" and opened:
                items = opened.pop()
                value = items if written == b"]" else dict(zip(map(str, items[::2]), items[1::2], strict=False))
            elif kind == "string":
                value = _ESCAPE.sub(lambda escape: _ESCAPED.get(escape[1], escape[1]), written)
            elif kind == "hex":
                value = bytes.fromhex(written.decode())
            else:
                value = {b"true": True, b"false": False}.get(written)
            if not opened:
                return value, at
            opened[-1].append(value)
        raise damaged("PDF", "one of its objects cannot be read")

    def _object(self, number: int) -> Any:
        if number not in self._parsed and number in self._starts:
            value, end = self._value_at(self._data.index(b"obj", self._starts[number]) + len(b"obj"))
            self._parsed[number] = value
            if isinstance(value, dict) and (stream := _STREAM.match(self._data, end)):
                length = self.resolved(value.get("Length"))
                end = stream.end() + (int(length) if isinstance(length, float) else 0)
                value[DATA] = memoryview(self._data)[stream.end() : end]
        return self._parsed.get(number)

    def resolved(self, value: Any) -> Any:
        return self._object(value.number) if isinstance(value, Reference) else value

    def get(self, holder: Dictionary, key: str) -> Any:
        return self.resolved(holder.get(key))

    def dictionary(self, value: Any) -> Dictionary:
        """An empty one for any other value."""
        value = self.resolved(value)
        return value if isinstance(value, dict) else {}

    def items(self, value: Any) -> list[Any]:
        """An array's items. Any other value is its own only item."""
        value = self.resolved(value)
        return [*map(self.resolved, value)] if isinstance(value, list) else [] if value is None else [value]

    def tree(self, root: Any, *keys: str) -> Iterator[Dictionary]:
        """Each dictionary that these keys lead to, once, in the document's order."""
        waiting, seen = self.items(root)[::-1], set()
        while waiting:
            if isinstance(node := waiting.pop(), dict) and id(node) not in seen:
                seen.add(id(node))
                yield node
                for key in reversed(keys):
                    # Many nodes may share one array.
                    if not isinstance(below := self.get(node, key), list):
                        waiting.append(below)
                    elif id(below) not in seen:
                        seen.add(id(below))
                        waiting += self.items(below)[::-1]

    def holding(self, sign: re.Pattern[bytes]) -> Iterator[Dictionary]:
        """Every dictionary, at any depth, of each object that has the sign before its stream."""
        order = sorted(self._starts, key=self._starts.__getitem__)
        for number, end in zip(order, [*(self._starts[each] for each in order[1:]), self._table], strict=True):
            start = self._starts[number]
            # PDFium escapes the line breaks in strings, so this is no string's text.
            stream = self._data.find(b"stream\r\n", start, end)
            waiting = [self._object(number)] if sign.search(self._data, start, end if stream < 0 else stream) else []
            while waiting:
                if isinstance(value := waiting.pop(), dict):
                    yield value
                    waiting += value.values()
                elif isinstance(value, list):
                    waiting += value
