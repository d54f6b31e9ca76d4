"""From the plain text of a part to its raw text, such that it cannot spill into another part."""

import re
from collections.abc import Callable
from functools import partial

from urlcrack.syntax.grammar import IP_FUTURE
from urlcrack.syntax.host_parser import parse_host
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parser import parse_port
from urlcrack.syntax.split import SCHEME
from urlcrack.text.errors import URLError
from urlcrack.text.percent import SUB_DELIMITERS, encode
from urlcrack.text.visible import describe

_NOT_IN_HOST = re.compile(r"[\x00-\x20#%/:<>?@\[\\\]^|\x7f]")


def _scheme(value: str) -> str:
    name = value.removesuffix("//").removesuffix(":")
    if not re.fullmatch(f"(?:jdbc:)?{SCHEME}", name):
        message = "A scheme starts with a letter and holds only letters, digits, +, - and dots."
        raise URLError("invalid-scheme", message, (0, len(value)))
    return name


def _host(value: str) -> str:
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
    if value.isascii() and (not value or read_host(value)):
        return value
    return parse_host(value, True, [])


def _port(value: str) -> str:
    if value:
        parse_port(value)
    return value


SPELLERS: dict[str, Callable[[str], str]] = {
    "scheme": _scheme,
    "user": encode,
    "password": encode,
    "host": _host,
    "port": _port,
    "path": partial(encode, mode="path", safe=SUB_DELIMITERS + ":@"),
    "fragment": partial(encode, safe=SUB_DELIMITERS + ":@/?"),
}
