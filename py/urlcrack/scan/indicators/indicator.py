"""An indicator, and which hosts can be one."""

from collections.abc import Iterable
from typing import NamedTuple

from urlcrack.analysis.link.places import is_bare_address, is_established
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import RANK, WARNING, Finding, Severity
from urlcrack.catalog.email_servers import BULK_SENDERS, GATEWAYS, MICROSOFT_365
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.mailboxes import is_open_to_anyone
from urlcrack.syntax.hosts import Host, HostKind, could_resolve
from urlcrack.text.vocabulary import Vocabulary

_SHARED_SERVERS = BULK_SENDERS | GATEWAYS | MICROSOFT_365


class IndicatorType(Vocabulary):
    URL = "url"
    DOMAIN = "domain"
    IPV4 = "ipv4"
    IPV6 = "ipv6"
    EMAIL = "email"
    SHA256 = "sha256"


class Indicator(NamedTuple):
    type: IndicatorType
    value: str
    severity: Severity
    # What it is, in a few words.
    role: str
    # The strongest reason for it.
    finding: Finding
    codes: tuple[str, ...]
    sources: tuple[str, ...] = ()
    # An email came from it. Otherwise a link or a reply goes to it.
    is_sender: bool = False
    file_name: str = ""

    @property
    def reason(self) -> str:
        return f"{self.role}{f' ({self.file_name})' * bool(self.file_name)}. {self.finding.message}"


def codes_of(findings: Iterable[Finding]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.code for each in findings))


def as_warnings(findings: Iterable[Finding]) -> list[Finding]:
    """For a value that is suspect only because of the email that it came with."""
    return [each._replace(severity=WARNING) for each in findings]


def indicator_of(type: IndicatorType, value: str, role: str, findings: list[Finding]) -> Indicator:
    worst = max(findings, key=lambda each: RANK[each.severity])
    return Indicator(type, value, worst.severity, role, worst, codes_of(findings))


def host_indicator(host: Host, role: str, findings: list[Finding]) -> Indicator:
    if host.address:
        type = IndicatorType.IPV4 if host.kind is HostKind.IPV4 else IndicatorType.IPV6
        return indicator_of(type, host.address, role, findings)
    return indicator_of(IndicatorType.DOMAIN, host.name, role, findings)


def is_trusted(host: Host, lists: Lists) -> bool:
    return any(each is not None and each.match(host) for each in (lists.protect, lists.allow))


def is_honest(host: Host, lists: Lists) -> bool:
    """As far as blocking all of it goes. A known site can be bad, but more often it was only misused."""
    is_shared = is_open_to_anyone(host) or host.site in _SHARED_SERVERS
    return is_shared or is_established(host) or is_known_site(host) or is_trusted(host, lists)


def can_be_blocked(host: Host) -> bool:
    return is_bare_address(host) if host.address else "." in host.name and could_resolve(host)
