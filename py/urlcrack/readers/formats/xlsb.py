"""Excel's binary workbooks ([MS-XLSB]): a package as .xlsx is, whose own parts are records and not XML."""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.cursor import Cursor, number_at, strings_in
from urlcrack.readers.containers import ZIP
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import damaged, or_unread
from urlcrack.readers.events import Event, Progress, Prose, Unread, inside
from urlcrack.readers.format import Format
from urlcrack.readers.office.binary_cells import Cells
from urlcrack.readers.office.hyperlinks import Hyperlink
from urlcrack.readers.office.packages import Package
from urlcrack.readers.office.parts import MACROS, NO_SHEET, Parts

_NAME, _WORKBOOK = "Excel", "xl/workbook.bin"
_ROW, _OWN_TEXT, _SHARED_TEXT, _TEXT_FORMULA, _STRING, _SHEET = 0, 6, 7, 8, 19, 156
_SHARED_FORMULA, _HYPERLINK, _COMMENT = 427, 494, 637
# By the type of a record, the length of the result that stands before its formula.
_OTHER_FORMULAS = {9: 8, 10: 1, 11: 1}
_NO_STRING = 0xFFFFFFFF
_WITH_RECORDS = re.compile(r"xl/(?!embeddings/|activeX/|media/|vbaProject|printerSettings/).*\.bin")


def _short_number(cursor: Cursor) -> int:
    """Seven bits a byte, for as long as the eighth is set."""
    number = 0
    for shift in range(0, 28, 7):
        byte = cursor.number(1)
        number |= (byte & 0x7F) << shift
        if byte < 0x80:
            break
    return number


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    cursor = Cursor(data, _NAME)
    while cursor.left:
        yield _short_number(cursor), cursor.take(_short_number(cursor))


def _string(cursor: Cursor) -> str:
    length = cursor.number()
    return "" if length == _NO_STRING else cursor.take(2 * length).decode("utf-16-le", "replace")


def _sheet_events(package: Package, part: str, cells: Cells, texts: list[str], used: set[str]) -> Iterator[Event]:
    row, cell, keys = 0, (0, 0), set()
    for kind, data in _records(package.markup(part)):
        cursor = Cursor(data, _NAME, 8)
        if kind == _ROW:
            row = number_at(data, 0)
        elif kind == _SHARED_TEXT:
            if (index := cursor.number()) >= len(texts):
                raise damaged(_NAME, "the text of a cell is missing")
            cells.texts[row, number_at(data, 0)] = texts[index]
        elif kind in (_OWN_TEXT, _TEXT_FORMULA, *_OTHER_FORMULAS):
            cell = row, number_at(data, 0)
            cursor.take(_OTHER_FORMULAS.get(kind, 0))
            cells.texts[cell] = "" if kind in _OTHER_FORMULAS else _string(cursor)
            if kind != _OWN_TEXT:
                cursor.take(2)
                cells.add_formula(cell, cursor.take(cursor.number()))
        elif kind == _SHARED_FORMULA:
            cells.add_formula(cell, data[20 : 20 + number_at(data, 16)])
        elif kind == _HYPERLINK:
            cursor.take(8)
            key, place = _string(cursor), _string(cursor)
            if relation := package.relations(part).get(key):
                cells.add_link((number_at(data, 0), number_at(data, 8)), Hyperlink(relation.target, place))
                keys.add(key)
    yield from cells.events()
    used.update(keys)


def _other_events(package: Package, part: str, where: str) -> Iterator[Event]:
    for kind, data in _records(package.markup(part)):
        yield from [Prose(_string(Cursor(data, _NAME, 1)), where)] if kind == _COMMENT else strings_in(data, where)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    package = Package(data, _NAME, context.budget)
    parts, relations = Parts(package), package.relations(_WORKBOOK)
    others = {part: part for part in package.parts if _WITH_RECORDS.fullmatch(part)}
    parts.leave_out(others)
    shared = package.markup(others.pop("xl/sharedStrings.bin")) if "xl/sharedStrings.bin" in others else b""
    texts = [_string(Cursor(record, _NAME, 1)) for kind, record in _records(shared) if kind == _STRING]
    sheets = [Cursor(record, _NAME, 8) for kind, record in _records(package.markup(_WORKBOOK)) if kind == _SHEET]
    for count, cursor in enumerate(sheets, 1):
        relation, title = relations.get(_string(cursor)), _string(cursor)
        if relation and others.pop(relation.target, None):
            part, used = relation.target, set[str]()
            yield from [Unread(title, MACROS)] if "Macrosheet" in relation.kind else ()
            yield from or_unread(title, _sheet_events(package, part, Cells(title, context.budget, True), texts, used))
            yield from parts.read_related(part, title, used)
            for related in package.relations(part).values():
                if related.kind == "comments" and related.target in others:
                    others[related.target] = inside(title, "comments")
        elif relation:
            yield Unread(title, NO_SHEET)
        yield Progress(count / len(sheets))
    for part, where in others.items():
        yield from or_unread(where, _other_events(package, part, where)) if "binaryIndex" not in part else ()
        yield from parts.read_related(part, where)
    yield from parts.read_rest()


FORMAT = Format("xlsb", read, ("xlsb",), container=ZIP, has_members=lambda names: _WORKBOOK in names)
