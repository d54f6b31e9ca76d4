"""The spreadsheets and lists of indicators that `scan` writes."""

import io
import sys
import zipfile
from argparse import Namespace
from collections.abc import Sequence

from urlcrack.cli.output import complain
from urlcrack.scan.job import Job, Sheet
from urlcrack.scan.rows import Row
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible_lines
from urlcrack.views.exports.indicators import IndicatorFormat, indicator_file
from urlcrack.views.exports.sheet_lines import SheetLines
from urlcrack.views.exports.sheets import Spreadsheet, export_sheet, export_table, file_name, sheets_as_one_csv
from urlcrack.views.exports.table import sources_as_cells, table_as_cells


def write_text(data: bytes, encoding: str) -> None:
    if sys.stdout.isatty():
        text = data.decode(encoding, "replace").removeprefix("\ufeff").replace("\r\n", "\n")
        print(visible_lines(text.removesuffix("\n")))
    else:
        sys.stdout.buffer.write(data)


def write_spreadsheet(file: Spreadsheet, name: str) -> None:
    """`name` is one to suggest for a file that a terminal cannot show."""
    if file.encoding is not None:
        write_text(file.data, file.encoding)
    elif sys.stdout.isatty():
        message = f"A binary file is not written to a terminal. Add > {name} to the command, or use --format csv."
        raise URLError("binary-output", message)
    else:
        sys.stdout.buffer.write(file.data)
    for note in file.notes:
        complain(note)


def write_table(job: Job, rows: Sequence[Row], options: Namespace) -> None:
    cells = sources_as_cells(job) if options.by == "source" else table_as_cells(job.exported(rows))
    write_spreadsheet(export_table(cells, options.format), f"{options.by}s.{options.format}")


def write_indicators(job: Job, format: IndicatorFormat) -> None:
    text, note = indicator_file(job.sources, job, format)
    write_text(text.encode("utf-8", "replace"), "utf-8")
    complain(note)


def _archive(sheets: Sequence[Sheet], job: Job, format: str | None, lines: SheetLines) -> Spreadsheet:
    """Files with different columns and encodings cannot be joined without changing them."""
    output, taken = io.BytesIO(), set[str]()
    guarded, cut, remarks = 0, 0, tuple[str, ...]()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, sheet in enumerate(sheets, 1):
            file, name = export_sheet(sheet, job, format, lines), file_name(sheet, job, format)
            name = name.encode("utf-8", "replace").decode()
            archive.writestr(f"{number}/{name}" if name.lower() in taken else name, file.data)
            taken.add(name.lower())
            guarded, cut, remarks = guarded + file.guarded, cut + file.cut, remarks + file.remarks
    return Spreadsheet(output.getvalue(), None, guarded, cut, remarks)


def write_rows(job: Job, lines: SheetLines, options: Namespace) -> None:
    sheets, format = list(job.sheets.values()), None if options.format == "table" else options.format
    if not sheets:
        raise URLError("no-sheet", "--rows needs a CSV or .xlsx file with links in it.")
    written = {sheet.source for sheet in sheets}
    for source in job.files.values():
        if source not in written:
            complain(f"{source}: It is left out, since --rows takes only CSV and .xlsx files with links in them.")
    if len(sheets) == 1:
        file, name = export_sheet(sheets[0], job, format, lines), file_name(sheets[0], job, format)
    elif format == "csv":
        file, name = sheets_as_one_csv(sheets, job, lines), "with-results.csv"
    else:
        file, name = _archive(sheets, job, format, lines), "with-results.zip"
    write_spreadsheet(file, name)
    if file.encoding is None and (format is None or len(sheets) > 1):
        kind = "an Excel workbook" if len(sheets) == 1 else f"a ZIP archive of {len(sheets):,} files"
        complain(f"The output is {kind}, to be named like {name}. For one CSV, use --format csv.")
