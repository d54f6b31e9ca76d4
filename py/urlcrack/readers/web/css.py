"""As much of CSS as links need: the addresses in it, its colours, and the rules that can hide text."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

_STRING = r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?"""
_COMMENT_OR_STRING = re.compile(rf"(/\*.*?(?:\*/|\Z))|{_STRING}|url\([^\"')]*+", re.DOTALL | re.IGNORECASE)
_ESCAPE = re.compile(r"\\(?:([0-9A-Fa-f]{1,6})[ \t\n]?|\n|(.))", re.DOTALL)
# A function's name may be spelled with escapes, so any name that has one is looked at.
_FUNCTION = re.compile(
    rf"(?<![\w\\-])(url|(?:-webkit-)?image-set|[a-z]{{0,2}}\\[\w\\ ]{{1,24}})"
    rf"\(\s*+({_STRING}|(?:[^\s\"'()\\]|\\[0-9a-f]{{1,6}}\s?|\\.)*+(?!\())"
    rf"|@(import)\s*+({_STRING})",
    re.DOTALL | re.IGNORECASE,
)
_DECLARATION = re.compile(rf"(?:[^;\"'(]++|{_STRING}|\([^)]*+\)?)++", re.DOTALL)
_UP_TO_BRACE = re.compile(rf"((?:[^{{}}\"']++|{_STRING})*+)([{{}}]|\Z)", re.DOTALL)
_IMPORTANT = re.compile(r"!\s*+important\s*+\Z", re.IGNORECASE)
_SELECTOR = re.compile(r"(?:[^,(\[]++|\([^)]*+\)?|\[[^\]]*+\]?)++")
_WIDE_SCREEN = re.compile(r"(?:only\s++)?(?:(?:screen|all)(?:\s++and\s*+)?)?(?:\(\s*+min-[^)]*+\))?", re.IGNORECASE)
_SIGHT = frozenset(
    {"display", "visibility", "content-visibility", "opacity", "font", "font-size", "color", "content", "position"}
    | {"background", "background-color", "background-image", "float", "overflow", "overflow-x", "overflow-y", "width"}
    | {"height", "max-width", "max-height", "left", "top", "margin-left", "margin-top", "text-indent", "clip"}
    | {"clip-path", "transform", "scale"}
)
_SIZE_IN_FONT = re.compile(r"(?:[a-z-]++\s++|[1-9]00\s++){0,4}([0-9.]++[a-z%]*+)(?:\s*+/\s*+\S++)?\s++\S")
_VALUES = {
    "display": re.compile(
        r"none|contents|(?:-webkit-|inline[ -])?(?:block|flex|grid|box|table[a-z-]*)|inline|list-item|flow-root|ruby"
        r"|inherit|initial|unset"
    ),
    "visibility": re.compile("visible|hidden|collapse|inherit|initial|unset"),
    "font-size": re.compile(
        r"\+?[0-9.]++(?:e-?[0-9]++)?[a-z%]*+|[a-z-]*(?:small|medium|large)[er]*|inherit|initial|unset|\w++\(.*"
    ),
}
_HEX_COLOUR = re.compile(r"#?((?:[0-9a-f]{3}){1,2})\b")
_RGB_COLOUR = re.compile(r"rgba?\(\s*+([0-9]{1,3})[, ]++([0-9]{1,3})[, ]++([0-9]{1,3})")
_LIGHT_COLOUR = re.compile(r"white|light|none|transparent|ivory|snow|beige|linen|silver|yellow")


class Declaration(NamedTuple):
    name: str
    value: str
    is_important: bool


def _character(escape: re.Match[str]) -> str:
    if not escape[1]:
        return escape[2] or ""
    code = int(escape[1], 16)
    return chr(code) if 0 < code < 0x110000 and not 0xD800 <= code < 0xE000 else "\ufffd"


def unescaped(css: str) -> str:
    return _ESCAPE.sub(_character, css) if "\\" in css else css


def unquoted(css: str) -> str:
    return unescaped(css[1:].removesuffix(css[0]) if css.startswith(("'", '"')) else css)


def is_dark(colour: str) -> bool:
    colour = colour.lower()
    if digits := _HEX_COLOUR.match(colour):
        parts = list(bytes.fromhex(digits[1] if len(digits[1]) == 6 else "".join(digit * 2 for digit in digits[1])))
    elif numbers := _RGB_COLOUR.match(colour):
        parts = [int(number) for number in numbers.groups()]
    else:
        return not _LIGHT_COLOUR.search(colour)
    return sum(parts) < 3 * 160


def addresses(css: str) -> Iterator[tuple[int, int, str]]:
    """The start, the end and the value of each `url()` and `@import`."""
    if "(" not in css and "@" not in css:
        return
    for match in _FUNCTION.finditer(css):
        if match[3] or unescaped(match[1]).lower().endswith(("url", "image-set")):
            yield match.start(), match.end(), unquoted(match[4] or match[2])


def _without_comments(css: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda match: " " if match[1] else match[0], css) if "/*" in css else css


def declarations(css: str) -> list[Declaration]:
    """Those that bear on what is seen. Only the last of each name and weight counts, which keeps a long block cheap."""
    found = {}
    for written in _DECLARATION.findall(_without_comments(css)):
        name, _, value = written.partition(":")
        name = unescaped(name).strip().lower()
        if name in _SIGHT:
            value, marks = _IMPORTANT.subn("", value) if "!" in value else (value, 0)
            value = (value if name == "content" else unescaped(value).lower()).strip()
            if name == "font":
                name, value = "font-size", size[1] if (size := _SIZE_IN_FONT.match(value)) else ""
            # A browser drops a value that it does not know, and the one before it stands.
            if name not in _VALUES or _VALUES[name].fullmatch(value):
                name = name.replace("background-color", "background")
                found[name, marks > 0] = Declaration(name, value, marks > 0)
    return list(found.values())


class Block:
    """What stands between a rule's braces, which is read once, and only if it is needed."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def declarations(self) -> list[Declaration]:
        return declarations(self._text)


def holds_on_a_wide_screen(media: str) -> bool:
    return any(_WIDE_SCREEN.fullmatch(query.strip()) for query in media.split(","))


def _holds(at_rule: str) -> bool:
    if at_rule.lower().startswith("@media"):
        return holds_on_a_wide_screen(at_rule[len("@media") :])
    return at_rule.lower().startswith(("@layer", "@supports")) and " not" not in at_rule


def rules(sheet: str) -> Iterator[tuple[str, Block]]:
    """Each selector with what it declares."""
    sheet = _without_comments(sheet).replace("<!--", " ").replace("-->", " ")
    # For each open block: its selectors, and whether it holds.
    blocks: list[tuple[str, bool]] = []
    for text, brace in _UP_TO_BRACE.findall(sheet):
        if brace == "{":
            head = text.rpartition(";")[2].strip()
            outer_selectors, outer_holds = blocks[-1] if blocks else ("", True)
            is_at_rule = head.startswith("@")
            blocks.append(
                ("" if is_at_rule else head, outer_holds and not outer_selectors and (not is_at_rule or _holds(head)))
            )
        elif blocks:
            selectors, holds = blocks.pop()
            block = Block(text)
            for selector in _SELECTOR.findall(selectors) if holds else ():
                yield selector.strip(), block
