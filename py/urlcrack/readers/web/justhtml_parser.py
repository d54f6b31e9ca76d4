"""Parse with JustHTML, which is pure Python and so runs in the page.

This uses its private engine, because the public class cannot keep line numbers without also turning ignored markup,
such as `<![if x]>`, into text. That would pass for a link's text.
"""

from typing import Any

from justhtml.parser.engine import ParseEngine, compile_raw_engine_plan
from justhtml.selector import SelectorError
from justhtml.selector import matches as matches_selector

from urlcrack.readers.web.nodes import DOCUMENT, TEXT, Node, comment_node
from urlcrack.text.errors import URLError


class _Engine(ParseEngine):
    """Each paragraph reopens every unclosed <b> and the like, so a tree can grow with the square of the markup."""

    reopened = 0

    def _reconstruct_active_formatting(self) -> None:
        depth = len(self._stack)
        super()._reconstruct_active_formatting()
        self.reopened += len(self._stack) - depth
        if self.reopened > self._length:
            message = "Its HTML leaves too many formatting tags open for this page. Scan it with the urlcrack command."
            raise URLError("too-deep", message)


def parse(html: str, runs_scripts: bool) -> tuple[list[Node], int]:
    """The nodes in document order, and an offset outside any tag after which no further node starts."""
    plan = compile_raw_engine_plan(False, runs_scripts)
    root: Any = _Engine(
        html, fragment=False, scripting_enabled=runs_scripts, plan=plan, track_node_locations=True
    ).parse()
    nodes, last_offset = [Node(None, DOCUMENT, 1)], 0
    waiting = [(child, nodes[0]) for child in reversed(root.children)]
    while waiting:
        original, parent = waiting.pop()
        name, line, offset = original.name, original.origin_line or nodes[-1].line, original.origin_offset or 0
        if name == TEXT:
            node = Node(parent, TEXT, line, original.data)
            offset += len(node.data)
        elif name.startswith("#"):
            node = comment_node(parent, line, original.data, html, offset)
        elif name == "!doctype":
            continue
        else:
            attrs = {key: value or "" for key, value in original.attrs.items()}
            node = Node(parent, name, line, "", attrs, original.namespace, original)
            waiting += [(child, node) for child in reversed((original.template_content or original).children)]
        nodes.append(node)
        last_offset = max(last_offset, offset)
    return nodes, last_offset


def matches(node: Node, selector: str) -> bool:
    try:
        return matches_selector(node.original, selector)
    except SelectorError:
        # A browser drops it too.
        return False
