"""The timeline: each visit, each email and each time that a link holds, in order.

A visit is stored as a small sighting that names its row. Emails and the times in links get such sightings when the
timeline is asked for. So the filter runs once for each subject, and not for each of a million visits.
"""

import heapq
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from urlcrack.analysis.link.timeline import Moment
from urlcrack.analysis.rules.finding import RANK, Finding, Severity
from urlcrack.readers.events import Origin
from urlcrack.scan.job import Job
from urlcrack.scan.rows import Row, folded_by, spelling, urgency
from urlcrack.scan.selection import Selection, client_matches, is_free_text, link_matches
from urlcrack.scan.source_name import ListedEmail, SourceName
from urlcrack.scan.sources import Source
from urlcrack.scan.timeline.instants import Instant, is_usable, when_received, when_sent
from urlcrack.scan.timeline.sightings import Sighting, seconds_of
from urlcrack.text.vocabulary import Vocabulary


class OtherKind(Vocabulary):
    """The kinds of event that are no visit."""

    SENT = "sent"
    RECEIVED = "received"
    # Its headers are only text in the email that forwards it.
    QUOTED = "quoted"
    IN_LINK = "in link"


class Subject(NamedTuple):
    """What an event is about."""

    source: SourceName
    # Of an email: its most urgent link that fits the filter.
    row: Row | None
    # The worst first.
    findings: tuple[Finding, ...]
    email: ListedEmail | None = None
    moment: Moment | None = None

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None

    @property
    def rank(self) -> int:
        return RANK[self.findings[0].severity] if self.findings else -1


def _dated_emails(source: Source) -> Iterator[tuple[ListedEmail, Instant | None, OtherKind]]:
    # A signed email holds a copy of its own headers.
    distinct: dict[object, ListedEmail] = {}
    for listed in source.emails:
        email = listed.email
        distinct.setdefault((email.date, email.subject, email.written_in("From"), email.written_in("To")), listed)
    for listed in distinct.values():
        if sent := when_sent(listed):
            yield listed, sent, OtherKind.QUOTED if listed.email.is_quoted else OtherKind.SENT
        else:
            yield listed, when_received(listed), OtherKind.RECEIVED


def _held_by_emails(source: Source, needle: str) -> dict[Origin, tuple[Subject, bool]]:
    """The findings and links of each email with those inside it, and whether one of them fits the filter."""
    findings: dict[Origin, list[Finding]] = {listed.origin: [] for listed in source.emails}
    rows: dict[Origin, list[Row]] = {origin: [] for origin in findings}
    for finding, row, listed in source.findings:
        origin = row.link.origin if row else listed and listed.origin
        for email in origin.emails if origin else ():
            findings[email].append(finding)
    for row in source.rows:
        for email in row.link.origin.emails if row.link.url and row.link.origin else ():
            rows[email].append(row)
    held = {}
    for email, own in findings.items():
        fitting = [row for row in rows[email] if link_matches(row, needle)] if needle else rows[email]
        subject = Subject(source, min(fitting or rows[email], key=urgency, default=None), tuple(own))
        held[email] = subject, bool(fitting) or any(needle == f"finding:{each.code}" for each in own)
    return held


def _headers_match(listed: ListedEmail, source: Source, needle: str) -> bool:
    texts = source.name, listed.email.subject, listed.email.written_in("From"), listed.email.written_in("To")
    return is_free_text(needle) and needle in "\n".join(filter(None, texts)).lower()


class Timeline:
    """The events that a selection asks for. Iterating gives their sightings in order of time."""

    def __init__(self, job: Job, wanted: Selection) -> None:
        assert job.table.sightings is not None  # The job was made for a timeline.
        self._visits, self._wanted, self._needle = job.table.sightings, wanted, wanted.needle
        # By the number that a sighting names.
        self.subjects: dict[int, Subject] = {}
        # Visits and emails that have no time, and visits that the job had no room for.
        self.untimed, self.dropped = 0, -len(self._visits)
        # Events of what is only loaded and has no warning, whether the selection shows them or not.
        self.loads = 0
        # Those whose link fits the filter. Of the others, a visit may still fit by its client or title.
        self._fitting: set[int] = set()
        self._others: list[Sighting] = []
        self._numbers = count(-1, -1)
        self._add_rows(job.table.rows)
        for source in (each for each in job.sources if each.emails and wanted.source in (None, each.number)):
            self._add_emails(source)
        with_moments = [row for row in job.table.rows if row.assessment.moments]
        self._add_moments(folded_by(spelling, filter(self._is_wanted, with_moments)))
        self._others.sort(key=seconds_of)

    def _is_wanted(self, row: Row) -> bool:
        return self._wanted.source in (None, row.source.number) and row.assessment.rank >= self._wanted.least_rank

    def _is_folded_away(self, row: Row, events: int) -> bool:
        """What the user searches for is shown, whatever its role."""
        if self._needle or not row.is_background:
            return False
        self.loads += events
        return not self._wanted.loads

    def _add_rows(self, rows: Iterable[Row]) -> None:
        for row in rows:
            tally = row.tallies[0]
            self.untimed += tally.untimed
            self.dropped += tally.timed
            if tally.timed and self._is_wanted(row) and not self._is_folded_away(row, tally.timed):
                self.subjects[tally.number] = Subject(row.source, row, row.assessment.findings)
                if not self._needle or link_matches(row, self._needle):
                    self._fitting.add(tally.number)

    def _add_other(self, subject: Subject, instant: Instant, kind: OtherKind, where: str) -> None:
        self.subjects[number := next(self._numbers)] = subject
        self._others.append((instant[0], number, instant[1], kind, where, None, None, None, None))

    def _add_emails(self, source: Source) -> None:
        held = _held_by_emails(source, self._needle)
        for listed, instant, kind in _dated_emails(source):
            subject, fits = held[listed.origin]
            if instant is None:
                self.untimed += 1
            elif subject.rank >= self._wanted.least_rank and (fits or _headers_match(listed, source, self._needle)):
                self._add_other(subject._replace(email=listed), instant, kind, listed.origin.where)

    def _add_moments(self, rows: Iterable[Row]) -> None:
        """A link's own times are the same wherever it occurs, so each is one event."""
        for row in rows:
            moments = [each for each in row.assessment.moments if is_usable(each.seconds)]
            if self._is_folded_away(row, len(moments)) or (self._needle and not link_matches(row, self._needle)):
                continue
            for moment in moments:
                subject = Subject(row.source, row, row.assessment.findings, moment=moment)
                self._add_other(subject, (moment.seconds, moment.is_local), OtherKind.IN_LINK, row.link.where)

    def _wanted_visits(self) -> Iterator[Sighting]:
        subjects, fitting, needle = self.subjects, self._fitting, self._needle
        if not needle:
            return (each for each in self._visits if each[1] in subjects)
        searches_titles = is_free_text(needle)
        is_client = cache(lambda client: client is not None and client_matches(client, needle))
        return (
            each
            for each in self._visits
            if each[1] in fitting
            or (each[1] in subjects and (is_client(each[5]) or (searches_titles and needle in (each[7] or "").lower())))
        )

    def __iter__(self) -> Iterator[Sighting]:
        return iter(self._wanted.time_range.cut(heapq.merge(self._others, self._wanted_visits(), key=seconds_of)))
