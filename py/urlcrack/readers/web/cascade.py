"""Which declarations of a page's style sheets apply to an element."""

import re
from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from urlcrack.readers.web import css
from urlcrack.text import limits

_GENERATED = re.compile(r"::?(before|after)\Z", re.IGNORECASE)
_BRACKETED = re.compile(r"\[[^\]]*+\]?|\([^)]*+\)?")
_COMBINATOR = re.compile(r"[\s>+~]")
_KEY = re.compile(r"[#.][\w-]++|\A[\w-]++")
_TAG = re.compile(r"(?<![\w#.:-])[A-Za-z]")


class _Rule(NamedTuple):
    # Its specificity, then its place.
    weight: tuple[int, int, int, int]
    # None where the keys that it is filed under are the whole selector.
    selector: str | None
    looks_around: bool
    declarations: list[css.Declaration]


class _RuleBucket:
    """The rules under one pair of keys. Few drawers are ever opened, so their rules are not read before that."""

    def __init__(self) -> None:
        # A selector; the same with its brackets emptied; its place; its block; whether the keys are all of it.
        self.written: list[tuple[str, str, int, css.Block, bool]] = []

    @cached_property
    def rules(self) -> list[_Rule]:
        return [
            _Rule(
                (outline.count("#"), sum(map(outline.count, ".[")), len(_TAG.findall(outline)), place),
                None if is_told_by_keys else selector,
                ":" in outline or bool(_COMBINATOR.search(outline)),
                block.declarations,
            )
            for selector, outline, place, block, is_told_by_keys in self.written
            if block.declarations
        ]


class _Ancestry(NamedTuple):
    depth: int
    # Those of an element and its ancestors that some rule asks of an ancestor.
    keys: frozenset[str]


def _key_of(compound: str) -> str:
    """An id, class or tag that an element must have to match."""
    key: str = min(_KEY.findall(compound) or "*")
    return key if key[0] in "#." else key.lower()


def _keys_of(node: Any) -> set[str]:
    attributes = node.attrs or {}
    keys = {"*", node.name}
    if classes := attributes.get("class"):
        keys.update(["." + name for name in classes.split()])
    if name := attributes.get("id"):
        keys.add("#" + name)
    return keys


class Cascade:
    def __init__(self, sheets: list[str], document_length: int) -> None:
        self._sheets = sheets
        self._steps = max(document_length * limits.STYLE_STEPS_PER_CHARACTER, limits.LEAST_STYLE_STEPS)
        self._ancestries: dict[Any, _Ancestry] = {None: _Ancestry(0, frozenset({"*"}))}
        self._parsed: dict[str, Any] = {}
        self._inline_styles: dict[str, list[css.Declaration]] = {}

    @property
    def gave_up(self) -> bool:
        return self._steps < 0

    @cached_property
    def may_add_text(self) -> bool:
        return any(re.search(r"""content\s*+:\s*+["'][^"']*?[.\\]""", sheet, re.IGNORECASE) for sheet in self._sheets)

    @cached_property
    def _rules(self) -> dict[tuple[str, str], dict[str, _RuleBucket]]:
        """By pseudo-element and the element's key, then by an ancestor's key."""
        filed: dict[tuple[str, str], dict[str, _RuleBucket]] = defaultdict(lambda: defaultdict(_RuleBucket))
        rules = (rule for sheet in self._sheets for rule in css.rules(sheet))
        for place, (selector, block) in enumerate(rules):
            generated = _GENERATED.search(selector) if ":" in selector else None
            selector = (selector[: generated.start()] or "*") if generated else selector
            outline = _BRACKETED.sub("[", selector) if "[" in selector or "(" in selector else selector
            *others, last = outline.replace(">", " ").split() or [""]
            is_sibling = "+" in outline or "~" in outline
            key = _key_of(_COMBINATOR.split(last)[-1] if is_sibling else last)
            ancestor = _key_of(others[-1]) if others and not is_sibling else "*"
            is_told_by_keys = selector == (key if ancestor == "*" else f"{ancestor} {key}")
            drawer = filed[generated[1].lower() if generated else "", key][ancestor]
            drawer.written.append((selector, outline, place, block, is_told_by_keys))
        return filed

    @cached_property
    def _ancestor_keys(self) -> set[str]:
        return {key for by_ancestor in self._rules.values() for key in by_ancestor}

    def _ancestry(self, node: Any) -> _Ancestry:
        unknown = []
        while node not in self._ancestries:
            unknown.append(node)
            node = node.parent
        depth, keys = ancestry = self._ancestries[node]
        for each in reversed(unknown):
            if not self.gave_up and (new := (_keys_of(each) & self._ancestor_keys) - keys):
                keys |= new
                self._steps -= len(keys) // 8
            depth += 1
            ancestry = self._ancestries[each] = _Ancestry(depth, keys)
        return ancestry

    def _candidates(self, node: Any, pseudo_element: str) -> list[_Rule]:
        found = []
        for key in _keys_of(node):
            if by_ancestor := self._rules.get((pseudo_element, key)):
                for ancestor_key in by_ancestor.keys() & self._ancestry(node.parent).keys:
                    found += by_ancestor[ancestor_key].rules
        return found

    def _applies(self, rule: _Rule, node: Any) -> bool:
        from justhtml.selector import SelectorError, SelectorMatcher, parse_selector

        self._steps -= 1 + len(rule.selector or "") // 32
        if rule.selector is None:
            return True
        if rule.looks_around:
            siblings = len(node.parent.children) if re.search("[+~:]", rule.selector) else 0
            self._steps -= (self._ancestry(node.parent).depth + siblings) // 4
        try:
            if rule.selector not in self._parsed:
                self._parsed[rule.selector] = parse_selector(rule.selector)
            return SelectorMatcher().matches(node, self._parsed[rule.selector])
        except SelectorError:
            # It depends on a state, as :hover does, or a browser would drop it too.
            return False

    def style_of(self, node: Any, pseudo_element: str = "") -> dict[str, str]:
        declared: list[css.Declaration] = []
        if self._sheets and not self.gave_up and (candidates := self._candidates(node, pseudo_element)):
            for rule in sorted(rule for rule in candidates if not self.gave_up and self._applies(rule, node)):
                declared += rule.declarations
        if not pseudo_element and (inline := node.attrs.get("style")):
            if inline not in self._inline_styles:
                self._inline_styles[inline] = css.declarations(inline)
            declared += self._inline_styles[inline]
        style = {name: value for name, value, _ in declared}
        return style | {name: value for name, value, is_important in declared if is_important} if style else style
