"""A link as a chain of hops: the link as given, and then what each wrapper holds."""

from typing import NamedTuple

from urlcrack.analysis.link.ids import with_ids
from urlcrack.analysis.link.unwrapping import Certainty, Wrapping, follow
from urlcrack.analysis.link.values import Value, read_values
from urlcrack.analysis.message import Message
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.sites.site import Facts
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.spans import Span
from urlcrack.text.vocabulary import Vocabulary

# Asking an enum for a member takes as long as a call.
_DIRECT, _DECODED, _GUESS = Certainty.DIRECT, Certainty.DECODED, Certainty.GUESS


class Origin(Vocabulary):
    """Where a guess comes from."""

    # The link's own text holds it, plainly or encoded.
    CONTENT = "content"
    # A wrapper names it, but it is not known to be the target.
    WRAPPER = "wrapper"
    # It is the link itself, as another parser or a repair reads it.
    READING = "reading"
    # It is the link itself with other ends, which is no sign of deception.
    VARIANT = "variant"
    # It is another link of the same text, and has been checked as a link of its own.
    NEIGHBOUR = "neighbour"


class Guess(NamedTuple):
    """A URL that a link may lead to. It never replaces the destination."""

    url: str
    host: str | None
    # The parameter, part, wrapper or parser that it comes from.
    via: str
    origin: Origin
    # Where it comes from, in words and as spans of the link.
    place: Message
    spans: tuple[Span, ...] = ()
    # It stands under a name for redirects, or hidden under an encoding.
    suggests_redirect: bool = False

    def to_dict(self) -> dict[str, str | None]:
        return {"url": self.url, "host": self.host, "via": self.via}


class Hop(NamedTuple):
    # As parsers read it.
    written: Parsed
    # What is analysed. It is `written`, unless a password has broken that: see `_as_meant`.
    link: Parsed
    # The wrapper that it is, and the name of the one that led to it.
    wrapping: Wrapping | None
    via: str | None
    is_last: bool
    values: tuple[Value, ...]
    # Each with the hop that it would be.
    guesses: tuple[tuple[Guess, Hop], ...] = ()
    # It has more guesses than the limits let us follow.
    has_more_guesses: bool = False

    @property
    def url(self) -> str:
        return self.written.reference.text

    @property
    def certainty(self) -> Certainty:
        """Of the way here."""
        return _DECODED if self.via else _DIRECT

    @property
    def known_wrapping(self) -> Wrapping | None:
        """The wrapping, where it is more than a guess."""
        return self.wrapping if self.wrapping and self.wrapping.certainty is not _GUESS else None

    @property
    def wrapper(self) -> str | None:
        return self.known_wrapping.name if self.known_wrapping else None

    @property
    def guessed_target(self) -> Hop | None:
        """Where it says it leads, if it has a wrapper's shape on another host than the service's."""
        if self.wrapping is None or self.known_wrapping:
            return None
        return next((inner for guess, inner in self.guesses if guess.origin is Origin.WRAPPER and inner.is_last), None)

    @property
    def reveals(self) -> Facts:
        return self.known_wrapping.reveals if self.known_wrapping else ()

    @property
    def is_broken_by_password(self) -> bool:
        return self.link is not self.written

    @property
    def is_cut_short(self) -> bool:
        """A limit stopped its unwrapping or decoding, so it may hold more than was seen."""
        is_limited = self.wrapping is not None and self.wrapping.limited
        return is_limited or any(node.kind is NodeKind.LIMIT for value in self.values for node in value.node.walk())

    @property
    def host_span(self) -> list[Span]:
        return [self.link.reference.span("host")] if self.link.reference.host else []

    @property
    def end_host(self) -> Host | None:
        """For a last hop: where it leads, as far as that is known or hinted."""
        if wrapping := self.known_wrapping:
            return wrapping.hinted_host
        # Only a browser is sure to take a piece of a password for the host.
        return None if self.link is not self.written and not self.written.is_for_browsers else self.written.reached_host

    def all_values(self) -> tuple[Value, ...]:
        """With a wrapper's payload and the site's own ids, which are decoded only for one who asks to see them."""
        return with_ids(self.link, self.values if self.is_last else read_values(self.link))

    def __repr__(self) -> str:
        return f"<Hop {self.link.host and self.link.host.ascii!r} via {self.via!r}>"


def payload_spans(link: Parsed, wrapping: Wrapping | None) -> list[Span]:
    """Where a decoded wrapper holds the next hop."""
    if wrapping is None or wrapping.certainty is not _DECODED:
        return []
    payload = set(wrapping.payload)
    spans = [each.value_span for each in link.params if each.raw_value in payload or each.value in payload]
    if not spans:
        start = link.text.find(wrapping.payload[0], link.reference.span("path")[0])
        # A target that is not spelled out in one place is made from the whole link.
        spans = [(start, start + len(wrapping.payload[0])) if start >= 0 else (0, len(link.text))]
    return spans


def _as_meant(written: Parsed) -> Parsed:
    """The link with letters in place of a password that broke it.

    In `db://u:p@ss#x@host/`, parsers take `ss` for the host. `db://u:xxxxxx@host/` has the parts that were meant at
    the same positions, and nothing that is said of it can quote the password.
    """
    spilled = written.spilled_password
    if spilled is None or not written.is_broken_by_password:
        return written
    start, end = spilled.span
    return read(written.text[:start] + "x" * (end - start) + written.text[end:])


def hops_of(first: Parsed) -> tuple[Hop, ...]:
    hops, via = [], None
    for written, wrapping in follow(first):
        link = written if written.is_canonical else _as_meant(written)
        is_last = wrapping is None or wrapping.certainty is not _DECODED
        values = read_values(link) if is_last else read_values(link, payload_spans(link, wrapping))
        hops.append(Hop(written, link, wrapping, via, is_last, values))
        via = wrapping.name if wrapping else None
    return tuple(hops)
