"""A row of the table with its secrets masked, which is the only kind that a view shows."""

from functools import cache, cached_property

from urlcrack.analysis.link.timeline import Moment
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.analysis.masked import MaskedFinding, MaskedLink, MaskedReport, Masker
from urlcrack.analysis.rules.finding import Finding
from urlcrack.readers.events import inside
from urlcrack.readers.outcomes import Exchange
from urlcrack.scan.assess import LinkToAssess, report_of
from urlcrack.scan.rows import Row
from urlcrack.syntax.parsed import read
from urlcrack.text import limits


class MaskedRow:
    """Each text is masked when it is first asked for, so the masker lists only the secrets of what is shown."""

    def __init__(self, row: Row, masker: Masker) -> None:
        self._row, self._masker, link, found = row, masker, row.link, row.assessment
        self._masked = cache(lambda url: masker.parsed(read(url)))
        if not link.url.isprintable():
            masker.learn(link.url)
        self.url = str(self._masked(link.url))
        self.destination = found.destination and str(self._masked(found.destination))
        # Without a domain, the host may be a piece of a password.
        self.domain, self.host, self.meant_host = found.domain, found.domain and found.host, found.meant_host
        self.certainty, self.severity, self.listing = found.certainty, found.severity, found.listing
        self.role, self.is_unread, self.times, self.case_variants = (
            link.role,
            row.is_unread,
            row.times,
            row.case_variants,
        )
        self.revealed_url, self.revealed_text = link.url, link.text or ""
        self.first_seen, self.last_seen = row.first_seen, row.last_seen
        self.has_visits = any(tally.timed or tally.untimed for tally in row.tallies)

    @cached_property
    def _report(self) -> MaskedReport | None:
        """None where nothing is masked, so that what the row has of its report can be shown as it is."""
        link = self._row.link
        if (self.url, self.destination) == (link.url, self._row.assessment.destination):
            return None
        return MaskedReport(report_of(LinkToAssess.of(link), NO_LISTS), self._masker)

    @property
    def about(self) -> str | None:
        if self._row.assessment.about and self._report:
            return (about := self._report.about) and about.summary
        return self._row.assessment.about

    def what_is(self, moment: Moment) -> str | None:
        """None if the time would give away some of what is masked."""
        if (report := self._report) is None:
            return moment.what
        return report.chain[moment.hop].text.render(moment.what_parts) if moment in report.moments else None

    def clients(self, most: int) -> tuple[list[str], int]:
        """The first of them, and how many more there are."""
        clients = self._row.clients
        return [str(self._masker.prose(each)) for each in clients[:most]], max(len(clients) - most, 0)

    @cached_property
    def place(self) -> str:
        """Inside its file."""
        return self._masker.link(self._row.link.where)

    @property
    def where(self) -> str:
        return inside(self._row.source.file, self.place) or "the pasted text"

    @property
    def sources(self) -> tuple[list[tuple[str, int]], int]:
        """The first sources that hold the link, each with its number, and how many more there are."""
        first = self._row.sources[: limits.SHOWN_ITEMS]
        return [(self._masker.link(each.name), each.number) for each in first], len(self._row.sources) - len(first)

    @property
    def texts(self) -> list[str]:
        """What the link is shown as, where that is not its URL."""
        return [masked for text in self._row.texts if (masked := str(self._masker.prose(text))) != self.url]

    @property
    def outcome(self) -> str | None:
        if (outcome := self._row.link.outcome) is None:
            return None
        visits = tuple(Exchange(self._masker.link(visit.url), visit.status) for visit in outcome.visits)
        return str(
            outcome._replace(visits=visits, replacement=outcome.replacement and self._masker.link(outcome.replacement))
        )

    @property
    def guesses(self) -> list[MaskedLink]:
        return list(map(self._masker.guess, self._row.assessment.guesses[: limits.SHOWN_ITEMS]))

    def wrappers(self, lists: Lists) -> list[tuple[str, str]]:
        """Each one that was unwrapped, from the outside in, as its name and its host."""
        chain = report_of(LinkToAssess.of(self._row.link), lists).chain
        return [(hop.wrapper or "", hop.link.host.ascii if hop.link.host else "") for hop in chain[:-1]]

    @property
    def findings(self) -> list[MaskedFinding]:
        return list(map(self.finding, self._row.assessment.findings))

    def finding(self, finding: Finding) -> MaskedFinding:
        return self._masker.finding(finding, self._masked(finding.url))
