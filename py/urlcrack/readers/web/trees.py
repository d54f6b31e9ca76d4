"""An HTML document as the tree that a browser builds, a piece at a time, so that results come early.

A cut must change nothing. A document with a style sheet, or one that may draw a QR code, is therefore not cut at all.
In others the first piece reaches past every base and every tag that changes how later markup is parsed, and no cut
falls inside a tag, a link or a styled element.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from urlcrack.readers.web.drawn_codes import may_draw

_PIECE = 128 * 1024
# The shortcut for everyday documents reads this much in about the time that the parser takes for a few pieces.
_EVERYDAY_PIECE = 16 * _PIECE
_FAR_REACHING = re.compile(r"<(?:base|svg|math|template|noscript|select|frameset)[\s/>]", re.IGNORECASE)
_STYLE_SHEET = re.compile(r"<style[\s/>]", re.IGNORECASE)
_ANCHOR_START = re.compile(r"<[aA]\s")
# Marks the end of a piece. It becomes an element only if the cut fell outside any tag, comment or script.
_CUT = "urlcrack-cut"
_PLAIN_CONTAINERS = frozenset(
    {"#document", "html", "body", "div", "p", "span", "center", "main", "section", "article", "pre", "blockquote"}
    | {"table", "tbody", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "b", "i", "font", "form"}
)
_HANDED_DOWN = re.compile(r"font|visibility|color|background|\\", re.IGNORECASE)
_NOSCRIPT = re.compile("<noscript", re.IGNORECASE)
# A <noscript> that holds only these is the same markup to a browser that skips it as to one that reads it.
_ATTRIBUTES = r"""(?:[ \t\r\n]++[\w:-]++(?:=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))?)*+[ \t\r\n]*+/?>"""
_TELLING_NOSCRIPT = re.compile(
    rf"<noscript(?!>(?:[ \t\r\n]++|<(?:img|link|meta){_ATTRIBUTES}|<iframe{_ATTRIBUTES}</iframe>)*+</noscript>)",
    re.IGNORECASE,
)


class Piece(NamedTuple):
    # In the order of the document.
    nodes: list[Any]
    # Those of them that are not in a template.
    live_nodes: list[Any]
    end: int


def depends_on_scripts(html: str) -> bool:
    """Whether a browser may build another tree with scripts on than with scripts off."""
    return bool(_NOSCRIPT.search(html) and ("<frameset" in html.lower() or _TELLING_NOSCRIPT.search(html)))


def _walk(root: Any, into_templates: bool) -> list[Any]:
    nodes, stack = [], [root]
    while stack:
        node = stack.pop()
        nodes.append(node)
        if node.name == "template" and into_templates:
            node = node.template_content or node
        if node.name != "#text" and node.children:
            stack += node.children[::-1]
    return nodes


def _is_clean_cut(nodes: list[Any], offset: int) -> bool:
    node = next((node for node in reversed(nodes) if node.name == _CUT and node.origin_offset == offset), None)
    if node is None:
        return False
    while (node := node.parent) is not None:
        attributes = node.attrs or {}
        if (
            node.name not in _PLAIN_CONTAINERS
            or "bgcolor" in attributes
            or _HANDED_DOWN.search(attributes.get("style") or "")
        ):
            return False
    return True


def _first_size(html: str) -> int:
    if len(html) <= _PIECE:
        return _PIECE
    size = max(_PIECE, max((tag.end() for tag in _FAR_REACHING.finditer(html)), default=0))
    # A cut that fails costs a second parse. So none is tried late in the document.
    is_whole = size > max(len(html) // 8, _PIECE) or _STYLE_SHEET.search(html) or may_draw(html)
    return len(html) if is_whole else size


def everyday_piece(html: str) -> Piece | None:
    """The whole document, if the shortcut reads it. Its tree is then the same with scripts on and off."""
    from urlcrack.readers.web.everyday import everyday_tree

    if html and (len(html) <= _EVERYDAY_PIECE or _first_size(html) == len(html)) and (root := everyday_tree(html)):
        nodes = _walk(root, into_templates=False)
        return Piece(nodes, nodes, len(html))
    return None


def pieces(html: str, runs_scripts: bool) -> Iterator[Piece]:
    from urlcrack.readers.web.parser import parsed_tree

    start, size = 0, _first_size(html)
    while start < len(html):
        # Just before an anchor is the place least likely to be inside one.
        anchor = _ANCHOR_START.search(html, start + size, start + size + _PIECE)
        end = anchor.start() if anchor else html.find("<", start + size)
        end = len(html) if end < 0 else end
        source = html[start:end] + (f"<{_CUT} {_CUT}>" if end < len(html) else "")
        root = parsed_tree(source, runs_scripts)
        nodes = _walk(root, into_templates=True)
        if end == len(html) or _is_clean_cut(nodes, end - start):
            has_template = any(node.name == "template" for node in nodes) if start == 0 else False
            yield Piece(nodes, _walk(root, into_templates=False) if has_template else nodes, end)
            start, size = end, _PIECE
        else:
            size = (end - start) * 4
