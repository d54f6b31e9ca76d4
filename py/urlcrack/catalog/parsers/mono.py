"""The constructor of .NET's `System.Uri`, as Mono ships it on Linux. Microsoft's own .NET may differ."""

import re
import unicodedata

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, UNKNOWN, Fields, Model, Outcome
from urlcrack.catalog.parsers.pieces import ipv4, ipv6, number, with_dotted_end
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.split import SCHEME
from urlcrack.text.percent import STRAY_PERCENT, SUB_DELIMITERS, UNRESERVED, escape, escape_table, unescape

_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}
_DEFAULT_PORTS |= {"gopher": 70, "telnet": 23, "ldap": 389, "mailto": 25}
_WITHOUT_QUERY = ("ftp", "gopher", "telnet")
_OTHER_GRAMMARS = ("news", "nntp", "uuid", "net.tcp", "net.pipe", "vsmacros")
_START = re.compile(rf"({SCHEME}):([/\\]{{2}})?")
_DIRECTION_MARK = re.compile("[\u200e\u200f\u202a-\u202e]")
# authority = [ userinfo "@" ] ( "[" address [ "%" zone ] "]" / name ) [ ":" port ]
_AUTHORITY = re.compile(r"(?:([^@/\\?#]*)@)?+(?:\[([0-9A-Fa-f:.]+)(?:%[^\]/]*)?\]|([^:/\\?#]*))(?::([^/?#]*))?")
# name = label *( "." label ) [ "." ], where a label starts with a letter or a digit
_NAME = re.compile(r"(?:[A-Za-z0-9][A-Za-z0-9_-]{0,62}(?:\.|\Z))++")
_INTERNATIONAL_NAME = re.compile(
    r"(?:[^\x00-/:-@\[-`{-\x9f。．｡][^\x00-,./:-@\[-^`{-\x9f。．｡]{0,58}(?:[.。．｡]|\Z))++"
)
# A Windows computer's name: the first two labels may also start with - or _, and any may be long.
_COMPUTER = re.compile(r"(?!\d*+(?:\.|\Z))[\w-]++(?:\.[\w-]++(?:\.[^\W_][\w-]*+)*+)?\.?")
_LONGEST_COMPUTER = 256
_CAPITAL = re.compile("[A-Z]")
_ESCAPED_UNRESERVED = re.compile("%(?:2[DE]|3[0-9]|[46][1-9A-F]|[57][0-9A]|5F|7E)", re.IGNORECASE)
# Any of these, anywhere in the link, makes it read the link as an international one.
_BEYOND_PLAIN = re.compile(rf"[^\x00-\x7f]|%[C-F][0-9A-F]%[89AB][0-9A-F]|{_ESCAPED_UNRESERVED.pattern}", re.IGNORECASE)
_ESCAPED_SLASH = re.compile("%2F|%5C", re.IGNORECASE)
_DRIVE = re.compile(r"([A-Za-z])[:|]([/\\].*)", re.DOTALL)
_KEPT = escape_table(UNRESERVED + SUB_DELIMITERS + ":@/[]%")


def _tidy(text: str) -> str:
    if "%" in text:
        text = _ESCAPED_UNRESERVED.sub(lambda match: unescape(match[0]), STRAY_PERCENT.sub("%25", text))
    return escape(_DIRECTION_MARK.sub("", text), _KEPT)


def _path(rest: str, scheme: str) -> str:
    path = rest.partition("#")[0]
    path = _tidy((path if scheme in _WITHOUT_QUERY else path.partition("?")[0]).replace("\\", "/"))
    if scheme == "mailto":
        return path
    path = "/" + (_ESCAPED_SLASH.sub("/", path) if scheme == "file" else path).removeprefix("/")
    return path if scheme in ("gopher", "ldap") else remove_dot_segments(path)


def _drive_path(drive: re.Match[str]) -> str:
    return f"{drive[1]}:{_path(drive[2], 'file')}"


def _name(raw: str, scheme: str, is_international: bool) -> str | None:
    """Empty where it takes the link and names no host."""
    if _NAME.fullmatch(raw):
        is_number = (scheme in _DEFAULT_PORTS or scheme == "file") and not raw.endswith(".")
        return (is_number and ipv4(raw)) or raw.lower()
    if not raw.isascii() and _INTERNATIONAL_NAME.fullmatch(raw):
        name = _DIRECTION_MARK.sub("", raw)
        # Only a capital of ASCII makes it lower the others, and İ stays.
        name = "İ".join(map(str.lower, name.split("İ"))) if _CAPITAL.search(name) else name
        return unicodedata.normalize("NFC", name)
    if len(raw) <= _LONGEST_COMPUTER and _COMPUTER.fullmatch(raw):
        return "" if is_international else raw.lower()
    return None


def _address(written: str) -> str | None:
    host = ipv6(written)
    return host and with_dotted_end(host, "::(?:ffff:(?:0:)?)?|.*:5efe:")


def _with_authority(text: str, scheme: str) -> Fields | Outcome:
    authority = _AUTHORITY.match(text)
    assert authority is not None  # Each of its parts may be empty.
    userinfo, address, name, digits = authority.groups()
    rest, port = text[authority.end() :], number(digits)
    if scheme == "file" and (userinfo is not None or digits is not None):
        return REFUSED
    if (rest.startswith("\\") and scheme != "file") or (digits and (port is None or port > 65535)):
        return REFUSED
    if not authority[0] and (scheme not in _DEFAULT_PORTS or scheme == "ldap"):
        return Fields(path=_path(rest, scheme))
    host = _address(address) if address else _name(name, scheme, _BEYOND_PLAIN.search(text) is not None)
    if host is None:
        return REFUSED
    user = _tidy(userinfo.partition(":")[0]) if userinfo else None
    return Fields(host, None if port == _DEFAULT_PORTS.get(scheme, 0) else port, user, _path(rest, scheme))


def _predict(text: str) -> Fields | Outcome:
    text = text.strip(" \t\n\r")
    start = _START.match(text)
    if drive := _DRIVE.fullmatch(text):
        return Fields(path=_drive_path(drive))
    if len(text) < 3 or text[1] in ":|":
        return REFUSED
    if text.startswith("/"):
        path = text if _BEYOND_PLAIN.search(text) else text.replace("%", "%25")
        return Fields(path=remove_dot_segments(_tidy(path.replace("\\", "/"))))
    if start is None:
        return _with_authority(text.lstrip("/\\"), "file") if text.startswith(("\\\\", "\\/")) else REFUSED
    scheme, rest = start[1].lower(), text[start.end() :]
    if scheme in _OTHER_GRAMMARS:
        return UNKNOWN
    if scheme == "mailto":
        rest = text[len("mailto:") :]
        return Fields(path=_path(rest, scheme)) if rest[:1] in ("", "/", "?", "#") else _with_authority(rest, scheme)
    if scheme == "file" and (drive := _DRIVE.fullmatch(rest.lstrip("/\\"))):
        return Fields(path=_drive_path(drive))
    if scheme in _DEFAULT_PORTS or scheme == "file":
        if start[2] != "//":
            return REFUSED
    elif not start[2]:
        return Fields(path=_tidy(rest.partition("#")[0].partition("?")[0]))
    if scheme not in _DEFAULT_PORTS and (drive := _DRIVE.fullmatch(rest)):
        return Fields(path=_drive_path(drive))
    if scheme == "file" and rest[:1] in ("/", "\\") and rest[1:2] in ("/", "\\"):
        rest = rest.lstrip("/\\")
    return _with_authority(rest, scheme)


def _may_differ(link: Parsed) -> bool:
    return has_odd_authority(link) or not _NAME.fullmatch(link.reference.host or "")


PARSER = Model(
    ".NET Uri (Mono)",
    "C#",
    "6.14.1",
    _predict,
    "Throws UriFormatException.",
    _may_differ,
    rank=11,
    lowers_host=True,
    empty_path="/",
)
