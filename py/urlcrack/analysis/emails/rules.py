"""Findings on who a mail says it is from. Headers are the sender's own words, so nothing here verifies anything."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from urlcrack.analysis.cracking import report_for
from urlcrack.analysis.emails.headers import Address, Email
from urlcrack.analysis.link.places import tenancy_of
from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.names.likeness import Likeness
from urlcrack.analysis.names.mentions import mentions_in, runs_of, words_in
from urlcrack.analysis.rules.finding import NOTE, RANK, WARNING, Context, Finding, Severity, quoted
from urlcrack.catalog.brands import Brand, Rarity, owner_of
from urlcrack.catalog.mailboxes import OFFICE_WORDS, is_open_to_anyone
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.text.visible import HIDDEN, visible

# These two judge a link as a whole, which a mail domain is not.
_NOT_FOR_SENDERS = ("not-allowed", "filter-bypass")
_REORDERING = re.compile("[\u202d\u202e]")
# A mailing list puts its member's address into the name.
_VIA_A_LIST = re.compile(r"\bvia\b|\]\Z")
# Every Exchange server sends its notices from this mailbox, as Microsoft Outlook.
_EXCHANGE = "microsoftexchange329e71ec88ae4615bbc36ab6ce41109e@"


def _domain_findings(header: str, host: Host, lists: Lists) -> Iterator[Finding]:
    for each in report_for(f"https://{host.ascii}/", None, Context(lists=lists._replace(allow=None))).findings:
        if each.code not in _NOT_FOR_SENDERS and (each.severity is not NOTE or each.code == "lookalike-host"):
            yield Finding(each.code, each.severity, f"{header}: {each.title}", each.detail)


def _plain(name: str) -> str:
    """The name as a reader takes it, in ASCII as far as that goes."""
    name = HIDDEN.sub(lambda hidden: " " if hidden[0].isspace() else "", name[: limits.SENDER_NAME_LENGTH])
    if not name.isascii():
        letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
        name = ascii_lookalike("".join(letters), loosely=True)
    words = words_in(name.lower())
    return "".join(words) if all(len(word) == 1 for word in words) else name.lower()


def _brands_named(name: str, is_in_capitals: bool) -> list[Brand]:
    brands = []
    for word, written, likeness, _ in mentions_in(name, set(), []):
        others = [each for each in words_in(name) if each not in written and not each.isdigit()]
        # Chase Miller is a person, and Chase Support is not.
        is_sure = word.rarity is Rarity.COINED and likeness is not Likeness.TYPO
        is_office = OFFICE_WORDS.issuperset(others) and (others or is_in_capitals or word.rarity is not Rarity.EVERYDAY)
        brands += [word.brand] if is_sure or is_office else []
    return brands


@lru_cache(maxsize=4)
def _own_names(protect: HostList) -> frozenset[str]:
    hosts = filter(None, map(read_host, protect.domains))
    return frozenset(host.site.partition(".")[0].replace("-", "") for host in hosts)


def _is_own_office(name: str, host: Host, protect: HostList) -> bool:
    """As `Corp Helpdesk` is for corp.example, unless it writes from corp.helpdesk.example."""
    words = words_in(name)
    return any(
        OFFICE_WORDS.issuperset(word for word in words if word not in run)
        for run in _own_names(protect).intersection(runs_of(words)).difference(host.name.split("."))
    )


def _belongs_to(url: str | None, brand: Brand) -> bool:
    link = read(url or "")
    return link.host is not None and owner_of(link.host) == brand and not tenancy_of(link)


def _poses_as_an_address(name: str, sender: Address, host: Host) -> bool:
    shown = [Address("", "", each[0]) for each in EMAIL.finditer(name)]
    if is_open_to_anyone(host):
        return any(each.address != sender.address.lower() for each in shown)
    return any(other.site != host.site for each in shown for other in each.hosts)


def _brand_finding(brand: Brand, sender: Address, said: str, ends: Sequence[str | None]) -> Finding:
    if ends and all(_belongs_to(end, brand) for end in ends):
        severity, more = NOTE, f"Its links do lead to {brand.name}."
    elif sender.address.lower().startswith(_EXCHANGE) and brand.name == "Microsoft" and not ends:
        severity, more = NOTE, "Exchange servers name their own notices so."
    else:
        severity, more = WARNING, f"Not all of its links are known to lead to {brand.name}." if ends else ""
    detail = f"{said}, not at {brand.home}. {more}".strip()
    return Finding("sender-name", severity, f"The sender's name borrows that of {brand.name}.", visible(detail))


def _name_finding(sender: Address, ends: Sequence[str | None], protect: HostList | None) -> Finding | None:
    def found(severity: Severity, title: str, detail: str) -> Finding:
        return Finding("sender-name", severity, title, visible(detail))

    name, hosts = _plain(sender.name), sender.hosts
    brands = _brands_named(EMAIL.sub(" ", name), sender.name.isupper())
    if _REORDERING.search(str(sender)):
        return found(
            WARNING, "The sender is shown in another order than it is written.", f"It is {quoted(str(sender))}."
        )
    if len(hosts) != 1 or not sender.address:
        # A mail server's own notices, and mail within Exchange, have no domain either.
        severity = WARNING if brands or hosts else NOTE
        return found(severity, "The sender has no address with one domain.", f"It is {quoted(str(sender))}.")
    host, is_open = hosts[0], is_open_to_anyone(hosts[0])
    said = f"It is {quoted(sender.name)}, but the address is at {host.ascii}" + ", where anyone can have one" * is_open
    if protect is not None and not protect.match(host) and _is_own_office(name, host, protect):
        return found(WARNING, "The sender's name is that of your own domain.", f"{said}.")
    if brands and (is_open or not _belongs_to(f"https://{host.ascii}/", brands[0])):
        return _brand_finding(brands[0], sender, said, ends)
    if _poses_as_an_address(name, sender, host):
        return found(
            NOTE if _VIA_A_LIST.search(name) else WARNING, "The sender's name holds another address.", f"{said}."
        )
    return None


def _owners(mail: Email, header: str) -> list[str]:
    """Domains, or addresses where anyone can have one."""
    addresses = (each for each in mail.addresses if each.header == header)
    owners = (
        each.address.lower() if is_open_to_anyone(host) else host.site for each in addresses for host in each.hosts
    )
    return list(dict.fromkeys(owners))


def _header_findings(mail: Email) -> Iterator[Finding]:
    senders = _owners(mail, "From")
    if len(senders) > 1:
        detail = f"{senders[0]} and {senders[1]} are among them; mail programs differ on which they show."
        yield Finding("sender-name", WARNING, "The mail names several senders.", visible(detail))
    if senders and (others := sorted(set(_owners(mail, "Reply-To")).difference(senders))):
        detail = f"The mail is from {senders[0]}, and an answer goes to {others[0]}."
        yield Finding("reply-elsewhere", NOTE, "Answers go elsewhere.", visible(detail))
    if any(each[:2] == ("DMARC", "fail") for each in mail.authentication):
        detail = "By its header, the domain in From did not vouch for this mail. urlcrack has not verified it."
        yield Finding("dmarc-failed", WARNING, "A mail server recorded that DMARC failed.", detail)


def sender_findings(mail: Email, ends: Sequence[str | None], lists: Lists) -> list[Finding]:
    """The worst first. `ends` are where the links that a person can open may lead; None for an unknown end."""
    findings = list(_header_findings(mail))
    headers = {host: each.header for each in reversed(mail.addresses) for host in each.hosts}
    for host, header in headers.items():
        findings += _domain_findings(header, host, lists)
    # More than one is a warning already.
    senders = [each for each in mail.addresses if each.header == "From"][: limits.FINDINGS_PER_RULE]
    findings += filter(None, (_name_finding(each, ends, lists.protect) for each in senders))
    return sorted(findings, key=lambda finding: -RANK[finding.severity])
