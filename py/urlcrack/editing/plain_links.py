"""A quick test for the texts that are one web link as they stand: no repair applies, and no word is to be cut off."""

import re
from collections.abc import Callable
from functools import cache

from urlcrack.editing.fang import refang
from urlcrack.syntax.domains import domain_to_unicode
from urlcrack.syntax.host_parser import parse_host
from urlcrack.syntax.parser import Fields
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.syntax.url import CANONICAL_HOST, link_pattern, match_canonical
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH

_is_canonical_host = re.compile(CANONICAL_HOST).fullmatch


@cache
def _international_matcher() -> Callable[[str], re.Match[str] | None]:
    """It takes what is canonical but for its characters beyond ASCII."""
    return link_pattern(r"(?:[a-z0-9._-]++|[^\0-\x7f]++)++", r"|[^\0-\x7f]++").fullmatch


def plain_parts(text: str) -> Fields | None:
    """The parts of such a link as they are written, but with the host in ASCII. None if the test is not passed."""
    if len(text) > URL_LENGTH:
        return None
    if match := match_canonical(text):
        return match.groups()  # type: ignore[return-value]
    if text.isascii() or not (match := _international_matcher()(text)) or not text.isprintable():
        return None
    scheme, user, password, host, port, path, query, fragment = match.groups()
    try:
        host = parse_host(host, True, [])
    except URLError:
        return None
    # In a script without spaces, words may be glued to the host. Then nobody could answer there.
    if not (_is_canonical_host(host) and is_known_tld(domain_to_unicode(host).rpartition(".")[2])):
        return None
    return (scheme, user, password, host, port, path, query, fragment) if refang(text) == text else None
