"""HTML, through a parser that builds the tree that a browser would. Nothing is rendered or loaded."""

import re
from collections.abc import Iterator
from typing import Any

from justhtml import JustHTML

from urlcrack.scan.events import Attachment, Event, Link, Progress, Prose
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of, without_breaks
from urlcrack.syntax.url import URL, try_url

_URL_ATTRIBUTES = frozenset(
    {"href", "xlink:href", "src", "action", "formaction", "poster", "background", "cite", "data", "longdesc"}
)
_SRCSET_URL = re.compile(r"[\s,]*+(\S*[^\s,])(?:,+(?=\s|\Z)|[^,]*)")
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL)
_PIECE = 128 * 1024
# Marks the end of a piece. It becomes an element only if the cut fell outside any tag, comment or script.
_CUT = "urlcrack-cut"
_TEXT_NODES = 200


def _walk(root: Any) -> Iterator[Any]:
    stack = [root]
    while stack:
        node = stack.pop()
        yield node
        content = getattr(node, "template_content", None) or node
        stack += reversed(content.children or ())


def _pieces(html: str) -> Iterator[tuple[list[Any], int]]:
    """The nodes of a large document a piece at a time, with each piece's end, so that results come early."""
    start, size = 0, _PIECE
    while start < len(html):
        end = html.find("<", start + size)
        end = len(html) if end < 0 else end
        source = html[start:end] + (f"<{_CUT} {_CUT}>" if end < len(html) else "")
        tree = JustHTML(source, sanitize=False, track_node_locations=True, scripting_enabled=False)
        nodes = list(_walk(tree.root))
        cuts = [node for node in nodes if node.name == _CUT and node.origin_offset == end - start]
        if end == len(html) or (cuts and not _is_in_anchor(cuts[0])):
            yield nodes, end
            start, size = end, _PIECE
        else:
            size = (end - start) * 5 // 4


def _is_in_anchor(node: Any) -> bool:
    for _ in range(20):
        if (node := node.parent) is None or node.name == "a":
            break
    return node is not None and node.name == "a" and "href" in node.attrs


def _visible_text(anchor: Any) -> str | None:
    nodes = (node for node, _ in zip(_walk(anchor), range(_TEXT_NODES), strict=False))
    return " ".join("".join(node.data for node in nodes if node.name == "#text").split()) or None


def _references(name: str, attributes: dict[str, str | None]) -> Iterator[tuple[str, str]]:
    is_refresh = (attributes.get("http-equiv") or "").strip().lower() == "refresh"
    for attribute, value in attributes.items():
        if not value:
            continue
        if attribute in _URL_ATTRIBUTES and name != "base":
            yield attribute, value
        elif attribute in ("srcset", "imagesrcset"):
            yield from ((attribute, url) for url in _SRCSET_URL.findall(value.rstrip(" \t\n,")))
        elif attribute == "ping":
            yield from ((attribute, url) for url in value.split())
        elif attribute == "content" and is_refresh and (refresh := _REFRESH.match(value)):
            yield "refresh", refresh[refresh.lastindex or 0]


def _absolute(reference: str, base: URL | None, attribute: str) -> str | None:
    """None for what leads nowhere else: a place on the page, a part of the mail, an inline picture."""
    url = without_breaks(reference.strip(C0_OR_SPACE))
    scheme = scheme_of(url)
    if scheme == "cid" or (attribute != "href" and re.match(r"data:(?:image/(?!svg)|font/)", url)):
        return None
    if base and url and (scheme is None or not url.startswith("//", len(scheme) + 1)):
        resolved = try_url(url, base)
        return resolved.href if resolved and (scheme is None or resolved.protocol == base.protocol) else url
    return url if url and not url.startswith("#") else None


def read(html: str) -> Iterator[Event]:
    base: URL | None = None
    has_base, start, lines_before = False, 0, 0
    for nodes, end in _pieces(html):
        for node in () if has_base else nodes:
            if node.name == "base" and node.namespace == "html" and "href" in node.attrs:
                href = node.attrs["href"] or ""
                base, has_base = try_url("https:" + href if href.startswith("//") else href), True
                break
        for node in nodes:
            name, line = node.name, lines_before + (node.origin_line or 1)
            if name == "#text":
                if len(node.data) > 5 and not _is_in_anchor(node):
                    yield Prose(node.data, line=line)
            elif name == "#comment":
                # Outlook shows what conditional comments hold.
                if "href" in node.data or "src" in node.data:
                    yield Attachment(node.data, f"comment at line {line}", format="html")
            elif attributes := getattr(node, "attrs", None):
                for attribute, reference in _references(name, attributes):
                    if url := _absolute(reference, base, attribute):
                        text = _visible_text(node) if name == "a" and attribute == "href" else None
                        yield Link(url, f"line {line}, <{name} {attribute}>", text)
                for attribute, value in attributes.items():
                    if value and attribute == "srcdoc":
                        yield Attachment(value, f"frame at line {line}", format="html")
                    elif value and (attribute == "style" or attribute.startswith("on")):
                        yield Prose(value, line=line)
        yield Progress(end / len(html))
        lines_before += html.count("\n", start, end)
        start = end
