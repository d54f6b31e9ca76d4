"""When the place where a link was found speaks for it.

Each test rests on something that an attacker cannot arrange for free: a much-visited site, the authenticated email of
one, or a saved copy without the receiving server's checks. A tracker's shape, a passed DMARC check or an account at an
email service never counts alone.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.link.hops import Hop, hops_of
from urlcrack.analysis.link.places import is_established, shared_service_of
from urlcrack.analysis.link.unwrapping import is_click_tracker, shape_of, wrappers_on
from urlcrack.analysis.names.model import Resemblance
from urlcrack.analysis.names.signs import signs_of
from urlcrack.analysis.rules.finding import Context
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.email_servers import CUSTOMERS_SEND_FROM, GATEWAYS
from urlcrack.catalog.hosting import PlaceKind
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.mailboxes import is_open_to_anyone
from urlcrack.catalog.sites.site import Purpose
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB

_MAIL_LABELS = re.compile(r"\A(?:(?:e?mail|em?|mg|reply|bounces?|news|links?|clicks?|track)\d*\.)+")


class EndKind(Enum):
    """Where a link in an email ends, seen from its sender."""

    # One of the most visited sites, a brand's, the user's own, or that of an established sender.
    TRUSTED = auto()
    # Among the top million, which have their share of hacked sites.
    KNOWN = auto()
    # The sender's site, which is not a known one.
    SENDERS = auto()
    # Behind what looks like a click tracker on that site.
    SENDERS_TRACKER = auto()
    # Behind a click tracker or a gateway.
    HIDDEN = auto()
    # A file or a form at a service where anyone can make one.
    DOCUMENT = auto()
    # On a host where anyone can publish, or behind a shortener or another redirect that anyone can make.
    SHARED = auto()
    UNKNOWN = auto()


# Neither the sender's nor a familiar site.
ELSEWHERE = frozenset({EndKind.UNKNOWN, EndKind.SHARED, EndKind.DOCUMENT})


class End(NamedTuple):
    kind: EndKind
    host: str
    site: str


def is_familiar(host: Host, context: Context) -> bool:
    return is_established(host) or is_known_site(host) or context.protects(host)


def sends_for_anyone(host: Host) -> bool:
    """A free mailbox's domain, or one that an email service shares among its customers."""
    return is_open_to_anyone(host) or host.registrable_icann in CUSTOMERS_SEND_FROM


def is_odd_only_as_a_mail_host(host: Host) -> bool:
    """The model of names knows web hosts, among which `mail.` or `links.` in front is suspect. In email it is usual."""
    bare = read_host(_MAIL_LABELS.sub("", host.ascii.removesuffix(host.site)) + host.site)
    signs = signs_of(bare)
    return bare != host and (signs is None or signs.resemblance is not Resemblance.STRONG)


def is_at_familiar_site(link: Parsed, context: Context) -> bool:
    """On a page of the site itself, not on one that anyone can publish there."""
    host = link.reached_host
    return host is not None and (context.protects(host) or (is_familiar(host, context) and not shared_service_of(link)))


def is_senders(host: Host | None, sender: Sender) -> bool:
    """It has the domain in From, or belongs to the same brand."""
    if host is None or not (own := read_host(sender.site) if sender.site else None):
        return False
    return host.site == own.site or (owner_of(own) is not None and owner_of(host) == owner_of(own))


def is_senders_own_link(hop: Hop, context: Context) -> bool:
    """A familiar site has put it into its own email. It is not that site's redirect in a stranger's hands."""
    sender = context.sender
    if sender is None:
        return False
    is_tracker = is_click_tracker(hop.link, hop.wrapping)
    if sender.is_established and is_tracker and hop.known_wrapping:
        return True
    if not is_at_familiar_site(hop.link, context):
        return False
    if sender.is_established:
        return is_tracker or is_senders(hop.link.host, sender)
    # No server's checks are on record, so nothing contradicts the link.
    return not sender.is_checked and (is_senders(hop.link.host, sender) if sender.site else is_tracker)


def is_senders_redirect(hop: Hop, context: Context) -> bool:
    """Big senders count clicks on domains that nobody visits otherwise. Such a host lends a redirect no trust."""
    sender, host = context.sender, hop.link.host
    is_on_side_domain = sender is not None and sender.is_established and host and not is_familiar(host, context)
    return bool(is_on_side_domain and not shared_service_of(hop.link)) or is_senders_own_link(hop, context)


def believed_end(hop: Hop, context: Context) -> Hop:
    """The last hop, or what it says it leads to if it is a tracker on a familiar site."""
    target = hop.guessed_target
    return target if target and is_at_familiar_site(hop.link, context) else hop


def hinted_hop(hop: Hop) -> Hop:
    """The front page of the host that a gateway names in place of its target, or else the hop itself."""
    host = hop.wrapping and hop.wrapping.hinted_host
    return hops_of(read(f"https://{host.ascii}/"))[0] if host else hop


def _kind_of(hop: Hop, host: Host, sender: Sender, context: Context) -> EndKind:
    tenancy = shared_service_of(hop.link)
    if context.protects(host) or is_senders_own_link(hop, context):
        return EndKind.TRUSTED
    # Whoever forges a big site's address gains nothing by linking to that site.
    if is_senders(host, sender) and not tenancy and (not is_established(host) or shape_of(hop.link)):
        return EndKind.SENDERS_TRACKER if is_click_tracker(hop.link, hop.wrapping) else EndKind.SENDERS
    # A file service's own notice leads to a file there.
    if tenancy and sender.is_established and is_senders(host, sender):
        return EndKind.TRUSTED
    if tenancy:
        return EndKind.DOCUMENT if tenancy.service.kind in (PlaceKind.FILE_SHARE, PlaceKind.FORM) else EndKind.SHARED
    if hop.known_wrapping and all(each.purpose is Purpose.REDIRECTOR for each in wrappers_on(host)):
        return EndKind.SHARED
    if hop.known_wrapping or (shape_of(hop.link) and is_familiar(host, context)):
        return EndKind.HIDDEN
    # A gateway adds a banner with links to its own pages, such as the one for reporting the email.
    if is_established(host) or (host.site in GATEWAYS and not hop.guesses):
        return EndKind.TRUSTED
    return EndKind.KNOWN if is_known_site(host) else EndKind.UNKNOWN


def end_of(last: Hop, context: Context) -> End | None:
    """None outside an email, and for what is no link to a page on another computer."""
    if context.sender is None or not context.sender.has_headers or context.is_loaded:
        return None
    hop = hinted_hop(believed_end(last, context))
    host = hop.link.reached_host
    if host is None or hop.link.scheme not in WEB or host.scope == "loopback":
        return None
    end = End(_kind_of(hop, host, context.sender, context), host.ascii, host.site)
    # A little-known tracker's claim is believed only where that is the worse case.
    claimed = end_of(hop.guessed_target, context) if hop.guessed_target else None
    return claimed if claimed and claimed.kind in ELSEWHERE and end.kind not in ELSEWHERE else end


def is_senders_tracker(hop: Hop, context: Context) -> bool:
    """A click tracker on the sender's own site, however little known. It is judged like a plain link to that site."""
    sender = context.sender
    if sender is None or not is_click_tracker(hop.link, hop.wrapping):
        return False
    return sender.is_unknown or (sender.is_authenticated and is_senders(hop.link.host, sender))
