"""As much of CSS as links need: the addresses in it, and the rules that can hide text. tinycss2 parses it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import tinycss2

from urlcrack.readers.web.css_trimming import PROPERTIES, holds_on_a_wide_screen, kept_declarations, split_into_rules
from urlcrack.readers.web.selectors import Selector, parse_selectors

# tinycss2 raises on an integer with more digits than Python converts.
_LONG_NUMBER = re.compile(r"(?<![0-9])([0-9]{4000})[0-9]++")
_MAY_HAVE_ADDRESS = re.compile(r"url\(|image-set\(|@import|\\", re.IGNORECASE)
_ADDRESS_FUNCTIONS = ("url", "image-set", "-webkit-image-set")
_SHORT = 100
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


class Declaration(NamedTuple):
    name: str
    # In lower case; for `content`, the text of its strings.
    value: str
    is_important: bool


class Rule(NamedTuple):
    selector: Selector
    declarations: list[Declaration]


def _prepared(css: str) -> str:
    css = css.replace("\r\n", "\n").replace("\r", "\n").replace("\f", "\n")
    return _LONG_NUMBER.sub(r"\1", css) if len(css) > 4000 else css


def _tokens(css: str) -> list[Any]:
    tokens: list[Any] = tinycss2.parse_component_value_list(_prepared(css), skip_comments=True)
    return tokens


def _last_first(tokens: list[Any], takes_strings: bool = False) -> list[tuple[Any, bool]]:
    """Each token, with whether a string in its place is an address."""
    marked, follows_import = [], False
    for token in tokens:
        marked.append((token, takes_strings or follows_import))
        if token.type not in ("whitespace", "comment"):
            follows_import = token.type == "at-keyword" and token.lower_value == "import"
    return marked[::-1]


def _addresses(css: str) -> Iterator[tuple[int, int, str]]:
    """Each with where it starts, and where the next token does."""
    line_starts = [0, 0, *accumulate(len(line) + 1 for line in css.split("\n"))]
    waiting = _last_first(tinycss2.parse_component_value_list(css))
    address, done = None, 0
    while waiting:
        token, takes_string = waiting.pop()
        is_address = token.type == "url" or (token.type == "string" and takes_string)
        if is_address or address is not None:
            start = line_starts[token.source_line] + token.source_column - 1
            if address is not None:
                yield done, start, address
            done, address = start, token.value if is_address else None
        if token.type == "function":
            waiting += _last_first(token.arguments, token.lower_name in _ADDRESS_FUNCTIONS)
        elif token.type.endswith("block"):
            waiting += _last_first(token.content)
    if address is not None:
        yield done, len(css), address


def split_at_addresses(css: str) -> Iterator[tuple[str, str | None]]:
    """The whole text in pieces, each with its address if it is the argument of `url()`, `@import` or the like."""
    done = 0
    if _MAY_HAVE_ADDRESS.search(css):
        css = _prepared(css)
        for offset, rule in split_into_rules(css):
            for start, end, address in _addresses(rule) if _MAY_HAVE_ADDRESS.search(rule) else ():
                yield css[done : offset + start], None
                yield rule[start:end], address
                done = offset + end
    yield css[done:], None


def _declarations(items: list[Any]) -> list[Declaration]:
    """Those that bear on what is seen. Only the last of each name and importance counts, so a long block is cheap."""
    found = {}
    for item in items:
        if item.type != "declaration" or (name := item.lower_name) not in PROPERTIES:
            continue
        if name == "content":
            value = "".join(token.value for token in item.value if token.type == "string")
        else:
            value = tinycss2.serialize(item.value).lower().strip()
        if name == "font":
            name, value = "font-size", size[1] if (size := _SIZE_IN_FONT.match(value)) else ""
        # A browser drops a value that it does not know, and the one before it stands.
        if name not in _VALUES or _VALUES[name].fullmatch(value):
            name = name.replace("background-color", "background")
            found[name, item.important] = Declaration(name, value, item.important)
    return list(found.values())


def _parsed_declarations(css: str) -> list[Declaration]:
    return _declarations(tinycss2.parse_declaration_list(_tokens(css)))


# The same few declarations are in most emails.
_parsed_short_declarations = lru_cache(maxsize=4096)(_parsed_declarations)


def inline_declarations(style: str) -> list[Declaration]:
    """Of a `style` attribute, which cannot hold rules."""
    found = {}
    for text in kept_declarations(style):
        for each in (_parsed_short_declarations if len(text) < _SHORT else _parsed_declarations)(text):
            found[each.name, each.is_important] = each
    return list(found.values())


def _holds(at_rule: Any) -> bool:
    name, condition = at_rule.lower_at_keyword, tinycss2.serialize(at_rule.prelude)
    if name == "media":
        return holds_on_a_wide_screen(condition)
    return name == "layer" or (name == "supports" and " not" not in condition)


def rules(sheet: str) -> Iterator[Rule]:
    """Those that apply on a wide screen, nested ones too, in order and with one selector each."""
    # The blocks that are open: the rest of each, and the selectors that its declarations belong to.
    blocks: list[tuple[Iterator[Any], list[Selector]]] = [(_grouped(tinycss2.parse_stylesheet(_tokens(sheet))), [])]
    while blocks:
        items, selectors = blocks[-1]
        item = next(items, None)
        if item is None:
            blocks.pop()
        elif isinstance(item, list):
            yield from (Rule(selector, item) for selector in selectors)
        elif item.type == "qualified-rule":
            if inner := list(parse_selectors(item.prelude, selectors)):
                blocks.append((_grouped(tinycss2.parse_blocks_contents(item.content)), inner))
        elif item.content and _holds(item):
            parse = tinycss2.parse_blocks_contents if selectors else tinycss2.parse_rule_list
            blocks.append((_grouped(parse(item.content)), selectors))


def _grouped(items: list[Any]) -> Iterator[Any]:
    """Rules as they are, and each run of declarations as a list."""
    for is_rule, group in groupby(items, lambda item: item.type.endswith("rule")):
        if is_rule:
            yield from group
        elif declarations := _declarations(list(group)):
            yield declarations
