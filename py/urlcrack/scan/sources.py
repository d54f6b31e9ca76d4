"""A file or an email in a scan, with all that was found in it.

A file is one source, unless it holds emails, as a mailbox or an archive may: then each email is a source of its own. An
email that is attached to another stays in that one's source, since the two came together.
"""

from hashlib import sha256
from typing import NamedTuple, Self

from urlcrack.analysis.emails.rules import sender_findings
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import NOTE, RANK, Finding
from urlcrack.readers.events import Origin, Part, Role
from urlcrack.scan.reported import Signs, heading_of, signs_by_email
from urlcrack.scan.rows import Row
from urlcrack.scan.source_name import ListedEmail, SourceName


class ListedPart(NamedTuple):
    where: str
    name: str
    media_type: str
    depth: int
    size: int | None
    # An email's body has none.
    sha256: str | None
    origin: Origin | None

    @classmethod
    def of(cls, part: Part) -> Self:
        name, media_type, content, depth, where, origin = part
        is_file = content is not None and (name or media_type not in ("text/plain", "text/html"))
        digest = sha256(content or b"").hexdigest() if is_file else None
        return cls(where, name, media_type, depth, None if content is None else len(content), digest, origin)


class RowFinding(NamedTuple):
    """A finding, with the row that it is about; without one it is about the sender."""

    finding: Finding
    row: Row | None
    # Whose sender it is about.
    email: ListedEmail | None = None


def _weight(found: RowFinding) -> tuple[int, bool]:
    """What was not read is listed apart as well, so an equal finding says more."""
    return -RANK[found.finding.severity], found.row is not None and found.row.is_unread


class Source(SourceName):
    def __init__(self, number: int, file: str, lists: Lists) -> None:
        super().__init__(number, file)
        self._lists = lists
        self.parts: list[ListedPart] = []
        self.rows: list[Row] = []
        self._findings: tuple[tuple[int, int], list[RowFinding]] | None = None
        # With the findings from which it was chosen.
        self._heading: tuple[list[RowFinding], ListedEmail] | None = None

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
        return list(dict.fromkeys(filter(None, (row.assessment.domain or row.assessment.last_host for row in rows))))

    @property
    def unknown_ends(self) -> int:
        return len({row.link.url for row in self.rows if row.assessment.last_host and not row.is_background})

    def _destinations(self) -> dict[Origin, list[str | None]]:
        """For each email, where its links lead, with those of the emails that are attached to it."""
        destinations: dict[Origin, list[str | None]] = {listed.origin: [] for listed in self.emails}
        for row in self.rows if self.emails else ():
            link, found = row.link, row.assessment
            for email in link.origin.emails if link.origin and link.role is not Role.LOAD else ():
                destinations[email] += found.destination, *(guess.url for guess in found.guesses)
        return destinations

    def _said_of(self, listed: ListedEmail, finding: Finding) -> Finding:
        if listed.email.is_quoted:
            return finding.adding(t"This is about a forwarded email, whose headers are only quoted text.")
        if listed is not self.emails[0]:
            return finding.adding(t"This is about an attached email.")
        return finding.adding(t"This is about the outer email.") if len(self.emails) > 1 else finding

    def _sender_findings(self) -> list[RowFinding]:
        destinations = self._destinations()
        return [
            RowFinding(self._said_of(listed, finding), None, listed)
            for listed in self.emails
            for finding in sender_findings(listed.email, destinations[listed.origin], self._lists)
        ]

    @property
    def findings(self) -> list[RowFinding]:
        """Each once, the worst first; of equals, those on links that a person can open."""
        state = len(self.rows), len(self.emails)
        if self._findings is None or self._findings[0] != state:
            rows = sorted((row for row in self.rows if row.assessment.findings), key=lambda row: row.is_loaded)
            on_links: dict[tuple[Finding, str], RowFinding] = {}
            for row in rows:
                for finding in row.assessment.findings:
                    on_links.setdefault((finding, row.link.url or row.link.where), RowFinding(finding, row))
            found = [*on_links.values(), *self._sender_findings()]
            self._findings = state, sorted(found, key=_weight)
        return self._findings[1]

    @property
    def main_findings(self) -> list[RowFinding]:
        """Without the notes on links, which their rows have."""
        return [each for each in self.findings if each.finding.severity is not NOTE or each.row is None]

    @property
    def rank(self) -> int:
        return RANK[self.findings[0].finding.severity] if self.findings else -1

    @property
    def has_suspect_sender(self) -> bool:
        return bool(self.emails) and any(each.email and each.finding.severity is not NOTE for each in self.findings)

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys([each.finding.code for each in self.findings]))


def worst_first(sources: list[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: -source.rank)
