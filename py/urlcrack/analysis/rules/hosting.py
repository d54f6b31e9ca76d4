"""Rules on where a page is hosted. A shared host is ordinary; with a second sign, it is worth a warning."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_bare_address, shared_service_of, tenancy_of
from urlcrack.analysis.message import Words, capitalized, joined, quoted
from urlcrack.analysis.names.paths import (
    brand_in,
    cms_folder_in,
    find_sign_in_page,
    is_asset,
    is_page,
    machine_made_page_in,
    may_show_a_sign,
    shows_no_form,
    sign_in_word_in,
)
from urlcrack.analysis.names.study import Study, is_established, study_of
from urlcrack.analysis.names.wording import Setting, machine_made_part
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.names import ODD_NAME, span_in_host
from urlcrack.analysis.rules.recipient import addresses_in
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import ADDRESS, IRREGULAR, trait
from urlcrack.catalog.brands import brand_words
from urlcrack.catalog.hosting import PlaceKind, Tenancy, Trait, may_be_shared
from urlcrack.catalog.sites import site_at
from urlcrack.catalog.sites.shorteners import SHORTENERS
from urlcrack.catalog.tlds import BULK, CHEAP
from urlcrack.syntax.schemes import WEB
from urlcrack.text import limits
from urlcrack.text.spans import Span, overlaps

_API_WORDS = ("oauth", "authorize", "sso")
_INVITEE_KEYS = ("userstoinvite", "authuser", "email")
# There a shop speaks of the ways to pay that it takes.
_SHOP_FOLDER = r"(?i)/(?:checkout|cart|payments?|gateways?|integrations?|connect)/"
# Anyone can run a gateway to IPFS.
SHARED = trait(
    host=lambda host: site_at(host) is SHORTENERS or may_be_shared(host), path=lambda path: path[:3] == "/ip"
)
ODD_PATH = trait(path=may_show_a_sign)


class _Sign(NamedTuple):
    # A clause, to be joined with others.
    words: Words
    spans: Iterable[Span] = ()


def _listed(words: Sequence[str]) -> Words:
    *others, last = map(quoted, words)
    return t"{joined(', ', others)} and {last}" if others else last


def _sentence(signs: list[_Sign]) -> Words:
    return t"{capitalized(joined('; ', (sign.words for sign in signs)))}."


def _spans(hop: Hop, signs: list[_Sign]) -> list[Span]:
    """The signs' own, and the host unless one of them stands in it."""
    spans = list(dict.fromkeys(span for sign in signs for span in sign.spans))
    return spans if any(overlaps(span, host) for span in spans for host in hop.host_span) else [*hop.host_span, *spans]


def _name_sign(hop: Hop, clause: Words, words: Sequence[str]) -> _Sign:
    return _Sign(clause, [span for word in words for span in span_in_host(hop, word)])


def _wording_signs(hop: Hop, study: Study) -> Iterator[_Sign]:
    if lures := study.lures[:3]:
        yield _name_sign(hop, t"the name has {_listed(lures)}", lures)
    if study.machine_made:
        yield _name_sign(hop, t"{quoted(study.machine_made)} looks machine-generated", [study.machine_made])
    elif words := study.typical:
        clause = t"the wording of {_listed(words)} is far more common in phishing names than in others"
        yield _name_sign(hop, clause, words)


def _path_signs(hop: Hop) -> Iterator[_Sign]:
    # The name of a stored image or document says what it shows, not who asks.
    if is_asset(hop.link) or shows_no_form(hop.link):
        return
    if named := brand_in(hop.link):
        yield _Sign(t"the path names {named[0].name}", [named[1]])
    if word := sign_in_word_in(hop.link):
        yield _Sign(t"the path has {quoted(word.what)}", [word.span])


def _page_signs(hop: Hop) -> Iterator[_Sign]:
    if folder := cms_folder_in(hop.link):
        yield _Sign(t"the page is in {quoted(folder.what)}, a folder of the site's software", [folder.span])
    if address := next((each for each in addresses_in(hop) if not each.is_for_unsubscribing), None):
        yield _Sign(t"the link holds an email address", [address.span])


def _tenant_span(hop: Hop, tenancy: Tenancy) -> list[Span]:
    """Of a tenant that stands in the path."""
    tenant, (start, end) = tenancy.tenant, hop.link.reference.span("path")
    at = f"{hop.link.text[:end]}/".find(f"/{tenant}/", start) + 1 if tenant and not tenancy.front else 0
    return [(at, at + len(tenant))] if at and tenant else []


def _whose_page(tenancy: Tenancy) -> Words:
    if tenancy.tenant:
        return t"The page belongs to its tenant {quoted(tenancy.tenant)}."
    return t"The service's name does not say who is behind this page."


def _is_invitation(hop: Hop) -> bool:
    named = {each.value_span for each in hop.link.params if each.key in _INVITEE_KEYS}
    return not is_page(hop.link) and bool(named) and all(each.span in named for each in addresses_in(hop))


def _second_signs(hop: Hop, tenancy: Tenancy) -> Iterator[_Sign]:
    link, kind, study = hop.link, tenancy.service.kind, study_of(hop.link.host)
    traits = tenancy.service.traits
    is_settled = Trait.SETTLED in traits
    if study and study.borrowing and study.borrowing.is_alarming:
        word, written, _, _ = study.borrowing.mention
        yield _Sign(t"the name uses the brand {word.brand.name}", span_in_host(hop, written))
    # Programs name buckets and the hosts of images and scripts, and without a page no reader sees those names.
    elif study and (is_page(link) or not (kind is PlaceKind.BUCKET or is_asset(link))):
        yield from _wording_signs(hop, study._replace(lures=()) if is_settled else study)
    if is_settled:
        return
    # A bucket with a chosen name often holds its owner's site.
    if is_page(link) and (kind is PlaceKind.IPFS or (kind is PlaceKind.BUCKET and Trait.ASSIGNED in traits)):
        yield _Sign(t"the file is a web page", [link.reference.span("path")])
    tenant = "" if tenancy.front else (tenancy.tenant or "").lower()
    # People put their initials into such names, so it takes as much as under a cheap TLD.
    is_random = machine_made_part(tenant[: limits.PATH_STUDIED_LENGTH], Setting.CHEAP_ENDING) is not None
    if is_random and kind in (PlaceKind.SITE_HOST, PlaceKind.LINK_PAGE):
        yield _Sign(t"the tenant's name looks machine-generated", _tenant_span(hop, tenancy))
    is_own_account = Trait.ACCOUNTS in traits and tenant in brand_words()
    if (kind is not PlaceKind.FILE_SHARE or is_page(link)) and not is_own_account:
        yield from _path_signs(hop)
    if kind is not PlaceKind.FILE_SHARE and (span := machine_made_page_in(link)):
        yield _Sign(t"the page's name looks machine-generated", [span])
    # A file share's own viewer has no form for a phishing kit to fill in, and its invitations name their reader.
    if kind is not PlaceKind.FILE_SHARE or not _is_invitation(hop):
        yield from _page_signs(hop)


@rule("shared-host", "Anyone can publish there", 8, SHARED | IRREGULAR)
def shared_host(hop: Hop, context: Context) -> Iterator[Hit]:
    """Anyone can publish on the host. It is a warning if there is a second sign of phishing."""
    link = hop.link
    tenancy = shared_service_of(link) if hop.is_last else None
    if tenancy is None or tenancy.service.kind is PlaceKind.IP_LOGGER:
        return
    service = tenancy.service
    is_judged = link.scheme in WEB and not context.protects(link.host)
    if signs := list(_second_signs(hop, tenancy)) if is_judged else []:
        whose = _whose_page(tenancy)
        title = t"Anyone can publish on {service.name}, and {signs[0].words}."
        yield Hit(WARNING, title, t"{_sentence(signs[1:])} {whose}" if signs[1:] else whose, _spans(hop, signs))
    elif not hop.known_wrapping:
        parent = link.host.name[len(tenancy.front) :].partition(".")[2] if link.host and tenancy.front else None
        where = t"under {parent}" if parent and service.kind is not PlaceKind.IPFS else t"on {service.name}"
        detail = t"The name does not say who is behind this page."
        yield Hit(NOTE, t"Anyone can publish {where}.", detail, [*hop.host_span, *_tenant_span(hop, tenancy)])


@rule("ip-logger", "IP logger", 55, SHARED | IRREGULAR, On.HOP | On.GUESS)
def ip_logger(hop: Hop, context: Context) -> Iterator[Hit]:
    """The service tells whoever made the link who opened it."""
    tenancy = tenancy_of(hop.link)
    if tenancy and tenancy.service.kind is PlaceKind.IP_LOGGER and hop.link.reference.path.strip("/"):
        detail = (
            t"{tenancy.service.name} tells whoever made the link the IP address and browser of anyone who opens it."
        )
        yield Hit(WARNING, t"The link goes to an IP logger.", detail, hop.host_span)


@rule("bare-address", "Page at an IP address", 58, ADDRESS)
def bare_address(hop: Hop, context: Context) -> Iterator[Hit]:
    """A page at a public IP address shows a second sign of phishing."""
    link = hop.link
    is_judged = link.host and is_bare_address(link.host) and link.scheme in WEB and not context.protects(link.host)
    if signs := [*_path_signs(hop), *_page_signs(hop)] if is_judged else []:
        yield Hit(WARNING, t"The page is at an IP address, not at a named site.", _sentence(signs), _spans(hop, signs))


def _is_on_an_unknown_domain(hop: Hop, context: Context) -> bool:
    link, host = hop.link, hop.link.host
    if host is None or not host.registrable or link.scheme not in WEB or hop.known_wrapping:
        return False
    return not (is_established(host) or tenancy_of(link) or context.protects(host))


@rule("odd-name", "Name worded like phishing", 65, ODD_NAME)
def odd_name(hop: Hop, context: Context) -> Iterator[Hit]:
    """A domain is worded like phishing names, or is machine-generated or has sign-in words under a cheap TLD."""
    host, study = hop.link.host, study_of(hop.link.host)
    tld = (host and host.suffix) or ""
    if not (study or tld in CHEAP) or (study and study.borrowing and study.borrowing.is_alarming):
        return
    if not _is_on_an_unknown_domain(hop, context):
        return
    signs = list(_wording_signs(hop, study)) if study else []
    # An honest shop under a cheap TLD has a sign-in page too, but not one with a brand in its path.
    if tld in BULK or (tld in CHEAP and brand_in(hop.link) and (is_page(hop.link) or sign_in_word_in(hop.link))):
        signs += _path_signs(hop)
    if signs:
        title, detail = t"The name is like those of phishing sites.", _sentence(signs)
        if tld in CHEAP:
            title = t"The site looks like a throwaway site."
            detail = t"{detail} Names under the TLD {quoted('.' + tld)} are cheap and often used only briefly."
        yield Hit(WARNING, title, detail, _spans(hop, signs))


@rule("cms-folder", "Page in a CMS's own folder", 60, ODD_PATH, On.HOP | On.GUESS)
def cms_folder(hop: Hop, context: Context) -> Iterator[Hit]:
    """A page is in a folder of the site's software, such as WordPress's `wp-includes`."""
    if hop.link.scheme in WEB and hop.link.host and (folder := cms_folder_in(hop.link)):
        detail = (
            t"{quoted(folder.what)} is not meant for pages; attackers who break into a site often put theirs there."
        )
        yield Hit(WARNING, t"The page is in a folder of the site's software.", detail, [folder.span])


@rule("brand-in-path", "Brand in an unrelated site's path", 63, ODD_PATH, On.HOP | On.GUESS)
def brand_in_path(hop: Hop, context: Context) -> Iterator[Hit]:
    """The path has a brand and then a sign-in page, on a site that is not the brand's."""
    link, host = hop.link, hop.link.host
    if not host or not find_sign_in_page(link.reference.path.lower()) or not _is_on_an_unknown_domain(hop, context):
        return
    named = brand_in(link)
    word = named and sign_in_word_in(link)
    if not named or not word or re.search(_SHOP_FOLDER, link.text[link.reference.span("path")[0] : named[1][0]]):
        return
    brand, span = named
    # `/auth/paypal` and `/google/login` are how a site offers signing in with another's account.
    is_in_front = span <= word.span if is_page(link) else span < word.span and not brand.sector.has_fans
    if is_in_front and word.what not in _API_WORDS:
        detail = t"It has {quoted(word.what)}, but the site is {host.site}, not {brand.home}."
        yield Hit(WARNING, t"The path poses as a page of {brand.name}.", detail, dict.fromkeys([span, word.span]))
