"""A scan of several files that advances in short steps, so that it can show progress and be cancelled."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.readers.decoding import as_text
from urlcrack.readers.events import Attachment, Link, Notice, Progress, Unread, inside
from urlcrack.readers.extract import Extraction
from urlcrack.scan.table import Table
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.exports import sheet_with_results


class Sheet(NamedTuple):
    source: str
    title: str
    format: str
    content: str | bytes


def file_events(source: str, file: Attachment, extraction: Extraction) -> Iterator[Link | Notice | Progress]:
    """The events of one file, with its failure as the last of them: one bad file loses no other's results."""
    try:
        for event in extraction.events(file):
            yield event._replace(where=inside(source, event.where)) if isinstance(event, Notice | Unread) else event
    except URLError as error:
        yield Notice(source, error.message)


def export_sheet(sheet: Sheet, table: Table, is_whole: bool = True) -> str:
    found = [
        row for row in table.rows if row.source == sheet.source and row.link.row and row.link.row[0] == sheet.title
    ]
    if isinstance(sheet.content, bytes) and sheet.format == "xlsx":
        from urlcrack.readers.formats import xlsx

        return sheet_with_results(xlsx.rows_of(sheet.content, sheet.title), found, ",", is_whole)
    from urlcrack.readers.formats import csv

    text = as_text(sheet.content)
    # A file with semicolons comes from an Excel that expects them.
    return sheet_with_results(csv.rows_of(text), found, ";" if csv.separator_of(text) == ";" else ",", is_whole)


class Job:
    def __init__(self, table: Table, bare_domains: bool = False) -> None:
        self.table = table
        self.notices: list[Notice] = []
        self.sheets: dict[tuple[str, str], Sheet] = {}
        self.finished: set[str] = set()
        self.fraction = 0.0
        self._bare_domains = bare_domains
        self._sources: set[str] = set()
        self._steps: Iterator[None] = iter(())

    def open(self, name: str, content: str | bytes) -> None:
        source = name if name not in self._sources else f"{name} ({len(self._sources) + 1})"
        self._sources.add(source)
        self.fraction = 0.0
        self._steps = self._scan(source, Attachment(content, "", name))

    def _scan(self, source: str, file: Attachment) -> Iterator[None]:
        table, extraction = self.table, Extraction(self._bare_domains)
        for event in file_events(source, file, extraction):
            if isinstance(event, Link):
                is_new = event.url not in table.distinct
                if len(table.rows) >= limits.TABLE_ROWS or (is_new and len(table.distinct) >= limits.DISTINCT_LINKS):
                    most = f"{limits.DISTINCT_LINKS:,} distinct links or {limits.TABLE_ROWS:,} in all"
                    message = (
                        f"The scan stopped here: the table holds at most {most}. "
                        "The urlcrack command has no such limit."
                    )
                    self.notices.append(Notice(inside(source, event.where), message))
                    return
                table.add(event, source)
                if event.row and (source, event.row[0]) not in self.sheets and extraction.format in ("csv", "xlsx"):
                    self.sheets[source, event.row[0]] = Sheet(source, event.row[0], extraction.format, file.content)
            elif isinstance(event, Notice | Unread):
                self.notices.append(event)
            else:
                self.fraction = max(self.fraction, event.fraction)
            yield
        self.finished.add(source)

    def advance(self, seconds: float) -> bool:
        """Work for about that long; whether the open file has more."""
        deadline = time.monotonic() + seconds
        return any(count % 16 == 0 and time.monotonic() > deadline for count, _ in enumerate(self._steps))
