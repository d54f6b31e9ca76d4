"""One hop, piece by piece: its anatomy, components and parameters."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal, TypedDict

from urlcrack.analysis.masked import Form, MaskedHop, MaskedNode, NodeKind
from urlcrack.text import limits
from urlcrack.text.spans import Span
from urlcrack.views.text import show

_LABELS = {"user": "user name"}
_LINKS = (NodeKind.URL, NodeKind.RELATIVE_URL)
# The fields that say when a token holds, which are never folded away.
_VALIDITY = frozenset({"exp", "nbf", "iat", "NotOnOrAfter", "NotBefore"})


class Block(TypedDict):
    """A part of the link, or without a name the delimiters between two."""

    part: str | None
    label: str | None
    # Each with its start and end. The page compares these positions, and never slices by them.
    pieces: list[tuple[str, int, int]]


class Component(TypedDict):
    part: str
    label: str
    raw: str
    value: str
    revealed: str
    span: Span
    sent: str


class Tree(TypedDict):
    kind: NodeKind
    label: str
    name: str | None
    text: str
    revealed: str | None
    opens: bool
    # A field whose value is the empty text.
    is_empty: bool
    children: list[Tree]
    # Of "and 9 more": those nine.
    folded: list[Tree]


class ParameterRow(TypedDict):
    key: str
    value: str | None
    revealed: str
    span: Span
    meaning: str | None
    decoded: Tree | None


class Parameters(TypedDict):
    rows: list[ParameterRow]
    total: int


class LooseValue(TypedDict):
    part: str
    raw: str
    revealed: str
    span: Span
    decoded: Tree


def anatomy(hop: MaskedHop, spans: Iterable[Span]) -> list[Block]:
    """The parts and the delimiters between them, cut so that each of `spans` can be lit."""
    text = hop.text
    # A cut inside a mask would tell how the secret is made up.
    cuts = sorted({edge for span in spans for edge in span if not text.hides((edge, edge))})
    blocks: list[Block] = []

    def add(part: str | None, start: int, end: int) -> None:
        edges = [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
        pieces = [(show(text.at(piece)), *piece) for piece in pairwise(edges)]
        blocks.extend([{"part": part, "label": part and _LABELS.get(part, part), "pieces": pieces}] * (start < end))

    position = 0
    for part in hop.parts():
        if part.name != "authority" and part.raw:
            add(None, position, part.span[0])
            add(part.name, *part.span)
            position = part.span[1]
    add(None, position, len(text))
    return blocks


def _sent(name: str, is_sent: bool | None) -> str:
    if is_sent is None or name == "authority":
        return ""
    return "yes" if is_sent else "on request" if name in ("user", "password") else "no"


def components(hop: MaskedHop) -> list[Component]:
    return [
        {
            "part": name,
            "label": _LABELS.get(name, name),
            "raw": show(raw, 400),
            "value": show(value, 400),
            "revealed": revealed,
            "span": span,
            "sent": _sent(name, is_sent),
        }
        for name, span, raw, value, revealed, is_sent in hop.parts()
    ]


def _folded(children: list[Tree]) -> list[Tree]:
    """The first few, those that must be seen, and one node that holds the rest."""
    shown = children[: limits.SHOWN_ITEMS]
    rest: list[Tree] = []
    for child in children[limits.SHOWN_ITEMS :]:
        (shown if child["name"] in _VALIDITY or child["kind"] is NodeKind.LIMIT else rest).append(child)
    if len(rest) < 2:
        return children
    more = _tree(MaskedNode(NodeKind.LIMIT, "more", None, f"and {len(rest):,} more", ""))
    return [*shown, {**more, "folded": rest}]


def _tree(node: MaskedNode, already_shown: str | None = None) -> Tree:
    children, is_field = node.children, node.kind is NodeKind.FIELD
    # A node whose text only its child repeats is just a name on the way.
    is_repeated = len(children) == 1 and children[0].text == node.text
    text = "" if not is_field and (is_repeated or node.text == already_shown) else show(node.text, 600)
    return {
        "kind": node.kind,
        "label": node.label,
        "name": node.name and show(node.name, 80),
        "text": text,
        "revealed": node.revealed if text and not _is_only_described(node) else None,
        "opens": any(each.kind in _LINKS for each in (node, *children[:1]) if each.revealed == node.revealed),
        "is_empty": is_field and not node.revealed,
        "children": _folded([_tree(child, node.text if text else None) for child in children]),
        "folded": [],
    }


def _is_only_described(node: MaskedNode) -> bool:
    """A JWT's text says whether it is signed, while a SAML response's is its XML."""
    return node.kind is NodeKind.LIMIT or (node.kind is NodeKind.TOKEN and not node.revealed.lstrip().startswith("<"))


def parameters(hop: MaskedHop, part: Literal["query", "fragment"], count: int) -> Parameters:
    params, total = hop.params(part, count)
    rows: list[ParameterRow] = [
        {
            "key": show(param.key, 120),
            "value": param.value and show(param.value, 400),
            "revealed": param.revealed,
            "span": param.span,
            "meaning": param.meaning,
            "decoded": _tree(param.decoded, param.value) if param.decoded else None,
        }
        for param in params
    ]
    return {"rows": rows, "total": total}


def loose_values(hop: MaskedHop, count: int) -> tuple[list[LooseValue], int]:
    values = hop.loose_values()
    return [
        {
            "part": part,
            "raw": show(raw, 200),
            "revealed": revealed,
            "span": span,
            "decoded": _tree(node, revealed if hop.form is Form.VALUE else None),
        }
        for part, raw, revealed, span, node in values[:count]
    ], len(values)
