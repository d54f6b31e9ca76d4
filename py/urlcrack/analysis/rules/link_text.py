"""The rule on a link whose visible text names another site."""

import re
import unicodedata
from collections.abc import Iterator

from urlcrack.analysis.emails.trust import (
    believed_end,
    hinted_hop,
    is_at_familiar_site,
    is_senders,
    is_senders_own_link,
)
from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import publisher_of, tenancy_of
from urlcrack.analysis.link.unwrapping import Certainty, follow, is_click_tracker, wrappers_on
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import CONTEXT
from urlcrack.catalog.brands import Sector, owner_of
from urlcrack.catalog.lures import SIGN_IN_WORDS
from urlcrack.catalog.sites.site import Purpose
from urlcrack.catalog.tlds import is_vetted
from urlcrack.editing.repair import repair
from urlcrack.syntax.details import details_of
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.hosts_in_text import EMAIL, FILE_EXTENSION_TLDS, domains_in
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.visible import HIDDEN

_find_site_mark = re.compile("[.。．｡:]").search
_WIDE_DOT = re.compile("(?<=[A-Za-z0-9])[。．｡](?=[A-Za-z0-9])")
# A text that ends in one of these is a file's name far more often than a site's.
_SURE_FILE_EXTENSION_TLDS = FILE_EXTENSION_TLDS - {"pl", "rs", "so", "do", "ps", "pm"}
_UNSURE_WEIGHT = 45
# A handle such as @ann.example, and a file's path such as src/lib.rs.
_NO_SITE = re.compile(r"(?<!\S)(?:@[\w.-]++|\.{0,2}+/?(?:[\w-]++/)++[\w.-]++)(?!\S)")


def may_name_a_site(text: str) -> bool:
    return _find_site_mark(text) is not None


def _names_in(text: str, link: Parsed) -> Iterator[str]:
    """mbank.pl reads as a site, unless it is the name of the file that the link leads to."""
    for name in domains_in(_NO_SITE.sub(" ", EMAIL.sub(" ", text)), extensions=_SURE_FILE_EXTENSION_TLDS):
        if name.rpartition(".")[2] not in FILE_EXTENSION_TLDS or name not in link.reference.path.lower():
            yield name


def _links_named(text: str, link: Parsed) -> list[Parsed]:
    text = unicodedata.normalize("NFKC", HIDDEN.sub(lambda match: " " if match[0].isspace() else "", text)).strip()
    shown = read(repair(text).text)
    # The text may be the wrapped link itself; then it claims what it unwraps to.
    if (
        " " not in text
        and shown.host
        and not _NO_SITE.fullmatch(text)
        and shown.reference.user is None
        and (shown.reference.scheme or shown.reference.path)
    ):
        last, wrapping = follow(shown)[-1]
        return [read(f"//{wrapping.hinted_host.ascii}") if wrapping and wrapping.hinted_host else last]
    return [read(f"//{name}") for name in _names_in(_WIDE_DOT.sub(".", text), link)]


def _is_other_publisher(named: Parsed, link: Parsed) -> bool:
    """A text that names only the service is true of every tenant. One that names a page of the service's own is not."""
    tenancy = tenancy_of(named)
    if tenancy is None:
        return _asks_to_sign_in(named.text) and tenancy_of(link) is not None
    return bool(tenancy.tenant) and publisher_of(named) != publisher_of(link)


def _asks_to_sign_in(text: str) -> bool:
    return not SIGN_IN_WORDS.isdisjoint(re.findall("[a-z0-9]+", re.sub(r"(?<=sign|.log)[ -]", "", f" {text.lower()}")))


def _is_about_money(host: Host) -> bool:
    return (brand := owner_of(host)) is not None and brand.sector in (Sector.BANKS, Sector.WALLETS)


def _is_behind_a_tracker(hop: Hop) -> bool:
    """Also where a gateway names only the tracker's host, or that of another gateway."""
    hinted = hop.wrapping and hop.wrapping.hinted_host
    if hinted:
        return any(each.purpose in (Purpose.TRACKER, Purpose.GATEWAY) for each in wrappers_on(hinted))
    return is_click_tracker(hop.link, hop.wrapping)


def _is_bare_name(text: str) -> bool:
    return "/" not in text.partition("://")[2 if "://" in text else 0].rstrip("/") and not _asks_to_sign_in(text)


def _is_senders_name(shown: Host, text: str, hop: Hop, context: Context) -> bool:
    """An authenticated sender gains nothing by posing as itself, unless someone else has taken over its account."""
    sender = context.sender
    if sender is None or not sender.is_authenticated or not is_senders(shown, sender):
        return False
    # Such an intruder shows the address of a page, not the bare name that a footer has.
    return _is_bare_name(text) or _is_behind_a_tracker(hop) or is_at_familiar_site(hinted_hop(hop).link, context)


def _is_a_mention(shown: Host, text: str, hop: Hop, context: Context) -> bool:
    """The text speaks of a site, and does not lure the reader into signing in there."""
    sender, end = context.sender, hinted_hop(hop)
    if sender is None or context.protects(shown):
        return False
    is_own_site = is_senders_own_link(end, context) and not end.known_wrapping
    if _asks_to_sign_in(text) and (owner_of(shown) or not is_own_site):
        return False
    # Any employee's mailbox can send from an established domain, but few can make links on its site.
    if is_own_site or _is_about_money(shown):
        return is_own_site
    is_familiar_end = is_at_familiar_site(end.link, context) and not end.known_wrapping
    if sender.is_established:
        return is_familiar_end or _is_behind_a_tracker(hop)
    if (owner_of(shown) or is_vetted(shown)) and not (is_senders(shown, sender) and _is_bare_name(text)):
        return False
    return sender.is_unknown if _is_behind_a_tracker(hop) else is_familiar_end and not _is_an_address(text)


def _may_be_innocent(shown: Host, text: str, hop: Hop, context: Context) -> bool:
    """In an email, behind what may be a tracker: an address that asks for nothing, and is of little use to a thief."""
    if context.sender is None or not context.sender.is_email or context.protects(shown) or _asks_to_sign_in(text):
        return False
    is_brand = (brand := owner_of(shown)) is not None and brand.sector is not Sector.SOCIAL
    return not is_brand and (_is_behind_a_tracker(hop) or is_at_familiar_site(hop.link, context))


def _is_an_address(text: str) -> bool:
    """A sentence that mentions a site claims less than an address that stands alone."""
    return len(text.split()) == 1 or "://" in text


def _other_recipient(text: str, hop: Hop) -> Iterator[Hit]:
    shown = read_host(text.rpartition("@")[2]) if EMAIL.fullmatch(text) else None
    recipients = details_of(hop.link).get("to") if shown else None
    for address in recipients if isinstance(recipients, list) else ():
        # An unfilled template such as {Email} is no address.
        host = read_host(str(address).rpartition("@")[2]) if "@" in str(address) else None
        if shown and host and host.site != shown.site:
            detail = t"It shows {quoted(text)}, but the email goes to an address at {host.ascii}."
            yield Hit(WARNING, t"The link's text names another address.", detail, weight=_UNSURE_WEIGHT)


def _other_site(text: str, hop: Hop) -> Host | None:
    """The site that the text names, unless the hop is there."""
    link = hop.link
    host = (hop.wrapping and hop.wrapping.hinted_host) or link.reached_host
    named = [(each.host, each) for each in _links_named(text, link) if each.host]
    others = [
        name
        for name, each in named
        if host and (name.site != host.site or (host is link.reached_host and _is_other_publisher(each, link)))
    ]
    # The true site may be named too, in text that is hidden from view.
    return others[0] if others and (len(others) == len(named) or "://" in text) else None


@rule("text-mismatch", "Text names another site", 98, CONTEXT)
def text_mismatch(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link's visible text names another site than its destination."""
    text, wrapping = context.link_text, hop.wrapping
    if not text or not may_name_a_site(text) or not hop.is_last:
        return
    if hop.link.scheme == "mailto":
        yield from _other_recipient(text.strip(), hop)
    host, shown = (wrapping and wrapping.hinted_host) or hop.link.reached_host, _other_site(text, hop)
    if host is None or shown is None:
        return
    end = believed_end(hop, context)
    if (end is not hop and not _other_site(text, end)) or _is_senders_name(shown, text, end, context):
        return
    shows = quoted(shown.unicode)
    is_tracked = _is_behind_a_tracker(hop) and (hinted_hop(hop) is not hop or is_at_familiar_site(hop.link, context))
    if _is_a_mention(shown, text, hop, context):
        detail = t"It shows {shows}, and the link goes to {host.ascii}."
        yield Hit(NOTE, t"The link's text mentions another site.", detail, hop.host_span)
    elif (end is hop and is_tracked) or (wrapping and wrapping.certainty is Certainty.OPAQUE):
        detail = t"It shows {shows}, but the link goes through {host.ascii} to an unknown destination."
        is_posing = context.sender and context.sender.is_checked and owner_of(shown) and _is_an_address(text)
        if is_posing and (_is_about_money(shown) or _asks_to_sign_in(text)):
            yield Hit(DANGER, t"The link's text poses as a brand's address.", detail, hop.host_span)
        else:
            yield Hit(WARNING, t"The link's text cannot be confirmed.", detail, hop.host_span, _UNSURE_WEIGHT)
    else:
        detail = t"It shows {shows}, but goes to {host.ascii}."
        severity = DANGER if _is_an_address(text) and not _may_be_innocent(shown, text, hop, context) else WARNING
        yield Hit(severity, t"The link's text names another site.", detail, hop.host_span)
