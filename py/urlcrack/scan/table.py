"""The table of results: counting, filtering, sorting and grouping."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from urlcrack.analysis.findings.record import RANK, Severity
from urlcrack.analysis.hostlists import Listing
from urlcrack.scan.assess import Assessment
from urlcrack.scan.rows import Folds, Row, spelling, spelling_without_path_case


class Selection(NamedTuple):
    """Which rows the user wants, and in what order."""

    sort: str = "found"
    descending: bool = False
    text: str = ""
    severity: str = ""
    fold: bool = True
    group: bool = False


_SORT_KEYS: dict[str, Callable[[Row], Any]] = {
    "link": lambda row: row.link.url.lower(),
    "domain": lambda row: (row.domain, row.assessment.destination or ""),
    "finding": lambda row: (-row.assessment.rank, row.assessment.codes),
    "count": lambda row: -row.times,
}


def _matches(row: Row, needle: str) -> bool:
    """`domain:`, `finding:` and a list's verdict match exactly; any other text matches anywhere."""
    found = row.assessment
    if needle.startswith(("domain:", "finding:")):
        return needle == f"domain:{row.domain}" or needle.removeprefix("finding:") in found.codes
    if needle in tuple(Listing):
        return found.listing == needle
    return (
        needle
        in "\n".join(
            (
                row.link.url,
                found.destination or "",
                row.domain,
                row.where,
                *found.codes,
                *(guess.url for guess in found.guesses),
            )
        ).lower()
    )


class Table:
    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self.rows: list[Row] = []
        self.unread: list[Row] = []
        # These count distinct links.
        self.domains: Counter[str] = Counter()
        self.severities: Counter[Severity | None] = Counter()
        self.codes: Counter[str] = Counter()
        self._distinct, self._folded = Folds(spelling), Folds(spelling_without_path_case)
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
        self._folded.add(row, is_variant=before is None)
        if row.is_unread:
            self.unread.append(row)
        elif before is None:
            self.domains[row.domain] += 1
            self._count(row.assessment, 1)
        elif now.assessment is not before.assessment:
            self._count(before.assessment, -1)
            self._count(now.assessment, 1)

    def _count(self, found: Assessment, change: int) -> None:
        self.severities[found.severity] += change
        for code in found.codes:
            self.codes[code] += change

    def _filtered(self, wanted: Selection, keep_spellings: bool) -> list[Row]:
        needle = wanted.text.strip().lower()
        if not needle and not wanted.severity:
            return self.rows if not wanted.fold else self.distinct if keep_spellings else self._folded.rows
        # Before folding, since a filter may match only a later occurrence.
        least = RANK.get(wanted.severity, -1)
        rows = [row for row in self.rows if row.assessment.rank >= least and (not needle or _matches(row, needle))]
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
