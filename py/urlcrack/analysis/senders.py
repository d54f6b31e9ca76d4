"""Findings on who a mail says it is from. Headers are the sender's own words, so nothing here verifies anything."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.findings.record import NOTE, RANK, WARNING, Context, Finding, quoted
from urlcrack.analysis.hostlists import HostList, Lists
from urlcrack.analysis.imitation.likeness import Likeness
from urlcrack.analysis.imitation.mentions import mentions_in, runs_of, words_in
from urlcrack.analysis.places import tenancy_of
from urlcrack.analysis.report import examine
from urlcrack.catalog.brands import Brand, Rarity, owner_of
from urlcrack.catalog.mailboxes import OFFICE_WORDS, is_open_to_anyone
from urlcrack.syntax.confusables import ascii_twin
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.shapes import EMAIL
from urlcrack.text import limits
from urlcrack.text.visible import HIDDEN, visible

# These two judge a link as a whole, which a mail domain is not.
_NOT_FOR_SENDERS = ("not-allowed", "filter-bypass")
_HOST_CHARACTERS = re.compile(r"[^\s/\\?#@:]+")


class Address(NamedTuple):
    # From, Reply-To, Return-Path or Sender.
    header: str
    name: str
    address: str

    @property
    def host(self) -> Host | None:
        _, at, domain = self.address.rpartition("@")
        return read_host(domain) if at and _HOST_CHARACTERS.fullmatch(domain) else None

    def __str__(self) -> str:
        return f"{self.name} <{self.address}>" if self.name and self.address else self.name or self.address


class Authentication(NamedTuple):
    """A result that a mail server wrote into a header."""

    method: str
    result: str
    domain: str


class Mail(NamedTuple):
    addresses: tuple[Address, ...]
    subject: str | None
    # In ISO 8601, or as written where it is no date.
    date: str | None
    authentication: tuple[Authentication, ...]
    # The server that the header names as its writer.
    recorded_by: str

    def written_in(self, header: str) -> str | None:
        return ", ".join(str(each) for each in self.addresses if each.header == header) or None


def _domain_findings(address: Address, lists: Lists) -> Iterator[Finding]:
    if host := address.host:
        for each in examine(f"https://{host.ascii}/", None, Context(lists=lists._replace(allow=None))).findings:
            if each.code not in _NOT_FOR_SENDERS and (each.severity is not NOTE or each.code == "lookalike-host"):
                yield Finding(each.code, each.severity, f"{address.header}: {each.title}", each.detail)
    elif address.header == "From":
        detail = f"It is {quoted(str(address))}, so no domain could be judged."
        yield Finding("sender-name", WARNING, "The sender has no readable address.", visible(detail))


def _plain(name: str) -> str:
    """The name as a reader takes it, in ASCII as far as that goes."""
    name = HIDDEN.sub(lambda hidden: " " if hidden[0].isspace() else "", name[: limits.SENDER_NAME_LENGTH])
    if not name.isascii():
        letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
        name = ascii_twin("".join(letters), loosely=True)
    return name.lower()


def _brands_named(name: str) -> list[Brand]:
    brands = []
    for word, written, likeness, _ in mentions_in(name, set(), []):
        others = [each for each in words_in(name) if each not in written and not each.isdigit()]
        # Chase Miller is a person, and Chase Support is not.
        is_sure = word.rarity is Rarity.COINED and likeness is not Likeness.TYPO
        is_office = OFFICE_WORDS.issuperset(others) and (others or word.rarity is not Rarity.EVERYDAY)
        brands += [word.brand] if is_sure or is_office else []
    return brands


@lru_cache(maxsize=4)
def _own_names(protect: HostList) -> frozenset[str]:
    hosts = filter(None, map(read_host, protect.domains))
    return frozenset(host.site.partition(".")[0].replace("-", "") for host in hosts)


def _is_own_office(name: str, protect: HostList) -> bool:
    """As `Corp Helpdesk` is for corp.example. Services that the user pays for put their own name beside it."""
    words = words_in(name)
    return any(
        OFFICE_WORDS.issuperset(word for word in words if word not in run)
        for run in _own_names(protect).intersection(runs_of(words))
    )


def _belongs_to(url: str | None, brand: Brand) -> bool:
    link = read(url or "")
    return link.host is not None and owner_of(link.host) == brand and not tenancy_of(link)


def _name_findings(sender: Address, host: Host, ends: Sequence[str | None], lists: Lists) -> Iterator[Finding]:
    name, is_open = _plain(sender.name), is_open_to_anyone(host)
    real = f"the address is at {host.ascii}" + (", where anyone can have one" if is_open else "")
    said = f"It is {quoted(sender.name)}, but {real}"
    brands = _brands_named(EMAIL.sub(" ", name))
    shown = [other for each in EMAIL.finditer(name) if (other := read_host(each[0].rpartition("@")[2]))]
    if any(other.site != host.site for other in shown):
        yield Finding("sender-name", WARNING, "The sender's name poses as another address.", visible(f"{said}."))
    elif lists.protect is not None and not lists.protect.match(host) and _is_own_office(name, lists.protect):
        yield Finding("sender-name", WARNING, "The sender's name is that of your own domain.", visible(f"{said}."))
    elif brands and (is_open or not any(_belongs_to(f"https://{host.ascii}/", brand) for brand in brands)):
        brand = brands[0]
        if ends and all(_belongs_to(end, brand) for end in ends):
            severity, links = NOTE, f"Its links do lead to {brand.name}."
        else:
            severity, links = WARNING, f"Not all of its links are known to lead to {brand.name}." if ends else ""
        title = f"The sender's name borrows that of {brand.name}."
        yield Finding("sender-name", severity, title, visible(f"{said}, not at {brand.home}. {links}".strip()))


def _header_findings(mail: Mail) -> Iterator[Finding]:
    sites = {
        header: [host.site for each in mail.addresses if each.header == header and (host := each.host)]
        for header in ("From", "Reply-To")
    }
    if len(set(sites["From"])) > 1:
        detail = f"They are at {' and '.join(dict.fromkeys(sites['From']))}; mail programs differ on which they show."
        yield Finding("sender-name", WARNING, "The mail names several senders.", visible(detail))
    if sites["From"] and (others := [site for site in sites["Reply-To"] if site not in sites["From"]]):
        detail = f"The mail is from {sites['From'][0]}, and an answer goes to {others[0]}."
        yield Finding("reply-elsewhere", NOTE, "Answers go to another domain.", visible(detail))
    if any(each[:2] == ("DMARC", "fail") for each in mail.authentication):
        detail = "By the topmost header, the domain in From did not vouch for this mail. urlcrack has not verified it."
        yield Finding("dmarc-failed", WARNING, "A mail server recorded that DMARC failed.", detail)


def sender_findings(mail: Mail, ends: Sequence[str | None], lists: Lists) -> list[Finding]:
    """The worst first. `ends` are the destinations of the links that a person can open; None for an unknown one."""
    findings, judged = list(_header_findings(mail)), set()
    for address in mail.addresses:
        host = address.host
        if host is None or host.ascii not in judged:
            findings += _domain_findings(address, lists)
        if host and address.header == "From" and address.name:
            findings += _name_findings(address, host, ends, lists)
        judged.add(host and host.ascii)
    return sorted(findings, key=lambda finding: -RANK[finding.severity])
