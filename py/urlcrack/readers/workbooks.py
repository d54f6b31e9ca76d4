"""The sheets and cells of an Excel workbook. Only cells that are there are visited, however far apart they stand."""

import io
import posixpath
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from urlcrack.readers.record import blaming_the_file
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
_ROW, _CELL, _FORMULA = _MAIN + "row", _MAIN + "c", _MAIN + "f"
# Excel's own last row and column.
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_CORNER = r"\$?([A-Za-z]{1,3})?\$?([1-9][0-9]{0,6})?"
_AREA = re.compile(f"{_CORNER}(?::{_CORNER})?")


class Cell(NamedTuple):
    # From 0.
    row: int
    column: int
    # As last saved; the error where the cell is damaged.
    value: object
    formula: str | None = None


class Area(NamedTuple):
    # From 0, with both ends inside.
    top: int
    left: int
    bottom: int
    right: int


def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


def area_of(reference: str) -> Area | None:
    """Of B2 or B2:C9, or of whole columns or rows such as B:B and 2:9."""
    match = _AREA.match(reference)
    if match is None or not match.lastindex:
        return None
    columns = [column_index(letters) for letters in match.group(1, 3) if letters] or [0, LAST_COLUMN - 1]
    rows = [int(number) - 1 for number in match.group(2, 4) if number] or [0, LAST_ROW - 1]
    return Area(min(rows), min(columns), max(rows), max(columns))


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def relations_path(path: str) -> str:
    folder, name = posixpath.split(path)
    return posixpath.join(folder, "_rels", name + ".rels")


class Workbook:
    """openpyxl's own loading fails as a whole on one bad sheet, and fills in the gaps between cells."""

    def __init__(self, data: bytes, with_dates: bool = False) -> None:
        from openpyxl.reader.excel import ExcelReader
        from openpyxl.styles.stylesheet import apply_stylesheet

        with blaming_the_file("xlsx"):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        # zipfile never unpacks more than a member declares, so the declared sizes are a true bound.
        if (size := sum(member.file_size for member in self._archive.infolist())) > limits.UNPACKED_SIZE:
            raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
        self.members = dict.fromkeys(self._archive.namelist())
        # The warnings are about styles and extensions that would be lost on saving, which we never do.
        with blaming_the_file("xlsx"), warnings.catch_warnings(action="ignore", category=UserWarning):
            self._reader: Any = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
            self._reader.read_manifest()
            self._reader.read_strings()
            self._reader.read_workbook()
            if with_dates:
                apply_stylesheet(self._archive, self._reader.wb)
            relations = self._reader.parser.rels
        # Each sheet's title and member; None where the member cannot be found.
        self.sheets: list[tuple[str, str | None]] = []
        for sheet in self._reader.parser.sheets:
            path = relations[sheet.id].target if sheet.id in relations else None
            self.sheets.append((sheet.name, path if path in self.members else None))
        self._member: IO[bytes] = io.BytesIO()
        self._member_size = 0
        self.path: str = self._reader.parser.workbook_part_name

    def content(self, path: str) -> bytes:
        with blaming_the_file("xlsx"):
            return self._archive.read(path)

    @property
    def fraction_read(self) -> float:
        """Of the member that was opened last."""
        return self._member.tell() / max(self._member_size, 1)

    def _ended_elements(self, path: str) -> Iterator[tuple[str, Any]]:
        self._member_size = self._archive.getinfo(path).file_size
        with blaming_the_file("xlsx"), self._archive.open(path) as self._member:
            yield from iterparse(self._member)

    def elements(self, path: str) -> Iterator[Element]:
        """Each element of a member as it ends, without its children."""
        for _, element in self._ended_elements(path):
            yield element
            element.clear()

    def rows(self, path: str) -> Iterator[list[Cell]]:
        from openpyxl.worksheet._reader import WorkSheetParser

        book = self._reader.wb
        parser: Any = WorkSheetParser(
            io.BytesIO(), self._reader.shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats
        )
        # A formula that is filled down is written out in its first cell only.
        shared: dict[str | None, str] = {}
        for _, row in self._ended_elements(path):
            if row.tag != _ROW:
                continue
            number = row.get("r", "")
            parser.row_counter = int(number) if number.isdecimal() and len(number) < 10 else parser.row_counter + 1
            parser.col_counter = 0
            yield [_cell(parser, element, shared) for element in row if element.tag == _CELL]
            row.clear()


def _cell(parser: Any, element: Element, shared: dict[str | None, str]) -> Cell:
    formula = None
    if (written := element.find(_FORMULA)) is not None:
        formula = written.text or shared.get(written.get("si"), "")
        shared.setdefault(written.get("si"), formula)
    try:
        with blaming_the_file("xlsx"):
            parsed = parser.parse_cell(element)
    except URLError as error:
        return Cell(parser.row_counter - 1, max(parser.col_counter - 1, 0), error, formula)
    return Cell(parsed["row"] - 1, parsed["column"] - 1, parsed["value"], formula)
