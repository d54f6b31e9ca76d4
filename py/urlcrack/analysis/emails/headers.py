"""The headers of an email that say who sent it, to whom, and by which way."""

import re
from typing import NamedTuple

from urlcrack.analysis.emails.route import Handover, Relay
from urlcrack.syntax.hosts import Host, read_host

FAILURES = ("fail", "softfail", "permerror")
# Microsoft's own verdict on From, which combines the other checks with what it knows of the sender.
COMPAUTH = "COMPAUTH"
_DOMAIN = re.compile(r'"(?:[^"\\]|\\.)*+"|@([^\s/\\?#@:,;<>"]++)')


class Address(NamedTuple):
    # From, Reply-To, Return-Path, Sender or To.
    header: str
    name: str
    address: str

    @property
    def hosts(self) -> list[Host]:
        """One, if it is well formed. Programs differ on which of several counts."""
        domains = filter(None, _DOMAIN.findall(self.address or self.name))
        return list(filter(None, map(read_host, dict.fromkeys(domains))))

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


class Authentication(NamedTuple):
    """A result that an email server wrote into a header."""

    method: str
    result: str
    domain: str
    # Otherwise it is a failure that another header records, or the result of a gateway in front of the server.
    is_topmost: bool


class Email(NamedTuple):
    # Of the sender's side.
    addresses: tuple[Address, ...]
    subject: str | None
    # In ISO 8601, or as written where it is no date.
    date: str | None
    authentication: tuple[Authentication, ...]
    # The server that the header names as its writer.
    recorded_by: str
    to: tuple[Address, ...] = ()
    message_id: str | None = None
    # From the sender to the recipient.
    route: tuple[Relay, ...] = ()
    handover: Handover | None = None
    # It is a bounce or a digest, which holds other emails without reporting them.
    is_notice: bool = False
    # Its headers are text in the body of an email that forwards it.
    is_quoted: bool = False
    # By the topmost results, the domain in From asks that a DMARC failure be ignored.
    has_no_policy: bool = False
    # By the topmost results, an earlier server has signed (with ARC) that DMARC passed there.
    has_passed_before: bool = False

    def written_in(self, header: str) -> str | None:
        return ", ".join(str(each) for each in (*self.addresses, *self.to) if each.header == header) or None

    @property
    def senders(self) -> list[Address]:
        return [each for each in self.addresses if each.header == "From"]

    def results_of(self, method: str) -> set[str]:
        return {each.result for each in self.authentication if each.method == method}

    @property
    def is_checked(self) -> bool:
        """Microsoft 365 records "none" for DKIM and DMARC on email that stays inside an organization."""
        return any(each.method == "SPF" or each.result != "none" for each in self.authentication)

    @property
    def is_excused(self) -> bool:
        """DMARC failed only because a gateway or a forwarder changed the email, and the receiving server knows that."""
        dmarc = {(each.result, each.is_topmost) for each in self.authentication if each.method == "DMARC"}
        is_accepted = not self.results_of(COMPAUTH).isdisjoint(("pass", "softpass"))
        return ("fail", False) not in dmarc and (is_accepted or ("pass", False) in dmarc)

    def authenticates(self, host: Host) -> bool:
        """A check passed for that host's site. Without a DMARC result, SPF or DKIM is enough, as it is for DMARC."""
        if "fail" in self.results_of(COMPAUTH) or ("fail" in self.results_of("DMARC") and not self.is_excused):
            return False
        passed = (each for each in self.authentication if each.result == "pass" and each.method != COMPAUTH)
        domains = (read_host(each.domain) if each.domain else each.method == "DMARC" and host for each in passed)
        return any(domain and domain.site == host.site for domain in domains)
