"""JavaScript cut into tokens, with the escapes of its strings undone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.text.charsets import well_formed
from urlcrack.text.patterns import lazy_pattern

STRING, TEMPLATE, NUMBER, NAME, PATTERN, COMMENT, MARK, END = range(8)

_TOKEN = lazy_pattern(
    r"""\s*+(?:([A-Za-z_$\x80-\U0010ffff][\w$]*+)"""
    r"""|(//[^\n]*+|<!--[^\n]*+|/\*(?:[^*]++|\*(?!/))*+(?:\*/)?)"""
    r"""|"((?:[^"\\\n]++|\\\r\n|\\.)*+)"?|'((?:[^'\\\n]++|\\\r\n|\\.)*+)'?|`((?:[^`\\]++|\\.)*+)`?"""
    r"""|([0-9][\w.]*+)|(\+[+=]|[=!]==?|=>|[-<>*%&|^?]=|\.\.\.|\S))""",
    re.DOTALL,
)
_KINDS = (END, NAME, COMMENT, STRING, STRING, TEMPLATE, NUMBER, MARK)
_PATTERN = lazy_pattern(r"/(?:[^/\\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}+\]){1,500}+/[a-z]*+")
# After these, a slash starts a regular expression and does not divide.
_BEFORE_PATTERN = frozenset({*"(,=:[!&|?{};", "return", "=>", "==", "===", "!=", "!==", "+=", ""})
_ESCAPE = lazy_pattern(
    r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|u\{0*+([0-9a-fA-F]{1,5})\}|([0-3][0-7]{0,2}|[4-7][0-7]?)|(\r\n|.))",
    re.DOTALL,
)
_LETTERS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "v": "\v", "\n": "", "\r\n": ""}


class Token(NamedTuple):
    kind: int
    # A string's text is as it is written, without its quotes.
    text: str
    start: int


def _character(escape: re.Match[str]) -> str:
    if escape[5]:
        return _LETTERS.get(escape[5], escape[5])
    return chr(int(escape[escape.lastindex or 0], 8 if escape[4] else 16))


def unescaped(written: str) -> str:
    return well_formed(_ESCAPE.sub(_character, written)) if "\\" in written else written


def tokens_of(code: str) -> Iterator[Token]:
    position, last = 0, ""
    while match := _TOKEN.match(code, position):
        group, position = match.lastindex or 0, match.end()
        kind, text, start = _KINDS[group], match[group], match.start(group)
        if text == "/" and kind == MARK and last in _BEFORE_PATTERN and (pattern := _PATTERN.match(code, start)):
            kind, text, position = PATTERN, pattern[0], pattern.end()
        if kind != COMMENT:
            last = text if kind in (MARK, NAME) else "value"
        yield Token(kind, text, start)
