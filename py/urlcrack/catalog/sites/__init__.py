"""One record a service, in modules by kind, and finding them by host."""

import re
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from importlib import import_module

from urlcrack.catalog.sites.site import Site
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.suffixes import last_two_labels

# Where several records fit a link, the earlier module's comes first.
_MODULES = (
    "microsoft",
    "gateways",
    "amazon",
    "marketing",
    "google",
    "portals",
    "social",
    "shorteners",
    "webhooks",
    "advertising",
    "analytics",
    "azure",
    "files",
    "media",
    "shops",
    "mailers",
    "affiliates",
    "outbound",
    "google_pages",
    "office",
)


@cache
def _host_pattern(hosts: str) -> re.Pattern[str]:
    start = r"(?:.+\.)?" if hosts.startswith(".") else r".+\." if hosts.startswith("*.") else ""
    name = hosts.removeprefix("*.").removeprefix(".")
    return re.compile(start + re.escape(name).replace(r"\*", "[^.]*"))


def _fits_any(patterns: list[str], name: str) -> bool:
    for hosts in patterns:
        if "*" in hosts:
            if _host_pattern(hosts).fullmatch(name):
                return True
        elif f".{name}".endswith(hosts) if hosts.startswith(".") else name == hosts:
            return True
    return False


@cache
def _by_last_labels(hosts: str) -> dict[str, list[str]]:
    """Kept, because many entries share a long list of hosts."""
    filed: dict[str, list[str]] = {}
    for pattern in hosts.split():
        filed.setdefault(last_two_labels(pattern), []).append(pattern)
    return filed


def is_among(host: Host, hosts: str) -> bool:
    return _fits_any(_by_last_labels(hosts).get(last_two_labels(host.name), []), host.name)


class _ByHost[Entry]:
    """Filed under the last two labels, so that a look-up does not grow with the catalog."""

    def __init__(self, entries: Iterable[tuple[str, Entry]]) -> None:
        self._entries = list(entries)
        # The hosts that have many entries are those that come up again and again.
        self._fitting = lru_cache(maxsize=512)(self._search)

    @cached_property
    def _filed(self) -> dict[str, list[tuple[list[str], Entry]]]:
        filed: dict[str, list[tuple[list[str], Entry]]] = {}
        for hosts, entry in self._entries:
            for last_labels, patterns in _by_last_labels(hosts).items():
                filed.setdefault(last_labels, []).append((patterns, entry))
        return filed

    @cached_property
    def _endings(self) -> dict[str, tuple[str, ...]]:
        """A quick test, since last labels such as co.uk are shared by countless hosts that have no entry."""
        return {
            last_labels: tuple({each.rpartition("*")[2].removeprefix(".") for hosts, _ in filed for each in hosts})
            for last_labels, filed in self._filed.items()
        }

    def named(self, name: str) -> tuple[Entry, ...]:
        endings = self._endings.get(last_two_labels(name))
        return self._fitting(name) if endings and name.endswith(endings) else ()

    def at(self, host: Host) -> tuple[Entry, ...]:
        # Most hosts are registered right under a top-level domain, and then have their last two labels at hand.
        if (domain := host.registrable_icann) and domain not in self._endings and domain.count(".") == 1:
            return ()
        return self.named(host.name)

    def _search(self, name: str) -> tuple[Entry, ...]:
        return tuple(entry for patterns, entry in self._filed[last_two_labels(name)] if _fits_any(patterns, name))


SITES = [
    each for name in _MODULES for each in vars(import_module(f"{__name__}.{name}")).values() if isinstance(each, Site)
]
WRAPPERS = [wrapper for site in SITES for wrapper in site.wrappers]
SIGNERS = [signer for site in SITES for signer in site.signers]

wrappers_at = _ByHost((wrapper.hosts, wrapper) for wrapper in WRAPPERS).at
unpacking_wrappers_named = _ByHost((wrapper.hosts, wrapper) for wrapper in WRAPPERS if wrapper.find).named
own_trackers_at = _ByHost((each.hosts or site.hosts, each) for site in SITES for each in site.own_trackers).at
needs_at = _ByHost((each.hosts or site.hosts, each) for site in SITES for each in site.needs if not each.anywhere).at
sites_at = _ByHost((site.hosts, site) for site in SITES).at
sites_with_pages_at = _ByHost((site.hosts, site) for site in SITES if site.pages or site.ids).at


def site_at(host: Host | None) -> Site | None:
    """Where several share a host, one that knows its secrets comes first."""
    found = sites_at(host) if host else None
    return next((site for site in found if site.secret_paths), found[0]) if found else None
