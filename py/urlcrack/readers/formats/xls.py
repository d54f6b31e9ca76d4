"""Excel's binary format ([MS-XLS]).

Theory of operation. One stream holds flat records, and a long one goes on in further records. The first run of them is
about the whole workbook: the names and positions of the sheets, and a table of all texts, which cells name by number.
A run for each sheet follows. Hyperlinks stand after the cells, so a sheet's results are given at its end.
"""

import struct
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from urlcrack.readers.binary.compound import open_compound
from urlcrack.readers.binary.cursor import Cursor, number_at, strings_in
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.containers import OLE
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import damaged, or_unread, password_needed
from urlcrack.readers.events import Event, Progress, Prose, Role, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.office.binary_cells import Cells
from urlcrack.readers.office.hyperlinks import hyperlink_at
from urlcrack.readers.office.targets import link_to

_NAME = "Excel"
_HEADER = struct.Struct("<HH")
_START, _END, _CONTINUE, _PASSWORD, _SHEET, _TEXTS, _OTHER_BOOK = 0x809, 0xA, 0x3C, 0x2F, 0x85, 0xFC, 0x1AE
_TEXT_CELL, _OLD_TEXT_CELL, _FORMULA, _SHARED_FORMULA, _RESULT, _HYPERLINK = 0xFD, 0x204, 0x6, 0x4BC, 0x207, 0x1B8
_IMAGES, _DRAWING, _OBJECT, _TEXT_BOX, _NOTE = 0xEB, 0xEC, 0x5D, 0x1B6, 0x1C
# Page headers and footers, names, the names in other workbooks, chart labels and queries.
_WITH_PLAIN_TEXT = frozenset({0x14, 0x15, 0x18, 0x23, 0x100D, 0xCD, 0x876})
_EXCEL_97, _MACRO_SHEET = 0x600, 1
_RC4, _ENCRYPTED_BLOCK = 1, 1024
_IS_WIDE, _HAS_PHONETICS, _HAS_RUNS = 0x1, 0x4, 0x8


class _Record(NamedTuple):
    kind: int
    position: int
    # Its own data, and that of each record that continues it.
    pieces: list[bytes]


def _records(stream: bytes) -> Iterator[_Record]:
    position, record = 0, None
    while position + _HEADER.size <= len(stream):
        kind, length = _HEADER.unpack_from(stream, position)
        data = stream[position + _HEADER.size : position + _HEADER.size + length]
        if kind == _CONTINUE and record:
            record.pieces.append(data)
        else:
            yield from [record] if record else []
            record = _Record(kind, position, [data])
        position += _HEADER.size + length
    yield from [record] if record else []


class _Strings:
    """Where a string goes on in the next piece, that piece says again how wide the characters are."""

    def __init__(self, pieces: list[bytes], start: int) -> None:
        self._later = pieces[:0:-1]
        self._cursor = Cursor(pieces[0], _NAME, start)

    def has_more(self) -> bool:
        while self._cursor.left <= 0 and self._later:
            self._cursor = Cursor(self._later.pop(), _NAME)
        return self._cursor.left > 0

    def _skip(self, size: int) -> None:
        while size and self.has_more():
            size -= len(self._cursor.take(min(size, self._cursor.left)))

    def characters(self, count: int, is_wide: int) -> str:
        units = b""
        while True:
            width = 2 if is_wide else 1
            data = self._cursor.take(min(count * width, self._cursor.left))
            units += data if is_wide else data.decode("latin-1").encode("utf-16-le")
            count -= len(data) // width
            if not count or not self.has_more():
                return units.decode("utf-16-le", "replace")
            is_wide = self._cursor.number(1) & _IS_WIDE

    def string(self, length_size: int = 2) -> str:
        count = self._cursor.number(length_size)
        flags = self._cursor.number(1) if count or self._cursor.left else 0
        extra = 4 * self._cursor.number(2) if flags & _HAS_RUNS else 0
        extra += self._cursor.number() if flags & _HAS_PHONETICS else 0
        text = self.characters(count, flags & _IS_WIDE)
        self._skip(extra)
        return text


class _Sheet:
    def __init__(self, title: str, budget: SizeBudget) -> None:
        self.title, self._cells = title, Cells(title, budget)
        self._boxes: dict[int, list[str]] = {}
        self._notes: dict[int, tuple[int, int]] = {}
        self._drawing: list[bytes] = []
        self._last_formula, self._last_object = (0, 0), 0

    def add(self, record: _Record, texts: list[str]) -> Iterator[Event]:
        kind, data = record.kind, record.pieces[0]
        cell = number_at(data, 0, 2), number_at(data, 2, 2)
        if kind == _TEXT_CELL:
            if (index := number_at(data, 6)) >= len(texts):
                raise damaged(_NAME, "the text of a cell is missing")
            self._cells.texts[cell] = texts[index]
        elif kind == _OLD_TEXT_CELL:
            self._cells.texts[cell] = _Strings(record.pieces, 6).string()
        elif kind in (_FORMULA, _SHARED_FORMULA):
            self._last_formula, start = (cell, 22) if kind == _FORMULA else (self._last_formula, 10)
            self._cells.add_formula(self._last_formula, data[start : start + number_at(data, start - 2, 2)])
        elif kind == _RESULT:
            self._cells.texts[self._last_formula] = _Strings(record.pieces, 0).string()
        elif kind == _HYPERLINK:
            link = hyperlink_at(Cursor(b"".join(record.pieces), _NAME, 24))
            self._cells.add_link((cell[0], number_at(data, 4, 2)), link)
        elif kind == _DRAWING:
            self._drawing += record.pieces
        elif kind == _OBJECT:
            # In a large drawing, what continues an object is more of the drawing.
            self._last_object = number_at(data, 6, 2)
            self._drawing += record.pieces[1:]
        elif kind == _TEXT_BOX:
            text = _Strings([b"", *record.pieces[1:]], 0).characters(number_at(data, 10, 2), 0)
            self._boxes.setdefault(self._last_object, []).append(text)
            self._drawing += record.pieces[3 if text else 1 :]
        elif kind == _NOTE:
            self._notes[number_at(data, 6, 2)] = cell
        elif kind in _WITH_PLAIN_TEXT:
            yield from strings_in(b"".join(record.pieces), self.title or "workbook")

    def events(self) -> Iterator[Event]:
        from urlcrack.readers.office.drawings import shape_links

        yield from self._cells.events()
        for key, boxes in self._boxes.items():
            cell = self._notes.get(key)
            where = f"{self._cells.name_of(cell)}, comment" if cell else f"{self.title}, text box"
            yield from (Prose(text, where) for text in boxes)
        yield from shape_links(b"".join(self._drawing), self.title)


class _Book:
    def __init__(self, budget: SizeBudget) -> None:
        self._budget = budget
        self._titles: dict[int, str] = {}
        self._texts: list[str] = []
        self.images: list[bytes] = []

    def _add(self, record: _Record, sheet: _Sheet) -> Iterator[Event]:
        from urlcrack.readers.office.parts import MACROS

        data = record.pieces[0]
        if record.kind == _SHEET:
            title = self._titles[number_at(data, 0)] = _Strings(record.pieces, 6).string(length_size=1)
            if number_at(data, 5, 1) == _MACRO_SHEET:
                yield Unread(title, MACROS)
        elif record.kind == _TEXTS:
            strings, count = _Strings(record.pieces, 8), number_at(data, 4)
            while strings.has_more() and len(self._texts) < count:
                self._texts.append(strings.string())
        elif record.kind == _OTHER_BOOK and len(data) > 4:
            yield from _other_book(_Strings(record.pieces, 2).string())
        elif record.kind == _IMAGES:
            self.images += record.pieces
        else:
            yield from sheet.add(record, self._texts)

    def events(self, stream: bytes) -> Iterator[Event]:
        from urlcrack.readers.office.objects import CUT_SHORT

        sheet, depth, has_failed = _Sheet("", self._budget), 0, False
        for count, record in enumerate(_records(stream)):
            # A chart's run stands inside that of its sheet.
            if record.kind == _START and (not depth or record.position in self._titles):
                yield from or_unread(sheet.title, sheet.events())
                title = self._titles.get(record.position, "sheet" if record.position else "")
                sheet, depth, has_failed = _Sheet(title, self._budget), 1, False
            elif record.kind in (_START, _END):
                depth = max(depth + (1 if record.kind == _START else -1), 0)
            elif depth:
                for event in or_unread(sheet.title or "workbook", self._add(record, sheet)):
                    is_damage = isinstance(event, Unread) and record.kind != _SHEET
                    yield from [] if is_damage and has_failed else [event]
                    has_failed = has_failed or is_damage
            if count % 20_000 == 0:
                yield Progress(record.position / len(stream))
        yield from or_unread(sheet.title, sheet.events())
        if depth:
            yield Unread(sheet.title, CUT_SHORT)


def _other_book(path: str) -> Iterator[Event]:
    """Control characters stand for the parts of a path ([MS-XLS] 2.5.277)."""
    if path.startswith("\x01\x05"):
        yield from link_to(path[3:], "linked workbook", role=Role.SCRIPT)
    elif path.startswith("\x01\x01@"):
        yield from link_to("\\\\" + path[3:].replace("\x03", "\\"), "linked workbook", role=Role.SCRIPT)
    else:
        yield Prose(path.replace("\x03", "/"), "linked workbook", has_lines=False, role=Role.SCRIPT)


def _decrypted(stream: bytes, passwords: tuple[str, ...]) -> bytes | None:
    """None if no password fits. The headers of records are never encrypted, and nor is the position of a sheet."""
    from urlcrack.readers.encryption.office_rc4 import key_of
    from urlcrack.readers.office.objects import encrypted

    first_run = takewhile(lambda record: record.kind != _END, _records(stream))
    key_info = next((record.pieces[0] for record in first_run if record.kind == _PASSWORD), None)
    if key_info is None:
        return stream
    if number_at(stream, 4, 2) != _EXCEL_97 or number_at(key_info, 0, 2) != _RC4:
        raise encrypted()
    if (key := key_of(key_info[2:], passwords)) is None:
        return None
    plain, position = bytearray(key.decrypted(stream, _ENCRYPTED_BLOCK)), 0
    while position + _HEADER.size <= len(stream):
        kind, length = _HEADER.unpack_from(stream, position)
        end = position + _HEADER.size + (length if kind in (_START, _PASSWORD) else 4 if kind == _SHEET else 0)
        plain[position:end] = stream[position:end]
        position += _HEADER.size + length
    return bytes(plain)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.drawings import image_events
    from urlcrack.readers.office.objects import side_events

    root = open_compound(data, _NAME, context.budget)
    stream = root.stream("workbook") or root.stream("book")
    if number_at(stream, 0, 1) != _START & 0xFF:
        raise damaged(_NAME, "it does not start as a workbook")
    if (plain := _decrypted(stream, context.passwords)) is None:
        yield password_needed("", context.passwords)
        return
    if number_at(stream, 4, 2) == _EXCEL_97:
        book = _Book(context.budget)
        yield from book.events(plain)
        yield from image_events([b"".join(book.images)], context.budget)
    else:
        # Excel 95 and earlier have no hyperlinks, and keep their text as plain bytes.
        for record in _records(stream):
            yield from strings_in(b"".join(record.pieces), "")
    yield from side_events(root)


FORMAT = Format(
    "xls",
    read,
    ("xls", "xlt"),
    container=OLE,
    has_members=lambda names: "workbook" in names or "book" in names,
    loads=("olefile",),
)
