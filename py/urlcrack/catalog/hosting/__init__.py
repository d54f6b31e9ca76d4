"""Services at which anyone can publish, and finding the one that a host and path belong to.

services.txt comes first, then the generated lists, then the private part of the Public Suffix List.
"""

import re
from functools import cache
from typing import NamedTuple

from urlcrack.catalog.endings import is_vetted
from urlcrack.catalog.tables import names_in, rows_of
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import last_two_labels
from urlcrack.text.vocabulary import Vocabulary

# No longer name resolves.
DNS_NAME_LENGTH = 253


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


class Tenancy(NamedTuple):
    service: Service
    # The host, or the host and path, that is the tenant's alone.
    publisher: str
    tenant: str | None = None
    # The labels of the host that the tenant chose.
    front: str = ""


# On the Public Suffix List, though only the operator publishes there, or only for sites that it fronts.
_OPERATORS_OWN = frozenset(
    {"googleapis.com", "withgoogle.com", "withyoutube.com", "translate.goog", "cloudflare.net", "fastly.net"}
    | {"fastlylb.net", "akamai.net", "akamaiedge.net", "akamaihd.net", "akamaized.net", "akadns.net", "edgekey.net"}
    | {"edgesuite.net"}
)
# Suffixes such as uk.com and com.de, whose names are sold as domains are.
_is_registry = re.compile(r"(?:[a-z]{2}\.(?:com|net|org)|(?:com?|net|org|biz|gov|edu|pp|spb|msk)\.[a-z]{2})").fullmatch
# Names that a service keeps for itself.
_OWN_LABELS = frozenset(
    {"www", "app", "api", "help", "support", "status", "blog", "docs", "static", "cdn", "admin", "webmail"}
)
_CONTENT_ID = r"(?:Qm[1-9A-HJ-NP-Za-km-z]{44}|[bk][a-z0-9]{50,120})"
_match_ipfs_path = re.compile(rf"/(?:ipfs/{_CONTENT_ID}|ipns/[\w.-]{{3,253}})(?![^/])").match
_match_ipfs_host = re.compile(rf"({_CONTENT_ID})\.ip[fn]s[.-]").match
_LISTS = {
    "link_pages": PlaceKind.LINK_PAGE,
    "shorteners": PlaceKind.SHORTENER,
    "ipfs_gateways": PlaceKind.IPFS,
    "dynamic_dns": PlaceKind.DYNAMIC_DNS,
}
_LISTED_SHAPES = {PlaceKind.LINK_PAGE: "{0}/* *.{0}", PlaceKind.SHORTENER: "{}/+", PlaceKind.DYNAMIC_DNS: "*.{}"}


@cache
def _declared() -> dict[str, list[tuple[str, Service]]]:
    """Filed under the last two labels, so that a look-up does not grow with the catalog."""
    filed: dict[str, list[tuple[str, Service]]] = {}
    for heading, (name, shapes, *traits) in rows_of("hosting/services.txt"):
        service = Service(name.strip(), PlaceKind(heading), tuple(map(Trait, "".join(traits).split())))
        for shape in shapes.split():
            filed.setdefault(last_two_labels(shape.partition("/")[0]), []).append((shape, service))
    return filed


@cache
def _known_endings() -> frozenset[str]:
    return frozenset(_declared()).union(*map(names_in, _LISTS))


def _shapes_at(host: Host, ending: str) -> list[tuple[str, Service]]:
    shapes = list(_declared().get(ending, ()))
    for table, kind in _LISTS.items():
        for name in dict.fromkeys((ending, host.registrable_icann or ending)):
            if name in names_in(table):
                shapes += [
                    (shape, Service(name, kind)) for shape in _LISTED_SHAPES.get(kind, "{}").format(name).split()
                ]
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


def _fitting(shape: str, service: Service, host: Host, path: str) -> Tenancy | None:
    host_shape, _, path_shape = shape.partition("/")
    named = _host_pattern(host_shape).fullmatch(host.name)
    if named and named.lastindex:
        return _by_host(service, host, named[1])
    if named and (start := _path_pattern(path_shape).match(path)):
        publisher = host.name.removeprefix("www.") + start[0]
        return Tenancy(service, publisher, start[1] if start.lastindex else None)
    return None


def _by_suffix(host: Host) -> Tenancy | None:
    suffix = host.suffix or ""
    if not host.registrable or host.registrable_icann in _OPERATORS_OWN or _is_registry(suffix) or is_vetted(host):
        return None
    return _by_host(Service(suffix, PlaceKind.SITE_HOST), host, host.name[: -len(suffix) - 1])


def _on_ipfs(host: Host, path: str) -> Tenancy | None:
    """Anyone can run a gateway, so it is known by the shape of its links."""
    gateway = host.registrable_icann or host.name
    if start := _match_ipfs_path(path):
        return Tenancy(Service(gateway, PlaceKind.IPFS), host.name + start[0])
    named = _match_ipfs_host(host.name)
    return Tenancy(Service(gateway, PlaceKind.IPFS), host.name, None, named[1]) if named else None


def tenancy_at(host: Host, path: str) -> Tenancy | None:
    name = host.name
    if len(name) > DNS_NAME_LENGTH:
        return None
    if (".ip" in name or path.startswith("/ip")) and (stored := _on_ipfs(host, path)):
        return stored
    ending, known = last_two_labels(name), _known_endings()
    if ending in known or host.registrable_icann in known:
        for shape, service in _shapes_at(host, ending):
            if tenancy := _fitting(shape, service, host, path):
                return tenancy
    return _by_suffix(host) if host.suffix != host.suffix_icann else None
