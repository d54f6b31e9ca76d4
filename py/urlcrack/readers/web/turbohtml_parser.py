"""Parse with turbohtml, which is fast but has no build for the page.

Its tree has the positions of elements only. Those of text and comments come from its tokenizer: a node is the first
token with the same start that lies after the last start tag and has not been used yet.
"""

import re
from collections import defaultdict, deque
from itertools import accumulate

import turbohtml
from turbohtml import Comment, Element, ProcessingInstruction, Text, TokenType

from urlcrack.readers.web.nodes import COMMENT, DOCUMENT, TEXT, Node, comment_node
from urlcrack.text.charsets import SURROGATE

# A line and a column.
type _Position = tuple[int, int]

_NAMESPACES = {namespace: namespace.value for namespace in turbohtml.Namespace}
_NOSCRIPT = re.compile("<noscript", re.IGNORECASE)


class _Tokens:
    def __init__(self, html: str) -> None:
        self._line_starts = [0, 0, *accumulate(len(line) + 1 for line in html.split("\n"))]
        # By a text's first word, or by a comment after a space, which no word has.
        self._positions: dict[str, deque[_Position]] = defaultdict(deque)
        token, text = None, TokenType.TEXT
        comments = (TokenType.COMMENT, TokenType.PROCESSING_INSTRUCTION)
        for token in turbohtml.tokenize(_without_noscript(html), capture_attributes=False):
            if (data := token.data) is None:
                continue
            if token.type is text and data and not data.isspace():
                word, line_breaks = _first_word(data)
                self._positions[word].append((token.line + line_breaks, token.col))
            elif token.type in comments:
                self._positions[" " + data].append((token.line, token.col))
        self.last_offset = 0
        if token:
            skipped = len(token.data or "") if token.type is text else 0
            self.last_offset = self.offset((token.line, token.col)) + skipped

    def offset(self, position: _Position) -> int:
        return self._line_starts[position[0]] + position[1]

    def take(self, key: str, after: _Position) -> _Position | None:
        positions = self._positions.get(key)
        while positions:
            if (position := positions.popleft()) >= after:
                return position
        return None


def _without_noscript(html: str) -> str:
    """The tokenizer would take that element's content for raw text. The other name is as long."""
    return _NOSCRIPT.sub("<x-script", html)


def _first_word(text: str) -> tuple[str, int]:
    """Also the number of line breaks before it."""
    word = text.split(None, 1)[0]
    return word, text.count("\n", 0, text.index(word))


def parse(html: str, runs_scripts: bool) -> tuple[list[Node], int]:
    """The nodes in document order, and an offset outside any tag after which no further node starts."""
    root = turbohtml.parse(html, scripting=runs_scripts, allow_declarative_shadow_roots=False)
    tokens, last_tag = _Tokens(html), (1, 0)
    nodes = [Node(None, DOCUMENT, 1)]
    copies: dict[object, Node] = {root: nodes[0]}
    for original in root.descendants:
        parent = copies[original.parent]
        if type(original) is Element:
            last_tag = original.position or last_tag
            # `attrs` would give a list for `class` and the like.
            # turbohtml cannot look up a name that holds an undecodable byte, and no such name means anything.
            attrs = {
                name: original.attr(name) or ""
                for name in original.attrs
                if name.isascii() or not SURROGATE.search(name)
            }
            namespace = _NAMESPACES[original.namespace]
            node = copies[original] = Node(parent, original.tag, last_tag[0], "", attrs, namespace, original)
        elif type(original) is Text:
            data, line = original.data, last_tag[0]
            if data and not data.isspace():
                word, line_breaks = _first_word(data)
                line = position[0] - line_breaks if (position := tokens.take(word, last_tag)) else line
            node = Node(parent, TEXT, line, data)
        elif isinstance(original, Comment | ProcessingInstruction):
            if position := tokens.take(" " + _without_noscript(original.data), last_tag):
                node = comment_node(parent, position[0], original.data, html, tokens.offset(position))
            else:
                # The tokenizer alone takes it for raw text, as in an SVG <style>.
                node = Node(parent, COMMENT, last_tag[0], original.data)
        else:
            # A doctype, or the fragment that holds a template's content.
            copies[original] = parent
            continue
        nodes.append(node)
    return nodes, tokens.last_offset


def matches(node: Node, selector: str) -> bool:
    try:
        return bool(node.original.matches(selector))
    except turbohtml.SelectorSyntaxError:
        # A browser drops it too.
        return False
