"""Queries as ordered pairs. A key without `=` has the value None."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from urlcrack.syntax.split import split
from urlcrack.text.arguments import URLOrText, value_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import COMPONENT, escape, unescape
from urlcrack.text.spans import Span

Pair = tuple[str, str | None]
# As callers give them: a value is None, a list that repeats its key, or whatever `value_text` takes.
Pairs = Iterable[tuple[str, object]] | Mapping[str, object]

_LINK_START = re.compile(r"[A-Za-z][A-Za-z0-9+.:-]{0,40}:[/\\]|/|\?.|[\w./-]{1,200}\?[\w.-]+=")
_BARE_PAIRS = re.compile(r"[\w.\[\]%-]{1,64}=(?:[^=]|\Z)")


class Param(NamedTuple):
    key: str
    value: str | None
    raw_key: str
    raw_value: str | None
    start: int
    end: int

    @property
    def span(self) -> Span:
        return self.start, self.end

    @property
    def value_span(self) -> Span:
        return self.end - len(self.raw_value or ""), self.end


def decode_pairs(query: str, plus_is_space: bool = True, separator: str = "&") -> list[Pair]:
    """One pair for each piece of the query that is not empty."""
    if plus_is_space:
        query = query.replace("+", " ")
    pairs: list[Pair] = []
    for piece in query.split(separator):
        key, equals, value = piece.partition("=")
        if "%" in piece:
            key, value = unescape(key), unescape(value)
        if piece:
            pairs.append((key, value if equals else None))
    return pairs


def query_in(text: URLOrText) -> str:
    """A text is a query already, with or without its `?`. A URL has one."""
    return text.removeprefix("?") if isinstance(text, str) else split(text).query or ""


def parse_query(text: URLOrText) -> list[Pair]:
    """The decoded pairs of a web query, in order. A leading `?` is optional. Of a URL, its query is read."""
    return decode_pairs(query_in(text))


def params_in(query: str, offset: int = 0, plus_is_space: bool = True, separator: str = "&") -> list[Param]:
    """The pairs with their raw text and place, for a query that starts at `offset`."""
    params = []
    for piece in query.split(separator):
        end = offset + len(piece)
        if piece:
            key, equals, value = raw_key, _, raw_value = piece.partition("=")
            if "%" in key or "+" in key:
                key = decode_value(key, plus_is_space)
            if "%" in value or "+" in value:
                value = decode_value(value, plus_is_space)
            fields = (key, value if equals else None, raw_key, raw_value if equals else None, offset, end)
            params.append(tuple.__new__(Param, fields))
        offset = end + 1
    return params


def looks_like_pairs(text: str) -> bool:
    """Whether a text starts as `key=value` does, and is not just padded base64."""
    match = _BARE_PAIRS.match(text)
    return match is not None and not (match[0].endswith("=") and len(text) > 16)


def looks_like_link(text: str) -> bool:
    """Whether a value is worth opening as a URL, a path or a query of its own."""
    return _LINK_START.match(text) is not None or looks_like_pairs(text)


def fragment_query_start(fragment: str) -> int | None:
    """Where parameters start in a fragment such as `/route?a=1` or `access_token=…`."""
    if looks_like_pairs(fragment):
        return 0
    mark = fragment.find("?")
    if mark >= 0:
        return mark + 1
    return 1 if fragment[:1] in ("/", "!") and looks_like_pairs(fragment[1:]) else None


def decode_value(raw: str, plus_is_space: bool) -> str:
    return unescape(raw.replace("+", " ") if plus_is_space else raw)


def spell_pair(key: str, value: str | None) -> str:
    # A space is %20, which means a space in every scheme; + does only on the web.
    return escape(key, COMPONENT) if value is None else f"{escape(key, COMPONENT)}={escape(value, COMPONENT)}"


def spell_pairs(pairs: Sequence[Pair]) -> str | None:
    if len(pairs) == 1:
        return spell_pair(*pairs[0])
    return "&".join([spell_pair(key, value) for key, value in pairs]) if pairs else None


def as_pairs(pairs: Pairs) -> list[Pair]:
    """A list as a value repeats its key."""
    found: list[Pair] = []
    for pair in pairs.items() if isinstance(pairs, (dict, Mapping)) else pairs:
        match pair:
            case key, value if type(key) is type(value) is str:
                found.append((key, value))
            case key, value:
                for each in value if isinstance(value, (list, tuple)) else (value,):
                    found.append((value_text(key), None if each is None else value_text(each)))
            case _:
                raise URLError("invalid-pairs", "Give a list of (key, value) pairs, or a mapping.")
    return found


def build_query(pairs: Pairs) -> str:
    """A query, without its `?`, from plain-text pairs."""
    return spell_pairs(as_pairs(pairs)) or ""
