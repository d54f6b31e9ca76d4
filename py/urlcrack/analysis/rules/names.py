"""Rules on host names that imitate others."""

import re
from collections.abc import Iterator
from functools import lru_cache

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.places import is_established
from urlcrack.analysis.message import quoted
from urlcrack.analysis.names.brand_use import BrandUse, Concern
from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.likeness import Likeness
from urlcrack.analysis.names.signs import signs_of
from urlcrack.analysis.rules.finding import DANGER, NOTE, RANK, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.signs import difference, odd_characters, real_site, sign_in_signs, span_in_host
from urlcrack.analysis.rules.traits import CONTEXT, trait
from urlcrack.catalog.brands import Rarity, brand_words
from urlcrack.catalog.hosting import may_be_shared
from urlcrack.catalog.known_sites import is_known_site
from urlcrack.catalog.tlds import is_market, is_vetted
from urlcrack.syntax.confusables import ascii_lookalike, mixes_scripts, scripts_in
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.hosts_in_text import domains_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.schemes import SPECIAL_PORTS, WEB, default_port
from urlcrack.syntax.suffixes import EXAMPLE_TLDS, LOCAL_TLDS
from urlcrack.text import limits

# Where a label wholly in one script is at home, though it may happen to look Latin.
_HOME_TLDS = {
    "CYRILLIC": {"ru", "su", "ua", "by", "bg", "kz", "kg", "mk", "mn", "rs", "tj", "uz"},
    "GREEK": {"gr", "cy"},
    "ARMENIAN": {"am"},
    "HEBREW": {"il"},
    "THAI": {"th"},
    "GEORGIAN": {"ge"},
}
# Everyday letters of Latin alphabets that the data pairs with ASCII.
_HONEST_LATIN = frozenset("ıæœþðßəǝ")
_ASCII_LABEL = re.compile("[a-z0-9-]+")
_DOMAIN_IN_SUBDOMAIN = (
    r"(?:\A|\.)(?!www\.)([\w-]{2,}\.(?:com?\.(?:uk|jp|au|br|nz|za|in|mx)|gov\.uk|com|org|gov|edu|example))(?=[.-]|\Z)"
    r"|\A(www\.[\w-]{2,}\.(?:net|de|fr|nl|it|es|ch|io))(?=\.|\Z)"
)
_NATIONAL_DOMAIN_IN_SUBDOMAIN = r"(?:\A|\.)(([\w-]+)\.(?:net|[a-z]{2}))(?=\.[^.]+\Z)"
_PROXIES = frozenset({"mcas.ms", "mcas-gov.us", "cas.ms"})
ODD_NAME = trait(host=lambda host: "xn--" in host.ascii or signs_of(host))
UNKNOWN_TLD = trait(host=lambda host: not host.tld_exists)


def _passes_for(label: str, tld: str) -> str | None:
    """The label that one in other characters imitates, whoever's name that is."""
    if label.isascii():
        return None
    if mixes_scripts(label):
        return ascii_lookalike(label, loosely=True).lower()
    plain = ascii_lookalike(label).lower()
    if re.search("[/.:?#@]", plain) and plain.isascii():
        return plain
    scripts = scripts_in(label)
    is_at_home = not tld.isascii() or any(tld in _HOME_TLDS.get(script, ()) for script in scripts)
    is_honest = all(each.isascii() or each in _HONEST_LATIN for each in label)
    if _ASCII_LABEL.fullmatch(plain) and not is_at_home and not is_honest and not scripts & {"HAN", "ARABIC"}:
        return plain
    return None


@lru_cache(maxsize=4096)
def _homograph(host: Host) -> Hit | None:
    labels, tld = host.unicode.split("."), host.tld
    found = {label: plain for label in labels if (plain := _passes_for(label, tld))}
    if not found:
        return None
    imitated, which = ".".join(found.get(label, label) for label in labels), odd_characters("".join(found))
    if not imitated.isascii():
        return Hit(DANGER, t"The name mixes alphabets.", t"Legitimate names rarely do; this one has {which}.")
    return Hit(DANGER, t"The name is a look-alike.", t"It imitates {quoted(imitated)}, but it has {which}.")


def _brand_lookalike(link: Parsed, host: Host, name: ChosenName, use: BrandUse) -> Hit:
    word, _, likeness, _ = use.mention
    real_domain, site = word.brand.domain_named(word.text), real_site(link)
    is_international = not host.unicode.isascii()
    if not use.is_alarming and not is_international:
        title = t"The name is {'the same as' if likeness is Likeness.SAME else 'close to'} the brand {word.brand.name}."
        return Hit(NOTE, title, t"The real one is {real_domain}; {site} is not known to belong to it.")
    how = difference(host, name, likeness, real_domain)
    detail = t"The real one is {real_domain}; this site is {site}, and its name {how}."
    return Hit(DANGER if is_international else WARNING, t"The name imitates {word.brand.name}.", detail)


def _lookalikes(hop: Hop, host: Host, context: Context) -> Iterator[Hit]:
    # An app's link has the app's id where a host would be.
    protect, signs = (context.lists.protect, signs_of(host)) if _names_a_server(hop.link) else (None, None)
    if protect is not None:
        from urlcrack.analysis.own_domains import protected_name_in_host

        yield from filter(None, [protected_name_in_host(hop, host, protect)])
    if signs and signs.brand_use and signs.brand_use.is_whole:
        yield _brand_lookalike(hop.link, host, signs.name, signs.brand_use)
    if "xn--" in host.ascii and len(host.ascii) <= limits.INTERNATIONAL_HOST_LENGTH and (found := _homograph(host)):
        yield found


def _names_a_server(link: Parsed) -> bool:
    return default_port(link.scheme) is not None or link.scheme == "file"


@rule("lookalike-host", "Look-alike name", 88, ODD_NAME | CONTEXT, On.HOP | On.GUESS)
def lookalike_host(hop: Hop, context: Context) -> Iterator[Hit]:
    """The name mixes scripts, passes for Latin, or is a look-alike of a brand's name or of your own domain."""
    host = hop.link.host
    found = _lookalikes(hop, host, context) if host and not context.protects(host) else ()
    if worst := max(found, key=lambda hit: RANK[hit.severity], default=None):
        yield worst._replace(spans=worst.spans or hop.host_span)


@rule("brand-in-host", "Brand in an unrelated host", 85, ODD_NAME, On.HOP | On.GUESS)
def brand_in_host(hop: Hop, context: Context) -> Iterator[Hit]:
    """A brand stands among other words, or as a subdomain, in a host that is not its own."""
    link, signs = hop.link, signs_of(hop.link.host)
    use = signs.brand_use if signs else None
    if not (signs and use and _names_a_server(link)) or hop.known_wrapping or context.protects(link.host):
        return
    # At a shared host the bare name is as much a brand in an unrelated host as it is a look-alike.
    if use.is_whole and not (signs.name.service and use.is_alarming):
        return
    word, written, likeness, _ = use.mention
    sign_in = next(sign_in_signs(hop, written), None) if use.counts_with_sign_in else None
    if use.concern is Concern.NONE and not sign_in:
        return
    spelled = quoted(written) if likeness is Likeness.SAME else t"{quoted(written)} for {quoted(word.text)}"
    beside = t" beside {quoted(use.lure)}" if use.lure and use.lure != "com" else ""
    second, second_spans = (t" and {sign_in.words}", sign_in.spans) if sign_in else (t"", ())
    real_domain = word.brand.domain_named(word.text)
    detail = t"It has {spelled}{beside}{second}, but the site is {real_site(link)}, not {real_domain}."
    title, spans = t"The name uses the brand {word.brand.name}.", [*span_in_host(hop, written), *second_spans]
    yield Hit(WARNING if use.is_alarming or sign_in else NOTE, title, detail, spans)


def _domain_in_subdomain(host: Host) -> str | None:
    front = host.ascii[: -len(host.suffix or "") - 1]
    if match := re.search(_DOMAIN_IN_SUBDOMAIN, front):
        name = match[match.lastindex or 0]
        # Regions file their schools under `edu`, as in aules.edu.gva.es.
        return None if name.endswith(".edu") and is_market(host.suffix or "") and host.suffix != "com" else name
    national = re.search(_NATIONAL_DOMAIN_IN_SUBDOMAIN, front)
    word = brand_words().get(national[2]) if national else None
    if national is None or word is None or word.rarity is Rarity.EVERYDAY:
        return None
    # Big sites put a language or a region behind a customer's name, as in paypal.my.salesforce.com.
    return national[1] if may_be_shared(host) or not (is_known_site(host) or is_established(host)) else None


def _is_a_known_proxy(host: Host) -> bool:
    """Libraries and security gateways put the name of the site that they fetch in front of their own."""
    return host.site in _PROXIES or (is_vetted(host) and "proxy" in (host.subdomain or ""))


def _has_room_in_front(host: Host) -> bool:
    return host.subdomain is not None and ("." in host.subdomain or host.site.startswith(("com-", "org-")))


def _may_have_a_decoy(host: Host) -> bool:
    return _domain_in_subdomain(host) is not None if _has_room_in_front(host) else "." not in host.name


DECOY = trait(host=_may_have_a_decoy)


@rule("domain-decoy", "Domain as a decoy", 68, DECOY, On.HOP | On.GUESS)
def domain_decoy(hop: Hop, context: Context) -> Iterator[Hit]:
    """Another domain stands in the subdomain, or in the path of a host without a dot."""
    link, host = hop.link, hop.link.host
    if host is None or hop.known_wrapping:
        return
    if _has_room_in_front(host):
        name = None if _is_a_known_proxy(host) else _domain_in_subdomain(host)
        if name and not host.site.startswith(name.rpartition(".")[2] + "."):
            detail = t"The site is {host.site}, not {quoted(name)}."
            yield Hit(WARNING, t"The start of the name is a decoy.", detail, span_in_host(hop, name))
    elif "." not in host.name and not host.scope and link.scheme in WEB:
        first = link.reference.path.lstrip("/").partition("/")[0]
        if name := next(domains_in(first), None):
            start = link.text.index(first, link.reference.span("path")[0])
            detail = t"The host is {quoted(host.name)}, not {quoted(name)}."
            yield Hit(
                WARNING, t"The domain in the path is a decoy.", detail, [*hop.host_span, (start, start + len(first))]
            )


@rule("unknown-tld", "TLD does not exist", 43, UNKNOWN_TLD)
def unknown_tld(hop: Hop, context: Context) -> Iterator[Hit]:
    """The top-level domain does not exist."""
    host = hop.link.host
    if (
        host is None
        or host.tld_exists is not False
        or "." not in host.name
        or host.scope
        or not _names_a_server(hop.link)
    ):
        return
    tld = host.tld
    if tld in LOCAL_TLDS or (hop.link.scheme not in SPECIAL_PORTS and tld not in EXAMPLE_TLDS):
        yield Hit(
            NOTE, t"The name is not public.", t"{quoted('.' + tld)} works only inside a private network.", hop.host_span
        )
    elif tld not in EXAMPLE_TLDS:
        detail = t"The name is mistyped, or only made to look like another."
        yield Hit(WARNING, t"The TLD {quoted('.' + tld)} does not exist.", detail, hop.host_span)
