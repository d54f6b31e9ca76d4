"""A finding, and the context in which a link is checked."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.analysis.message import Message, Words, joined
from urlcrack.syntax.hosts import Host
from urlcrack.text.spans import Span
from urlcrack.text.visible import visible
from urlcrack.text.vocabulary import Vocabulary


class Severity(Vocabulary):
    NOTE = "note"
    WARNING = "warning"
    DANGER = "danger"


NOTE, WARNING, DANGER = Severity
RANK: dict[str, int] = {severity: rank for rank, severity in enumerate(Severity)}


class Context(NamedTuple):
    """What the caller knows beside the link."""

    link_text: str | None = None
    lists: Lists = NO_LISTS
    # If the link was cut from prose in the middle of its authority: the longer text that a browser would read.
    uncut: str | None = None
    # For the rules on an email: where its links may lead. None stands for an unknown destination.
    destinations: Sequence[str | None] = ()
    # Of the email or HTML file in which a scan found the link.
    sender: Sender | None = None
    # There, it is an image, a style or the like, which takes no one anywhere.
    is_loaded: bool = False
    # A log, a HAR file or a browser's history recorded it.
    is_recorded: bool = False

    def protects(self, host: Host | None) -> bool:
        """Whether the host is on the user's list of own domains."""
        return host is not None and self.lists.protect is not None and self.lists.protect.match(host) is not None


NO_CONTEXT = Context()


class Finding(NamedTuple):
    code: str
    severity: Severity
    title_parts: Message
    detail_parts: Message
    hop: int = 0
    spans: tuple[Span, ...] = ()
    # The text of that hop, whose secrets the message may quote. Empty if the finding is not about a link.
    url: str = ""
    # How strong the evidence is among findings of one severity, from 1 to 100.
    weight: int = 0

    @property
    def title(self) -> str:
        return visible(str(self.title_parts))

    @property
    def detail(self) -> str:
        return visible(str(self.detail_parts))

    @property
    def message(self) -> str:
        return f"{self.title} {self.detail}"

    def adding(self, sentence: Words) -> Finding:
        return self._replace(detail_parts=joined(" ", (self.detail_parts, sentence)))

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": str(self.severity),
            "message": self.message,
            "hop": self.hop,
            "spans": list(map(list, self.spans)),
        }

    def __repr__(self) -> str:
        return f"<Finding {self.code} {self.severity}>"


def without(findings: Sequence[Finding], codes: frozenset[str]) -> tuple[Finding, ...]:
    return tuple(each for each in findings if each.code not in codes)
