"""One record a service, in modules by kind, and finding them by host."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

from urlcrack.catalog.sites import amazon, gateways, google, marketing, microsoft, portals, shorteners, social, webhooks
from urlcrack.catalog.sites.record import Site
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import last_two_labels

_MODULES = (microsoft, gateways, amazon, marketing, google, portals, social, shorteners, webhooks)
_Entry = TypeVar("_Entry")


@cache
def _host_pattern(hosts: str) -> re.Pattern[str]:
    start = r"(?:.+\.)?" if hosts.startswith(".") else r".+\." if hosts.startswith("*.") else ""
    name = hosts.removeprefix("*.").removeprefix(".")
    return re.compile(start + re.escape(name).replace(r"\*", "[^.]*"))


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
        return [entry for pattern, entry in filed if _host_pattern(pattern).fullmatch(name)] if filed else []


SITES = [each for module in _MODULES for each in vars(module).values() if isinstance(each, Site)]
WRAPPERS = [
    wrapper._replace(name=wrapper.name or site.name, hosts=wrapper.hosts or site.hosts)
    for site in SITES
    for wrapper in site.wrappers
]
TRACKERS = {name: purpose for site in SITES for purpose, names in site.trackers.items() for name in names.split()}
SIGNERS = [signer for site in SITES for signer in site.signers]

wrappers_at = _ByHost((wrapper.hosts, wrapper) for wrapper in WRAPPERS).at
_sites_at = _ByHost((site.hosts, site) for site in SITES).at


def site_at(host: Host | None) -> Site | None:
    found = _sites_at(host) if host else None
    return found[0] if found else None
