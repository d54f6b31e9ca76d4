"""Which rows the user wants, and whether a row fits the filter."""

from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.analysis.lists.host_list import Listing
from urlcrack.analysis.rules.finding import RANK
from urlcrack.analysis.rules.rule import label_of
from urlcrack.editing.refanging import refanged
from urlcrack.scan.rows import UNKNOWN_DESTINATIONS, Row
from urlcrack.scan.timeline.ranges import ALL_TIME, TimeRange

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
    # In seconds since 1970.
    since: float | None = None
    until: float | None = None

    @property
    def needle(self) -> str:
        # The links of a scan are refanged, and a name from a ticket often is not.
        return (refanged(self.text) if "[" in self.text else self.text).strip().lower()

    @property
    def least_rank(self) -> int:
        return RANK.get(self.severity, -1)

    @property
    def time_range(self) -> TimeRange:
        since, until = ALL_TIME
        return TimeRange(since if self.since is None else self.since, until if self.until is None else self.until)


def is_free_text(needle: str) -> bool:
    """It matches anywhere. `domain:`, `finding:`, `role:`, `client:` and a list's verdict match exactly."""
    return not needle.startswith(("domain:", "finding:", "role:", "client:")) and needle not in _LISTINGS


def _texts(row: Row) -> Iterator[str]:
    """All that a row can show of its link, closed or open."""
    link, found = row.link, row.assessment
    yield from (link.url, row.where, link.role, found.destination or "", row.domain, found.meant_host or "", *row.texts)
    yield from (found.severity or "", UNKNOWN_DESTINATIONS.get(found.certainty, ""), str(link.outcome or ""))
    yield from (found.about or "", *(guess.url for guess in found.guesses))
    for finding in found.findings:
        yield from (finding.code, label_of(finding.code), finding.message)


def _ends_at(row: Row, name: str) -> bool:
    """The name is the row's domain, or a host under it that the link leads to."""
    return name == row.domain or (name.endswith(f".{row.domain}") and f".{row.assessment.host}".endswith(f".{name}"))


def link_matches(row: Row, needle: str) -> bool:
    if is_free_text(needle):
        return needle in "\n".join(_texts(row)).lower()
    if needle.startswith("domain:"):
        return _ends_at(row, needle.removeprefix("domain:").strip())
    if needle.startswith(("finding:", "role:")):
        return needle == f"role:{row.link.role}" or needle.removeprefix("finding:") in row.assessment.codes
    return row.assessment.listing == needle


def client_matches(client: str, needle: str) -> bool:
    return needle in client.lower() if is_free_text(needle) else needle == f"client:{client.lower()}"


def row_matches(row: Row, needle: str) -> bool:
    clients = (client for tally in row.tallies for client in tally.clients or ())
    return link_matches(row, needle) or any(client_matches(client, needle) for client in clients)
