"""A sheet with the links that a template gave for its rows. It is not masked."""

from collections.abc import Iterator

from urlcrack.readers.decoding import encoded_text
from urlcrack.readers.formats.csv import dialect_of
from urlcrack.readers.sheets.row_links import SheetLinks
from urlcrack.readers.sheets.workbooks import Workbook
from urlcrack.scan.job import Sheet
from urlcrack.text.visible import visible
from urlcrack.views.exports.sheets import Spreadsheet, csv_with_columns, guessed_charsets, name_with
from urlcrack.views.exports.workbooks import Columns, workbook_with_columns
from urlcrack.views.exports.xlsx_ranges import unused_headings

# Not every charset has curly quotes.
_STRAIGHT_QUOTES = str.maketrans("“”", "''")


def places(links: SheetLinks) -> Iterator[tuple[str, str, str]]:
    """Each row's number as a spreadsheet shows it, its link and its problem."""
    for title, table in links.tables.items():
        sheet = f"{visible(title)}, " if len(links.tables) > 1 else ""
        yield from ((f"{sheet}row {row + 1}", link, problem) for row, link, problem in table.rows)


def _columns(links: SheetLinks, title: str) -> Columns:
    table = links.tables[title]
    has_problems = any(each.problem for each in table.rows)
    headings = unused_headings(("link", "problem") if has_problems else ("link",), table.headings)
    cells = {row: [link, problem.translate(_STRAIGHT_QUOTES)][: len(headings)] for row, link, problem in table.rows}
    return Columns(headings, {table.heading_row: headings} | cells)


def _as_sheet(name: str, content: str | bytes, links: SheetLinks) -> Sheet:
    return Sheet(source=name, name=name, format="xlsx" if links.separator is None else "csv", content=content)


def remarks_on(name: str, content: str | bytes, links: SheetLinks) -> tuple[str, ...]:
    return *links.notes, *guessed_charsets([_as_sheet(name, content, links)])


def sheet_with_links(name: str, content: str | bytes, links: SheetLinks) -> tuple[str, Spreadsheet]:
    """A name for the file, and the file in its own format."""
    sheet = _as_sheet(name, content, links)
    if links.separator is None:
        assert isinstance(content, bytes)  # A workbook is known by its bytes.
        columns = {title: _columns(links, title) for title in links.tables}
        data, cut, remarks = workbook_with_columns(Workbook(content), columns)
        return name_with(sheet, "links"), Spreadsheet(data, None, cut=cut, remarks=tuple(remarks))
    source = encoded_text(content)
    dialect = dialect_of(source.text)._replace(separator=links.separator)
    return name_with(sheet, "links"), csv_with_columns(sheet, source, dialect, lambda _: _columns(links, "").by_row)
