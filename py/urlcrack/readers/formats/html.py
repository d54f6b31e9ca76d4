"""HTML, through a parser that builds the tree that a browser would. Nothing is rendered or loaded."""

import re
from collections.abc import Iterator
from typing import Any

from urlcrack.readers.events import Attachment, Event, Link, Progress, Prose
from urlcrack.readers.record import Format
from urlcrack.syntax.shorthand import read_shorthand
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of, without_breaks
from urlcrack.syntax.url import URL, try_url

_START = re.compile(
    r"(?:<!--.*?-->\s*|<\?xml[^>]*>\s*){0,9}+<(?:!doctype|html|head|body|meta|base|link|title|style|script|svg|div|span"
    r"|p|a|b|br|h[1-6]|img|form|table|iframe|ul|center|font|section|main)[\s>/]|<[^<]*+(?:<(?!/)[^<]*+){0,50}</\w+>",
    re.IGNORECASE | re.DOTALL,
)
_URL_ATTRIBUTES = frozenset(
    {"href", "xlink:href", "src", "action", "formaction", "poster", "background", "cite", "data", "longdesc"}
)
_SRCSET_URL = re.compile(r"[\s,]*+(\S*[^\s,])(?:,+(?=\s|\Z)|[^,]*)")
_REFRESH = re.compile(r"""\s*[\d.]+\s*[;,\s]\s*(?:url\s*=\s*)?(?:"([^"]*)|'([^']*)|(.*))""", re.IGNORECASE | re.DOTALL)
_INLINE = frozenset({"b", "big", "em", "font", "i", "mark", "small", "span", "strong", "u", "wbr"})
_MARKUP_WITH_LINK = re.compile("href|src|action", re.IGNORECASE)
_ANCHOR_START = re.compile(r"<[aA]\s")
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
    from justhtml import JustHTML

    start, size = 0, _PIECE
    while start < len(html):
        # Just before an anchor is the place least likely to be inside one.
        anchor = _ANCHOR_START.search(html, start + size, start + size + _PIECE)
        end = anchor.start() if anchor else html.find("<", start + size)
        end = len(html) if end < 0 else end
        source = html[start:end] + (f"<{_CUT} {_CUT}>" if end < len(html) else "")
        tree = JustHTML(source, sanitize=False, track_node_locations=True, scripting_enabled=False)
        nodes = list(_walk(tree.root))
        cuts = [node for node in nodes if node.name == _CUT and node.origin_offset == end - start]
        if end == len(html) or (cuts and not _is_in_anchor(cuts[0])):
            yield nodes, end
            start, size = end, _PIECE
        else:
            size = (end - start) * 3 // 2


def _is_in_anchor(node: Any) -> bool:
    for _ in range(20):
        if (node := node.parent) is None or node.name == "a":
            break
    return node is not None and node.name == "a" and not (node.attrs.get("href") or "#").startswith("#")


def _block_of(node: Any) -> Any:
    for _ in range(20):
        if (node := node.parent).name not in _INLINE:
            break
    return node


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
    if not url or url.startswith("#"):
        return None
    # In a document, setup.zip is a path and not a host.
    return "./" + url if scheme is None and url[0] not in "/\\" and read_shorthand(url, None, False) else url


def _element_events(node: Any, line: int, base: URL | None) -> Iterator[Event]:
    name, attributes = node.name, node.attrs
    for attribute, reference in _references(name, attributes):
        if url := _absolute(reference, base, attribute):
            text = _visible_text(node) if name == "a" and attribute == "href" else None
            yield Link(url, f"line {line}, <{name} {attribute}>", text)
    for attribute, value in attributes.items():
        if value and attribute == "srcdoc":
            yield Attachment(value, f"frame at line {line}", format="html")
        elif value and (attribute == "style" or attribute.startswith("on")):
            yield Prose(value, line=line)


def _events(nodes: list[Any], lines_before: int, base: URL | None) -> Iterator[Event]:
    # Text that only inline markup divides is one run, as it is to a reader.
    run: list[Any] = []
    for node in [*nodes, None]:
        name = None if node is None else node.name
        if run and name not in _INLINE and (name != "#text" or _block_of(node) is not _block_of(run[-1])):
            yield Prose("".join(each.data for each in run), line=lines_before + (run[0].origin_line or 1))
            run = []
        if node is None:
            return
        line = lines_before + (node.origin_line or 1)
        if name == "#text":
            run += [] if _is_in_anchor(node) else [node]
        elif name == "#comment":
            # Outlook shows what conditional comments hold.
            if _MARKUP_WITH_LINK.search(node.data):
                yield Attachment(node.data, f"comment at line {line}", format="html")
        elif getattr(node, "attrs", None):
            yield from _element_events(node, line, base)


def read(html: str) -> Iterator[Event]:
    base_href: str | None = None
    start = lines_before = 0
    for nodes, end in _pieces(html):
        if base_href is None:
            bases = (node.attrs for node in nodes if node.name == "base" and node.namespace == "html")
            base_href = next((attributes["href"] or "" for attributes in bases if "href" in attributes), None)
        base = try_url("https:" + base_href if base_href.startswith("//") else base_href) if base_href else None
        yield from _events(nodes, lines_before, base)
        yield Progress(end / len(html))
        lines_before += html.count("\n", start, end)
        start = end


FORMAT = Format(
    "html",
    read,
    ("html", "htm", "xhtml", "shtml", "svg", "hta"),
    ("text/html", "image/svg+xml"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=3,
    loads=("justhtml",),
)
