"""Rules on who an email says it is from. Headers are the sender's own words, so nothing here verifies anything."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from urlcrack.analysis.cracking import report_for
from urlcrack.analysis.emails.headers import COMPAUTH, Address, Email
from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.emails.trust import is_familiar, is_odd_only_as_a_mail_host, sends_for_anyone
from urlcrack.analysis.link.places import is_bare_address, is_established, tenancy_of
from urlcrack.analysis.lists.host_list import HostList, Lists
from urlcrack.analysis.message import Message, Words, quoted
from urlcrack.analysis.names.likeness import Likeness
from urlcrack.analysis.names.mentions import mentions_in, runs_of, words_in
from urlcrack.analysis.rules.finding import DANGER, NOTE, RANK, WARNING, Context, Finding
from urlcrack.analysis.rules.lists import blocked
from urlcrack.analysis.rules.rule import Hit, On, rule, rules_on
from urlcrack.catalog.brands import Brand, Rarity, owner_of
from urlcrack.catalog.mailboxes import OFFICE_WORDS, is_open_to_anyone
from urlcrack.syntax.confusables import ascii_lookalike
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.text.visible import HIDDEN

# These two judge a link as a whole, which an email domain is not.
_NOT_FOR_SENDERS = ("not-allowed", "filter-bypass")
_DOMAIN_WEIGHT = 50
_REORDERING = re.compile("[\u202d\u202e]")
# A mailing list puts its member's address into the name.
_VIA_A_LIST = re.compile(r"\bvia\b|\]\Z")
# A forwarding service writes the first sender's address like this.
_SPELLED_MAILBOX = re.compile(r" at (?:gmail|outlook|hotmail|yahoo|icloud)\.com\b")
# Every Exchange server sends its notices from this mailbox, as Microsoft Outlook.
_EXCHANGE = "microsoftexchange329e71ec88ae4615bbc36ab6ce41109e@"


def plain_words(name: str) -> str:
    """The text as a reader takes it, in lower case, and in ASCII as far as that goes."""
    name = " ".join(HIDDEN.sub(lambda hidden: " " if hidden[0].isspace() else "", name).split())
    if not name.isascii():
        letters = (each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
        name = ascii_lookalike("".join(letters), loosely=True)
    words = words_in(name.lower())
    return "".join(words) if all(len(word) == 1 for word in words) else name.lower()


def brands_named(name: str, is_in_capitals: bool) -> list[Brand]:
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


def _brand_hit(brand: Brand, sender: Address, said: Words, destinations: Sequence[str | None]) -> Hit:
    if destinations and all(_belongs_to(url, brand) for url in destinations):
        severity, more = NOTE, t" Its links do lead to {brand.name}."
    elif sender.address.lower().startswith(_EXCHANGE) and brand.name == "Microsoft" and not destinations:
        severity, more = NOTE, t" Exchange servers send their own notices under this name."
    else:
        severity, more = WARNING, t" Not all of its links are known to lead to {brand.name}." if destinations else t""
    return Hit(severity, t"The sender's name uses the brand {brand.name}.", t"{said}, not at {brand.home}.{more}")


def _speaks_for(brand: Brand, sender: Address, host: Host, context: Context) -> bool:
    """The address is the brand's, or that of an established site with the brand in its name, such as a partner's."""
    if is_open_to_anyone(host):
        # A provider keeps these mailboxes for itself.
        return sender.address.lower().startswith(("postmaster@", "mailer-daemon@")) and owner_of(host) == brand
    is_named_after = context.sender and context.sender.is_established and brand.home.partition(".")[0] in host.site
    return bool(is_named_after) or _belongs_to(f"https://{host.ascii}/", brand)


def _name_hit(sender: Address, context: Context) -> Hit | None:
    protect = context.lists.protect
    name, hosts = plain_words(sender.name[: limits.SENDER_NAME_LENGTH]), sender.hosts
    brands = brands_named(_SPELLED_MAILBOX.sub(" ", EMAIL.sub(" ", name)), sender.name.isupper())
    if _REORDERING.search(str(sender)):
        return Hit(WARNING, t"Hidden characters reorder the sender's name or address.", t"It is {quoted(str(sender))}.")
    if len(hosts) != 1 or not sender.address:
        # An email server's own notices, and email within Exchange, have no domain either.
        severity = WARNING if brands or hosts else NOTE
        return Hit(severity, t"The sender's address does not have exactly one domain.", t"It is {quoted(str(sender))}.")
    host, is_open = hosts[0], is_open_to_anyone(hosts[0])
    said = t"It is {quoted(sender.name)}, but the address is at {host.ascii}{', where anyone can have one' * is_open}"
    if protect is not None and not protect.match(host) and _is_own_office(name, host, protect):
        return Hit(WARNING, t"The sender's name imitates your own domain.", t"{said}.")
    if brands and not _speaks_for(brands[0], sender, host, context):
        return _brand_hit(brands[0], sender, said, context.destinations)
    if _poses_as_an_address(name, sender, host):
        return Hit(
            NOTE if _VIA_A_LIST.search(name) else WARNING, t"The sender's name holds another address.", t"{said}."
        )
    return None


def _owners(email: Email, header: str) -> list[str]:
    """Domains, or addresses where anyone can have one."""
    addresses = (each for each in email.addresses if each.header == header)
    owners = (
        each.address.lower() if is_open_to_anyone(host) else host.site for each in addresses for host in each.hosts
    )
    return list(dict.fromkeys(owners))


@rule("sender-name", "Misleading sender", 75, on=On.EMAIL)
def sender_name(email: Email, context: Context) -> Iterator[Hit]:
    """An email's sender poses as a brand, your own domain or another address, or the email has several senders."""
    if len(owners := _owners(email, "From")) > 1:
        detail = t"{owners[0]} and {owners[1]} are among them; email programs differ on which they show."
        yield Hit(WARNING, t"The email names several senders.", detail, weight=70)
    # Outlook quotes a colleague by name alone.
    senders = [each for each in email.senders if each.address or not email.is_quoted]
    del senders[limits.FINDINGS_PER_RULE :]
    yield from filter(None, (_name_hit(each, context) for each in senders))


@rule("reply-elsewhere", "Replies go elsewhere", 55, on=On.EMAIL)
def reply_elsewhere(email: Email, context: Context) -> Iterator[Hit]:
    """An email's Reply-To has another domain than its From."""
    senders = _owners(email, "From")
    if senders and (others := sorted(set(_owners(email, "Reply-To")).difference(senders))):
        yield Hit(NOTE, t"Replies go elsewhere.", t"The email is from {senders[0]}, and a reply goes to {others[0]}.")


def _has_only_a_trial_policy(email: Email, context: Context) -> bool:
    """Such a domain is like one without DMARC, unless it is a name that the reader would trust."""
    own = {host.site for each in email.to for host in each.hosts}
    hosts = (host for each in email.senders for host in each.hosts if not is_open_to_anyone(host))
    is_trusted = any(is_established(host) or context.protects(host) or host.site in own for host in hosts)
    has_passed = "pass" in email.results_of("SPF") | email.results_of("DKIM")
    return email.has_no_policy and has_passed and not is_trusted


def _mailing_list(email: Email) -> Host | None:
    """A list names itself in Sender. It sends and changes its members' email, which makes DMARC fail."""
    passed = (each.domain for each in email.authentication if each.result == "pass" and each.method in ("SPF", "DKIM"))
    sites = {host.site for host in map(read_host, filter(None, passed)) if host}
    hosts = (host for each in email.addresses if each.header == "Sender" for host in each.hosts)
    return next((host for host in hosts if host.site in sites and not sends_for_anyone(host)), None)


def _failed_check(email: Email, context: Context, title: Words, detail: Words) -> Hit:
    """Anyone can write a list's headers and sign with ARC, so only a list at a familiar site excuses a failure.

    A list may take forged email in. So it must have signed for From, unless From is a mailbox that anyone can have.
    """
    if (host := _mailing_list(email)) is None:
        return Hit(WARNING, title, detail)
    senders = [each for address in email.senders for each in address.hosts]
    if is_familiar(host, context) and (email.has_passed_before or all(map(is_open_to_anyone, senders))):
        detail = t"{host.site} passed it on, which makes the check fail. Only the list can have checked From."
        return Hit(NOTE, t"The sender's check failed after a mailing list.", detail)
    return Hit(WARNING, title, t"{detail} A mailing list at {host.site} may be the cause.")


@rule("dmarc-failed", "DMARC failed", 60, on=On.EMAIL)
def dmarc_failed(email: Email, context: Context) -> Iterator[Hit]:
    """An email's header records that DMARC failed."""
    if "fail" not in email.results_of("DMARC"):
        return
    if email.is_excused:
        detail = t"Microsoft 365 did not hold that against it, since a gateway or a forwarder had passed the email on."
        yield Hit(NOTE, t"DMARC failed after the email was relayed.", detail)
    elif _has_only_a_trial_policy(email, context):
        detail = t"The domain has the policy p=none, as many small senders do. Nothing shows that From is genuine."
        yield Hit(NOTE, t"DMARC failed, but the sender's domain does not enforce it.", detail)
    else:
        detail = t"A header says that the domain in From did not authorize this email. urlcrack has not verified it."
        yield _failed_check(email, context, t"An email server recorded that DMARC failed.", detail)


@rule("compauth-failed", "Microsoft's sender check failed", 59, on=On.EMAIL)
def compauth_failed(email: Email, context: Context) -> Iterator[Hit]:
    """An email's header records `compauth=fail`, Microsoft's verdict that From is forged."""
    if "fail" in email.results_of(COMPAUTH):
        detail = t"A header says that nothing ties this email to the domain in From. urlcrack has not verified it."
        yield _failed_check(email, context, t"Microsoft recorded that the sender may be forged.", detail)


def domain_findings(header: str, host: Host, lists: Lists) -> Iterator[Finding]:
    """The rules on links check a sender's domain too."""
    for each in report_for(f"https://{host.ascii}/", None, Context(lists=lists._replace(allow=None))).findings:
        # No reader sees a Return-Path, and email services fill it with generated names.
        if each.code == "odd-name" and (header == "Return-Path" or is_odd_only_as_a_mail_host(host)):
            continue
        if each.code not in _NOT_FOR_SENDERS and (each.severity is not NOTE or each.code == "lookalike-host"):
            title = Message.of(t"{header}: {each.title_parts}")
            yield each._replace(title_parts=title, hop=0, spans=(), url="", weight=_DOMAIN_WEIGHT)


def _route_findings(email: Email, block: HostList) -> Iterator[Finding]:
    """Every address is checked, so that a forged Received header can hide none."""
    handed_over = email.handover.address if email.handover else None
    for address in dict.fromkeys(relay.address for relay in email.route):
        if address and is_bare_address(address) and (entry := block.match(address)):
            if address == handed_over:
                severity, title = DANGER, t"The address that handed the email over is on the block list."
            else:
                severity, title = WARNING, t"An address on the email's route is on the block list."
            detail = Message.of(t"{address.address} matches {quoted(entry)}.")
            yield Finding(blocked.code, severity, Message.of(title), detail, weight=blocked.weight)


def sender_findings(email: Email, sender: Sender, destinations: Sequence[str | None], lists: Lists) -> list[Finding]:
    """The worst first. `destinations` are where the links that a person can open may lead."""
    context = Context(lists=lists, destinations=destinations, sender=sender)
    findings = [finding for each in rules_on(On.EMAIL) for finding in each.findings(email, context)]
    headers = {host: each.header for each in reversed(email.addresses) for host in each.hosts}
    for host, header in headers.items():
        findings += domain_findings(header, host, lists)
    findings += _route_findings(email, lists.block) if lists.block else ()
    return sorted(findings, key=lambda finding: (-RANK[finding.severity], -finding.weight))
