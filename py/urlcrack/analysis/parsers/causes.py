"""What in a link makes parsers take its host differently."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.syntax.hosts import HostKind
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.text.spans import Span
from urlcrack.text.vocabulary import Vocabulary


class Cause(Vocabulary):
    BACKSLASH = "backslash"
    # In a scheme where a browser does not take it for a slash.
    KEPT_BACKSLASH = "kept-backslash"
    WHITESPACE = "whitespace"
    SLASHES = "slashes"
    SCHEME = "scheme"
    SIGN = "sign"
    ESCAPE = "escape"
    MAPPED = "mapped"
    AT_SIGNS = "at-signs"
    NUMBER = "number"
    HOST = "host"


class Suspect(NamedTuple):
    cause: Cause
    span: Span
    # The link without it, to learn whether a parser then reads otherwise. None where no such test is needed.
    cleared: str | None = None


_BACKSLASH = re.compile(r"\\")
_SPACE = re.compile(r"[\x00-\x20]")
_SIGN = re.compile(r"[\"';<>^`{|}\[\]]")
_ESCAPE = re.compile("%")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_DOT = re.compile(r"\.")
_COLON = re.compile(":")
_EARLIER_AT = re.compile("@(?=[^@]*+@)")


def suspects(link: Parsed) -> Iterator[Suspect]:
    """The likeliest first. There is always one."""
    reference, text = link.reference, link.text
    start, end = reference.span("authority") if reference.authority is not None else reference.span("path")

    def found(cause: Cause, pattern: re.Pattern[str], within: Span, harmless: str) -> Iterator[Suspect]:
        left, right = within
        if match := pattern.search(text, left, right):
            yield Suspect(cause, match.span(), text[:left] + pattern.sub(harmless, text[left:right]) + text[right:])

    host = reference.span("host") if reference.host else (start, start)
    if link.scheme in SPECIAL_PORTS:
        yield from found(Cause.BACKSLASH, _BACKSLASH, (0, end + 1), "/")
    else:
        yield from found(Cause.KEPT_BACKSLASH, _BACKSLASH, (0, end), "-")
    yield from found(Cause.WHITESPACE, _SPACE, (0, end + 1), "")
    colon = reference.span("scheme")[1]
    if reference.scheme and text[colon:start] != "://":
        after = max(start, colon + 1)
        yield Suspect(Cause.SLASHES, (colon, after), f"{text[:colon]}://{text[after:]}")
    yield from found(Cause.SCHEME, _DOT, (0, colon), "-")
    if not (link.host and link.host.kind is HostKind.IPV6):
        yield from found(Cause.SIGN, _SIGN, host, "-")
    yield from found(Cause.ESCAPE, _ESCAPE, host, "-")
    yield from found(Cause.AT_SIGNS, _EARLIER_AT, (start, end), "-")
    if link.url is None:
        yield from found(Cause.SIGN, _COLON, (host[1], end), "-")
        yield from found(Cause.SIGN, _SIGN, (start, end), "-")
    yield from _mapped(link, host)
    is_number = link.host is not None and link.host.kind is HostKind.IPV4 and reference.host != link.host.ascii
    yield Suspect(Cause.NUMBER if is_number else Cause.HOST, host if reference.host else (start, end))


def _mapped(link: Parsed, host: Span) -> Iterator[Suspect]:
    """Of the characters beyond ASCII, one that a browser does not keep."""
    kept = set(link.host.unicode if link.host else "")
    changed = (match for match in _BEYOND_ASCII.finditer(link.text, *host) if match[0].lower() not in kept)
    if first := next(changed, None):
        yield Suspect(Cause.MAPPED, first.span())
