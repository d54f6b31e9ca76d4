"""Services at which anyone can publish, and finding the one that a host and path belong to.

services.txt comes first, then the generated lists, then the private part of the Public Suffix List.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from urlcrack.catalog.tables import names_in, sections_of
from urlcrack.catalog.tlds import is_vetted
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import last_two_labels
from urlcrack.text import limits
from urlcrack.text.vocabulary import Vocabulary


class PlaceKind(Vocabulary):
    SITE_HOST = "site host"
    BUCKET = "storage bucket"
    FILE_SHARE = "file share"
    FORM = "form"
    LINK_PAGE = "link page"
    TUNNEL = "tunnel"
    DYNAMIC_DNS = "dynamic DNS"
    IPFS = "IPFS gateway"
    SHORTENER = "shortener"
    IP_LOGGER = "IP logger"
    ADDRESS = "bare address"
    WELL_KNOWN = "well-known site"


class Trait(Vocabulary):
    """services.txt explains each."""

    ASSIGNED = "assigned"
    SETTLED = "settled"
    ACCOUNTS = "accounts"


class Service(NamedTuple):
    name: str
    kind: PlaceKind
    traits: tuple[Trait, ...] = ()

    @property
    def is_for_companies(self) -> bool:
        return Trait.SETTLED in self.traits and Trait.ACCOUNTS in self.traits


class Tenancy(NamedTuple):
    service: Service
    # The host, or the host and path, that is the tenant's alone.
    publisher: str
    tenant: str | None = None
    # The labels of the host that the tenant chose.
    front: str = ""


# On the Public Suffix List, though only the operator publishes there, or only for sites that it fronts.
OPERATORS_OWN = frozenset(
    {"googleapis.com", "withgoogle.com", "withyoutube.com", "translate.goog", "cloudflare.net", "fastly.net"}
    | {"fastlylb.net", "akamai.net", "akamaiedge.net", "akamaihd.net", "akamaized.net", "akadns.net", "edgekey.net"}
    | {"edgesuite.net", "fastly-edge.com", "ruhr-uni-bochum.de"}
)
# Suffixes such as uk.com and com.de, whose names are sold as domains are.
_REGISTRY = (
    r"[a-z]{2}\.(?:com|net|org)|(?:com?|net|org|biz|gov|edu|pp|spb|msk)\.[a-z]{2}"
    r"|(?:art|med|gda|gdansk|gdynia|gliwice|krakow|lodz|lublin|poznan|sopot|wroc|zakopane)\.pl"
)
# Names that a service keeps for itself.
_OWN_LABELS = frozenset(
    {"www", "app", "api", "help", "support", "status", "blog", "docs", "static", "cdn", "admin", "webmail"}
)
_CONTENT_ID = r"(?:Qm[1-9A-HJ-NP-Za-km-z]{44}|[bk][a-z0-9]{50,120})"
_IPFS_PATH = rf"/(?:ipfs/{_CONTENT_ID}|ipns/[\w.-]{{3,253}})(?![^/])"
_IPFS_HOST = rf"({_CONTENT_ID})\.ip[fn]s[.-]"
_LISTS = {
    "link_pages": PlaceKind.LINK_PAGE,
    "shorteners": PlaceKind.SHORTENER,
    "ipfs_gateways": PlaceKind.IPFS,
    "dynamic_dns": PlaceKind.DYNAMIC_DNS,
}
_LISTED_SHAPES = {PlaceKind.LINK_PAGE: "{0}/* *.{0}", PlaceKind.SHORTENER: "{}/+", PlaceKind.DYNAMIC_DNS: "*.{}"}


def domain_in(shape: str) -> str:
    """Its registrable domain. Asking the Public Suffix List about each would slow down the first link."""
    name = shape.partition("/")[0]
    last_two = last_two_labels(name)
    return ".".join(name.split(".")[-3:]) if last_two.startswith(("co.", "com.")) else last_two


@cache
def _declared() -> dict[str, list[tuple[str, str, list[str]]]]:
    """Each shape with its heading and row, under its domain, so that a look-up does not grow with them."""
    filed: dict[str, list[tuple[str, str, list[str]]]] = {}
    for heading, rows in sections_of("hosting/services.txt").items():
        for row in rows:
            for shape in row[1].split():
                filed.setdefault(domain_in(shape), []).append((shape, heading, row))
    return filed


@cache
def _known_domains() -> frozenset[str]:
    return frozenset(_declared()).union(*map(names_in, _LISTS))


def _shapes_at(domain: str) -> list[tuple[str, Service]]:
    shapes = [
        (shape, Service(name.strip(), PlaceKind(heading), tuple(map(Trait, "".join(traits).split()))))
        for shape, heading, (name, _, *traits) in _declared().get(domain, ())
    ]
    for table, kind in _LISTS.items():
        listed = _LISTED_SHAPES.get(kind, "{}").format(domain) if domain in names_in(table) else ""
        shapes += [(shape, Service(domain, kind)) for shape in listed.split()]
    return shapes


@cache
def _host_pattern(shape: str) -> re.Pattern[str]:
    if shape.startswith("*.%."):
        start, rest = r"((?:www\.)?[^.]+)\.(?:.+\.)?", shape[4:]
    elif shape.startswith("%."):
        start, rest = r"(?:.+\.)?", shape[2:]
    else:
        start, rest = ("(.+)", shape[1:]) if shape[0] == "*" else (r"(?:www\.)?", shape)
    return re.compile(start + re.escape(rest).replace(r"\.%\.", r"(?:[.-].+)?\."))


@cache
def _path_pattern(shape: str) -> re.Pattern[str]:
    segments = {"*": "([^/]+)", "+": "[^/]+", "%": "[^/]+"}
    pattern = "".join("/+" + (segments.get(each) or re.escape(each)) for each in shape.split("/") if each)
    return re.compile(f"{pattern}(?![^/])")


def _by_host(service: Service, host: Host, front: str) -> Tenancy | None:
    # A bucket's name may have dots.
    tenant = front.removeprefix("www.") if service.kind is PlaceKind.BUCKET else front.rpartition(".")[2]
    if tenant == "www" or (tenant in _OWN_LABELS and host.suffix == host.suffix_icann):
        return None
    return Tenancy(service, tenant + host.name[len(front) :], tenant, front)


def _by_path(service: Service, host: Host, shape: str, path: str) -> Tenancy | None:
    start = _path_pattern(shape).match(path)
    if start is None:
        return None
    return Tenancy(service, host.name.removeprefix("www.") + start[0], start[1] if start.lastindex else None)


@lru_cache(maxsize=4096)
def _services_at(host: Host) -> list[tuple[str, Service, str]]:
    """Each with the shape of its paths, or else the labels that its tenant chose."""
    found = []
    for shape, service in _shapes_at(host.registrable_icann or host.name):
        host_shape, _, path_shape = shape.partition("/")
        # Compiling a pattern costs far more than this test of its last part.
        is_near = host.name.endswith(host_shape.rpartition("%")[2].lstrip("*."))
        if is_near and (named := _host_pattern(host_shape).fullmatch(host.name)):
            found.append((path_shape, service, named[1] if named.lastindex else ""))
    return found


def _by_suffix(host: Host) -> Tenancy | None:
    suffix = host.suffix or ""
    is_closed = host.registrable_icann in OPERATORS_OWN or is_vetted(host)
    if not host.registrable or is_closed or re.fullmatch(_REGISTRY, suffix):
        return None
    return _by_host(Service(suffix, PlaceKind.SITE_HOST), host, host.name[: -len(suffix) - 1])


def _on_ipfs(host: Host, path: str) -> Tenancy | None:
    """Anyone can run a gateway, so it is known by the shape of its links."""
    if not (path.startswith("/ip") or ".ip" in host.name):
        return None
    gateway = host.registrable_icann or host.name
    if start := re.match(_IPFS_PATH, path):
        return Tenancy(Service(gateway, PlaceKind.IPFS), host.name + start[0])
    named = re.match(_IPFS_HOST, host.name)
    return Tenancy(Service(gateway, PlaceKind.IPFS), host.name, None, named[1]) if named else None


def may_be_shared(host: Host) -> bool:
    """A quick test, which most hosts fail."""
    is_listed = host.suffix != host.suffix_icann or host.registrable_icann in _known_domains()
    return is_listed or ".ipfs" in host.ascii or ".ipns" in host.ascii


def tenancy_at(host: Host, path: str) -> Tenancy | None:
    if not (may_be_shared(host) or path.startswith("/ip")) or len(host.name) > limits.DNS_NAME_LENGTH:
        return None
    if stored := _on_ipfs(host, path):
        return stored
    for path_shape, service, front in _services_at(host):
        if tenancy := _by_host(service, host, front) if front else _by_path(service, host, path_shape, path):
            return tenancy
    return _by_suffix(host) if host.suffix != host.suffix_icann else None
