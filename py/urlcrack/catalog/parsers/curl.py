"""libcurl's `curl_url_set`, with the flags of a transfer: any scheme is taken, and a missing one is guessed."""

import re

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import ipv4, ipv6, number, with_dotted_end
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.split import split
from urlcrack.text.percent import decode_bytes, unescape

_BLANK = re.compile(r"[\x00-\x20\x7f]")
# start = scheme ":" 1*"/"
_START = re.compile(r"([A-Za-z][A-Za-z0-9+.-]{0,39}):(/+)")
# file = "file:" [ "//" [ "localhost" / "127.0.0.1" ] ] path, which names no Windows drive
_FILE = re.compile(r"(?ai)file:(?://(?:localhost|127\.0\.0\.1)?)?+(/(?![a-z][:|](?:[/\\]|\Z))[^?#]*)")
# server = ( "[" literal "]" / name ) [ ":" port ]
_SERVER = re.compile(r"(?:\[([^\]]+)\]|([^:\[][^:]*))(?::([0-9]*))?")
# literal = address [ "%" zone ], once it is decoded
_LITERAL = re.compile(r"([0-9A-Fa-f:.]+)(?:%(?![89A-Fa-f][0-9A-Fa-f])[A-Za-z0-9._~\x80-\U0010ffff-]{1,15})?")
_NOT_IN_NAME = re.compile(r"""[\x00-\x20\x7f/:#?!@{}\[\]\\$'"^`*<>=;,+&()%|]""")


def _name(raw: str) -> str | None:
    name = decode_bytes(raw).decode(errors="replace")
    return None if _NOT_IN_NAME.search(name) or name == "." or name.endswith("..") else ipv4(name) or name


def _address(raw: str) -> str | None:
    literal = _LITERAL.fullmatch(unescape(raw))
    written = literal[1] if literal else ""
    host = ipv6(written)
    host = host and with_dotted_end(host, "::(?:ffff:)?")
    # It never makes an address longer.
    return f"[{written}]" if host and len(host) > len(written) + 2 else host


def _predict(text: str) -> Fields | Outcome:
    # It is handed a C string, which ends at a NUL.
    text = text.partition("\x00")[0]
    start = _START.match(text)
    if _BLANK.search(text):
        return REFUSED
    if start and start[1].lower() == "file":
        file = _FILE.match(text)
        return Fields(path=remove_dot_segments(file[1])) if file and len(text) > len("file:/") else REFUSED
    reference = split("//" + text[start.end() if start else 0 :])
    before, at, after = (reference.authority or "").partition("@")
    server = _SERVER.fullmatch(after if at else before)
    if server is None or (start and len(start[2]) > 3):
        return REFUSED
    address, name, digits = server.groups()
    host, port = _address(address) if address else _name(name), number(digits)
    if host is None or (digits and (port is None or port > 65535)) or (digits == "" and not start):
        return REFUSED
    return Fields(host, port, before.partition(":")[0] if at else None, remove_dot_segments(reference.path) or "/")


def _may_differ(link: Parsed) -> bool:
    return has_odd_authority(link) or link.scheme == "file"


PARSER = Model("curl", "C", "8.23.0", _predict, "Returns an error code.", _may_differ, rank=4, empty_path="/")
