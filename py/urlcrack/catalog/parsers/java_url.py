"""The constructor of `java.net.URL`, with the protocols that the JDK itself has."""

import re
import unicodedata

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, UNKNOWN, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import ipv6
from urlcrack.syntax.split import C0_OR_SPACE, split

_PROTOCOLS = ("http", "https", "ftp", "file")
_OTHER_GRAMMARS = ("jar", "jrt", "jmod")
# server = ( "[" address [ "%" zone ] "]" / name ) [ ":" port ]
_SERVER = re.compile(r"(\[([^\]%]*)(?:%[^\]]+)?\]|(?!\[)[^:]*)(?::(?:([+-]?)0*(\d{1,10}))?)?")
_NOT_IN_HOST = re.compile(r"""[\x00-\x20\x7f"<>\[\\\]^`{|}]""")
_NOT_IN_AUTHORITY = re.compile(r"[\x00-\x1f\x7f\\]")
_BRACKET = re.compile(r"[\[\]]")
_DELIMITER = re.compile("[/:?#@]")
_PADDING = re.compile(r"(?<![^:.])0+(?=[0-9A-Fa-f])")
_PREFIX = re.compile(r"\Aurl:", re.IGNORECASE)


def _is_name(host: str) -> bool:
    """Nor may a character be another form of a delimiter, as the full-width slash is."""
    return not _NOT_IN_HOST.search(host) and not _DELIMITER.search(unicodedata.normalize("NFKC", host))


def _predict(text: str) -> Fields | Outcome:
    reference = split(_PREFIX.sub("", text.strip(C0_OR_SPACE)))
    scheme, authority, path = (reference.scheme or "").lower(), reference.authority or "", reference.path
    if scheme == "mailto":
        rest = reference.text[len("mailto:") :].partition("#")[0]
        return Fields(path=rest.rpartition("?")[0] if "?" in rest else rest) if rest.strip() else REFUSED
    if scheme not in _PROTOCOLS:
        return UNKNOWN if scheme in _OTHER_GRAMMARS else REFUSED
    if reference.authority == "" and path.startswith("//"):
        return Fields(path="//" + path)
    if _NOT_IN_AUTHORITY.search(authority):
        return REFUSED
    if authority.count("@") > 1:
        return Fields(path=path)
    userinfo, _, rest = authority.rpartition("@")
    server = _SERVER.fullmatch(rest)
    if server is None:
        return REFUSED
    host, address, sign, digits = server.groups()
    port = int(sign + digits) if digits else -1
    is_host = _is_name(host) if address is None else ipv6(_PADDING.sub("", address))
    if not is_host or not -1 <= port < 2**31 or _BRACKET.search(userinfo):
        return REFUSED
    return Fields(host, None if port < 0 else port, reference.user, path)


PARSER = Model("Java URL", "Java", "26.0.2.1", _predict, "Throws MalformedURLException.", has_odd_authority, rank=6)
