"""Where the rows and cells of a worksheet stand in its XML, so that more can be put between them."""

import re
from typing import NamedTuple
from xml.parsers import expat

from urlcrack.readers.sheets.workbooks import area_of, column_index
from urlcrack.text.errors import URLError
from urlcrack.views.exports.sheet_results import Filling

_START_TAG = re.compile(rb"""<[^\s/>]++(?:[^>"']|"[^"]*+"|'[^']*+')*+>""")
_LETTERS = re.compile(r"\$?([A-Za-z]{1,3})")
_CONTENTS = ("v", "is", "f")
# These reach over cells that need not be written out.
_WITH_AREA = ("mergeCell", "hyperlink", "f")


class Element(NamedTuple):
    start: int
    # Its start tag ends here. Without an end tag, so does the element.
    inside: int
    inside_end: int
    end: int
    attributes: dict[str, str]


class _RowPlace(NamedTuple):
    element: Element
    # The columns up to its last cell, filled or not.
    width: int


def _element(xml: bytes, start: int, closed_at: int, attributes: dict[str, str]) -> Element:
    tag = _START_TAG.match(xml, start)
    assert tag is not None  # The parser has found a tag there.
    if tag[0].endswith(b"/>"):
        return Element(start, tag.end(), tag.end(), tag.end(), attributes)
    return Element(start, tag.end(), closed_at, xml.index(b">", closed_at) + 1, attributes)


def _column_of(attributes: dict[str, str], previous: int) -> int:
    letters = _LETTERS.match(attributes.get("r", ""))
    return column_index(letters[1]) if letters else previous + 1


def _refuse_doctype(*_: object) -> None:
    raise expat.ExpatError("it has a DOCTYPE")


class Layout:
    """One pass over a sheet. Only rows are remembered, so the memory does not grow with the gaps or the cells."""

    def __init__(self, xml: bytes) -> None:
        self.xml, self.prefix = xml, ""
        self.rows: dict[int, _RowPlace] = {}
        self.filled: dict[int, Filling] = {}
        self.filled_columns: set[int] = set()
        # The first and last columns of merged cells and the like.
        self.covered_columns: set[tuple[int, int]] = set()
        # The children of the root, by their name.
        self.parts: dict[str, list[Element]] = {}
        self.column_settings: list[Element] = []
        self._open: list[tuple[str, int, dict[str, str]]] = []
        self._row = self._column = -1
        self._filled_in_row: set[int] = set()
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.StartDoctypeDeclHandler = _refuse_doctype
        try:
            self._parser.Parse(xml, True)
        except expat.ExpatError as error:
            raise URLError("damaged-file", f"A sheet of this file is damaged ({error}). Save it again.") from error

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name, parent = tag.rpartition(":")[2], self._open[-1][0] if self._open else ""
        self._open.append((name, self._parser.CurrentByteIndex, attributes))
        if parent == "row" and name == "c":
            self._column = _column_of(attributes, self._column)
        elif parent == "c" and name in _CONTENTS:
            self._filled_in_row.add(self._column)
        elif parent == "sheetData" and name == "row":
            number = attributes.get("r", "")
            self._row = int(number) - 1 if number.isdecimal() and len(number) < 10 else self._row + 1
            self._column, self._filled_in_row = -1, set()
        elif name == "sheetData":
            self.prefix = tag.removesuffix(name)
        if name in _WITH_AREA and (area := area_of(attributes.get("ref", ""))):
            self.covered_columns.add((area.left, area.right))

    def _end(self, tag: str) -> None:
        name, start, attributes = self._open.pop()
        if len(self._open) not in (1, 2):
            return
        element, parent = _element(self.xml, start, self._parser.CurrentByteIndex, attributes), self._open[-1][0]
        if len(self._open) == 1:
            self.parts.setdefault(name, []).append(element)
        elif parent == "cols":
            self.column_settings.append(element)
        elif parent == "sheetData" and name == "row":
            self.rows[self._row] = _RowPlace(element._replace(attributes={}), self._column + 1)
            if self._filled_in_row:
                self.filled[self._row] = Filling(len(self._filled_in_row), max(self._filled_in_row) + 1)
                self.filled_columns |= self._filled_in_row

    def cells_in(self, row: Element) -> dict[int, Element]:
        """By column, with their places counted from the start of the row."""
        part, cells, column = Layout(self.xml[row.start : row.end]), {}, -1
        for cell in part.parts.get("c", ()):
            column = _column_of(cell.attributes, column)
            cells[column] = cell
        return cells
