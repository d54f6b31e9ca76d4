"""The spreadsheets that `scan` writes."""

import sys
from argparse import Namespace
from collections.abc import Sequence

from urlcrack.scan.job import Job
from urlcrack.scan.rows import Row
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible_lines
from urlcrack.views.exports import table_as_csv
from urlcrack.views.sheet_exports import export_all_sheets


def _write_csv(text: str) -> None:
    text = visible_lines(text.lstrip("\ufeff").replace("\r\n", "\n")) if sys.stdout.isatty() else text
    sys.stdout.buffer.write(text.encode("utf-8", "replace"))


def write_table(rows: Sequence[Row], options: Namespace) -> None:
    _write_csv(table_as_csv(rows))


def write_rows(job: Job, options: Namespace) -> None:
    if not job.sheets:
        raise URLError("no-sheet", "--rows needs a CSV or .xlsx file with links in it.")
    _write_csv(export_all_sheets(job))
