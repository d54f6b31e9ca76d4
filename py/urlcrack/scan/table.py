"""The table of results: counting, filtering, sorting and grouping."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from typing import Any, NamedTuple

from urlcrack.analysis.lists.host_list import Listing
from urlcrack.analysis.rules.finding import RANK, Severity
from urlcrack.analysis.rules.rule import label_of
from urlcrack.scan.assess import Assessment
from urlcrack.scan.rows import (
    ROLE_ORDER,
    UNKNOWN_DESTINATIONS,
    Folds,
    Row,
    folded,
    spelling,
    spelling_without_path_case,
)
from urlcrack.scan.source_name import SourceName

_LISTINGS = frozenset(Listing)


class Selection(NamedTuple):
    """Which rows the user wants, and in what order."""

    sort: str = "found"
    descending: bool = False
    text: str = ""
    severity: str = ""
    fold: bool = True
    group: bool = False
    # With the rows of what is only loaded and has no warning.
    loads: bool = True
    # The number of the only source to show.
    source: int | None = None


def _urgency(row: Row) -> int:
    """What a person can open comes first, the worst first; of equals, what is there to be clicked or scanned."""
    return 100 * row.is_loaded - 10 * row.assessment.rank + ROLE_ORDER[row.link.role]


_SORT_KEYS: dict[str, Callable[[Row], Any]] = {
    "link": lambda row: row.link.url.lower(),
    "domain": lambda row: (row.domain, row.assessment.destination or ""),
    "finding": _urgency,
    "count": lambda row: -row.times,
}


def _texts(row: Row) -> Iterator[str]:
    """All that a row can show, closed or open."""
    link, found = row.link, row.assessment
    yield from (link.url, row.where, link.role, found.destination or "", row.domain, found.meant_host or "", *row.texts)
    yield from (found.severity or "", UNKNOWN_DESTINATIONS.get(found.certainty, ""), str(link.outcome or ""))
    yield from (guess.url for guess in found.guesses)
    for finding in found.findings:
        yield from (finding.code, label_of(finding.code), finding.message)


def _matches(row: Row, needle: str) -> bool:
    """`domain:`, `finding:`, `role:` and a list's verdict match exactly; any other text matches anywhere."""
    found = row.assessment
    if needle.startswith(("domain:", "finding:", "role:")):
        exact = f"domain:{row.domain}", f"role:{row.link.role}"
        return needle in exact or needle.removeprefix("finding:") in found.codes
    if needle in _LISTINGS:
        return found.listing == needle
    return needle in "\n".join(_texts(row)).lower()


class Table:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows: list[Row] = []
        self.unread: list[Row] = []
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
        return len(self.rows) - sum(row.times for row in self.unread)

    @property
    def distinct_link_count(self) -> int:
        return self.domains.total()

    def add(self, row: Row) -> None:
        self.rows.append(row)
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
        needle = wanted.text.strip().lower()
        if not needle and not wanted.severity and wanted.source is None:
            return self.rows if not wanted.fold else self.distinct if keep_spellings else self._folded.rows
        # Before folding, since a filter may match only a later occurrence.
        least = RANK.get(wanted.severity, -1)
        rows = self.rows if wanted.source is None else [row for row in self.rows if row.source.number == wanted.source]
        rows = [row for row in rows if row.assessment.rank >= least and (not needle or _matches(row, needle))]
        if not wanted.fold:
            return rows
        folds, seen = Folds(spelling if keep_spellings else spelling_without_path_case), set()
        for row in rows:
            folds.add(row, is_variant=row.link.url not in seen)
            seen.add(row.link.url)
        return folds.rows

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
        key = wanted, keep_spellings, len(self.rows)
        if self._shown is None or self._shown[0] != key:
            rows = self.selected(wanted, keep_spellings)
            # What the user searches for is shown, whatever its role.
            others = rows if wanted.text.strip() else [row for row in rows if not row.is_background]
            self._shown = key, rows if wanted.loads else others, len(rows) - len(others)
        return self._shown[1:]

    def with_sources(self, rows: Iterable[Row]) -> list[Row]:
        holders: dict[str, dict[SourceName, None]] = {}
        for row in self.rows:
            holders.setdefault(row.link.url, {})[row.source] = None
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
        row = reduce(folded, [row for row in alike if source in (None, row.source.number)])
        return row._replace(sources=tuple(dict.fromkeys(each.source for each in alike)))
