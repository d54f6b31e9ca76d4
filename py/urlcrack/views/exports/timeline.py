"""The timeline as records and cells, with the three fields that Timesketch needs. They are not masked."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from urlcrack.readers.events import inside
from urlcrack.scan.timeline.events import Subject, Timeline
from urlcrack.scan.timeline.instants import in_utc
from urlcrack.views.timeline_words import KINDS, NO_ZONE, email_in_words

FIELDS = (
    *("datetime", "timestamp_desc", "message", "link", "source", "severity"),
    *("findings", "about", "destination", "domain", "client", "status", "title", "referrer", "where"),
)
_SUBJECTS_AT_HAND = 10_000


def _what(subject: Subject) -> list[str | None]:
    """The part of the message that all events of a subject share."""
    row, finding = subject.row, subject.findings[0] if subject.findings else None
    warning = finding and f"{finding.severity.capitalize()}: {finding.title}"
    if subject.email:
        email = subject.email.email
        return [email_in_words(email.written_in("From"), email.written_in("To"), email.subject), warning]
    assert row is not None  # Only an email may have no link.
    return [row.link.url, subject.moment and subject.moment.what, row.assessment.about, warning]


def _shared_fields(subject: Subject) -> dict[str, Any]:
    row = subject.row
    return dict.fromkeys(FIELDS) | {
        "message": " · ".join(filter(None, _what(subject))),
        "link": row and row.link.url,
        "source": subject.source.name,
        "severity": subject.severity,
        "findings": list(dict.fromkeys(finding.code for finding in subject.findings)),
        "about": row and row.assessment.about,
        "destination": row and row.assessment.destination,
        "domain": row and row.assessment.domain,
        "title": subject.email and subject.email.email.subject,
    }


def event_records(timeline: Timeline) -> Iterator[dict[str, Any]]:
    shared = lru_cache(_SUBJECTS_AT_HAND)(lambda number: _shared_fields(timeline.subjects[number]))
    for seconds, number, is_local, kind, where, client, status, title, referrer in timeline:
        record, label = shared(number).copy(), KINDS[kind]
        record["datetime"] = in_utc(seconds).isoformat()
        record["timestamp_desc"] = f"{label} {NO_ZONE}" if is_local else label
        message = f"{label} by {client}: {record['message']}" if client else f"{label}: {record['message']}"
        if title:
            record["title"], message = title, f"{message} · “{title}”"
        record["message"] = f"{message} · status {status}" if status else message
        record["client"], record["status"], record["referrer"] = client, status, referrer
        record["where"] = inside(timeline.subjects[number].source.file, where) or "the pasted text"
        yield record


def events_as_cells(timeline: Timeline) -> Iterator[Iterable[object]]:
    """With the headings."""
    yield FIELDS
    for record in event_records(timeline):
        record["findings"] = " ".join(record["findings"])
        yield record.values()
