"""The spreadsheets that a scan gives: its table, and a source's own rows with results. They are not masked."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import PureWindowsPath
from typing import NamedTuple

from urlcrack.readers.decoding import EncodedText, as_text, encoded_text
from urlcrack.readers.events import inside
from urlcrack.readers.formats import csv as csv_format
from urlcrack.readers.formats import xlsx
from urlcrack.readers.sheets.delimited import Dialect
from urlcrack.readers.sheets.workbooks import Workbook
from urlcrack.scan.job import Job, Sheet
from urlcrack.text.limits import CELL_LENGTH
from urlcrack.views.exports.csv_columns import CellsFor, with_columns
from urlcrack.views.exports.safe_csv import guarded_csv
from urlcrack.views.exports.sheet_lines import SheetLines
from urlcrack.views.exports.sheet_results import AddedCells, Results
from urlcrack.views.exports.workbooks import workbook_with_results
from urlcrack.views.exports.xlsx_cells import TITLE, new_workbook

_SUFFIXES = {"csv": (".csv", ".tsv", ".tab", ".txt"), "xlsx": (".xlsx", ".xlsm", ".xltx", ".xltm")}


class Spreadsheet(NamedTuple):
    data: bytes
    # None for a binary file.
    encoding: str | None
    guarded: int = 0
    cut: int = 0
    # About a charset that had to be guessed, or a table that could not take its results in.
    remarks: tuple[str, ...] = ()

    @property
    def notes(self) -> list[str]:
        """What was changed on the way."""
        changes = (
            (self.guarded, "guarded with a ', so that no spreadsheet runs the text as a formula."),
            (self.cut, f"cut at {CELL_LENGTH:,} characters, the most that a cell holds. CSV has the whole text."),
        )
        counts = [f"{count:,} {'cell was' if count == 1 else 'cells were'} {how}" for count, how in changes if count]
        return [*counts, *self.remarks]


def export_csv(cells: Iterable[Iterable[object]]) -> Spreadsheet:
    text, guarded = guarded_csv(cells)
    return Spreadsheet(text.encode("utf-8", "replace"), "utf-8", guarded)


def export_table(cells: list[list[object]], format: str) -> Spreadsheet:
    if format == "xlsx":
        data, cut = new_workbook(cells)
        return Spreadsheet(data, None, cut=cut)
    return export_csv(cells)


def _path(sheet: Sheet) -> PureWindowsPath:
    """This kind of path takes either slash."""
    return PureWindowsPath(sheet.name if sheet.name not in ("", "-") else "table")


def name_with(sheet: Sheet, addition: str, format: str | None = None) -> str:
    path, suffixes = _path(sheet), _SUFFIXES[format or sheet.format]
    return f"{path.stem}-with-{addition}{path.suffix if path.suffix.lower() in suffixes else suffixes[0]}"


def file_name(sheet: Sheet, job: Job, format: str | None = None) -> str:
    return name_with(sheet, "results" if sheet.source in job.finished else "results-partial", format)


def _results(sheet: Sheet, job: Job, lines: SheetLines, titles: Sequence[str]) -> dict[str, Results]:
    """For each title. What belongs to no row goes with the first sheet that has results."""
    by_title, elsewhere = {title: lines.in_rows[sheet.source, title] for title in titles}, lines.elsewhere[sheet.source]
    reached = [title for title in titles if by_title[title]] or titles[:1]
    # Sheets are scanned in their order.
    unfinished = set() if sheet.source in job.finished else set(titles[titles.index(reached[-1]) :])
    return {
        title: Results(
            rows, elsewhere if title == reached[0] else [], max(rows, default=0) if title in unfinished else None
        )
        for title, rows in by_title.items()
    }


def csv_with_columns(sheet: Sheet, source: EncodedText, dialect: Dialect, cells_for: CellsFor) -> Spreadsheet:
    is_tabbed = _path(sheet).suffix.lower() in (".tsv", ".tab")
    data, guarded = with_columns(source, dialect, cells_for, "\t" if is_tabbed else ",")
    return Spreadsheet(data, source.encoding, guarded)


def _csv_with_results(sheet: Sheet, job: Job, lines: SheetLines) -> Spreadsheet:
    source, results = encoded_text(sheet.content), _results(sheet, job, lines, [""])[""]
    return csv_with_columns(sheet, source, csv_format.dialect_of(source.text), partial(AddedCells, results))


def guessed_charsets(sheets: Iterable[Sheet]) -> tuple[str, ...]:
    sources = ((sheet.source, encoded_text(sheet.content)) for sheet in sheets if sheet.format == "csv")
    return tuple(
        f"{name} does not name its charset and was read as {source.encoding}. Check its accents and signs."
        for name, source in sources
        if not (source.is_unicode or source.text.isascii())
    )


def export_sheet(sheet: Sheet, job: Job, format: str | None = None, lines: SheetLines | None = None) -> Spreadsheet:
    """In its own format. A CSV file can also become a workbook, whose cells are all text.

    Without `lines`, they are taken from the job's table.
    """
    lines = lines or SheetLines(job)
    if (format or sheet.format) == "csv":
        return _csv_with_results(sheet, job, lines) if sheet.format == "csv" else sheets_as_one_csv([sheet], job, lines)
    if sheet.format == "csv":
        content, cut = new_workbook(csv_format.rows_of(as_text(sheet.content)))
        book, results = Workbook(content), {TITLE: _results(sheet, job, lines, [""])[""]}
    else:
        assert isinstance(sheet.content, bytes)  # A workbook is known by its bytes.
        book, cut = Workbook(sheet.content), 0
        results = _results(sheet, job, lines, [title for title, _ in book.sheets])
    data, also_cut, remarks = workbook_with_results(book, results)
    return Spreadsheet(data, None, cut=cut + also_cut, remarks=(*remarks, *guessed_charsets([sheet])))


def _as_text_cells(sheet: Sheet, job: Job, lines: SheetLines) -> Iterator[tuple[str, Iterable[list[str]], Results]]:
    if sheet.format == "csv":
        yield sheet.source, csv_format.rows_of(as_text(sheet.content)), _results(sheet, job, lines, [""])[""]
        return
    assert isinstance(sheet.content, bytes)  # A workbook is known by its bytes.
    for title, results in _results(sheet, job, lines, [title for title, _ in Workbook(sheet.content).sheets]).items():
        if not results.is_empty:
            yield inside(sheet.source, title), xlsx.rows_of(sheet.content, title), results


def sheets_as_one_csv(sheets: Sequence[Sheet], job: Job, lines: SheetLines) -> Spreadsheet:
    """The sheets that have results, as text in UTF-8. Several follow one another, each under its name."""
    tables = [table for sheet in sheets for table in _as_text_cells(sheet, job, lines)]
    parts, guarded = [], 0
    for name, rows, results in tables:
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        data, count = with_columns(EncodedText.in_utf8(text.getvalue()), Dialect(","), partial(AddedCells, results))
        heading, in_heading = guarded_csv([[name]] if len(tables) > 1 else [])
        parts.append(heading[1:].encode("utf-8", "replace") + data)
        guarded += count + in_heading
    return Spreadsheet("\ufeff".encode() + b"\r\n".join(parts), "utf-8", guarded, remarks=guessed_charsets(sheets))
