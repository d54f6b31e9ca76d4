"""An Excel workbook with results in its sheets. What these do not touch is copied as it is."""

import codecs
import io
import re
import zipfile
from collections.abc import Mapping

from urlcrack.readers.sheets.workbooks import Area, Workbook, area_of
from urlcrack.text.errors import URLError
from urlcrack.views.exports.sheet_results import HEADINGS, NO_RESULTS, Results, added_cells
from urlcrack.views.exports.xlsx_cells import CellWriter
from urlcrack.views.exports.xlsx_columns import first_free_column, with_columns
from urlcrack.views.exports.xlsx_layout import Layout
from urlcrack.views.exports.xlsx_ranges import tables_of, with_table_columns, with_wider_filter_name, with_wider_ranges

_DECLARATION = re.compile(r"\A<\?xml[^>]*>")


def _in_utf8(xml: bytes) -> bytes:
    """The format allows UTF-16 too."""
    is_utf16 = xml.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return _DECLARATION.sub("", xml.decode("utf-16", "replace")).encode() if is_utf16 else xml


def _layouts(book: Workbook, results: Mapping[str, Results]) -> dict[str, Layout]:
    """Of the sheets that can take cells. A chart has none, and a damaged sheet is among the results as unread."""
    layouts: dict[str, Layout] = {}
    damage = URLError("damaged-file", "This file has no sheet to add the results to. Save it again.")
    for title, path in book.sheets:
        if path is not None and (results[title] != NO_RESULTS or not layouts):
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

    def add_results(self, number: int, path: str, layout: Layout, results: Results) -> None:
        def has_results(area: Area) -> bool:
            return any(area.top <= row <= area.bottom for row in results.by_row)

        tables = list(tables_of(self._book, path))
        layout.covered_columns |= {(table.area.left, table.area.right) for table in tables}
        tables = [table for table in tables if has_results(table.area)]
        filters = [
            area for each in layout.parts.get("autoFilter", ()) if (area := area_of(each.attributes.get("ref", "")))
        ]
        # The range of a filter may be its header row alone, which Excel then extends downwards.
        filters = [area for area in filters if area.top <= max(results.by_row, default=-1)]
        headers = {table.header for table in tables if table.header is not None} | {area.top for area in filters}
        if not (added := added_cells(results, layout.filled, headers)):
            return
        count = max(map(len, added.values()))
        first = first_free_column(layout, count)
        for table in tables:
            if table.can_take(first):
                names = table.new_names(HEADINGS[:count])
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


def workbook_with_results(book: Workbook, results: Mapping[str, Results]) -> tuple[bytes, int, list[str]]:
    """The file, how many added cells were cut, and what else the user should know.

    The results of a sheet that takes none go below another.
    """
    layouts, changes = _layouts(book, results), _Changes(book)
    homeless = [row for title, each in results.items() if title not in layouts for row in each.everything]
    for number, (title, path) in enumerate(book.sheets):
        if path and (layout := layouts.pop(title, None)):
            own, homeless = results[title]._replace(elsewhere=[*results[title].elsewhere, *homeless]), []
            changes.add_results(number, path, layout, own)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in book.members:
            archive.writestr(path, changes.members.get(path) or book.content(path))
    return output.getvalue(), changes.writer.cut, changes.notes
