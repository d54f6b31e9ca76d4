"""Queries as ordered pairs. A key without `=` has the value None."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode, unescape
from urlcrack.text.spans import Span

Pair = tuple[str, str | None]
Pairs = Iterable[Pair] | Mapping[str, str | None]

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


def parse_query(text: str) -> list[Pair]:
    """The decoded pairs of a web query, in order. A leading `?` is optional."""
    return decode_pairs(text.removeprefix("?"))


def params_in(query: str, offset: int = 0, plus_is_space: bool = True, separator: str = "&") -> list[Param]:
    """The pairs with their raw text and place, for a query that starts at `offset`."""
    params = []
    for piece in query.split(separator):
        end = offset + len(piece)
        if piece:
            key, equals, value = raw_key, _, raw_value = piece.partition("=")
            if "%" in piece or "+" in piece:
                key, value = decode_value(key, plus_is_space), decode_value(value, plus_is_space)
            if equals:
                params.append(Param(key, value, raw_key, raw_value, offset, end))
            else:
                params.append(Param(key, None, raw_key, None, offset, end))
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
    return encode(str(key)) if value is None else f"{encode(str(key))}={encode(str(value))}"


def as_pairs(pairs: Pairs) -> Iterator[Pair]:
    """A list as a value repeats its key."""
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise URLError("invalid-pairs", "Give a list of (key, value) pairs, or a mapping.")
        key, value = pair
        yield from ((key, each) for each in (value if isinstance(value, list | tuple) else [value]))


def build_query(pairs: Pairs) -> str:
    """A query, without its `?`, from plain-text pairs."""
    return "&".join([spell_pair(key, value) for key, value in as_pairs(pairs)])
