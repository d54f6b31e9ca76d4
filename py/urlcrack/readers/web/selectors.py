"""CSS selectors: their specificity, what an element needs to match one, and a spelling that both parsers know."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import tinycss2

from urlcrack.text import limits

# The numbers of ids, of classes and of tags.
type Specificity = tuple[int, int, int]

_COMBINATORS = (">", "+", "~")
_PARENT = tinycss2.parse_component_value_list("& ")
_STRUCTURAL = frozenset(
    {"root", "empty", "first-child", "last-child", "only-child", "first-of-type", "last-of-type", "only-of-type"}
    | {"nth-child", "nth-of-type"}
)
# No element is in one of these states when a page opens.
_STATES = frozenset({"hover", "active", "focus", "focus-within", "focus-visible", "visited", "target"})


class SelectorTooLongError(Exception):
    pass


class Selector(NamedTuple):
    text: str
    specificity: Specificity
    # An id, class or tag that the element must have, and one that an ancestor must have; "*" for none.
    key: str
    ancestor_key: str
    # "before", "after" or nothing.
    pseudo_element: str


def _any_of(selectors: list[Selector]) -> str:
    """JustHTML has no :is()."""
    return f":not(:not({','.join(each.text for each in selectors)}))"


def _highest(selectors: list[Selector]) -> Specificity:
    return max(each.specificity for each in selectors)


def _pseudo_class(token: Any, parents: list[Selector]) -> tuple[str, Specificity] | None:
    name = token.lower_name if token.type == "function" else token.lower_value if token.type == "ident" else ""
    if name in _STATES:
        return ":not(*)", (0, 1, 0)
    if name in _STRUCTURAL:
        return ":" + token.serialize().lower(), (0, 1, 0)
    if name in ("is", "where", "not") and token.type == "function":
        inner = [_selector(tokens, parents) for tokens in _split(token.arguments)]
        known = [each for each in inner if each and not each.pseudo_element]
        if known and name != "not":
            return _any_of(known), _highest(known) if name == "is" else (0, 0, 0)
        if known and len(known) == len(inner):
            return f":not({','.join(each.text for each in known)})", _highest(known)
    return None


def _selector(tokens: list[Any], parents: list[Selector]) -> Selector | None:
    """None for one that is invalid, or that needs more than the tree to decide."""
    text, counts, pseudo_element = "", [(0, 0, 0)], ""
    # Of the compound selector so far, and the combinator that waits for the next one.
    key, ancestor_key, combinator = "*", "*", ""
    rest = iter(tokens)
    for token in rest:
        if token.type == "whitespace" or token in _COMBINATORS:
            combinator = combinator.strip() + token.value.strip() or " "
            continue
        if pseudo_element:
            return None
        if combinator.strip() or (combinator and text):
            text += combinator
            key, ancestor_key = "*", key if combinator in " >" else ancestor_key
        combinator, new_key = "", None
        part: tuple[str, Specificity] | None = None
        if token.type == "ident":
            part, new_key = (token.serialize(), (0, 0, 1)), token.lower_value
        elif token.type == "hash" and token.is_identifier:
            part, new_key = (token.serialize(), (1, 0, 0)), "#" + token.value
        elif token == "." and (name := next(rest, token)).type == "ident":
            part, new_key = ("." + name.serialize(), (0, 1, 0)), "." + name.value
        elif token.type == "[] block" or token == "*":
            part = token.serialize(), (0, int(token != "*"), 0)
        elif token == "&" and parents:
            part = _any_of(parents), _highest(parents)
        elif token == ":":
            name = next(rest, token)
            name = next(rest, token) if (is_element := name == ":") else name
            if name.type == "ident" and name.lower_value in ("before", "after"):
                part, pseudo_element = ("*" if text[-1:] in " >+~" else "", (0, 0, 1)), name.lower_value
            elif not is_element:
                part = _pseudo_class(name, parents)
        if part is None:
            return None
        text += part[0]
        counts.append(part[1])
        # An id sorts before a class, and a class before a tag. The first is the rarest.
        key = key if new_key is None else new_key if key == "*" else min(key, new_key)
        if len(text) > limits.SELECTOR_LENGTH:
            raise SelectorTooLongError
    ids, classes, tags = map(sum, zip(*counts, strict=True))
    is_whole = text and not combinator.strip()
    return Selector(text, (ids, classes, tags), key, ancestor_key, pseudo_element) if is_whole else None


def _split(tokens: list[Any]) -> Iterator[list[Any]]:
    return (list(group) for is_comma, group in groupby(tokens, lambda token: token == ",") if not is_comma)


def _names_parent(tokens: list[Any]) -> bool:
    return any(token == "&" or (token.type == "function" and _names_parent(token.arguments)) for token in tokens)


def parse_selectors(prelude: list[Any], parents: list[Selector]) -> Iterator[Selector]:
    """`parents` are those of the rule that this one is nested in."""
    for tokens in _split(prelude):
        first = next((token for token in tokens if token.type != "whitespace"), None)
        is_relative = parents and (first in _COMBINATORS or not _names_parent(tokens))
        if selector := _selector([*_PARENT, *tokens] if is_relative else tokens, parents):
            yield selector
