"""The table of results: folding, filtering, sorting, grouping and the summary."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.analysis.findings.rules import RANK
from urlcrack.analysis.hostlists import HostList
from urlcrack.readers.events import Link, inside
from urlcrack.readers.outcomes import CheckState
from urlcrack.scan.assess import Assessment, Question, assess, question
from urlcrack.syntax.split import split

NO_DOMAIN = "(no known domain)"


class Row(NamedTuple):
    link: Link
    source: str
    assessment: Assessment
    times: int = 1
    # How many other spellings, which differ only in the case of the path, are folded into this row.
    case_variants: int = 0

    @property
    def where(self) -> str:
        return inside(self.source, self.link.where)

    @property
    def domain(self) -> str:
        return self.assessment.domain or NO_DOMAIN


class View(NamedTuple):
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


def _badness(row: Row) -> tuple[int, bool]:
    return row.assessment.rank, row.link.outcome is not None and row.link.outcome.state == CheckState.BROKEN


def _folded(first: Row, other: Row, is_variant: bool) -> Row:
    """The worse of the two stands for both, so that folding never hides a finding."""
    worse = max(first, other, key=_badness)
    return Row(*worse[:3], first.times + other.times, first.case_variants + is_variant)


def _without_path_case(row: Row) -> tuple[str, str | None]:
    url = row.link.url
    if not url.islower():
        start, end = split(url).span("path")
        url = url[:start] + url[start:end].lower() + url[end:]
    return url, row.assessment.host


def _spelling(row: Row) -> tuple[str, str | None]:
    return row.link.url, None


class _Folds:
    def __init__(self, key: Callable[[Row], tuple[str, str | None]]) -> None:
        self.rows: list[Row] = []
        self._key = key
        self._places: dict[tuple[str, str | None], int] = {}

    def add(self, row: Row, is_new_spelling: bool) -> None:
        place = self._places.setdefault(self._key(row), len(self.rows))
        if place == len(self.rows):
            self.rows.append(row)
        else:
            self.rows[place] = _folded(self.rows[place], row, is_new_spelling)


def _matches(row: Row, needle: str) -> bool:
    """`domain:`, `finding:` and a list's verdict match exactly; any other text matches anywhere."""
    found = row.assessment
    if needle.startswith(("domain:", "finding:")):
        return needle == f"domain:{row.domain}" or needle.removeprefix("finding:") in found.codes
    if needle in ("allowed", "not allowed", "blocked"):
        return found.listed == needle
    return needle in "\n".join((row.link.url, found.destination or "", row.domain, row.where, *found.codes)).lower()


class Table:
    def __init__(self, block: HostList | None = None, allow: HostList | None = None) -> None:
        self.block, self.allow = block, allow
        self.rows: list[Row] = []
        self.assessed: dict[Question, Assessment] = {}
        # One row for each distinct URL, in the order of finding.
        self.distinct: dict[str, Row] = {}
        self.domains: Counter[str] = Counter()
        self.severities: Counter[str | None] = Counter()
        self.codes: Counter[str] = Counter()
        self._folds = _Folds(_without_path_case)

    def add(self, link: Link, source: str) -> None:
        asked = question(link.url, link.text)
        found = self.assessed.get(asked)
        if found is None:
            found = self.assessed[asked] = assess(asked, self.block, self.allow)
        row = tuple.__new__(Row, (link, source, found, 1, 0))
        self.rows.append(row)
        earlier = self.distinct.get(link.url)
        self.distinct[link.url] = kept = _folded(earlier, row, False) if earlier else row
        if earlier is None:
            self.domains[row.domain] += 1
            self._count(found, 1)
        elif kept.assessment is not earlier.assessment:
            self._count(earlier.assessment, -1)
            self._count(found, 1)
        self._folds.add(row, is_new_spelling=earlier is None)

    def _count(self, found: Assessment, change: int) -> None:
        self.severities[found.severity] += change
        for code in found.codes:
            self.codes[code] += change

    def _filtered(self, view: View, keep_spellings: bool) -> list[Row]:
        needle = view.text.strip().lower()
        if not needle and not view.severity:
            return self.rows if not view.fold else list(self.distinct.values()) if keep_spellings else self._folds.rows
        # Before folding, since a filter may match only a later occurrence.
        least = RANK.get(view.severity, -1)
        rows = [row for row in self.rows if row.assessment.rank >= least and (not needle or _matches(row, needle))]
        folds, seen = _Folds(_spelling if keep_spellings else _without_path_case), set()
        for row in rows if view.fold else ():
            folds.add(row, is_new_spelling=row.link.url not in seen)
            seen.add(row.link.url)
        return folds.rows if view.fold else rows

    def view(self, view: View, keep_spellings: bool = False) -> list[Row]:
        """With `keep_spellings`, links that differ in the case of the path are not folded together."""
        shown = self._filtered(view, keep_spellings)
        if view.sort in _SORT_KEYS:
            shown = sorted(shown, key=_SORT_KEYS[view.sort], reverse=view.descending)
        elif view.descending:
            shown = shown[::-1]
        if view.group:
            shown = sorted(shown, key=lambda row: (-self.domains[row.domain], row.domain))
        return shown
