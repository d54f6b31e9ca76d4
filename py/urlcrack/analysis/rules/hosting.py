"""Rules on where a page is hosted. A shared host is ordinary; with a second sign, it is worth a warning."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_bare_address, is_established, shared_service_of, tenancy_of
from urlcrack.analysis.message import Words, joined, quoted
from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.mentions import words_in
from urlcrack.analysis.names.model import Resemblance, heaviest_parts
from urlcrack.analysis.names.paths import (
    brand_in,
    cms_folder_in,
    find_sign_in_page,
    is_asset,
    is_page,
    may_show_a_sign,
    sign_in_word_in,
)
from urlcrack.analysis.names.signs import signs_in, signs_of
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.names import ODD_NAME
from urlcrack.analysis.rules.recipient import addresses_in
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.signs import Sign, page_signs, path_signs, sentence_of, span_in_host, spans_of
from urlcrack.analysis.rules.traits import ADDRESS, CONTEXT, IRREGULAR, trait
from urlcrack.catalog.brands import brand_words
from urlcrack.catalog.email_servers import SERVICE_DOMAINS
from urlcrack.catalog.hosting import PlaceKind, Tenancy, Trait, may_be_shared
from urlcrack.catalog.sites import site_at
from urlcrack.catalog.sites.shorteners import SHORTENERS
from urlcrack.catalog.tlds import is_abused
from urlcrack.syntax.schemes import WEB
from urlcrack.text import limits
from urlcrack.text.spans import Span

_API_WORDS = ("oauth", "authorize", "sso")
_INVITEE_KEYS = ("userstoinvite", "authuser", "email")
# There a shop speaks of the ways to pay that it takes.
_SHOP_FOLDER = r"(?i)/(?:checkout|cart|payments?|gateways?|integrations?|connect)/"
# Anyone can run a gateway to IPFS.
SHARED = trait(
    host=lambda host: site_at(host) is SHORTENERS or may_be_shared(host), path=lambda path: path[:3] == "/ip"
)
ODD_PATH = trait(path=may_show_a_sign)


def _heaviest(hop: Hop, name: ChosenName) -> Sign:
    """What weighs most in a name that resembles those of phishing sites."""
    parts = heaviest_parts(name)
    *others, last = (t"the TLD {quoted(part)}" if part[0] == "." else quoted(part) for part in parts)
    words = t"{joined(', ', others)} and {last} weigh most" if others else t"{last} weighs most"
    return Sign(words, sorted(span for part in parts if part[0] != "." for span in span_in_host(hop, part)))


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


def _name_signs(hop: Hop, tenancy: Tenancy) -> Iterator[Sign]:
    link, service, signs = hop.link, tenancy.service, signs_of(hop.link.host)
    if signs and signs.misused_brand:
        word, written, _, _ = signs.misused_brand.mention
        yield Sign(t"the name uses the brand {word.brand.name}", span_in_host(hop, written))
        return
    # Programs name buckets and the hosts of images and scripts, and without a page no reader sees those names.
    if not is_page(link) and (service.kind is PlaceKind.BUCKET or is_asset(link)):
        return
    if not tenancy.front:
        has_a_name = tenancy.tenant and service.kind in (PlaceKind.SITE_HOST, PlaceKind.LINK_PAGE)
        tenant = (tenancy.tenant or "").lower()[: limits.DNS_NAME_LENGTH]
        signs = signs_in(ChosenName(tenant, "", service))._replace(sign_in_word=None) if has_a_name else None
    if signs and signs.sign_in_word and Trait.SETTLED not in service.traits:
        yield Sign(t"the name has {quoted(signs.sign_in_word)}", span_in_host(hop, signs.sign_in_word))
    elif signs and signs.resemblance is Resemblance.STRONG:
        heaviest = _heaviest(hop, signs.name)
        words = t"the name resembles those of reported phishing sites ({heaviest.words})"
        yield Sign(words, heaviest.spans if tenancy.front else _tenant_span(hop, tenancy))


def _second_signs(hop: Hop, tenancy: Tenancy) -> Iterator[Sign]:
    link, kind, traits = hop.link, tenancy.service.kind, tenancy.service.traits
    yield from _name_signs(hop, tenancy)
    if Trait.SETTLED in traits:
        return
    # A bucket with a chosen name often holds its owner's site.
    if is_page(link) and (kind is PlaceKind.IPFS or (kind is PlaceKind.BUCKET and Trait.ASSIGNED in traits)):
        yield Sign(t"the file is a web page", [link.reference.span("path")])
    tenant = "" if tenancy.front else (tenancy.tenant or "").lower()
    is_own_account = Trait.ACCOUNTS in traits and tenant in brand_words()
    if (kind is not PlaceKind.FILE_SHARE or is_page(link)) and not is_own_account:
        yield from path_signs(hop)
    # A file share's own viewer has no form for a phishing kit to fill in, and its invitations name their reader.
    if kind is not PlaceKind.FILE_SHARE or not _is_invitation(hop):
        yield from page_signs(hop)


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
        yield Hit(WARNING, title, t"{sentence_of(signs[1:])} {whose}" if signs[1:] else whose, spans_of(hop, signs))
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
    if signs := [*path_signs(hop), *page_signs(hop)] if is_judged else []:
        yield Hit(
            WARNING, t"The page is at an IP address, not at a named site.", sentence_of(signs), spans_of(hop, signs)
        )


def _is_on_an_ordinary_domain(hop: Hop, context: Context) -> bool:
    link, host = hop.link, hop.link.host
    if host is None or not host.registrable or link.scheme not in WEB or hop.known_wrapping:
        return False
    return not (is_established(host) or tenancy_of(link) or context.protects(host))


@rule("odd-name", "Name like a phishing site's", 65, ODD_NAME)
def odd_name(hop: Hop, context: Context) -> Iterator[Hit]:
    """A site is not among the known ones, and its name resembles those of reported phishing sites."""
    host, signs = hop.link.host, signs_of(hop.link.host)
    if not signs or signs.resemblance is Resemblance.NONE or signs.misused_brand:
        return
    # Nobody visits the domains of email services, so they are established without being known.
    if host and host.site in SERVICE_DOMAINS:
        return
    is_strong, second_signs = signs.resemblance is Resemblance.STRONG, list(path_signs(hop))
    if "gov" in words_in(signs.name.text) and is_abused(signs.name.suffix):
        second_signs.append(Sign(t"it has {quoted('gov')}, but no government's TLD", span_in_host(hop, "gov")))
    if (is_strong or second_signs) and _is_on_an_ordinary_domain(hop, context):
        heaviest = _heaviest(hop, signs.name)
        title = t"The name {'' if is_strong else 'somewhat '}resembles those of reported phishing sites."
        detail = t"The site is not among the known ones. In its name, {heaviest.words}."
        detail = t"{detail} {sentence_of(second_signs)}" if second_signs else detail
        yield Hit(WARNING, title, detail, spans_of(hop, [heaviest, *second_signs]))


@rule("cms-folder", "Page in a CMS's own folder", 60, ODD_PATH, On.HOP | On.GUESS)
def cms_folder(hop: Hop, context: Context) -> Iterator[Hit]:
    """A page is in a folder of the site's software, such as WordPress's `wp-includes`."""
    if hop.link.scheme in WEB and hop.link.host and (folder := cms_folder_in(hop.link)):
        detail = (
            t"{quoted(folder.what)} is not meant for pages; attackers who break into a site often put theirs there."
        )
        yield Hit(WARNING, t"The page is in a folder of the site's software.", detail, [folder.span])


def _brand_in_path(hop: Hop, context: Context) -> Iterator[Hit]:
    link, host = hop.link, hop.link.host
    if not host or not find_sign_in_page(link.reference.path.lower()) or not _is_on_an_ordinary_domain(hop, context):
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


@rule("brand-in-path", "Brand in an unrelated site's path", 63, ODD_PATH | CONTEXT, On.HOP | On.GUESS)
def brand_in_path(hop: Hop, context: Context) -> Iterator[Hit]:
    """The path has a brand, or the name of your own domain, and a sign-in page, on someone else's site."""
    link, protect = hop.link, context.lists.protect
    if protect is not None and link.host and link.scheme in WEB and not (hop.wrapping or protect.match_link(link)):
        from urlcrack.analysis.own_domains import protected_name_in_path

        yield from protected_name_in_path(hop, link.host, protect)
    yield from _brand_in_path(hop, context)
