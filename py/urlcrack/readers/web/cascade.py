"""Which declarations of a page's style sheets apply to an element."""

import re
from collections import defaultdict
from functools import cached_property

from urlcrack.readers.web import css
from urlcrack.readers.web.css_trimming import holds_on_a_wide_screen, trimmed_sheet
from urlcrack.readers.web.document import Document
from urlcrack.readers.web.nodes import TEXT, Node
from urlcrack.readers.web.selectors import Selector, SelectorTooLongError, Specificity
from urlcrack.text import limits

# Only generated text with a dot or an escape in it can pass for a host.
_GENERATED_TEXT = re.compile(r"""content\s*+:\s*+["'][^"']*?[.\\]""", re.IGNORECASE)
_COMBINATOR_OR_PSEUDO_CLASS = re.compile("[ >+~:]")
_DEPENDS_ON_SIBLINGS = re.compile("[+~:]")

# Its specificity and its place come first, so that rules sort in the order in which they apply.
type _RankedRule = tuple[Specificity, int, css.Rule]


def _keys_of(node: Node) -> set[str]:
    keys = {"*", node.name.lower()}
    if classes := node.attrs.get("class"):
        keys.update(["." + name for name in classes.split()])
    if name := node.attrs.get("id"):
        keys.add("#" + name)
    return keys


def _is_screen_sheet(style: Node) -> bool:
    is_css = (style.attrs.get("type") or "text/css").lower() == "text/css"
    return is_css and holds_on_a_wide_screen(style.attrs.get("media", ""))


class Cascade:
    def __init__(self, document: Document, document_length: int) -> None:
        self._nodes, self._matches = document
        self._sheets = [
            "".join(child.data for child in style.children if child.name == TEXT)
            for style in filter(_is_screen_sheet, document.active_elements("style"))
        ]
        self._steps = max(document_length * limits.STYLE_STEPS_PER_CHARACTER, limits.LEAST_STYLE_STEPS)
        # For each element, those of its own and its ancestors' keys that some rule asks of an ancestor.
        self._inherited_keys = {document.nodes[0]: frozenset({"*"})}
        self._inline_styles: dict[str, list[css.Declaration]] = {}

    @property
    def gave_up(self) -> bool:
        return self._steps < 0

    @cached_property
    def may_add_text(self) -> bool:
        return any(map(_GENERATED_TEXT.search, self._sheets))

    @cached_property
    def _rules(self) -> dict[tuple[str, str], dict[str, list[_RankedRule]]]:
        """By pseudo-element and the element's key, then by an ancestor's key."""
        index: dict[tuple[str, str], dict[str, list[_RankedRule]]] = defaultdict(lambda: defaultdict(list))
        classes = set(" ".join([node.attrs["class"] for node in self._nodes if "class" in node.attrs]).lower().split())
        sheets = (trimmed_sheet(sheet, classes) for sheet in self._sheets)
        try:
            for place, rule in enumerate(rule for sheet in sheets for rule in css.rules(sheet)):
                selector = rule.selector
                index[selector.pseudo_element, selector.key][selector.ancestor_key].append(
                    (selector.specificity, place, rule)
                )
                self._steps -= 1
                if self.gave_up:
                    break
        except SelectorTooLongError, RecursionError:
            self._steps = -1
        return index

    @cached_property
    def _ancestor_keys(self) -> set[str]:
        return {key for by_ancestor in self._rules.values() for key in by_ancestor}

    def _keys_from(self, node: Node) -> frozenset[str]:
        unknown = []
        while node not in self._inherited_keys:
            unknown.append(node)
            node = node.parent
        keys = self._inherited_keys[node]
        for each in reversed(unknown):
            if not self.gave_up and (new := (_keys_of(each) & self._ancestor_keys) - keys):
                keys |= new
                self._steps -= len(keys) // 8
            self._inherited_keys[each] = keys
        return keys

    def _candidates(self, node: Node, pseudo_element: str) -> list[_RankedRule]:
        found = []
        for key in _keys_of(node):
            if by_ancestor := self._rules.get((pseudo_element, key)):
                for ancestor_key in by_ancestor.keys() & self._keys_from(node.parent):
                    found += by_ancestor[ancestor_key]
        return found

    def _applies(self, selector: Selector, node: Node) -> bool:
        text = selector.text
        self._steps -= 1 + len(text) // 32
        if text in (selector.key, f"{selector.ancestor_key} {selector.key}"):
            # The index has already checked all that it asks.
            return True
        if _COMBINATOR_OR_PSEUDO_CLASS.search(text):
            siblings = len(node.parent.children) if _DEPENDS_ON_SIBLINGS.search(text) else 0
            self._steps -= (node.depth + siblings) // 4
        return self._matches(node, text)

    def _inline(self, style: str) -> list[css.Declaration]:
        if style not in self._inline_styles:
            try:
                self._inline_styles[style] = css.inline_declarations(style)
            except RecursionError:
                self._inline_styles[style], self._steps = [], -1
        return self._inline_styles[style]

    def style_of(self, node: Node, pseudo_element: str = "") -> dict[str, str]:
        declared: list[css.Declaration] = []
        if self._sheets and not self.gave_up:
            for _, _, rule in sorted(self._candidates(node, pseudo_element)):
                if not self.gave_up and self._applies(rule.selector, node):
                    declared += rule.declarations
        if not pseudo_element and (inline := node.attrs.get("style")):
            declared += self._inline(inline)
        style = {name: value for name, value, _ in declared}
        return style | {name: value for name, value, is_important in declared if is_important} if style else style
