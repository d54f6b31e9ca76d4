"""The table of results: counting, filtering, sorting and grouping."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from urlcrack.analysis.rules.finding import Severity
from urlcrack.scan.assess import Assessment
from urlcrack.scan.rows import Folds, Row, folded_by, spelling, spelling_without_path_case, urgency
from urlcrack.scan.selection import Selection, row_matches
from urlcrack.scan.source_name import SourceName
from urlcrack.scan.timeline.ranges import ALL_TIME, rows_within
from urlcrack.scan.timeline.sightings import Sightings

_SORT_KEYS: dict[str, Callable[[Row], Any]] = {
    "link": lambda row: row.link.url.lower(),
    "domain": lambda row: (row.domain, row.assessment.destination or ""),
    "finding": urgency,
    "count": lambda row: -row.times,
}


class Table:
    def __init__(self, rows: Iterable[Row] = (), sightings: Sightings | None = None) -> None:
        # None where no timeline and no range of time will be asked for.
        self.sightings = sightings
        # The job raises it with each batch, since tallies grow without a new row.
        self.version = 0
        self.rows: list[Row] = []
        self.unread: list[Row] = []
        # The sources of each link. They are kept only once the rows no longer show them all.
        self._holders: dict[str, dict[SourceName, None]] | None = None
        # These count distinct links.
        self.domains: Counter[str] = Counter()
        self.severities: Counter[Severity] = Counter()
        self.codes: Counter[str] = Counter()
        self._distinct, self._folded = Folds(spelling), Folds(spelling_without_path_case)
        self._shown: tuple[object, list[Row], int] | None = None
        for row in rows:
            self.add(row)

    @property
    def distinct(self) -> list[Row]:
        """One row for each URL, and for each thing that was not read."""
        return self._distinct.rows

    @property
    def link_count(self) -> int:
        return sum([row.tallies[0].count for row in self.rows]) - len(self.unread)

    @property
    def distinct_link_count(self) -> int:
        return self.domains.total()

    def add(self, row: Row) -> None:
        self.rows.append(row)
        if self._holders:
            self.add_holder(row.link.url, row.source)
        before, now = self._distinct.add(row)
        self._folded.add(row, before is None)
        if not row.link.url:
            self.unread.append(row)
        elif before is None:
            domain = row.domain
            self.domains[domain] = self.domains.get(domain, 0) + 1
            self._count(row.assessment, 1)
        elif now.assessment is not before.assessment:
            self._count(before.assessment, -1)
            self._count(now.assessment, 1)

    def _count(self, found: Assessment, change: int) -> None:
        if found.findings:
            self.severities[found.findings[0].severity] += change
            for code in found.codes:
                self.codes[code] += change

    def _filtered(self, wanted: Selection, keep_spellings: bool) -> list[Row]:
        needle, least, time_range = wanted.needle, wanted.least_rank, wanted.time_range
        if not needle and not wanted.severity and wanted.source is None and time_range == ALL_TIME:
            return self.rows if not wanted.fold else self.distinct if keep_spellings else self._folded.rows
        # Before folding, since a filter may match only a later occurrence.
        rows = self.rows if wanted.source is None else [row for row in self.rows if row.source.number == wanted.source]
        rows = [row for row in rows if row.assessment.rank >= least and (not needle or row_matches(row, needle))]
        if time_range != ALL_TIME:
            assert self.sightings is not None  # The job was made for a range of time.
            rows = list(rows_within(time_range, rows, self.sightings))
        return folded_by(spelling if keep_spellings else spelling_without_path_case, rows) if wanted.fold else rows

    def selected(self, wanted: Selection, keep_spellings: bool = False) -> list[Row]:
        """With `keep_spellings`, links that differ in the case of the path are not folded together."""
        shown = self._filtered(wanted, keep_spellings)
        if wanted.sort in _SORT_KEYS:
            shown = sorted(shown, key=_SORT_KEYS[wanted.sort], reverse=wanted.descending)
        elif wanted.descending:
            shown = shown[::-1]
        if wanted.group:
            shown = sorted(shown, key=lambda row: (-self.domains[row.domain], row.domain))
        return shown

    def shown(self, wanted: Selection, keep_spellings: bool = False) -> tuple[list[Row], int]:
        """The selected rows, and how many of them the switch for loads decides on. Kept, so that scrolling is quick."""
        key = wanted, keep_spellings, self.version
        if self._shown is None or self._shown[0] != key:
            rows = self.selected(wanted, keep_spellings)
            # What the user searches for is shown, whatever its role.
            others = rows if wanted.needle else [row for row in rows if not row.is_background]
            self._shown = key, rows if wanted.loads else others, len(rows) - len(others)
        return self._shown[1:]

    def _holders_of_rows(self) -> dict[str, dict[SourceName, None]]:
        holders: dict[str, dict[SourceName, None]] = {}
        for row in self.rows:
            holders.setdefault(row.link.url, {})[row.source] = None
        return holders

    def add_holder(self, url: str, source: SourceName) -> None:
        """For a source that holds the link, whether it has a row for it or not."""
        self._holders = self._holders or self._holders_of_rows()
        self._holders.setdefault(url, {})[source] = None

    def with_sources(self, rows: Iterable[Row]) -> list[Row]:
        holders = self._holders or self._holders_of_rows()
        return [row._replace(sources=(row.source,) if row.is_unread else tuple(holders[row.link.url])) for row in rows]

    def occurrences(self, url: str, source: int | None) -> Row | None:
        """All of one link as one row, with every source that holds it, in any letter case of its path."""
        lower = url.lower()
        alike = [row for row in self.rows if row.link.url.lower() == lower]
        wanted = [row for row in alike if row.link.url == url and source in (None, row.source.number)]
        if not url or not wanted:
            return None
        key = spelling_without_path_case(wanted[0])
        alike = [row for row in alike if spelling_without_path_case(row) == key]
        [row] = folded_by(spelling_without_path_case, [row for row in alike if source in (None, row.source.number)])
        return row._replace(sources=tuple(dict.fromkeys(each.source for each in alike)))
