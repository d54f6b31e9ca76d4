"""https://url.spec.whatwg.org/#host-parsing"""

import re

from urlcrack.syntax.addresses import ends_in_a_number, parse_ipv4, parse_ipv6
from urlcrack.syntax.domains import domain_to_ascii
from urlcrack.syntax.encode_sets import C0_CONTROL
from urlcrack.syntax.validation_errors import failure
from urlcrack.text.percent import ESCAPE, decode_bytes
from urlcrack.text.visible import describe

_FORBIDDEN_IN_HOST = r"\x00\t\n\r #/:<>?@\[\\\]^|"
_forbidden_in_host = re.compile(f"[{_FORBIDDEN_IN_HOST}]").search
_forbidden_in_domain = re.compile(rf"[{_FORBIDDEN_IN_HOST}\x00-\x1f%\x7f]").search
# A domain that is already as the parser writes it.
PLAIN_NAME = r"(?:[a-z0-9-]++\.)++[a-z]++"
is_plain_name = re.compile(PLAIN_NAME).fullmatch


def parse_host(text: str, special: bool, notes: list[str]) -> str:
    """The serialized host. The codes of validation errors that are not fatal go into `notes`."""
    if text.isascii() and is_plain_name(text):
        return text
    if text.startswith("["):
        return parse_ipv6(text, notes)
    if not special:
        if forbidden := _forbidden_in_host(text):
            raise failure("host-invalid-code-point", detail=f"It has {describe(forbidden[0])}.")
        return C0_CONTROL.encode(text)
    if "%" in text and ESCAPE.search(text):
        notes.append("domain-percent-encoded")
        text = decode_bytes(text).decode("utf-8", "replace")
    domain = domain_to_ascii(text)
    if not domain:
        raise failure("domain-to-ASCII", detail="It has no visible character.")
    if forbidden := _forbidden_in_domain(domain):
        raise failure("domain-to-ASCII", detail=f"It has {describe(forbidden[0])}.")
    return parse_ipv4(domain, notes) if ends_in_a_number(domain) else domain
