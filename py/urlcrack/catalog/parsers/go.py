"""Go's `url.Parse`, with `Hostname()`, `Port()`, `User.Username()` and `EscapedPath()`."""

import re

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import ipv6, number
from urlcrack.syntax.split import split
from urlcrack.text.percent import STRAY_PERCENT, UNRESERVED, decode_bytes, escape_bytes, escape_table

_CONTROL = re.compile(r"[^#\x00-\x1f\x7f]*+[\x00-\x1f\x7f]")
_USERINFO = re.compile(r"(?:[A-Za-z0-9._:~!$&'()*+,;=@-]|%[0-9A-Fa-f]{2})*+")
_HOST_SIGN = r"""[^\x00-\x20#%/?@\\^`{|}\x7f]"""
# Only a percent sign and what is beyond ASCII may be escaped in a host.
_NAME = re.compile(rf"(?:{_HOST_SIGN}|%25|%[89A-Fa-f][0-9A-Fa-f])*+")
# A zone may escape a space, and whatever of ASCII a host may hold.
_ZONE_ESCAPE = "%(?i:2[0-24-9A-E]|3[0-9A-E]|[46][1-9A-F]|5[0-9ABDF]|7[0-9AE])"
_ZONE = re.compile(rf"(?:{_HOST_SIGN}|{_ZONE_ESCAPE})++")
_NOT_IN_PATH = re.compile(r"[^A-Za-z0-9._~!$&'()*+,;=:@/%\[\]-]")
_KEPT_IN_PATH = escape_table(UNRESERVED + "$&+,/:;=@")
_PORT = re.compile(r"(?::[0-9]*)?")


def _decoded(text: str) -> str:
    return decode_bytes(text).decode(errors="replace") if "%" in text else text


def _escaped(path: str) -> str:
    """As written, unless a character must be escaped. Then all of it is spelled anew."""
    return escape_bytes(decode_bytes(path), _KEPT_IN_PATH) if _NOT_IN_PATH.search(path) else path


def _is_server(server: str, scheme: str) -> bool:
    if "[" in server[1:]:
        return False
    if server.startswith("["):
        inner, bracket, port = server[1:].rpartition("]")
        address, has_zone, zone = inner.partition("%25")
        return bool(bracket and _PORT.fullmatch(port) and ipv6(address) and (not has_zone or _ZONE.fullmatch(zone)))
    # Other schemes may list several servers, each with its port.
    colon = server.find(":") if scheme in ("http", "https") else server.rfind(":")
    return bool(_NAME.fullmatch(server) and (colon < 0 or _PORT.fullmatch(server, colon)))


def _predict(text: str) -> Fields | Outcome:
    reference = split(text)
    path = reference.path
    if _CONTROL.match(text) or STRAY_PERCENT.search(reference.fragment or ""):
        return REFUSED
    if reference.authority is None and not path.startswith("/"):
        if reference.scheme:
            return Fields(path="")
        if ":" in path.partition("/")[0]:
            return REFUSED
    userinfo, _, server = (reference.authority or "").rpartition("@")
    scheme = (reference.scheme or "").lower()
    if STRAY_PERCENT.search(path) or not _USERINFO.fullmatch(userinfo) or not _is_server(server, scheme):
        return REFUSED
    host, colon, port = server.rpartition(":")
    if not colon or not _PORT.fullmatch(colon + port):
        host, port = server, ""
    if host.startswith("[") and host.endswith("]"):
        host = host[1:-1]
    if text.startswith("///"):
        path = "//" + path
    return Fields(_decoded(host), number(port), _decoded(reference.user or ""), _escaped(path))


PARSER = Model("Go net/url", "Go", "1.27.5", _predict, "Returns an error.", has_odd_authority, rank=5)
