"""The URL Standard's validation errors in plain words: https://url.spec.whatwg.org/#validation-error"""

from urlcrack.text.errors import Problem, URLError
from urlcrack.text.spans import Span

CAUSES = {
    "domain-to-ASCII": "The host is not a valid domain name.",
    "domain-percent-encoded": "The host is written with percent-escapes.",
    "host-invalid-code-point": "The host holds a character that no host may hold.",
    "IPv4-empty-part": "The IPv4 address ends with a dot.",
    "IPv4-too-few-parts": "The IPv4 address has fewer than four parts.",
    "IPv4-too-many-parts": "The host ends in a number, but has too many parts for an IPv4 address.",
    "IPv4-non-numeric-part": "The host ends in a number, but is not an IPv4 address.",
    "IPv4-non-decimal-part": "The IPv4 address has a hexadecimal or octal part.",
    "IPv4-out-of-range-part": "A part of the IPv4 address is greater than 255.",
    "IPv6-unclosed": "The IPv6 address does not end with a closing bracket.",
    "IPv6-invalid-compression": "The IPv6 address starts with a single colon.",
    "IPv6-too-many-pieces": "The IPv6 address has more than eight pieces.",
    "IPv6-multiple-compression": "The IPv6 address has :: more than once.",
    "IPv6-invalid-code-point": "The IPv6 address must be groups of up to four hexadecimal digits.",
    "IPv6-too-few-pieces": "The IPv6 address has fewer than eight pieces and no ::.",
    "IPv6-piece-leading-zero": "A piece of the IPv6 address has a leading zero.",
    "IPv4-in-IPv6-too-many-pieces": "The IPv6 address leaves no room for the IPv4 address at its end.",
    "IPv4-in-IPv6-invalid-code-point": "The IPv4 end of the IPv6 address is not four plain numbers.",
    "IPv4-in-IPv6-out-of-range-part": "The IPv4 end of the IPv6 address has a part greater than 255.",
    "IPv4-in-IPv6-too-few-parts": "The IPv4 end of the IPv6 address has fewer than four parts.",
    "invalid-URL-unit": "The URL holds a character that should be escaped or left out.",
    "special-scheme-missing-following-solidus": "The scheme is not followed by exactly two slashes.",
    "missing-scheme-non-relative-URL": "There is no scheme, and no base to resolve the text against.",
    "invalid-reverse-solidus": "A backslash stands where a slash belongs.",
    "invalid-credentials": "The URL holds a user name or password.",
    "host-missing": "The host is missing.",
    "port-out-of-range": "The port is greater than 65535.",
    "port-invalid": "The port is not a number.",
    "file-invalid-Windows-drive-letter": "The relative reference starts with a drive letter.",
    "file-invalid-Windows-drive-letter-host": "A drive letter stands where the host belongs.",
}


def failure(code: str, span: Span = (0, 0), detail: str = "") -> URLError:
    return URLError(code, f"{CAUSES[code]} {detail}".rstrip(), span)


def violation(code: str, span: Span) -> Problem:
    return Problem(code, CAUSES[code], span)
