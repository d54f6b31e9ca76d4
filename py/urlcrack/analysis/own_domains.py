"""What to say of the name of one of the user's own domains in someone else's host or path.

A look-alike is a danger, however many people visit it. The name as it is spelled, at a service where the user may
well have an account, is a note, and a warning beside a second sign.

The rules import this only when there is a list of own domains, which keeps the usual start quick.
"""

from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_established, tenancy_of
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.message import Words, quoted
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import Likeness, pieces_of
from urlcrack.analysis.names.mentions import lures_in, words_in
from urlcrack.analysis.names.paths import segments_of
from urlcrack.analysis.names.protected import Extent, ProtectedName, protected_names
from urlcrack.analysis.rules.finding import DANGER, NOTE, WARNING
from urlcrack.analysis.rules.rule import Hit
from urlcrack.analysis.rules.signs import (
    Sign,
    difference,
    odd_characters,
    page_signs,
    real_site,
    sentence_of,
    sign_in_signs,
    spans_of,
)
from urlcrack.catalog.brands import owner_of
from urlcrack.catalog.hosting import PlaceKind, Service, Trait
from urlcrack.catalog.hosting.business import BUSINESS_DOMAINS, TECHNICAL_WORDS
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.lures import SIGN_IN_WORDS
from urlcrack.catalog.tlds import is_vetted
from urlcrack.syntax.hosts import Host

# A shorter name is a segment of too many paths.
_SHORTEST_IN_A_PATH = 4


def _is_for_businesses(host: Host, service: Service | None) -> bool:
    """Its customers have sign-in pages under their own names."""
    return service.is_for_companies if service else host.site in BUSINESS_DOMAINS or is_established(host)


def _may_be_own_site(found: ProtectedName, name: ChosenName) -> bool:
    """Companies keep blogs, apps and buckets under their name, alone or as in `acme-assets-prod`."""
    is_bucket = name.service is not None and name.service.kind is PlaceKind.BUCKET
    others = "".join(word for word in words_in(name.text) if word.rstrip("0123456789") not in TECHNICAL_WORDS)
    is_plain = found.extent is Extent.LABEL or others == found.written
    return is_plain and (is_bucket or name.has(Trait.SETTLED) or name.has(Trait.ACCOUNTS))


def _sign_in_name(found: ProtectedName, name: ChosenName) -> list[Sign]:
    words = (word for word in lures_in(name.text, pieces_of(name.text)) if word not in found.written)
    return [Sign(t"the name has {quoted(word)}") for word in words if word in SIGN_IN_WORDS][:1]


def _perhaps_own(hop: Hop, found: ProtectedName, signs: list[Sign]) -> Hit:
    unlisted = t"It is {real_site(hop.link)}, which is not on your list of own domains."
    if not signs:
        return Hit(NOTE, t"The host has the name of your {found.domain}.", unlisted, hop.host_span)
    title = t"The host has the name of your {found.domain}, and {signs[0].words}."
    return Hit(WARNING, title, unlisted, spans_of(hop, signs[:1]))


def _difference(host: Host, name: ChosenName, found: ProtectedName) -> Words:
    if found.extent is Extent.LABEL:
        return difference(host, name, found.likeness, f"{found.label}.{found.suffix}")
    yours = {Likeness.SAME: t"yours", Likeness.DISGUISE: t"a look-alike of yours"}.get(
        found.likeness, t"a misspelling of yours"
    )
    odd = t"" if host.unicode.isascii() else t", and has {odd_characters(host.unicode)}"
    if found.extent is Extent.SPLIT:
        return t"is {yours}, split by a dot{odd}"
    return t"has {yours} {'as a subdomain' if found.extent is Extent.SUBDOMAIN else 'within a longer name'}{odd}"


def protected_name_in_host(hop: Hop, host: Host, protect: HostList) -> Hit | None:
    name = chosen_name(host)
    found = protected_names(protect).in_host(host, name) if name else None
    if name is None or found is None:
        return None
    is_exact = found.likeness is Likeness.SAME and host.unicode.isascii()
    is_tenant = name.service or found.written in name.text.rpartition(".")[0].replace("-", "")
    if is_exact and is_tenant and _is_for_businesses(host, name.service):
        return _perhaps_own(hop, found, _sign_in_name(found, name))
    if is_exact and _may_be_own_site(found, name):
        signs = [*_sign_in_name(found, name), *sign_in_signs(hop, found.written), *page_signs(hop)]
        return _perhaps_own(hop, found, signs)
    detail = t"The site is {real_site(hop.link)}, and its name {_difference(host, name, found)}."
    # No attacker holds a brand's own domain, or a government's.
    if not name.service and (owner_of(host) or is_vetted(host)):
        return Hit(NOTE, t"The name is like your {found.domain}.", detail, hop.host_span)
    return Hit(DANGER, t"The name imitates your {found.domain}.", detail, hop.host_span)


def protected_name_in_path(hop: Hop, host: Host, protect: HostList) -> Iterator[Hit]:
    """At most one."""
    names, tenancy = protected_names(protect), tenancy_of(hop.link)
    is_own = (name := chosen_name(host)) is not None and names.has_site(host, name)
    if is_own or _is_for_businesses(host, tenancy.service if tenancy else None):
        return
    path_tenant = (tenancy.tenant or "").lower() if tenancy and not tenancy.front else None
    for segment, span in segments_of(hop.link):
        # The user's domain in an email address says who reads the link, not whose page it is.
        found = None if "@" in segment else names.in_text(segment, segment.partition(".")[2])
        has_domain = found is not None and f"{found.label}.{found.suffix}" in segment
        if found is None or not (has_domain or len(found.written) >= _SHORTEST_IN_A_PATH):
            continue
        signs = [*sign_in_signs(hop, found.written), *(page_signs(hop) if tenancy else ())]
        where = t"on {tenancy.service.name}, where anyone can publish" if tenancy else t"on {host.site}"
        detail = t"It has {quoted(segment)}, but the page is {where}."
        is_exact = found.likeness is Likeness.SAME
        # Many a known site is a service that files its customers' sign-in pages under their bare names.
        if signs and (tenancy or has_domain or not is_exact or not is_known_site(host)):
            spans = dict.fromkeys([span, *(each for sign in signs for each in sign.spans)])
            title = t"The path poses as a page of your {found.domain}."
            yield Hit(WARNING, title, t"{detail} {sentence_of(signs)}", spans)
        elif segment == path_tenant and not is_exact:
            yield Hit(WARNING, t"The path imitates your {found.domain}.", detail, [span])
        elif signs or segment == path_tenant:
            yield Hit(NOTE, t"The path has the name of your {found.domain}.", detail, [span])
        else:
            continue
        return
