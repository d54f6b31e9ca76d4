"""One record a service, in modules by kind, and finding them by host."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

from urlcrack.catalog.sites import (
    advertising,
    amazon,
    analytics,
    azure,
    files,
    gateways,
    google,
    marketing,
    media,
    microsoft,
    portals,
    shops,
    shorteners,
    social,
    webhooks,
)
from urlcrack.catalog.sites.record import Site
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import last_two_labels

_MODULES = (
    microsoft,
    gateways,
    amazon,
    marketing,
    google,
    portals,
    social,
    shorteners,
    webhooks,
    advertising,
    analytics,
    azure,
    files,
    media,
    shops,
)
_Entry = TypeVar("_Entry")


@cache
def _host_pattern(hosts: str) -> re.Pattern[str]:
    start = r"(?:.+\.)?" if hosts.startswith(".") else r".+\." if hosts.startswith("*.") else ""
    name = hosts.removeprefix("*.").removeprefix(".")
    return re.compile(start + re.escape(name).replace(r"\*", "[^.]*"))


def _fits(hosts: str, name: str) -> bool:
    if "*" in hosts:
        return _host_pattern(hosts).fullmatch(name) is not None
    return f".{name}".endswith(hosts) if hosts.startswith(".") else name == hosts


class _ByHost(Generic[_Entry]):
    """Filed under the last two labels, so that a look-up does not grow with the catalog."""

    def __init__(self, entries: Iterable[tuple[str, _Entry]]) -> None:
        self._filed: dict[str, list[tuple[str, _Entry]]] = {}
        for hosts, entry in entries:
            for pattern in hosts.split():
                self._filed.setdefault(last_two_labels(pattern), []).append((pattern, entry))

    def at(self, host: Host) -> list[_Entry]:
        name = host.name
        filed = self._filed.get(last_two_labels(name))
        return [entry for pattern, entry in filed if _fits(pattern, name)] if filed else []


SITES = [each for module in _MODULES for each in vars(module).values() if isinstance(each, Site)]
WRAPPERS = [
    wrapper._replace(name=wrapper.name or site.name, hosts=wrapper.hosts or site.hosts)
    for site in SITES
    for wrapper in site.wrappers
]
SIGNERS = [signer for site in SITES for signer in site.signers]

wrappers_at = _ByHost((wrapper.hosts, wrapper) for wrapper in WRAPPERS).at
own_trackers_at = _ByHost((each.hosts or site.hosts, each) for site in SITES for each in site.own_trackers).at
needs_at = _ByHost((each.hosts or site.hosts, each) for site in SITES for each in site.needs if not each.anywhere).at
_sites_at = _ByHost((site.hosts, site) for site in SITES).at


def site_at(host: Host | None) -> Site | None:
    found = _sites_at(host) if host else None
    return found[0] if found else None
