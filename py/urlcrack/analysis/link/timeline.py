"""The times that a link holds, at every hop, in order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from urlcrack.analysis.link.hops import Hop, payload_spans
from urlcrack.analysis.link.ids import with_ids
from urlcrack.analysis.link.values import Node, Value
from urlcrack.analysis.message import Message, quoted_name
from urlcrack.analysis.signing.detection import signature_of
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.moments import moment_text
from urlcrack.text.spans import Span, Stretches
from urlcrack.text.times import iso_seconds

_EVENTS = {
    "exp": "Expires",
    "expires": "Expires",
    "expires_at": "Expires",
    "notonorafter": "Expires",
    "iat": "Issued",
    "issueinstant": "Issued",
    "x-amz-date": "Signed",
    "x-goog-date": "Signed",
    "nbf": "Valid from",
    "notbefore": "Valid from",
    "auth_time": "Signed in",
}
# Their time is all but public, and no piece of them that would help a guess.
_OPEN_IDS = ("Google ", "Gmail ", "itsdangerous ", "Fernet ")


class Moment(NamedTuple):
    seconds: float
    what_parts: Message
    hop: int
    # The stretch of that hop which holds it, if one does.
    span: Span | None = None
    # It may be passed on even where that stretch is masked as a token.
    is_open: bool = False
    # The link gives no time zone, so `seconds` is as if it were UTC.
    is_local: bool = False
    dates_page: bool = False

    @property
    def what(self) -> str:
        return str(self.what_parts)

    @property
    def time(self) -> str:
        text = moment_text(self.seconds)
        return text.replace("UTC", "(no time zone)") if self.is_local else text

    def to_dict(self) -> dict[str, Any]:
        return {"time": self.time, "what": self.what, "hop": self.hop}


def _dated_nodes(node: Node, name: str | None) -> Iterator[tuple[Node, float, str | None]]:
    """Each with the name that stands nearest above it."""
    if node.moment is not None:
        yield node, node.moment, name
    for child in node.children:
        yield from _dated_nodes(child, node.name or name)


def _in_values(hop: Hop, values: tuple[Value, ...], number: int) -> Iterator[Moment]:
    # What the payload holds is listed at the next hop.
    payload = Stretches(payload_spans(hop.link, hop.wrapping)) if hop.wrapping else None
    for value in values:
        for node, seconds, name in (
            () if payload and payload.within(value.span) else _dated_nodes(value.node, value.key)
        ):
            event = _EVENTS.get((name or "").lower()) if node.kind is NodeKind.TIME else None
            place = value.label if name == value.key else t"{quoted_name(name or '')} of {value.label}"
            what = Message.of(t"{event}, by {place}" if event else t"{node.label} in {place}")
            is_open = event is not None or node.label.startswith(_OPEN_IDS)
            yield Moment(
                seconds, what, number, value.span, is_open, node.text.endswith("(no time zone)"), node.dates_page
            )


def _moments(hop: Hop, number: int) -> list[Moment]:
    values = with_ids(hop.link, hop.values)
    found = list(_in_values(hop, values, number)) if values else []
    for label, text in hop.reveals:
        if label == "time" and (seconds := iso_seconds(text.removesuffix(" UTC"))):
            found.append(Moment(seconds, Message.of(t"Rewritten by {hop.wrapper}"), number))
    if hop.link.params and (signature := signature_of(hop.link)) and signature.expires is not None:
        found = [each for each in found if each.seconds != signature.expires]
        found.append(Moment(signature.expires, Message.of(t"The signature expires"), number))
    return found


def timeline_of(chain: tuple[Hop, ...]) -> tuple[Moment, ...]:
    found: list[Moment] = []
    for number, hop in enumerate(chain):
        found += _moments(hop, number)
    return tuple(sorted(found, key=lambda each: each.seconds)) if found else ()
