"""The one splitter: a text cut into its components, each a span of that text.

RFC 3986 and the URL Standard differ only in what opens the authority and what ends it, so one
pattern with those two holes serves both.
"""

import re
from typing import NamedTuple

from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.spans import Span, covered

PARTS = ("scheme", "authority", "user", "password", "host", "port", "path", "query", "fragment")
_GROUP = {name: number for number, name in enumerate(PARTS, 1)}

C0_OR_SPACE = "".join(map(chr, range(0x21)))
SCHEME = "[A-Za-z][A-Za-z0-9+.-]*"
# A browser skips whitespace before a URL, and tabs and line breaks anywhere in it.
_SKIPPED = r"[\t\n\r]*"
_BROWSER_SCHEME = r"[\x00-\x20]*+(?:([A-Za-z][A-Za-z0-9+.\t\n\r-]*+):)?+"
_SLASH = rf"{_SKIPPED}[/\\]"
_TAIL = r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?"


class Reference(NamedTuple):
    """A URL or relative reference. A component is its raw text, or None where it is absent."""

    text: str
    scheme: str | None
    authority: str | None
    user: str | None
    password: str | None
    host: str | None
    port: str | None
    path: str
    query: str | None
    fragment: str | None
    offsets: tuple[Span, ...]

    def span(self, part: str) -> Span:
        """Where a component stands in the text; (-1, -1) where it is absent."""
        return self.offsets[_GROUP[part]]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Reference({covered(self.text, [self.span('password')], '***')!r})"


def authority_pattern(stop: str) -> str:
    """authority = [ user [ ":" password ] "@" ] host [ ":" port ], with the last @ as the divider."""
    userinfo = rf"(?:(?=[^@{stop}]*+@)([^:{stop}]*)(?::([^{stop}]*))?@)?"
    host = rf"([^:\[{stop}]*(?:\[[^\]{stop}]*\]?[^:\[{stop}]*)*)"
    return rf"({userinfo}{host}(?::([^{stop}]*))?)"


def splitter(head: str) -> re.Pattern[str]:
    """A pattern from a `head` that holds the six groups from scheme to port."""
    return re.compile(head + _TAIL, re.DOTALL)


def cut(pattern: re.Pattern[str], text: str, end: int) -> Reference:
    match = pattern.match(text, 0, end)
    assert match is not None  # Every splitter matches what it is given.
    return tuple.__new__(Reference, (text, *match.groups(), match.regs))


_WEB_AUTHORITY = authority_pattern(r"/\\?#")
_RFC = splitter(rf"(?:({SCHEME}):)?(?://{authority_pattern('/?#')})?")
_SPECIAL = splitter(rf"{_BROWSER_SCHEME}[/\\\t\n\r]*{_WEB_AUTHORITY}")
_SPECIAL_RELATIVE = splitter(rf"{_BROWSER_SCHEME}(?:{_SLASH}{_SLASH}[/\\\t\n\r]*{_WEB_AUTHORITY})?")
_NOT_SPECIAL = splitter(rf"{_BROWSER_SCHEME}(?:{_SKIPPED}/{_SKIPPED}/{authority_pattern('/?#')})?")
_DRIVE = rf"{_SKIPPED}[A-Za-z]{_SKIPPED}[:|]{_SKIPPED}(?:[/\\?#]|\Z)"
# A file URL has no user or port; {0} keeps the groups' numbers.
_FILE = splitter(rf"{_BROWSER_SCHEME}(?:{_SLASH}{_SLASH}((?:()()){{0}}((?={_DRIVE})|[^/\\?#]*)(){{0}}))?")
_find_scheme = re.compile(_BROWSER_SCHEME).match


def without_breaks(text: str) -> str:
    return text if text.isprintable() else text.replace("\t", "").replace("\n", "").replace("\r", "")


def scheme_of(text: str) -> str | None:
    """The scheme as a browser reads it, in lower case."""
    match = _find_scheme(text)
    scheme = match and match[1]
    return scheme if not scheme or scheme in SPECIAL_PORTS else without_breaks(scheme).lower()


def split(text: URLOrText) -> Reference:
    """Cut any text by RFC 3986, losing nothing: `str(split(text)) == text`."""
    text = as_text(text)
    return cut(_RFC, text, len(text))


def split_as_browser(text: str, scheme: str | None, base_scheme: str | None = None) -> Reference:
    """Cut a text, whose `scheme_of` is `scheme`, where the URL Standard cuts it."""
    effective = scheme or base_scheme
    if effective not in SPECIAL_PORTS:
        pattern = _NOT_SPECIAL
    elif effective == "file":
        pattern = _FILE
    else:
        pattern = _SPECIAL_RELATIVE if effective == base_scheme else _SPECIAL
    return cut(pattern, text, len(text.rstrip(C0_OR_SPACE)))
