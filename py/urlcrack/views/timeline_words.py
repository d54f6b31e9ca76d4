"""The words for a timeline, which the screen and the exports share."""

from urlcrack.readers.visits import VisitKind
from urlcrack.scan.timeline.events import OtherKind, Timeline
from urlcrack.text import limits
from urlcrack.views.text import counted

NO_ZONE = "(no time zone)"
KINDS: dict[str, str] = {
    VisitKind.PAGE: "Visited",
    VisitKind.REQUEST: "Requested",
    VisitKind.DOWNLOAD: "Downloaded",
    VisitKind.BOOKMARK: "Bookmarked",
    VisitKind.REFERRER: "Given as referrer",
    VisitKind.MENTION: "Mentioned in log",
    OtherKind.SENT: "Email sent",
    OtherKind.RECEIVED: "Email received",
    OtherKind.QUOTED: "Quoted email sent",
    OtherKind.IN_LINK: "Time in link",
}


def email_in_words(sender: str | None, to: str | None, subject: str | None) -> str:
    return " ".join(filter(None, (subject and f"“{subject}”", sender and f"from {sender}", to and f"to {to}")))


def left_out_in_words(timeline: Timeline) -> list[str]:
    notes = []
    if count := timeline.untimed:
        notes.append(f"The timeline leaves out {counted(count, 'visit or email', 'visits or emails')} without a time.")
    if count := timeline.dropped:
        notes.append(
            f"The timeline and its ranges hold the first {limits.TIMELINE_VISITS:,} visits that were read, and leave"
            f" out {count:,}. The urlcrack command has no such limit."
        )
    return notes
