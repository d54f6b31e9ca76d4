"""The constructor of `java.net.URI`. Where the authority is no server's name by RFC 2396, `getHost()` is null."""

import re

from urlcrack.catalog.parsers.oddity import HOSTNAME, LABEL, has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import ipv6, number
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.split import split
from urlcrack.text.percent import STRAY_PERCENT

_ILLEGAL = re.compile(r"""[\x00-\x20\x7f-\xa0"<>\\^`{|}\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]""")
_OCTET = "0*(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
# host = hostname [ "." ] / label [ "." ] / IPv4address
_HOST = rf"{HOSTNAME}\.?|{LABEL}\.?|{_OCTET}(?:\.{_OCTET}){{3}}"
# server = [ userinfo "@" ] ( host / "[" address [ "%" zone ] "]" ) [ ":" port ]
_SERVER = re.compile(rf"(?:([^@\[\]]*)@)?({_HOST}|\[([^\]%]+)(?:%[A-Za-z0-9_.]+)?\])(?::([0-9]*))?")
_BRACKET = re.compile(r"[\[\]]")


def _predict(text: str) -> Fields | Outcome:
    reference = split(text)
    authority, path = reference.authority or "", reference.path
    after = reference.span("path")[0]
    if _ILLEGAL.search(text) or text.count("#") > 1 or STRAY_PERCENT.search(text, after):
        return REFUSED
    if reference.authority is None and not path.startswith("/"):
        if reference.scheme:
            return Fields() if path or reference.query is not None else REFUSED
        if ":" in path.partition("/")[0]:
            return REFUSED
    if _BRACKET.search(path) or (reference.authority == "" and after == len(text)):
        return REFUSED
    if server := _SERVER.fullmatch(authority):
        userinfo, host, address, digits = server.groups("")
        port = number(digits)
        is_port = not digits or (port is not None and port < 2**31)
        if is_port and (not address or ipv6(address)) and not STRAY_PERCENT.search(userinfo):
            return Fields(host, port, reference.user, path)
    return REFUSED if _BRACKET.search(authority) or STRAY_PERCENT.search(authority) else Fields(path=path)


def _may_differ(link: Parsed) -> bool:
    return has_odd_authority(link) or not _SERVER.fullmatch(link.reference.host or "")


PARSER = Model("Java URI", "Java", "26.0.2.1", _predict, "Throws URISyntaxException.", _may_differ, rank=7)
