"""Ruby's `URI.parse`, which holds a link to RFC 3986 in all but its query."""

import re

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import number
from urlcrack.syntax.grammar import first_fault
from urlcrack.syntax.split import Reference, split

_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21, "ldap": 389, "ldaps": 636}
# recipients = *( local "@" domain [ "," / ";" ] )
_RECIPIENTS = re.compile(r"(?:[^@,;]++@[^@,;]++(?:[,;]|\Z))*+")
_BAD_ESCAPE = re.compile("%[^0-9A-Fa-f]{2}")
_BREAK = re.compile("[\t\n\r]")


def _is_valid(reference: Reference) -> bool:
    return not first_fault(reference._replace(query=None), "uri-reference")


def _predict(text: str) -> Fields | Outcome:
    reference = split(text)
    if not reference.scheme and text.startswith("//") and not _is_valid(reference):
        # What is no authority may still be a path.
        reference = split("/." + text)
        return Fields(path=reference.path[2:]) if text.isascii() and _is_valid(reference) else REFUSED
    scheme, path = (reference.scheme or "").lower(), reference.path
    if not text.isascii() or not _is_valid(reference):
        return REFUSED
    is_opaque = scheme and reference.authority is None and path[:1] not in ("", "/")
    if scheme == "mailto" and not (_RECIPIENTS.fullmatch(path) if is_opaque else reference.query is not None):
        return REFUSED
    if is_opaque:
        return REFUSED if scheme in ("ftp", "ldap", "ldaps") else Fields()
    if _BAD_ESCAPE.search(_BREAK.sub("", reference.query or "")):
        return REFUSED
    if scheme in ("ldap", "ldaps") and reference.fragment is not None:
        return REFUSED
    if scheme == "file":
        return Fields(None if reference.host == "localhost" else reference.host, path=path)
    port = number(reference.port)
    port = None if port == _DEFAULT_PORTS.get(scheme) else port
    return Fields(reference.host, port, reference.user, path.removeprefix("/") if scheme == "ftp" else path)


PARSER = Model("Ruby URI", "Ruby", "3.3.8", _predict, "Raises URI::Error.", has_odd_authority, rank=9)
