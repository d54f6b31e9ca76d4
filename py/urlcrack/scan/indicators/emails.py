"""The indicators of a suspect email: its senders, its server, its other links and its attachments."""

from collections.abc import Iterable, Iterator

from urlcrack.analysis.emails.headers import Email
from urlcrack.analysis.emails.route import Confidence
from urlcrack.analysis.emails.rules import domain_findings
from urlcrack.analysis.link.places import shared_service_of
from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.rules.finding import Finding
from urlcrack.catalog.hosting import PlaceKind
from urlcrack.catalog.mailboxes import is_open_to_anyone
from urlcrack.readers.events import Origin
from urlcrack.scan.assess import LinkToAssess, report_of
from urlcrack.scan.indicators.indicator import (
    Indicator,
    IndicatorType,
    as_warnings,
    can_be_blocked,
    codes_of,
    host_indicator,
    indicator_of,
    is_honest,
    is_trusted,
)
from urlcrack.scan.indicators.links import hop_indicators, signs_of
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.rows import Row
from urlcrack.scan.sources import Source
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.hosts_in_text import EMAIL

# The domain in From is then the victim's.
_FORGED = frozenset({"dmarc-failed", "compauth-failed"})
_ROLES = {"From": "Sender", "Reply-To": "Reply address", "Return-Path": "Return path", "Sender": "Sender"}


def recipients_sites(source: Source) -> set[str]:
    """With the reporter's. A signature links to them, and phishers forge them."""
    addresses = [each for listed in source.emails for each in listed.email.to]
    addresses += source.reporter.addresses if source.reporter else ()
    return {host.site for each in addresses for host in each.hosts if not is_open_to_anyone(host)}


def sender_indicators(
    email: Email, signs: list[Finding], on_sender: list[Finding], own: set[str], lists: Lists
) -> Iterator[Indicator]:
    codes = set(codes_of(on_sender))
    quoted = ", by quoted text" * email.is_quoted
    for address in email.addresses:
        if len(address.hosts) != 1 or not EMAIL.fullmatch(address.address):
            continue
        host, role, is_sender = address.hosts[0], _ROLES[address.header], address.header != "Reply-To"
        on_domain = [each for each in domain_findings(address.header, host, lists) if each.code in codes]
        is_open, is_known = is_open_to_anyone(host), is_honest(host, lists)
        is_in_use = not is_sender or (address.header == "From" and (not codes & _FORGED or bool(codes - _FORGED)))
        if on_domain or (is_in_use and host.site not in own and (is_open or not is_known)):
            reasons, role = on_domain or signs, f"{role} of a suspect email{quoted}"
            found = indicator_of(IndicatorType.EMAIL, address.address.lower(), role, reasons)
            yield found._replace(is_sender=is_sender)
            if not is_known and can_be_blocked(host) and (on_domain or "sender-name" in codes):
                yield host_indicator(host, f"Domain in {address.header}{quoted}", on_domain or on_sender)


def handover_indicators(email: Email, signs: list[Finding], own: set[str], lists: Lists) -> Iterator[Indicator]:
    if (handover := email.handover) is None or handover.confidence is Confidence.LOW:
        return
    name = read_host(handover.relay.name)
    is_shared = name is not None and (is_honest(name, lists) or name.site in own)
    is_blocked = lists.block is not None and lists.block.match(handover.address) is not None
    if is_blocked or not (is_shared or is_trusted(handover.address, lists)):
        role = f"Server that handed over a suspect email ({handover.confidence} confidence)"
        yield host_indicator(handover.address, role, signs if is_blocked else as_warnings(signs))._replace(
            is_sender=True
        )


def lure_indicators(rows: Iterable[Row], on_sender: list[Finding], own: set[str], lists: Lists) -> Iterator[Indicator]:
    """A false sender's links are the lure, also where nothing shows in the links themselves."""
    reasons = as_warnings(each for each in on_sender if each.code not in _FORGED)
    opened = {row.link.url: row for row in rows if reasons and not row.is_loaded and not row.is_unread}
    for row in opened.values():
        hop = report_of(LinkToAssess.of(row.link), lists).chain[-1]
        host, tenancy = hop.end_host, shared_service_of(hop.written)
        # A footer has the short links of brands, such as youtu.be.
        is_shared = tenancy is not None and tenancy.service.kind is not PlaceKind.SHORTENER
        if is_shared or (host and host.site not in own and not is_honest(host, lists)):
            yield from hop_indicators(hop, "Link from a suspect sender", reasons, lists)


def _is_payload(part: ListedPart, signs: list[Finding]) -> bool:
    """Logos, signatures and the attached email itself are the same in honest email, or differ in every copy."""
    is_common = part.media_type.startswith(("image/", "message/", "text/calendar")) or "signature" in part.media_type
    return not is_common or ("svg" in part.media_type and "attachment-redirects" in codes_of(signs))


def part_indicators(source: Source, rows: Iterable[Row], suspect: dict[Origin, list[Finding]]) -> Iterator[Indicator]:
    held: dict[tuple[str, str], list[Finding]] = {}
    for row in rows:
        origin = row.link.origin
        while origin and not origin.is_email:
            held.setdefault((origin.where, origin.name), []).extend(signs_of(row))
            origin = origin.parent
    emails = {origin.where for origin, _ in source.emails}
    for part in source.parts:
        if not (part.sha256 and part.size) or part.where in emails:
            continue
        if findings := held.get((part.where, part.name)):
            role = "Attachment with a suspect link"
        elif part.origin in suspect and _is_payload(part, suspect[part.origin]):
            role = "Attachment of a suspect email"
            findings = as_warnings(suspect[part.origin])
        else:
            continue
        yield indicator_of(IndicatorType.SHA256, part.sha256, role, findings)._replace(file_name=part.name)
