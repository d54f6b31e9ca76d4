"""The nodes of an HTML document, in one form whichever library parsed it."""

import re
from typing import Any

DOCUMENT, TEXT, COMMENT = "#document", "#text", "#comment"
# Markup that a browser ignores, such as `<![if x]>`, `<?xml ?>` or a tag without its end.
IGNORED = "#ignored"

_NO_ATTRIBUTES: dict[str, str] = {}
_UP_TO_BRACKET = re.compile(r"[^>]*+>?")


class Node:
    """An element, whose name is its tag, or one of the four kinds above. It adds itself to its parent's children."""

    __slots__ = (
        "attrs",
        "children",
        "data",
        "depth",
        "is_in_template",
        "line",
        "name",
        "namespace",
        "original",
        "parent",
    )
    parent: Node
    depth: int
    is_in_template: bool

    def __init__(
        self,
        parent: Node | None,
        name: str,
        line: int,
        data: str = "",
        attrs: dict[str, str] = _NO_ATTRIBUTES,
        namespace: str = "",
        original: Any = None,
    ) -> None:
        self.name = name
        self.line = line
        self.data = data
        self.attrs = attrs
        self.namespace = namespace
        # The library's own element, which it matches selectors against.
        self.original = original
        self.children: list[Node] = []
        if parent is None:
            # The document is its own parent.
            self.parent, self.depth, self.is_in_template = self, 0, False
        else:
            self.parent, self.depth = parent, parent.depth + 1
            self.is_in_template = parent.is_in_template or (parent.name == "template" and parent.namespace == "html")
            parent.children.append(self)


def unlink(nodes: list[Node]) -> None:
    """A tree is a cycle of references. Without this, a long scan would hold many until the collector came round."""
    for node in nodes:
        node.children.clear()
    del nodes[0].parent


def comment_node(parent: Node, line: int, data: str, html: str, offset: int) -> Node:
    """Parsers also make comments of other markup. The source at `offset` tells which it was."""
    if not html.startswith("<!--", offset):
        markup = _UP_TO_BRACKET.match(html, offset)
        return Node(parent, IGNORED, line, markup[0] if markup else "")
    is_closed = html.startswith(("-->", "--!>"), offset + len("<!--") + len(data))
    return Node(parent, COMMENT if is_closed else IGNORED, line, data)
