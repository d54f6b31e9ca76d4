"""From the plain text of a part to its raw text, such that it cannot spill into another part."""

import re
from collections.abc import Callable

from urlcrack.syntax.grammar import IP_FUTURE
from urlcrack.syntax.host_parser import is_plain_name, parse_host
from urlcrack.syntax.parser import parse_port
from urlcrack.syntax.paths import spell_segment
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import SCHEME
from urlcrack.text.arguments import value_text
from urlcrack.text.errors import URLError
from urlcrack.text.percent import SUB_DELIMITERS, UNRESERVED, encode, escape, escape_table
from urlcrack.text.visible import describe

_NOT_IN_HOST = re.compile(r"[\x00-\x20#%/:<>?@\[\\\]^|\x7f]")
_PATH = escape_table(UNRESERVED + SUB_DELIMITERS + ":@/")
_FRAGMENT = escape_table(UNRESERVED + SUB_DELIMITERS + ":@/?")


def spell_scheme(given: object) -> str:
    value = value_text(given)
    if value in SPECIAL_PORTS:
        return value
    name = value.removesuffix("//").removesuffix(":")
    if not re.fullmatch(f"(?:jdbc:)?{SCHEME}", name):
        message = "A scheme starts with a letter and holds only letters, digits, +, - and dots."
        raise URLError("invalid-scheme", message, (0, len(value)))
    return name


def spell_userinfo(given: object) -> str:
    return encode(value_text(given))


def spell_host(given: object) -> str:
    value = value_text(given)
    if not value or is_plain_name(value):
        return value
    if IP_FUTURE.fullmatch(value):
        return value
    if value.count(":") > 1 and "/" not in value:
        address, sign, zone = value.removeprefix("[").removesuffix("]").partition("%")
        parse_host(f"[{address}]", True, [])
        zone = zone.removeprefix("25") or zone if value.startswith("[") else zone
        return f"[{address}%25{encode(zone)}]" if sign else f"[{address}]"
    if delimiter := _NOT_IN_HOST.search(value):
        advice = " The port has a field of its own." if delimiter[0] == ":" else ""
        message = f"A host may not hold {describe(delimiter[0])}.{advice}"
        raise URLError("invalid-host", message, delimiter.span())
    host = parse_host(value, True, [])
    return value if value.isascii() else host


def spell_port(given: object) -> str:
    if value := value_text(given):
        parse_port(value)
    return value


def spell_path(given: object) -> str:
    """From a text, whose slashes divide, or from a list of segments."""
    if isinstance(given, (list, tuple)):
        return "".join(["/" + spell_segment(segment) for segment in given])
    return escape(value_text(given), _PATH)


def spell_fragment(given: object) -> str:
    return escape(value_text(given), _FRAGMENT)


SPELLERS: dict[str, Callable[[object], str]] = {
    "scheme": spell_scheme,
    "user": spell_userinfo,
    "password": spell_userinfo,
    "host": spell_host,
    "port": spell_port,
    "path": spell_path,
    "fragment": spell_fragment,
}
