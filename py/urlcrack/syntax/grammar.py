"""Validity by RFC 3986 (URIs) and RFC 3987 (IRIs), with the place and cause of the first fault."""

import re
from functools import cache

from urlcrack.syntax.addresses import parse_ipv6
from urlcrack.syntax.split import Reference, split
from urlcrack.text.arguments import URLOrText
from urlcrack.text.errors import Problem, URLError, unknown_choice
from urlcrack.text.percent import STRAY_PERCENT, SUB_DELIMITERS, UNRESERVED
from urlcrack.text.visible import describe

GRAMMARS = ("uri", "uri-reference", "iri", "iri-reference")

_PLAIN = re.escape(UNRESERVED + SUB_DELIMITERS)
# ucschar, less the bidi formatting characters that RFC 3987 §4.1 forbids.
_UCSCHAR = "\xa0-\u200d\u2010-\u2029\u202f-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\U000e1000-\U000efffd" + "".join(
    f"{chr(plane << 16)}-{chr((plane << 16) + 0xFFFD)}" for plane in range(1, 14)
)
_IPRIVATE = "\ue000-\uf8ff\U000f0000-\U000ffffd\U00100000-\U0010fffd"
# userinfo = *( unreserved / pct-encoded / sub-delims / ":" )
# reg-name = *( unreserved / pct-encoded / sub-delims )
# pchar    = unreserved / pct-encoded / sub-delims / ":" / "@"
# query    = fragment = *( pchar / "/" / "?" )
_EXTRAS = {"user": "", "password": ":", "host": "", "path": ":@/", "query": ":@/?", "fragment": ":@/?"}
# IPvFuture = "v" 1*HEXDIG "." 1*( unreserved / sub-delims / ":" )
IP_FUTURE = re.compile(rf"\[[vV][0-9A-Fa-f]+\.[{_PLAIN}:]+\]")
# Most links. No grammar, and not the URL Standard, finds fault with the characters or the slashes of such a one.
is_plain_uri = re.compile(
    rf"https?://[a-z0-9.-]++(?::[0-9]++)?(?:[/?](?:[{_PLAIN}:@/?]++|%[0-9A-Fa-f]{{2}})*+)?"
).fullmatch


@cache
def _forbidden(international: bool) -> dict[str, re.Pattern[str]]:
    patterns = {}
    for part, extras in _EXTRAS.items():
        wide = _UCSCHAR + (_IPRIVATE if part == "query" else "") if international else ""
        patterns[part] = re.compile(f"[^{_PLAIN}%{extras}{wide}]")
    # port = *DIGIT
    return patterns | {"port": re.compile("[^0-9]")}


def _is_ip_literal(host: str) -> bool:
    if IP_FUTURE.fullmatch(host):
        return True
    try:
        parse_ipv6(host, [])
    except URLError:
        return False
    return True


def _part_fault(reference: Reference, part: str, forbidden: re.Pattern[str]) -> Problem | None:
    text, (start, end) = reference.text, reference.span(part)
    if part == "host" and text.startswith("[", start):
        if _is_ip_literal(text[start:end]):
            return None
        return Problem("invalid-ip-literal", "The brackets do not hold an IP address.", (start, end))
    character = forbidden.search(text, start, end)
    stray = STRAY_PERCENT.search(text, start, end)
    if stray and not (character and character.start() <= stray.start()):
        return Problem("invalid-escape", "A % must be followed by two hexadecimal digits.", stray.span())
    if character:
        message = f"The {part} may not hold {describe(character[0])}."
        return Problem("invalid-character", message, character.span())
    return None


def first_fault(reference: Reference, grammar: str) -> Problem | None:
    if is_plain_uri(reference.text):
        return None
    if reference.scheme is None:
        colon = reference.path.partition("/")[0].find(":")
        if colon >= 0:
            message = "A scheme starts with a letter and holds only letters, digits, +, - and dots."
            return Problem("invalid-scheme", message, (0, colon + 1))
        if not grammar.endswith("-reference"):
            return Problem("missing-scheme", "There is no scheme, such as https:, at the start.", (0, 0))
    forbidden = _forbidden(grammar.startswith("iri"))
    for part in ("user", "password", "host", "port", "path", "query", "fragment"):
        if getattr(reference, part) and (fault := _part_fault(reference, part, forbidden[part])):
            return fault
    return None


def why_invalid(text: URLOrText, grammar: str = "uri") -> Problem | None:
    """Where and why `text` breaks the grammar; None where it does not."""
    if grammar not in GRAMMARS:
        raise unknown_choice("grammar", grammar, GRAMMARS)
    return first_fault(split(text), grammar)


def is_valid(text: URLOrText, grammar: str = "uri") -> bool:
    """Whether `text` is a `uri`, `uri-reference`, `iri` or `iri-reference`."""
    return why_invalid(text, grammar) is None
