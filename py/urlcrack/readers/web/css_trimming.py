"""Leaving out CSS that cannot hide text before tinycss2, which is slow, parses it. That is most of an email's CSS.

The patterns only find where plainly written rules and declarations end. At anything else they stop, and the rest stays.
"""

import re
from collections.abc import Collection

from urlcrack.text.patterns import lazy_pattern

PROPERTIES = frozenset(
    {"display", "visibility", "content-visibility", "opacity", "font", "font-size", "color", "content", "position"}
    | {"background", "background-color", "background-image", "float", "overflow", "overflow-x", "overflow-y", "width"}
    | {"height", "max-width", "max-height", "left", "top", "margin-left", "margin-top", "text-indent", "clip"}
    | {"clip-path", "transform", "scale"}
)

_WIDE_SCREEN = lazy_pattern(r"(?:only\s++)?(?:(?:screen|all)(?:\s++and\s*+)?)?(?:\(\s*+min-[^)]*+\))?", re.IGNORECASE)
_STRING = r""""[^"\\\n\r\f()]*+"|'[^'\\\n\r\f()]*+'"""
_INSIDE = rf"""[^(){{}}\[\]"'\\/]++|/(?!\*)|{_STRING}"""
_NO_MARKS = r"""[^(){}\[\]"'\\/;]"""
# A url( ends at the first closing bracket, so brackets inside others may hold nothing that ends a declaration.
_BRACKETS = rf"\((?:{_INSIDE})*+\)|\[(?:{_INSIDE})*+\]|\((?:{_NO_MARKS}++|\({_NO_MARKS}*+\))*+\)"
_COMMENT = r"/\*(?s:.*?)\*/"
_TEXT = rf"(?:{_NO_MARKS}++|{_STRING}|{_BRACKETS}|{_COMMENT}|/(?!\*)|\\[^\n\r\f])"
_BLANK = rf"(?:[ \t\n\r\f]++|{_COMMENT})*+"
_FLAT_BLOCK = rf"\{{(?:{_TEXT}|;)*+\}}"
_BLOCK = rf"\{{(?:{_TEXT}|;|\{{(?:{_TEXT}|;|{_FLAT_BLOCK})*+\}})*+\}}"
_RULE = lazy_pattern(rf"{_BLANK}(?:(?P<statement>@[a-z]{_TEXT}*+;)|(?P<head>{_TEXT}*+)(?P<block>{_BLOCK}))")
_DECLARATION = lazy_pattern(rf"[ \t\n;]*+((?:([A-Za-z-]++)[ \t]*+:)?{_TEXT}*+)(?:;|\Z)")
_AT_RULE = lazy_pattern(r"@([A-Za-z-]++)((?:[ (][\w :,().-]*+)?)", re.ASCII)
_PLAIN_SELECTORS = lazy_pattern(r"[\w\s.,#>+~*:-]++", re.ASCII)
_CLASS = lazy_pattern(r"\.([\w-]++)")


def holds_on_a_wide_screen(media: str) -> bool:
    return any(_WIDE_SCREEN.fullmatch(query.strip()) for query in media.split(","))


def kept_declarations(css: str) -> list[str]:
    kept, position = [], 0
    while position < len(css) and (declaration := _DECLARATION.match(css, position)):
        if declaration[2] is None or declaration[2].lower() in PROPERTIES:
            kept.append(declaration[1])
        position = declaration.end()
    return [*kept, css[position:]] if position < len(css) else kept


def _may_match(selectors: str, classes: Collection[str]) -> bool:
    if not _PLAIN_SELECTORS.fullmatch(selectors):
        return True
    return any(all(name in classes for name in _CLASS.findall(each)) for each in selectors.lower().split(","))


def _trimmed_rule(head: str, block: str, classes: Collection[str]) -> str:
    if at_rule := _AT_RULE.fullmatch(head.rstrip()):
        name = at_rule[1].lower()
        may_hold = holds_on_a_wide_screen(at_rule[2]) if name == "media" else name in ("layer", "supports")
        return head + block if may_hold else ""
    if "{" in block[1:] or "@" in head:
        return head + block
    declarations = ";".join(kept_declarations(block[1:-1])) if _may_match(head, classes) else ""
    return f"{head}{{{declarations}}}" if declarations else ""


def _plain_rules(css: str) -> tuple[list[re.Match[str]], int]:
    """Those at the start, and where the rest begins."""
    rules, position = [], 0
    while rule := _RULE.match(css, position):
        rules.append(rule)
        position = rule.end()
    return rules, position


def split_into_rules(css: str) -> list[tuple[int, str]]:
    """Each with its offset. The last piece is whatever is left."""
    rules, rest = _plain_rules(css)
    return [*((rule.start(), rule[0]) for rule in rules), (rest, css[rest:])]


def trimmed_sheet(css: str, classes: Collection[str]) -> str:
    """`classes` are all that the document's elements have, in lower case."""
    rules, rest = _plain_rules(css)
    kept = (_trimmed_rule(rule["head"], rule["block"], classes) for rule in rules if not rule["statement"])
    return "".join(kept) + css[rest:]
