"""An Excel workbook with results in its sheets. Every other member is copied as it is."""

import codecs
import io
import re
import zipfile
from collections.abc import Mapping

from urlcrack.readers.sheets.workbooks import Workbook
from urlcrack.text.errors import URLError
from urlcrack.views.exports.sheet_results import NO_RESULTS, Results, added_cells
from urlcrack.views.exports.xlsx_cells import CellWriter
from urlcrack.views.exports.xlsx_columns import with_columns
from urlcrack.views.exports.xlsx_layout import Layout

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


def workbook_with_results(book: Workbook, results: Mapping[str, Results]) -> tuple[bytes, int]:
    """The file, and how many added cells were cut. The results of a sheet that takes none go below another."""
    layouts, paths, writer = _layouts(book, results), dict(book.sheets), CellWriter()
    homeless = [row for title, each in results.items() if title not in layouts for row in each.everything]
    changed = {}
    for title, layout in layouts.items():
        own, homeless = results[title]._replace(elsewhere=[*results[title].elsewhere, *homeless]), []
        if added := added_cells(own, layout.filled):
            changed[paths[title]] = with_columns(layout, added, writer)
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in book.members:
            archive.writestr(path, changed.get(path) or book.content(path))
    return output.getvalue(), writer.cut
