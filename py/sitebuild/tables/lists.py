"""Lists of hosts, from the MISP warning lists."""

import json
from datetime import date
from importlib.resources import files
from typing import Any

from urlcrack.catalog.tlds import is_example
from urlcrack.syntax.hosts import Host, read_host

# The lists have these, but they are companies' own sites or their short names.
_MISFILED = {"youtu.be", "later.com", "bit.ly", "bitly.com", "rebrandly.com", "dub.co", "yourls.org", "uniqode.com"}
_MISFILED |= {"linkfire.com", "dyn.com", "noip.com", "no-ip.com", "afraid.org"}
# Anyone can publish a package on these, so that they are much visited says nothing.
_REGISTRIES = {"anaconda", "npmjs", "pypi"}
_CRUX = "google-chrome-crux-1million"


def _list(name: str) -> Any:
    return json.loads((files("pymispwarninglists") / "data/misp-warninglists/lists" / name / "list.json").read_bytes())


def _hosts(name: str) -> list[Host]:
    return [host for entry in _list(name)["list"] if (host := read_host(entry.lstrip("."))) and host.tld_exists]


def _domains(name: str) -> set[str]:
    """Only whole domains: one host of a list says nothing of the rest of its domain."""
    return {host.name for host in _hosts(name) if host.name == host.registrable_icann} - _MISFILED


def visited_hosts() -> list[Host]:
    return [host for host in _hosts(_CRUX) if not is_example(host)]


def visited_date() -> date:
    return date.fromisoformat(str(_list(_CRUX)["version"]))


def popular_sites() -> set[str]:
    hosts = [host for host in _hosts("majestic_million") if host.name.partition(".")[0] not in _REGISTRIES]
    return {host.name for host in hosts if host.name == host.registrable and not is_example(host)}


def dynamic_dns() -> set[str]:
    """Those on the Public Suffix List. The other 35,000 are mostly private domains that were lent out."""
    tenants = filter(None, (read_host(f"tenant.{name}") for name in _domains("dynamic-dns")))
    return {host.suffix for host in tenants if host.suffix and host.suffix != host.suffix_icann}


def link_pages() -> set[str]:
    return _domains("link-in-bio")


def shorteners() -> set[str]:
    return _domains("url-shortener") - link_pages()


def ipfs_gateways() -> set[str]:
    return {name for name in _domains("public-ipfs-gateways") if "ipfs" in name}
