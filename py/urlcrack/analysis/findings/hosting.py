"""Findings on where a page is kept. Being there is ordinary; with a second sign, it is worth a warning."""

from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.analysis.findings.names import is_protected
from urlcrack.analysis.findings.recipient import addresses_in
from urlcrack.analysis.findings.record import NOTE, WARNING, Context, Hit, quoted, sentence
from urlcrack.analysis.hops import Hop
from urlcrack.analysis.imitation.paths import (
    brand_in,
    cms_folder_in,
    find_sign_in_page,
    is_asset,
    is_page,
    machine_made_page_in,
    sign_in_word_in,
)
from urlcrack.analysis.imitation.study import Study, is_established, study_of
from urlcrack.analysis.places import Place, is_bare_address, shared_service_of, tenancy_of
from urlcrack.catalog.endings import BULK, CHEAP
from urlcrack.catalog.hosting import PlaceKind, Tenancy, Trait
from urlcrack.syntax.schemes import WEB
from urlcrack.text.spans import Span

_API_WORDS = ("oauth", "authorize", "sso")


class _Sign(NamedTuple):
    # A clause, to be joined with others.
    words: str
    # Where it stands, if that is outside the host.
    span: Span | None = None


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _told(signs: list[_Sign]) -> str:
    return sentence("; ".join(sign.words for sign in signs)) + "."


def _spans(hop: Hop, signs: list[_Sign]) -> list[Span]:
    return list(dict.fromkeys([*hop.host_span, *(sign.span for sign in signs if sign.span)]))


def _wording_signs(study: Study) -> Iterator[_Sign]:
    if words := study.lures:
        yield _Sign(f"the name has {_listed([quoted(word) for word in words[:3]])}")
    if part := study.machine_made:
        yield _Sign(f"{quoted(part)} is no name that a person would choose")
    elif parts := study.typical:
        which = _listed([quoted(part) for part in parts])
        yield _Sign(f"pieces of {which} are far more common in phishing names than in others")


def _path_signs(hop: Hop) -> Iterator[_Sign]:
    # The name of a stored picture or document says what it shows, not who asks.
    if is_asset(hop.link):
        return
    if named := brand_in(hop.link):
        yield _Sign(f"the path names {named[0].name}", named[1])
    if word := sign_in_word_in(hop.link):
        yield _Sign(f"the path has {quoted(word.what)}", word.span)


def _page_signs(hop: Hop) -> Iterator[_Sign]:
    if folder := cms_folder_in(hop.link):
        yield _Sign(f"the page lies in {quoted(folder.what)}, a folder of the site's software", folder.span)
    if address := next((each for each in addresses_in(hop) if not each.is_for_unsubscribing), None):
        yield _Sign("the link holds an e-mail address", address.span)


def _second_signs(hop: Hop, tenancy: Tenancy) -> Iterator[_Sign]:
    link, kind, study = hop.link, tenancy.service.kind, study_of(hop.link.host)
    is_settled = Trait.SETTLED in tenancy.service.traits
    if study and study.borrowing and study.borrowing.is_alarming:
        yield _Sign(f"the name borrows that of {study.borrowing.mention.word.brand.name}")
    # Programs name buckets and the hosts of pictures and scripts, and no reader is asked to trust those names.
    elif study and kind is not PlaceKind.BUCKET and (is_page(link) or not is_asset(link)):
        yield from _wording_signs(study._replace(lures=()) if is_settled else study)
    if is_settled:
        return
    if kind in (PlaceKind.BUCKET, PlaceKind.IPFS) and is_page(link):
        yield _Sign("the file is a web page", link.reference.span("path"))
    if kind is not PlaceKind.FILE_SHARE or is_page(link):
        yield from _path_signs(hop)
    if kind is not PlaceKind.FILE_SHARE and (span := machine_made_page_in(link)):
        yield _Sign("the page has a name that no person would choose", span)
    yield from _page_signs(hop)


def shared_host(hop: Hop, context: Context) -> Iterator[Hit]:
    link = hop.link
    tenancy = shared_service_of(link) if hop.is_last else None
    if tenancy is None or tenancy.service.kind is PlaceKind.IP_LOGGER:
        return
    service = tenancy.service
    is_judged = link.scheme in WEB and not is_protected(link.host, context)
    if signs := list(_second_signs(hop, tenancy)) if is_judged else []:
        place = Place(service.kind, service.name, tenancy.tenant).sentence
        title = f"Anyone can publish on {service.name}, and {signs[0].words}."
        yield Hit(WARNING, title, f"{_told(signs[1:])} {place}" if signs[1:] else place, _spans(hop, signs))
    elif not hop.wrapping:
        landlord = link.host.name[len(tenancy.front) :].partition(".")[2] if link.host and tenancy.front else None
        where = f"under {landlord}" if landlord and service.kind is not PlaceKind.IPFS else f"on {service.name}"
        detail = "The name says nothing of who is behind this page."
        yield Hit(NOTE, f"Anyone can publish {where}.", detail, hop.host_span)


def ip_logger(hop: Hop, context: Context) -> Iterator[Hit]:
    tenancy = tenancy_of(hop.link)
    if tenancy and tenancy.service.kind is PlaceKind.IP_LOGGER and hop.link.reference.path.strip("/"):
        detail = f"{tenancy.service.name} tells the link's maker the address and browser of whoever opens it."
        yield Hit(WARNING, "The link goes to an IP logger.", detail, hop.host_span)


def bare_address(hop: Hop, context: Context) -> Iterator[Hit]:
    link = hop.link
    is_judged = link.host and is_bare_address(link.host) and link.scheme in WEB and not is_protected(link.host, context)
    if signs := [*_path_signs(hop), *_page_signs(hop)] if is_judged else []:
        yield Hit(WARNING, "The page is at a bare address, with no name.", _told(signs), _spans(hop, signs))


def _is_on_a_strangers_domain(hop: Hop, context: Context) -> bool:
    link, host = hop.link, hop.link.host
    if host is None or not host.registrable or link.scheme not in WEB or hop.known_wrapping:
        return False
    return not (is_established(host) or tenancy_of(link) or is_protected(host, context))


def odd_name(hop: Hop, context: Context) -> Iterator[Hit]:
    host, study = hop.link.host, study_of(hop.link.host)
    ending = (host and host.suffix) or ""
    if not (study or ending in CHEAP) or (study and study.borrowing and study.borrowing.is_alarming):
        return
    if not _is_on_a_strangers_domain(hop, context):
        return
    signs = list(_wording_signs(study)) if study else []
    # An honest shop under a cheap ending has a sign-in page too, but not one with a brand in its path.
    if ending in BULK or (ending in CHEAP and brand_in(hop.link) and (is_page(hop.link) or sign_in_word_in(hop.link))):
        signs += _path_signs(hop)
    if signs:
        cost = f" Names under {quoted('.' + ending)} cost little and are often thrown away." if ending in CHEAP else ""
        yield Hit(WARNING, "The site looks made to be thrown away.", _told(signs) + cost, _spans(hop, signs))


def cms_folder(hop: Hop, context: Context) -> Iterator[Hit]:
    if hop.link.scheme in WEB and hop.link.host and (folder := cms_folder_in(hop.link)):
        detail = f"{quoted(folder.what)} is not meant for pages; those who break into a site often put theirs there."
        yield Hit(WARNING, "The page lies in a folder of the site's software.", detail, [folder.span])


def brand_in_path(hop: Hop, context: Context) -> Iterator[Hit]:
    link, host = hop.link, hop.link.host
    if not host or not find_sign_in_page(link.reference.path.lower()) or not _is_on_a_strangers_domain(hop, context):
        return
    named, word = brand_in(link), sign_in_word_in(link)
    if not named or not word:
        return
    brand, span = named
    # `/auth/paypal` and `/google/login` are how a site offers signing in with another's account.
    is_in_front = span <= word.span if is_page(link) else span < word.span and not brand.sector.has_fans
    if is_in_front and word.what not in _API_WORDS:
        detail = f"It has {quoted(word.what)}, but the site is {host.site}, not {brand.home}."
        yield Hit(WARNING, f"The path poses as a page of {brand.name}.", detail, dict.fromkeys([span, word.span]))
