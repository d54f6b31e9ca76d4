"""A file or an email in a scan, with all that was found in it.

A file is one source, unless it holds emails, as a mailbox or an archive may: then each email is a source of its own. An
email that is attached to another stays in that one's source, since the two came together.
"""

from typing import NamedTuple

from urlcrack.analysis.link.places import tenancy_of
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import NOTE, Finding, Severity
from urlcrack.catalog.hosting import PlaceKind
from urlcrack.readers.events import Feature, Origin
from urlcrack.scan.email_findings import email_findings
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.ranking import evidence_in, strength_of
from urlcrack.scan.reported import Signs, heading_of, signs_by_email
from urlcrack.scan.rows import Row
from urlcrack.scan.source_name import ListedEmail, SourceName
from urlcrack.scan.timeline.instants import Instant, when_received, when_sent
from urlcrack.syntax.parsed import read

_SHARED_PAGES = (PlaceKind.FORM, PlaceKind.FILE_SHARE)


class RowFinding(NamedTuple):
    """A finding, with the row that it is about; without one it is about a whole email."""

    finding: Finding
    row: Row | None
    # The email that it is about.
    email: ListedEmail | None = None


class Source(SourceName):
    def __init__(self, number: int, file: str, lists: Lists, ignored: frozenset[str] = frozenset()) -> None:
        super().__init__(number, file)
        self._lists, self._ignored = lists, ignored
        self.features: list[Feature] = []
        self.parts: list[ListedPart] = []
        self.rows: list[Row] = []
        self._dates: dict[Origin, Instant | None] = {}
        self._findings: tuple[tuple[int, ...], list[RowFinding]] | None = None
        # With the findings from which it was chosen.
        self._heading: tuple[list[RowFinding], ListedEmail] | None = None

    def add_email(self, listed: ListedEmail) -> None:
        self.emails.append(listed)
        # An email that is only quoted comes later, and shares the origin of the one that quotes it.
        self._dates.setdefault(listed.origin, when_sent(listed) or when_received(listed))

    def date_of(self, emails: list[Origin]) -> Instant | None:
        """That of the innermost of these that has one."""
        return next(filter(None, map(self._dates.get, reversed(emails))), None)

    @property
    def signs(self) -> list[Signs]:
        """For each of its emails."""
        on_senders = ((each.email, each.finding) for each in self.findings if each.email)
        return signs_by_email(self.emails, on_senders, self.rows)

    @property
    def heading(self) -> ListedEmail | None:
        if len(self.emails) < 2:
            return super().heading
        if self._heading is None or self._heading[0] is not self.findings:
            self._heading = self.findings, heading_of(self.signs)
        return self._heading[1]

    @property
    def unread(self) -> list[Row]:
        return [row for row in self.rows if not row.link.url]

    @property
    def link_count(self) -> int:
        """Of distinct links."""
        return len({row.link.url for row in self.rows} - {""})

    @property
    def sites(self) -> list[str]:
        """Where the links lead that are not merely loaded, the worst first, or else the last site that is known."""
        rows = sorted((row for row in self.rows if not row.is_background), key=lambda row: -row.assessment.rank)
        found = (row.assessment for row in rows)
        sites = (site for each in found for site in (each.guessed_site, each.domain or each.last_host))
        return list(dict.fromkeys(filter(None, sites)))

    @property
    def shared_pages(self) -> list[str]:
        """The forms and files on shared services that its links lead to. Nobody can block their whole site."""
        ends = dict.fromkeys(row.assessment.destination for row in self.rows if not row.is_background)
        return [url for url in ends if url and (found := tenancy_of(read(url))) and found.service.kind in _SHARED_PAGES]

    @property
    def unknown_ends(self) -> int:
        return len({row.link.url for row in self.rows if row.assessment.has_unknown_end and not row.is_background})

    def _said_of(self, listed: ListedEmail, finding: Finding) -> Finding:
        if listed.email.is_quoted:
            return finding.adding(t"This is about a forwarded email, whose headers are only quoted text.")
        if listed is not self.emails[0]:
            return finding.adding(t"This is about an attached email.")
        return finding.adding(t"This is about the outer email.") if len(self.emails) > 1 else finding

    def _email_findings(self) -> list[RowFinding]:
        found = email_findings(self.emails, self.rows, self.parts, self.features, self._lists) if self.emails else ()
        return [
            RowFinding(self._said_of(listed, finding), None, listed)
            for listed, finding in found
            if finding.code not in self._ignored
        ]

    @property
    def findings(self) -> list[RowFinding]:
        """Each once, the strongest first; of equals, those on links that a person can open."""
        state = len(self.rows), len(self.emails), len(self.parts), len(self.features)
        if self._findings is None or self._findings[0] != state:
            rows = sorted((row for row in self.rows if row.assessment.findings), key=lambda row: row.is_loaded)
            on_links: dict[tuple[Finding, str], RowFinding] = {}
            for row in rows:
                for finding in row.assessment.findings:
                    on_links.setdefault((finding, row.link.url or row.link.where), RowFinding(finding, row))
            found = [*on_links.values(), *self._email_findings()]
            self._findings = state, sorted(found, key=lambda each: strength_of(each.finding), reverse=True)
        return self._findings[1]

    def forget_contents(self) -> None:
        """Only its emails' headers and the findings on the whole of them stay."""
        heading, findings = self.heading, [each for each in self.findings if each.row is None]
        self.rows, self.parts, self.features = [], [], []
        self._findings, self._heading = ((0, len(self.emails), 0, 0), findings), heading and (findings, heading)

    @property
    def main_findings(self) -> list[RowFinding]:
        """Without the notes on links, which their rows have."""
        return [each for each in self.findings if each.finding.severity is not NOTE or each.row is None]

    @property
    def evidence(self) -> tuple[bool, int, int]:
        return evidence_in(each.finding for each in self.findings)

    @property
    def email_severity(self) -> Severity | None:
        """Of the worst finding that is about an email itself, and not about a link."""
        return next((each.finding.severity for each in self.findings if each.email), None) if self.emails else None

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys([each.finding.code for each in self.findings]))


def worst_first(sources: list[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: source.evidence, reverse=True)
