"""What a rule looks at, and what it gives."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from urlcrack.analysis.hostlists import HostList
from urlcrack.analysis.unwrapping import Layer
from urlcrack.analysis.values import FIELD, Node, Value, read_values
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.spans import Span
from urlcrack.text.visible import shorten

NOTE, WARNING, DANGER = SEVERITIES = ("note", "warning", "danger")


class Context(NamedTuple):
    """What the caller knows beside the link."""

    link_text: str | None = None
    block: HostList | None = None
    allow: HostList | None = None


class Subject(NamedTuple):
    """One hop."""

    link: Parsed
    layer: Layer | None
    values: tuple[Value, ...]

    @classmethod
    def of(cls, link: Parsed, layer: Layer | None) -> Self:
        """A wrapper's payload is the next hop, so its values are read only when it is shown: see `whole`."""
        is_passed_through = layer is not None and layer.certainty == "decoded" and not link.reference.fragment
        return tuple.__new__(cls, (link, layer, () if is_passed_through else read_values(link)))

    def whole(self) -> Self:
        return self if self.is_last else self._replace(values=read_values(self.link))

    @property
    def is_last(self) -> bool:
        return self.layer is None or self.layer.certainty != "decoded"

    @property
    def host_span(self) -> list[Span]:
        return [self.link.reference.span("host")] if self.link.reference.host else []

    def embedded_links(self) -> list[tuple[Value, Parsed]]:
        """The URLs that values of an unknown site hold, under any layers of encoding."""
        found = [
            (value, _first_url(value.node))
            for value in (() if self.layer or self.link.scheme == "mailto" else self.values)
        ]
        return [(value, read(node.text)) for value, node in found if node]


class Finding(NamedTuple):
    code: str
    severity: str
    message: str
    hop: int
    spans: tuple[Span, ...]


# The severity, the message and the spans. A message starts with a short sentence that can stand alone.
Hit = tuple[str, str, Iterable[Span]]
Check = Callable[[Subject, Context], Iterable[Hit]]


def _first_url(node: Node) -> Node | None:
    if node.kind == "URL":
        return node
    layers = (child for child in node.children if child.kind != FIELD)
    return next(filter(None, map(_first_url, layers)), None)


def quoted(text: str) -> str:
    return f"“{shorten(text, 70)}”"


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]
