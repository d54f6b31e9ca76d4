"""Received headers. RFC 5321 gives their clauses, but each server fills them in its own way."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from ipaddress import ip_address

from urlcrack.analysis.emails.route import Relay
from urlcrack.readers.email.mime import COMMENT
from urlcrack.readers.events import Headers
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.text.patterns import lazy_pattern

# Stamp = "from" name [comment] "by" name ["via" link] ["with" protocol] ["id" id] ["for" address] ";" date
_KEYWORDS = ("from", "by", "via", "with", "id", "for")
_TOKEN = lazy_pattern(rf"{COMMENT}|[^\s(]++")
# The sending machine chooses its greeting, which can look like an address.
_GREETING = lazy_pattern(r"\b(?:helo|ehlo)[= ]([^\s)]++)", re.IGNORECASE)
_IP_ADDRESS = lazy_pattern(
    r"(?<![\w.:@-])(?:IPv6:)?(?:([0-9]{1,3}(?:\.[0-9]{1,3}){3})|([0-9a-f]{0,4}:[0-9a-f.]{0,4}:[0-9a-f:.]{0,40}+))"
    r"(?![\w.-])",
    re.IGNORECASE,
)
# As in `(mail.a.example [192.0.2.1])`.
_NAME_IN_DNS = lazy_pattern(r"\((?:[^\s@()]*+@)?([\w-]++\.[\w.-]++) \[")
_DATE = lazy_pattern(r"\b[0-9]{1,2} [A-Za-z]{3} [0-9]{2,4} [0-9:]{4,8}+(?:\.[0-9]++)?(?: [+-]?\w++)?")
_FRACTION = lazy_pattern(r"\.[0-9]++")
# SendGrid writes this.
_ISO_DATE = lazy_pattern(r"\b([0-9]{4}-[0-9]{2}-[0-9]{2} [0-9:]{8})[.0-9]*+ ([+-][0-9]{4})")
_CHECKED = lazy_pattern(
    r"(?:client-ip=|smtp\.remote-ip=|sender IP is |designates? |discourages use of )\"?([^\s;)\"]++)"
)


def _addresses_in(text: str) -> Iterator[Host]:
    for found in _IP_ADDRESS.finditer(text):
        with suppress(ValueError):
            address = ip_address(found[1] or found[2])
            address = getattr(address, "ipv4_mapped", None) or address
            yield from filter(None, [read_host(str(address) if address.version == 4 else f"[{address}]")])


def _clauses(text: str) -> dict[str, list[str]]:
    """Each keyword with the words and comments that follow it."""
    clauses: dict[str, list[str]] = {}
    # What stands before the first keyword belongs to none.
    current = [""]
    for token in _TOKEN.findall(text):
        # A machine may call itself "by".
        if current and token.lower() in _KEYWORDS and token.lower() not in clauses:
            current = clauses[token.lower()] = []
        else:
            current.append(token)
    return clauses


def _time(text: str) -> datetime | None:
    from email.utils import parsedate_to_datetime

    with suppress(ValueError, OverflowError):
        if dates := _DATE.findall(text):
            time = parsedate_to_datetime(_FRACTION.sub("", dates[-1]))
            return time if time.tzinfo else time.replace(tzinfo=UTC)
        if date := _ISO_DATE.search(text):
            return datetime.fromisoformat(date[1] + date[2])
    return None


def _first_word(tokens: list[str]) -> str:
    return next((token.rstrip(";.") for token in tokens if token[0] != "("), "")


def _sender(tokens: list[str]) -> tuple[str, Host | None]:
    word, rest = _first_word(tokens[:1]), " ".join(tokens)
    recorded = _GREETING.sub("", rest.removeprefix(word))
    # The first word is an address that the server saw only where no other is recorded.
    address = next(_addresses_in(f"{recorded} {word}"), None)
    in_dns, greeting = _NAME_IN_DNS.search(recorded), _GREETING.search(rest)
    names = (in_dns[1].rstrip(".") if in_dns else "", word, greeting[1] if greeting else "")
    return next((name for name in names if name and name != "unknown" and not any(_addresses_in(name))), ""), address


def relay_of(value: str) -> Relay:
    text = " ".join(value.split())
    clauses = _clauses(text)
    protocol = _first_word(clauses.get("with", []))
    return Relay(
        *_sender(clauses.get("from", [])),
        _first_word(clauses.get("by", [])),
        # Exchange writes its own name there.
        "SMTP" if protocol == "Microsoft" else protocol,
        _time(text),
    )


def route_of(headers: Headers) -> tuple[Relay, ...]:
    """From the sender to the recipient."""
    return tuple(relay_of(value) for name, value in reversed(headers) if name == "received")


def address_checked(headers: Headers) -> Host | None:
    """The address for which the topmost header that names one records an SPF result."""
    results = (value for name, value in headers if name in ("authentication-results", "received-spf"))
    return next((host for value in results for text in _CHECKED.findall(value) for host in _addresses_in(text)), None)
