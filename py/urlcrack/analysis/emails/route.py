"""The servers that an email passed through, and the address that handed it over to the recipient's side.

Each server adds a Received header on top. Those of the recipient's servers can be believed, and the sender can write
any that stand below them. So the search goes from the top down, and stops at the first address from outside.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from urlcrack.analysis.link.places import is_bare_address
from urlcrack.catalog.email_servers import GATEWAYS, MICROSOFT_365
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.text.vocabulary import Vocabulary

# Delivery to a mailbox, and fetching from one.
_LOCAL_PROTOCOLS = ("lmtp", "mapi", "imap", "pop3")


class Relay(NamedTuple):
    """One Received header. What it does not state is empty."""

    # Of the machine that sent: its name in DNS where the header has that, or else the name that it gave itself.
    name: str
    address: Host | None
    # The server that received, and wrote the header.
    by: str
    protocol: str
    time: datetime | None


class Confidence(Vocabulary):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Handover(NamedTuple):
    address: Host
    relay: Relay
    confidence: Confidence
    reason: str


def _site(name: str) -> str | None:
    return host.registrable if (host := read_host(name)) else None


def _is_internal(relay: Relay) -> bool:
    is_within_microsoft = _site(relay.by) in MICROSOFT_365 and ".mail.protection." not in relay.by.lower()
    return is_within_microsoft or relay.protocol.lower().startswith(_LOCAL_PROTOCOLS)


def _from_outside(route: Sequence[Relay]) -> Iterator[tuple[Host, Relay]]:
    """From the top down."""
    for relay in reversed(route):
        if relay.address and is_bare_address(relay.address) and not _is_internal(relay):
            yield relay.address, relay


def handover_of(route: Sequence[Relay], checked: Host | None) -> Handover | None:
    """`route` starts at the sender. `checked` is the address for which the topmost header records an SPF result."""
    outside = list(_from_outside(route))
    if not outside:
        return None
    at = 0
    for (address, relay), (_, below) in pairwise(outside):
        site = _site(relay.name)
        is_own = site is not None and site == _site(relay.by) and address != checked
        if not (is_own or (site in GATEWAYS and _site(below.by) in GATEWAYS)):
            break
        at += 1
    address, relay = outside[at]
    first = "It is the first outside address in the Received headers"
    if address == checked:
        return Handover(address, relay, Confidence.HIGH, f"{first}, and the SPF check names it too.")
    if at:
        passed = outside[0][0].address
        reason = f"This holds only if {passed}, which passed the email on, is your own server or gateway."
        return Handover(address, relay, Confidence.MEDIUM, reason)
    if checked:
        return Handover(address, relay, Confidence.LOW, f"{first}, but the SPF check names {checked.address}.")
    return Handover(address, relay, Confidence.MEDIUM, f"{first}. No other header confirms it.")


def delays_of(route: Sequence[Relay]) -> Iterator[int | None]:
    """For each relay, the seconds since the last one with a time. Clocks differ, so it can be negative."""
    before = None
    for relay in route:
        yield round((relay.time - before).total_seconds()) if relay.time and before else None
        before = relay.time or before
