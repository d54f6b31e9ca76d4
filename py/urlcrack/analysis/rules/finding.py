"""What a rule is given beside its hop, and what it gives."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.text.spans import Span
from urlcrack.text.visible import shorten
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
    # Where prose ended the link inside its authority: the text as far as a browser would read on.
    uncut: str | None = None


NO_CONTEXT = Context()


class Hit(NamedTuple):
    """What a rule saw. It quotes the link's own text only through `quoted`, so that a view can mask it."""

    severity: Severity
    # One short sentence that can stand alone.
    title: str
    detail: str
    spans: Iterable[Span] = ()


Check = Callable[[Hop, Context], Iterable[Hit]]


class Finding(NamedTuple):
    code: str
    severity: Severity
    title: str
    detail: str
    hop: int = 0
    spans: tuple[Span, ...] = ()

    @property
    def message(self) -> str:
        return f"{self.title} {self.detail}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "code": self.code,
            "severity": str(self.severity),
            "message": self.message,
            "hop": self.hop,
            "spans": list(map(list, self.spans)),
        }


def quoted(text: str) -> str:
    return f"“{shorten(text, 70)}”"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
