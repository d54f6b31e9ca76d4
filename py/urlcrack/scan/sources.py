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
from urlcrack.scan.rows import Row
from urlcrack.scan.source_name import SourceName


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

    def _sender_findings(self) -> list[RowFinding]:
        found, destinations = [], self._destinations()
        for number, (origin, email) in enumerate(self.emails):
            for finding in sender_findings(email, destinations[origin], self._lists):
                found.append(
                    RowFinding(finding.adding(t"This is about an attached email.") if number else finding, None)
                )
        return found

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
        return bool(self.emails) and any(not row and finding.severity is not NOTE for finding, row in self.findings)

    @property
    def codes(self) -> list[str]:
        return list(dict.fromkeys([each.finding.code for each in self.findings]))


def worst_first(sources: list[Source]) -> list[Source]:
    return sorted(sources, key=lambda source: -source.rank)
