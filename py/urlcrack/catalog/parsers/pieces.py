"""Small readers that several models share."""

import re
from ipaddress import IPv4Address

from urlcrack.syntax.addresses import parse_ipv4, parse_ipv6
from urlcrack.text.errors import URLError

# More digits than this are no port to any parser, and would not fit a number in JSON.
_PORT_DIGITS = 15
# numbers = number *3( "." number ), each decimal, octal or hexadecimal
_NUMBERS = re.compile(r"(?:(?:0[xX][0-9A-Fa-f]+|[0-9]+)(?:\.|\Z)){1,4}")


def number(digits: str | None) -> int | None:
    """None for anything but ASCII digits."""
    if not digits or not digits.isascii() or not digits.isdigit():
        return None
    digits = digits.lstrip("0") or "0"
    return int(digits) if len(digits) <= _PORT_DIGITS else None


def ipv4(name: str) -> str | None:
    """The dotted form of an address in any of C's notations; None where it is not one."""
    try:
        return parse_ipv4(name.lower(), []) if _NUMBERS.fullmatch(name) else None
    except URLError:
        return None


def ipv6(address: str) -> str | None:
    """The shortest spelling, in brackets, of an address without them; None where it is not one."""
    try:
        return parse_ipv6(f"[{address}]", [])
    except URLError:
        return None


def with_dotted_end(host: str, front: str) -> str:
    """An `ipv6` whose last 32 bits are written as an IPv4 address, if `front` matches all that stands before them."""
    match = re.fullmatch(rf"\[({front})([0-9a-f]+):([0-9a-f]+)\]", host)
    return f"[{match[1]}{IPv4Address(int(match[2], 16) << 16 | int(match[3], 16))}]" if match else host
