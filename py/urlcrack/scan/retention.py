"""How much of its rows a job keeps. The page needs all, but the command knows its output and can save memory."""

import sys
from collections.abc import Callable

from urlcrack.scan.rows import Row
from urlcrack.scan.sources import Source
from urlcrack.scan.table import Table
from urlcrack.scan.tally import Tally


class Retention:
    """Keeps everything."""

    # How many assessments are kept for links that come again.
    most_assessments = sys.maxsize

    def add(self, row: Row, source: Source, table: Table) -> None:
        table.add(row)
        source.rows.append(row)


class PassingOn(Retention):
    """Gives every row to a receiver. The table keeps only an email's rows, and one other row of each severity."""

    most_assessments = 20_000

    def __init__(self, receiver: Callable[[Row], None]) -> None:
        self._receiver = receiver
        self._ranks: set[int] = set()

    def add(self, row: Row, source: Source, table: Table) -> None:
        self._receiver(row)
        if source.emails or row.assessment.rank not in self._ranks:
            self._ranks.add(row.assessment.rank)
            super().add(row, source, table)


class DistinctLinks(Retention):
    """For an unfiltered list of links. Of a mailbox's emails, only the headers and the findings on them stay."""

    def __init__(self) -> None:
        self._tallies: dict[object, Tally] = {}
        self._open: Source | None = None

    def add(self, row: Row, source: Source, table: Table) -> None:
        link, (own,) = row.link, row.tallies
        if not source.where or row.is_unread or link.visit:
            super().add(row, source, table)
            return
        if self._open is not source:
            if self._open:
                self._open.forget_contents()
            self._open = source
        source.rows.append(row)
        # The job has one assessment for all links that are alike, and keeps it.
        tally = self._tallies.setdefault((link.url, id(row.assessment), link.text, link.role, link.outcome), own)
        if tally is own:
            table.add(row)
            return
        table.add_holder(link.url, source)
        tally.count += own.count
        if own.first and own.last:
            tally.first, tally.last = min(tally.first or own.first, own.first), max(tally.last or own.last, own.last)
