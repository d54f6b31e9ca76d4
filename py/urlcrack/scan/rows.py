"""A row of the table, and folding the occurrences of a link into one."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from urlcrack.analysis.link.cleaning import OwnNames, explain_cleaning
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.lists.host_list import Listing
from urlcrack.analysis.rules.finding import RANK, WARNING
from urlcrack.readers.events import Link, Origin, Role, inside
from urlcrack.readers.outcomes import CheckState
from urlcrack.scan.assess import Assessment
from urlcrack.scan.source_name import SourceName
from urlcrack.scan.tally import Tally
from urlcrack.scan.timeline.instants import Instant
from urlcrack.syntax.parsed import read
from urlcrack.syntax.split import split
from urlcrack.text import limits

NO_DOMAIN = "(no known domain)"
UNKNOWN_DESTINATIONS = {
    Certainty.HINT: "destination unknown; the wrapper names this host",
    Certainty.OPAQUE: "destination cannot be known offline",
}
ROLE_ORDER = {role: number for number, role in enumerate(Role)}
_LISTINGS_WORST_FIRST = (Listing.BLOCKED, Listing.NOT_ALLOWED, Listing.ALLOWED, None)


class Row(NamedTuple):
    # Its URL is empty in the row of something that was not read.
    link: Link
    source: SourceName
    assessment: Assessment
    # Its own, or those of all the rows that are folded into it. They grow while the scan runs.
    tallies: Sequence[Tally]
    # How many other spellings, which differ only in the case of the path, are folded into this row.
    case_variants: int = 0
    # What the other occurrences show in place of the link.
    other_texts: tuple[str, ...] = ()
    # In a row for an export: what the user has added to the trackers, and kept from them.
    own_names: OwnNames | None = None
    # In a row for an export: every source that holds the link.
    sources: tuple[SourceName, ...] = ()

    @property
    def is_unread(self) -> bool:
        return not self.link.url

    @property
    def times(self) -> int:
        return sum([tally.count for tally in self.tallies])

    @property
    def first_seen(self) -> Instant | None:
        return min([tally.first for tally in self.tallies if tally.first], default=None)

    @property
    def last_seen(self) -> Instant | None:
        return max([tally.last for tally in self.tallies if tally.last], default=None)

    @property
    def clients(self) -> list[str]:
        return sorted({client for tally in self.tallies for client in tally.clients or ()})

    @property
    def where(self) -> str:
        return inside(self.source.file, self.link.where) or "the pasted text"

    @property
    def email(self) -> Origin | None:
        """The innermost email that holds the link."""
        return emails[-1] if self.link.origin and (emails := self.link.origin.emails) else None

    @property
    def is_loaded(self) -> bool:
        return self.link.role is Role.LOAD

    @property
    def is_background(self) -> bool:
        """It is only loaded, and has no warning, so it can be folded away."""
        return self.link.role is Role.LOAD and self.assessment.rank < RANK[WARNING]

    @property
    def domain(self) -> str:
        return self.assessment.domain or NO_DOMAIN

    @property
    def texts(self) -> tuple[str, ...]:
        return (self.link.text, *self.other_texts) if self.link.text else self.other_texts

    @property
    def clean(self) -> str | None:
        destination = self.assessment.destination
        if destination is None or not ("?" in destination or "#" in destination):
            return destination
        return explain_cleaning(read(destination), self.own_names).url

    def cleaned_by(self, names: OwnNames | None) -> Row:
        return self._replace(own_names=names) if names else self


def urgency(row: Row) -> int:
    """What a person can open comes first, the worst first; of equals, what is there to be clicked or scanned."""
    return 100 * row.is_loaded - 10 * row.assessment.rank + ROLE_ORDER[row.link.role]


def _badness(row: Row) -> tuple[int, bool, int]:
    is_broken = row.link.outcome is not None and row.link.outcome.state is CheckState.BROKEN
    return row.assessment.rank, is_broken, -ROLE_ORDER[row.link.role]


def _joined(worse: Assessment, other: Assessment) -> Assessment:
    known = {(finding.code, finding.severity) for finding in worse.findings}
    added = [finding for finding in other.findings if (finding.code, finding.severity) not in known]
    return worse._replace(
        findings=tuple(sorted([*worse.findings, *added], key=lambda finding: -RANK[finding.severity])),
        guesses=tuple({(each.url, each.via): each for each in (*worse.guesses, *other.guesses)}.values()),
        listing=min(worse.listing, other.listing, key=_LISTINGS_WORST_FIRST.index),
    )


def _folded(first: Row, later: Row, tallies: Sequence[Tally], is_variant: bool) -> Row:
    """The worse of the two stands for both, with the findings and link texts of either, and the more active role."""
    worse, other = (later, first) if _badness(later) > _badness(first) else (first, later)
    found = worse.assessment if other.assessment is worse.assessment else _joined(worse.assessment, other.assessment)
    texts = worse.other_texts
    if other.link.text != worse.link.text or other.other_texts:
        texts = _other_texts(worse, other)
    link = worse.link
    if ROLE_ORDER[other.link.role] < ROLE_ORDER[link.role]:
        link = link._replace(role=other.link.role)
    return Row(link, worse.source, found, tallies, first.case_variants + is_variant, texts)


def _other_texts(worse: Row, other: Row) -> tuple[str, ...]:
    texts = [text for text in dict.fromkeys((*worse.other_texts, *other.texts)) if text not in (worse.link.text, "…")]
    return (
        (*texts[: limits.FOLDED_TEXTS], "…")
        if len(texts) > limits.FOLDED_TEXTS or "…" in worse.other_texts
        else tuple(texts)
    )


def spelling(row: Row) -> Hashable:
    return row.link.url or (row.where, row.assessment.findings)


def spelling_without_path_case(row: Row) -> Hashable:
    url = row.link.url
    if not url:
        return spelling(row)
    if not url.islower():
        start, end = split(url).span("path")
        url = url[:start] + url[start:end].lower() + url[end:]
    return url, row.assessment.host


class Folds:
    """Rows in the order of finding, with those of one key folded."""

    def __init__(self, key: Callable[[Row], Hashable]) -> None:
        self.rows: list[Row] = []
        self._key = key
        self._places: dict[Hashable, int] = {}
        # By place. Each list grows in place, since a copy for each occurrence would take quadratic time.
        self._tallies: dict[int, list[Tally]] = {}

    def add(self, row: Row, is_variant: bool = False) -> tuple[Row | None, Row]:
        """The row that stood for the key before, and the one that does now."""
        place = self._places.setdefault(self._key(row), len(self.rows))
        if place == len(self.rows):
            self.rows.append(row)
            return None, row
        before = self.rows[place]
        if (tallies := self._tallies.get(place)) is None:
            tallies = self._tallies[place] = list(before.tallies)
        tallies += row.tallies
        self.rows[place] = _folded(before, row, tallies, is_variant)
        return before, self.rows[place]


def folded_by(key: Callable[[Row], Hashable], rows: Iterable[Row]) -> list[Row]:
    folds, seen = Folds(key), set()
    for row in rows:
        folds.add(row, is_variant=row.link.url not in seen)
        seen.add(row.link.url)
    return folds.rows
