"""An HTML document as the tree that a browser builds. A library builds it: JustHTML in the page, else turbohtml."""

import re
import sys
from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from urlcrack.readers.web.nodes import IGNORED, Node
from urlcrack.text.patterns import lazy_pattern

LIBRARY = "justhtml" if sys.platform == "emscripten" else "turbohtml"

# Text, comments and whole tags, then a tag that the document ends in.
_UNFINISHED_TAG = lazy_pattern(
    r"""(?:[^<]++|<(?![a-zA-Z/!?])|<!--.*?(?:--!?>|\Z)|<(?:!|/(?![a-zA-Z])|\?(?=[^>]*+>))[^>]*+>?"""
    r"""|</?[a-zA-Z](?:[^>=]++|=\s*+(?:"[^"]*+"|'[^']*+'|(?!["'])[^\s>]*+))*+>)*+(.+)""",
    re.DOTALL,
)
_NOSCRIPT = lazy_pattern("<noscript", re.IGNORECASE)
_ATTRIBUTES = r"""(?:[ \t\n]++[\w:-]++(?:=(?:"[^"<>]*+"|'[^'<>]*+'|[^\s"'<>]++))?)*+[ \t\n]*+/?>"""
# A <noscript> that holds only these tags is the same markup to a browser that skips it as to one that reads it.
_COMPLEX_NOSCRIPT = lazy_pattern(
    rf"<noscript(?!>(?:[ \t\n]++|<(?:img|link|meta){_ATTRIBUTES}|<iframe{_ATTRIBUTES}</iframe>)*+</noscript>)",
    re.IGNORECASE,
)


class Document(NamedTuple):
    # In document order.
    nodes: list[Node]
    # Whether an element matches a CSS selector.
    matches: Callable[[Node, str], bool]

    def active_elements(self, name: str) -> list[Node]:
        """Those with this name that are not in a template."""
        return [node for node in self.nodes if node.name == name and not node.is_in_template]


def depends_on_scripts(html: str) -> bool:
    """Whether a browser may build another tree with scripts on than with scripts off."""
    return bool(_NOSCRIPT.search(html) and ("<frameset" in html.lower() or _COMPLEX_NOSCRIPT.search(html)))


def parse(html: str, runs_scripts: bool) -> Document:
    """Lines must end in a line feed alone."""
    parser = import_module(f"urlcrack.readers.web.{LIBRARY}_parser")
    nodes, last_offset = parser.parse(html, runs_scripts)
    if tag := _UNFINISHED_TAG.match(html, last_offset):
        nodes.append(Node(nodes[0], IGNORED, 1 + html.count("\n", 0, tag.start(1)), tag[1]))
    return Document(nodes, parser.matches)
