"""The text of a document as it flows by, with the links and fields that cover stretches of it.

Theory of operation. A reader calls `write` for each run of text, `open` and `close` around a link or a field, and
`end_paragraph`. Text goes to the innermost open span, or else to the paragraph. When a span closes, a link keeps its
text as what it shows, and any other field gives its result to what is around it. So a link in a field's code can be
put together from inner fields, and the text of a link is never taken for a link of its own.
"""

from dataclasses import dataclass, field

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.events import Event, Prose
from urlcrack.readers.office.fields import field_events, is_hyperlink
from urlcrack.readers.office.targets import link_to
from urlcrack.text import limits
from urlcrack.text.errors import URLError


@dataclass
class _Span:
    where: str
    # A link has a target, and a field has a code.
    target: str = ""
    place_in_target: str = ""
    code: list[str] = field(default_factory=list)
    is_in_code: bool = False
    text: list[str] = field(default_factory=list)


class Flow:
    def __init__(self, where: str = "") -> None:
        self.where = where
        self.events: list[Event] = []
        self._spans: list[_Span] = []
        self._text: list[str] = []
        self._hidden: list[str] = []
        # The innermost link has ended, unless the next thing is a link to the same place, which goes on with its text.
        self._may_go_on = False

    def write(self, text: str, is_hidden: bool = False) -> None:
        self._settle()
        span = self._spans[-1] if self._spans else None
        if span and span.is_in_code:
            span.code.append(text)
        else:
            (self._hidden if is_hidden else span.text if span else self._text).append(text)

    def _settle(self) -> None:
        if self._may_go_on:
            self._may_go_on = False
            self._close()

    def _open(self, span: _Span) -> None:
        last = self._spans[-1] if self._may_go_on else None
        if last and (last.target, last.place_in_target) == (span.target, span.place_in_target):
            self._may_go_on = False
            return
        self._settle()
        if len(self._spans) >= limits.FIELD_DEPTH:
            raise URLError(
                "too-deep", f"Links and fields are read {limits.FIELD_DEPTH} levels deep, so the rest was not."
            )
        self._spans.append(span)

    def open_link(self, target: str, place_in_target: str = "") -> None:
        self._open(_Span(self.where, target, place_in_target))

    def open_field(self) -> None:
        """What is written next is its code."""
        self._open(_Span(self.where, is_in_code=True))

    def start_result(self) -> None:
        self._settle()
        if self._spans:
            self._spans[-1].is_in_code = False

    def close(self) -> None:
        self._settle()
        if self._spans and self._spans[-1].target:
            self._may_go_on = True
        elif self._spans:
            self._close()

    def _close(self) -> None:
        span = self._spans.pop()
        code, text = "".join(span.code), "".join(span.text)
        events: list[Event] = list(link_to(span.target, span.where, text, span.place_in_target))
        is_link = bool(events)
        if code:
            events += field_events(code, text, span.where)
            is_link = is_link or is_hyperlink(code, events)
        if is_link and not self._spans:
            self._search(self._text)
        self.events += events
        # A link inside a link is still part of what the outer one shows.
        if not is_link or (self._spans and self._spans[-1].target):
            self.write(text)

    def _search(self, pieces: list[str], has_lines: bool = False) -> None:
        text = "".join(pieces)
        pieces.clear()
        if may_hold_link(text):
            self.events.append(Prose(text, self.where, has_lines=has_lines))

    def end_paragraph(self) -> None:
        self._settle()
        if self._spans:
            self.write("\n")
        self._search(self._text, has_lines=True)
        self._search(self._hidden)

    def end(self) -> None:
        self._settle()
        while self._spans:
            self._close()
        self.end_paragraph()

    def drain(self) -> list[Event]:
        """Without repeats: a text box is often saved twice, for new and for old programs."""
        events, self.events = self.events, []
        return list(dict.fromkeys(events))
