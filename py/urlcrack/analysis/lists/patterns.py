"""Adblock's URL patterns, in which `*` is any text, `^` a separator or the end, and a closing `|` the end."""

import re
from functools import lru_cache
from typing import NamedTuple

_SEPARATOR = r"(?:[^\w.%-]|\Z)"
# A star among the labels of a host stays in the host, or the path could imitate the rest of it.
_WHOLE_HOST = re.compile(r"[\w.*-]*(?:[\w.-](?=[\^/:|]|\Z)|\*(?=\^))")
_SCHEME = "[a-z]++://"


def _literal(text: str) -> str:
    return _SEPARATOR.join(map(re.escape, text.split("^")))


def _with_stars(text: str, star: str) -> str:
    """The first place of each piece is as good as any later one, so nothing needs to backtrack."""
    first, *others = text.split("*")
    return _literal(first) + "".join(f"(?>{star}*?{_literal(piece)})" for piece in others)


@lru_cache(maxsize=10_000)
def _compiled(text: str, is_case_sensitive: bool) -> re.Pattern[str]:
    start = ""
    if text.startswith("||"):
        start, text = _SCHEME + r"(?:[^/]{0,253}\.)?", text[2:]
    elif scheme := re.match(r"(?:\|([a-z]+))?://", text):
        start, text = f"{scheme[1]}://" if scheme[1] else _SCHEME, text[scheme.end() :]
    else:
        text = text[1:] if text.startswith("|") else "*" + text
    # A line break stands for the end, so that the last piece looks for it.
    text = text[:-1] + "\n" if text.endswith("|") else text
    host_length = host.end() + 1 if start and (host := _WHOLE_HOST.match(text)) else 0
    regex = start + _with_stars(text[:host_length], "[^/]") + _with_stars(text[host_length:], ".")
    return re.compile(regex.replace(re.escape("\n"), r"\Z"), re.DOTALL | (0 if is_case_sensitive else re.IGNORECASE))


class Pattern(NamedTuple):
    text: str
    is_case_sensitive: bool
    # Every URL that matches holds this, in lower case. Few patterns get past it and are compiled.
    longest_piece: str

    def matches(self, url: str, lower_url: str) -> bool:
        return self.longest_piece in lower_url and _compiled(self.text, self.is_case_sensitive).match(url) is not None


def pattern_of(text: str, is_case_sensitive: bool = False) -> Pattern:
    return Pattern(text, is_case_sensitive, max(re.split(r"[*^|]", text.lower()), key=len))
