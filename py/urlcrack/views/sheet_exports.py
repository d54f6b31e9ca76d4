"""A spreadsheet's own rows, with the results beside them. Like every export, they are not masked."""

from collections.abc import Iterable, Sequence

from urlcrack.readers.decoding import as_text
from urlcrack.readers.events import inside
from urlcrack.scan.job import Job, Sheet
from urlcrack.scan.rows import Row
from urlcrack.views.spreadsheets import as_csv

ADDED_COLUMNS = ("destination", "clean link", "findings")


def _added_cells(found: Sequence[Row]) -> list[str]:
    results = [row.assessment for row in found]
    unknown = {"hint": "unknown (said to be on {})", "opaque": "unknown"}
    destinations = [each.destination or unknown[each.certainty].format(each.host) for each in results]
    cleaned = [row.clean or row.link.url for row in found]
    findings = [f"{each.severity}: {' '.join(each.codes)}" if each.codes else "" for each in results]
    return ["\n".join(column) if any(column) else "" for column in (destinations, cleaned, findings)]


def sheet_with_results(cells: Iterable[list[str]], found: Iterable[Row], separator: str, is_whole: bool) -> str:
    """The sheet's rows in order. A row with several links has one line for each in the added cells."""
    by_row: dict[int, list[Row]] = {}
    for row in found:
        if row.link.row:
            by_row.setdefault(row.link.row[1], []).append(row)
    rows = list(cells)
    width = max(map(len, rows), default=0)
    # The header is the fullest row above the data; title rows are emptier, and may hold a link themselves.
    filled = [sum(map(bool, row_cells)) for row_cells in rows]
    data_start = min((number for number in by_row if filled[number : number + 1] > [1]), default=min(by_row, default=0))
    above = [number for number in range(min(data_start, len(rows))) if number not in by_row and filled[number]]
    header = max(above, key=filled.__getitem__, default=None)
    scanned = len(rows) if is_whole else max(by_row, default=0)
    for number, row_cells in enumerate(rows):
        added = ADDED_COLUMNS if number == header else _added_cells(by_row.get(number, ()))
        added = added if number < scanned or number == header else ["not scanned"] * len(ADDED_COLUMNS)
        rows[number] = [*row_cells, *[""] * (width - len(row_cells)), *added]
    return as_csv(rows, separator)


def export_sheet(sheet: Sheet, job: Job) -> str:
    is_whole = sheet.source in job.finished
    found = [
        row for row in job.table.rows if row.source == sheet.source and row.link.row and row.link.row[0] == sheet.title
    ]
    if isinstance(sheet.content, bytes) and sheet.format == "xlsx":
        from urlcrack.readers.formats import xlsx

        return sheet_with_results(xlsx.rows_of(sheet.content, sheet.title), found, ",", is_whole)
    from urlcrack.readers.formats import csv

    text = as_text(sheet.content)
    # A file with semicolons comes from an Excel that expects them.
    return sheet_with_results(csv.rows_of(text), found, ";" if csv.separator_of(text) == ";" else ",", is_whole)


def export_all_sheets(job: Job) -> str:
    """Several sheets follow one another, each under its name."""
    sheets = list(job.sheets.values())
    if len(sheets) == 1:
        return export_sheet(sheets[0], job)
    named = (as_csv([[inside(sheet.source, sheet.title)]])[1:] + export_sheet(sheet, job)[1:] for sheet in sheets)
    return "\ufeff" + "\r\n".join(named)
