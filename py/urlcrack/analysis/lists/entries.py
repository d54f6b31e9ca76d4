"""One entry of a host list, as people and their tools spell it."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network, summarize_address_range
from typing import NamedTuple

from urlcrack.syntax.hosts import HostKind
from urlcrack.syntax.hosts_in_text import IPV4
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import Pair
from urlcrack.syntax.shorthand import port_number

Network = IPv4Network | IPv6Network
_PADDING = re.compile(r"(?<![0-9])0+(?=[0-9])")
_IPV4_ENTRY = re.compile(
    rf"{IPV4}(?:/[0-9]+|/{IPV4}|-{IPV4}|-[0-9]{{1,3}})?|(?:[0-9]{{1,3}}\.){{1,3}}\*(?:\.\*){{0,2}}"
)
_IPV6_ENTRY = re.compile(r"[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*(?:/[0-9]+|-[0-9a-fA-F:]+)?")
_NAME = re.compile(r"(?:[a-z0-9_-]+\.)*+[a-z][a-z0-9_-]*")


class Entry(NamedTuple):
    text: str
    # A domain, which covers its subdomains, or with `is_exact` one host alone.
    name: str | None = None
    is_exact: bool = False
    networks: tuple[Network, ...] = ()
    # A URL covers only its own path and what is below it, with its parameters.
    path: str = ""
    params: tuple[Pair, ...] = ()
    port: int | None = None

    @property
    def is_word(self) -> bool:
        return self.is_exact and not any(mark in self.text for mark in ".:/")

    def describe(self, with_port: bool) -> str:
        if self.networks:
            first, last = self.networks[0][0], self.networks[-1][-1]
            what = str(first) if first == last else f"{first} to {last}"
        else:
            what = str(self.name)
        what += f":{self.port}" if self.port and with_port else ""
        if self.path:
            return f"{what}{self.path}, and below it" + (", with these parameters" if self.params else "")
        return what + ("" if self.networks else ", this host alone" if self.is_exact else " and its subdomains")


def _networks(text: str) -> tuple[Network, ...]:
    """Raises ValueError. A list is not a URL, so 010 is ten and not octal."""
    text = text if ":" in text else _PADDING.sub("", text)
    if "*" in text:
        fixed = text.rstrip(".*").split(".")
        return (ip_network(".".join([*fixed, "0", "0", "0"][:4]) + f"/{8 * len(fixed)}"),)
    first, dash, last = text.partition("-")
    if not dash:
        return (ip_network(text, strict=False),)
    last = f"{first.rpartition('.')[0]}.{last}" if "." in first and last.isdigit() else last
    return tuple(summarize_address_range(ip_address(first), ip_address(last)))


def _of_link(text: str) -> Entry | None:
    has_scheme = "://" in text
    link = read(text if has_scheme else "//" + text)
    host, reference = link.host, link.reference
    if host is None or link.url is None or reference.user is not None:
        return None
    path = link.url.pathname.removesuffix("*").rstrip("/")
    params = tuple(param[:2] for param in link.params)
    path = path or ("/" if params else "")
    entry = Entry(text, path=path, params=params, port=port_number(reference.port))
    if "*" in path:
        return None
    if host.address is None:
        is_name = host.kind is HostKind.DOMAIN and _NAME.fullmatch(host.name)
        return entry._replace(name=host.name, is_exact=bool(path) or "." not in host.name) if is_name else None
    # Only in a whole URL are 17 and 0x7f.1 addresses, and is /33 a path.
    written = reference.host or ""
    if not has_scheme and (path[1:].isdigit() or not (re.fullmatch(IPV4, written) or host.kind is HostKind.IPV6)):
        return None
    return entry._replace(networks=_networks(host.address if has_scheme or ":" in written else written))


def entry_of(text: str) -> Entry | None:
    """None where the text is no domain, address, range or URL."""
    bare = text.removeprefix("||").removesuffix("^")
    name = bare[2:] if bare.startswith("*.") else bare.removeprefix(".")
    if _NAME.fullmatch(name):
        # A word without a dot may be a column's heading, so it covers a whole top-level domain only as .word.
        return Entry(text, name, is_exact="." not in bare)
    try:
        if _IPV4_ENTRY.fullmatch(bare) or _IPV6_ENTRY.fullmatch(bare):
            return Entry(text, networks=_networks(bare))
        entry = _of_link(name)
    except ValueError, TypeError:
        return None
    is_ending = entry is not None and name != bare and not entry.path
    return entry and entry._replace(text=text, is_exact=entry.is_exact and not is_ending)
