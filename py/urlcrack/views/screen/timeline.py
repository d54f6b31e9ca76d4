"""What the page and the terminal show of the events of a timeline."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypedDict

from urlcrack.analysis.masked import BULLETS, Masker, Severity
from urlcrack.readers.events import inside
from urlcrack.scan.timeline.events import Timeline
from urlcrack.scan.timeline.instants import in_utc
from urlcrack.scan.timeline.masked_subject import MaskedSubject
from urlcrack.scan.timeline.sightings import Sighting
from urlcrack.views.screen.scan import destination_in_words
from urlcrack.views.text import show
from urlcrack.views.timeline_words import KINDS, email_in_words

# Masking is slow, and a log repeats its links, titles and referrers.
_TEXTS_AT_HAND = 50_000


class SubjectView(TypedDict):
    # What Crack needs to open the link; empty for an email without links.
    revealed_url: str
    revealed_text: str
    link: str
    destination: str
    # What the link is, or the email's subject, sender and recipients.
    about: str
    # Which of the link's own times this is.
    moment: str
    severity: Severity | None
    finding: str


class EventView(SubjectView):
    # In UTC, unless it has no zone.
    day: str
    time: str
    has_zone: bool
    kind: str
    client: str
    # The title, the status and the referrer.
    notes: list[str]
    where: str


def _subject_view(subject: MaskedSubject) -> SubjectView:
    row = subject.row
    return {
        "revealed_url": row.revealed_url if row else "",
        "revealed_text": row.revealed_text if row else "",
        "link": show(row.url, 240) if row else "",
        "destination": show(destination_in_words(row), 240) if row else "",
        "about": show(email_in_words(*subject.email) if subject.email else subject.about or "", 300),
        "moment": BULLETS if subject.moment is None else show(subject.moment, 200),
        "severity": subject.severity,
        "finding": show(subject.finding.title) if subject.finding else "",
    }


def event_views(timeline: Timeline, sightings: Iterable[Sighting]) -> Iterator[EventView]:
    at_hand = lru_cache(_TEXTS_AT_HAND)
    subject_of = at_hand(lambda number: _subject_view(MaskedSubject(timeline.subjects[number], Masker())))
    words = at_hand(lambda text: show(str(Masker().prose(text)), 160))
    link = at_hand(lambda text: show(Masker().link(text), 160))
    for seconds, number, is_local, kind, where, client, status, title, referrer in sightings:
        subject, time = subject_of(number), in_utc(seconds).isoformat()
        is_masked = subject["moment"] == BULLETS
        notes = title and f"“{words(title)}”", status and f"status {status}", referrer and f"from {link(referrer)}"
        # A place such as "line 7" names nothing of the user's.
        place = where if where.replace(" ", "").isalnum() else link(where)
        yield {
            **subject,
            "day": BULLETS if is_masked else time[:10],
            "time": BULLETS if is_masked else time[11:19],
            "has_zone": not is_local,
            "kind": KINDS[kind],
            "client": words(client) if client else "",
            "notes": [note for note in notes if note],
            "where": show(inside(timeline.subjects[number].source.file, place) or "the pasted text", 200),
        }
