"""An Excel workbook with results in its sheets. What these do not touch is copied as it is."""

import codecs
import io
import re
import zipfile
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from urlcrack.readers.sheets.workbooks import Area, Workbook, area_of
from urlcrack.text.errors import URLError
from urlcrack.views.exports.sheet_results import HEADINGS, AddedCells, Results
from urlcrack.views.exports.xlsx_cells import CellWriter
from urlcrack.views.exports.xlsx_columns import first_free_column, with_columns
from urlcrack.views.exports.xlsx_layout import Layout
from urlcrack.views.exports.xlsx_ranges import (
    Table,
    tables_of,
    with_table_columns,
    with_wider_filter_name,
    with_wider_ranges,
)

_DECLARATION = re.compile(r"\A<\?xml[^>]*>")


class Columns(NamedTuple):
    headings: Sequence[str]
    # The cells of each row, and so also of those that get the headings.
    by_row: Mapping[int, Sequence[str]]


def _in_utf8(xml: bytes) -> bytes:
    """The format allows UTF-16 too."""
    is_utf16 = xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return _DECLARATION.sub("", xml.decode("utf-16", "replace")).encode() if is_utf16 else xml


def _filters(layout: Layout) -> list[Area]:
    return [area for each in layout.parts.get("autoFilter", ()) if (area := area_of(each.attributes.get("ref", "")))]


def _layouts(book: Workbook, results: Mapping[str, Results]) -> dict[str, Layout]:
    """Of the sheets that can take cells. A chart has none, and a damaged sheet is among the results as unread."""
    layouts: dict[str, Layout] = {}
    damage = URLError("damaged-file", "This file has no sheet to add the results to. Save it again.")
    for title, path in book.sheets:
        if path is not None and (not results[title].is_empty or not layouts):
            try:
                layout = Layout(_in_utf8(book.content(path)))
            except URLError as error:
                damage = error
                continue
            if "sheetData" in layout.parts:
                layouts[title] = layout
    if not layouts:
        raise damage
    return layouts


class _Changes:
    """The members that get new content."""

    def __init__(self, book: Workbook) -> None:
        self._book, self.writer = book, CellWriter()
        self.members: dict[str, bytes] = {}
        self.notes: list[str] = []

    def _content(self, path: str) -> bytes:
        return self.members.get(path) or _in_utf8(self._book.content(path))

    def _tables_and_filters(self, path: str, layout: Layout, rows: Collection[int]) -> tuple[list[Table], list[Area]]:
        """Those that hold one of these rows."""
        tables = list(tables_of(self._book, path))
        layout.covered_columns |= {(table.area.left, table.area.right) for table in tables}
        tables = [table for table in tables if any(table.area.top <= row <= table.area.bottom for row in rows)]
        # The range of a filter may be its header row alone, which Excel then extends downwards.
        return tables, [area for area in _filters(layout) if area.top <= max(rows, default=-1)]

    def add_results(self, number: int, path: str, layout: Layout, results: Results) -> None:
        tables, filters = self._tables_and_filters(path, layout, results.by_row)
        headers = {table.header for table in tables if table.header is not None} | {area.top for area in filters}
        if added := AddedCells(results, layout.filled, headers):
            self.add_columns(number, path, layout, Columns(HEADINGS, added), results.by_row)

    def add_columns(self, number: int, path: str, layout: Layout, columns: Columns, rows: Collection[int]) -> None:
        """The tables and filters that hold one of `rows` grow to take the columns in."""
        (tables, filters), added = self._tables_and_filters(path, layout, rows), dict(columns.by_row)
        count = max(map(len, added.values()))
        first = first_free_column(layout, count)
        for table in tables:
            if table.can_take(first):
                names = table.new_names(columns.headings[:count])
                self.members[table.path] = with_table_columns(self._content(table.path), table, names)
                added |= {} if table.header is None else {table.header: names}
            else:
                name = table.root.get("displayName", "")
                self.notes.append(f"The table “{name}” could not take the results in. Sorting it leaves them behind.")
        self.members[path] = with_columns(layout, added, first, self.writer)
        if filters:
            last, workbook = first + count - 1, self._book.path
            self.members[path] = with_wider_ranges(self.members[path], last)
            self.members[workbook] = with_wider_filter_name(self._content(workbook), number, last)

    def saved(self) -> tuple[bytes, int, list[str]]:
        """The file, how many added cells were cut, and what else the user should know."""
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in self._book.members:
                archive.writestr(path, self.members.get(path) or self._book.content(path))
        return output.getvalue(), self.writer.cut, self.notes


def workbook_with_columns(book: Workbook, by_title: Mapping[str, Columns]) -> tuple[bytes, int, list[str]]:
    changes = _Changes(book)
    for number, (title, path) in enumerate(book.sheets):
        if path and (columns := by_title.get(title)):
            changes.add_columns(number, path, Layout(_in_utf8(book.content(path))), columns, columns.by_row)
    return changes.saved()


def workbook_with_results(book: Workbook, results: Mapping[str, Results]) -> tuple[bytes, int, list[str]]:
    """The results of a sheet that takes none go below another."""
    layouts, changes = _layouts(book, results), _Changes(book)
    homeless = [row for title, each in results.items() if title not in layouts for row in each.everything]
    for number, (title, path) in enumerate(book.sheets):
        if path and (layout := layouts.pop(title, None)):
            own, homeless = results[title]._replace(elsewhere=[*results[title].elsewhere, *homeless]), []
            changes.add_results(number, path, layout, own)
    return changes.saved()
