"""One hop, piece by piece: its anatomy, components and parameters."""

from collections.abc import Iterable, Sequence

from urlcrack.analysis.anatomy import part_value, sent_parts
from urlcrack.analysis.findings.subject import Subject
from urlcrack.analysis.secrets.signs import PASSWORD, kind_of_field
from urlcrack.analysis.values import FIELD, Node
from urlcrack.catalog.meanings import meanings_of
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.query import Param, decode_value, looks_like_pairs
from urlcrack.syntax.split import PARTS
from urlcrack.text.percent import decode, has_invalid_bytes
from urlcrack.text.spans import Span
from urlcrack.views.text import BULLETS, Json, Shown, show, show_link

_LEAVES = [part for part in PARTS if part != "authority"]
_LABELS = {"user": "user name"}
_CHILDREN_SHOWN = 40


def anatomy(link: Parsed, shown: Shown, spans: Iterable[Span]) -> list[Json]:
    """The parts and the delimiters between them, cut so that each of `spans` can be lit."""
    cuts = sorted({edge for span in spans for edge in span})
    blocks: list[tuple[str | None, Span]] = []
    position = 0
    for part in _LEAVES:
        start, end = link.reference.span(part)
        if start < end:
            blocks += [(None, (position, start))] if position < start else []
            blocks.append((part, (start, end)))
            position = end
    blocks += [(None, (position, len(link.text)))] if position < len(link.text) else []
    return [
        {"part": part, "label": _LABELS.get(part or "", part), "pieces": shown.pieces(span, cuts)}
        for part, span in blocks
    ]


def components(link: Parsed, shown: Shown) -> list[Json]:
    rows, sent = [], sent_parts(link)
    for part in PARTS:
        raw, span = getattr(link.reference, part), link.reference.span(part)
        if raw is None:
            continue
        value = part_value(link, part, raw)
        text = "" if value is None else str(value)
        rows.append(
            {
                "part": part,
                "label": _LABELS.get(part, part),
                "raw": show(shown.raw(span), 400),
                "value": show(decode_value(shown.raw(span), False) if shown.hides(span) else text, 400),
                "copy": text,
                "span": span,
                "sent": ("yes" if part in sent else "on request" if part in ("user", "password") else "no")
                if sent and part != "authority"
                else "",
            }
        )
    return rows


def tree(node: Node, hide: bool, already_shown: str | None = None) -> Json:
    """With `hide`, the value holds a password somewhere, so only the innermost texts are shown."""
    is_password = node.kind == FIELD and kind_of_field((node.name or "").rpartition(".")[2], node.text) == PASSWORD
    children = () if hide and is_password else node.children
    # A step whose text only its child repeats is just a name on the way.
    is_repeated = len(children) == 1 and children[0].text == node.text and node.kind != FIELD
    if hide and (is_password or (node.children and node.kind != "URL")):
        text = BULLETS if is_password else ""
    else:
        text = "" if is_repeated or node.text == already_shown else show_link(node.text, not hide, 600)
    more = [{"kind": "limit", "text": f"and {len(children) - _CHILDREN_SHOWN:,} more", "children": []}]
    return {
        "kind": node.kind,
        "name": node.name and show(node.name, 80),
        "text": text,
        "copy": node.text if text and node.kind != "JWT" else None,
        "opens": any(each.kind in ("URL", "relative URL") for each in (node, *children[:1]) if each.text == node.text),
        "children": [tree(child, hide, node.text if text else None) for child in children[:_CHILDREN_SHOWN]]
        + more * (len(children) > _CHILDREN_SHOWN),
    }


def parameters(subject: Subject, shown: Shown, params: Sequence[Param], count: int) -> Json:
    link, rows = subject.link, []
    meanings = meanings_of({param.key for param in params})
    decoded = {value.span[1]: value.node for value in subject.values}
    for param in params[:count]:
        hide, node = shown.hides(param.span), decoded.get(param.end)
        is_all_hidden = hide and shown.raw(param.value_span) == BULLETS
        value = decode_value(shown.raw(param.value_span), link.plus_is_space) if hide else param.value
        raw = shown.raw(param.value_span)
        reading = tree(node, hide, param.value) if node and not is_all_hidden else None
        if "%" in raw and has_invalid_bytes(raw) and not node:
            reading = tree(Node("not UTF-8; as windows-1252", decode(raw, charset="windows-1252")), False)
        rows.append(
            {
                "key": show(
                    decode_value(shown.raw((param.start, param.start + len(param.raw_key))), link.plus_is_space),
                    120,
                ),
                "value": None if value is None else show(value, 400),
                "copy": param.key if param.value is None else param.value,
                "opens": crackable(param.value or param.key),
                "span": param.span,
                "meaning": meanings.get(param.key),
                "reading": reading,
            }
        )
    return {"rows": rows, "total": len(params)}


def crackable(value: str) -> str:
    """A bare query needs its ? to be read as one."""
    return "?" + value if looks_like_pairs(value) else value


def loose_values(subject: Subject, shown: Shown) -> list[Json]:
    """What path segments and a fragment without parameters decode to."""
    ends = {param.end for param in subject.link.params + subject.link.fragment_params}
    return [
        {
            "part": part,
            "raw": show(shown.raw(span), 200),
            "span": span,
            "reading": tree(node, shown.hides(span)),
        }
        for part, _, span, node in subject.values[:200]
        if span[1] not in ends and shown.raw(span) != BULLETS
    ]
