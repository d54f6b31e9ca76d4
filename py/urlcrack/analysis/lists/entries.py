"""One entry of a host list, as people and their tools spell it."""

import re
from enum import Enum, auto
from ipaddress import IPv4Network, IPv6Network, ip_address, ip_network, summarize_address_range
from typing import NamedTuple

from urlcrack.analysis.lists.patterns import Pattern
from urlcrack.syntax.hosts import HostKind
from urlcrack.syntax.hosts_in_text import IPV4
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import Pair

Network = IPv4Network | IPv6Network
_PADDING = re.compile(r"(?<![0-9])0+(?=[0-9])")
_IPV4_ENTRY = re.compile(
    rf"{IPV4}(?:/[0-9]+|/{IPV4}|-{IPV4}|-[0-9]{{1,3}})?|(?:[0-9]{{1,3}}\.){{1,3}}\*(?:\.\*){{0,2}}"
)
_IPV6_ENTRY = re.compile(r"[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*(?:/[0-9]+|-[0-9a-fA-F:]+)?")
_NAME = re.compile(r"(?:[a-z0-9_-]+\.)*+[a-z][a-z0-9_-]*")
# As in https://*.example.com/, where a browser extension's patterns write any scheme as *.
_LINK = re.compile(r"(?:\*://|(?P<scheme>[A-Za-z][A-Za-z0-9+.-]*://))?(?P<wildcard>\*?\.)?(?P<rest>.*)", re.DOTALL)


class Scope(Enum):
    """Which hosts an entry's name stands for."""

    DOMAIN = " and its subdomains"
    HOST = ", this host alone"
    SUBDOMAINS = ", only its subdomains"


class Effect(Enum):
    COVERS = auto()
    # The line says "block", so it allows nothing in an allow list.
    BLOCKS = auto()
    EXEMPTS = auto()
    # As in DNS, where a more specific entry blocks a name again.
    EXEMPTS_FROM_WIDER = auto()


class Entry(NamedTuple):
    text: str
    name: str | None = None
    scope: Scope = Scope.DOMAIN
    networks: tuple[Network, ...] = ()
    # A URL covers only its own path and what is below it, with its parameters and its fragment.
    path: str = ""
    params: tuple[Pair, ...] = ()
    fragment: str = ""
    scheme: str | None = None
    port: int | None = None
    # For what follows the host. In an entry without a name or networks, for the whole URL.
    pattern: Pattern | None = None
    excluded_domains: tuple[str, ...] = ()
    effect: Effect = Effect.COVERS
    # Only an exception that is important too overrides it.
    is_important: bool = False

    @property
    def is_word(self) -> bool:
        return self.scope is Scope.HOST and self.name is not None and not any(mark in self.text for mark in ".:/")

    @property
    def is_host(self) -> bool:
        """It names hosts, and nothing on them."""
        return not (self.path or self.pattern or self.scheme or self.port)

    @property
    def is_exception(self) -> bool:
        return self.effect in (Effect.EXEMPTS, Effect.EXEMPTS_FROM_WIDER)

    @property
    def label(self) -> str:
        """How a match names it."""
        return self.name if self.name and not (self.path or self.pattern) else self.text

    def describe(self, with_port: bool) -> str:
        what = f"links that match {self.text}" if self.pattern else self._place(with_port)
        what += f", but not {', '.join(self.excluded_domains)}" if self.excluded_domains else ""
        return f"an exception: {what}" if self.is_exception else what

    def _place(self, with_port: bool) -> str:
        if self.networks:
            first, last = self.networks[0][0], self.networks[-1][-1]
            what = str(first) if first == last else f"{first} to {last}"
        else:
            what = str(self.name)
        what += f":{self.port}" if self.port and with_port else ""
        if not self.path:
            return what + ("" if self.networks else self.scope.value)
        what += f"{self.path}, and below it" + ("" if self.scope is Scope.HOST else ", also on subdomains")
        return (
            what + (", with these parameters" if self.params else "") + (", with this fragment" * bool(self.fragment))
        )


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
    scheme, wildcard, rest = _LINK.findall(text)[0]
    # A path alone names no host, though a browser would skip its slashes.
    if not scheme and rest.startswith(("/", "\\")) and (wildcard or not rest.startswith("//")):
        return None
    link = read((scheme or "//") + rest)
    host, reference = link.host, link.reference
    if host is None or link.url is None or "*" in host.name or (reference.user is not None and not scheme):
        return None
    params, fragment = tuple(param[:2] for param in link.params), link.url.hash[1:]
    path = link.url.pathname.removesuffix("/*").rstrip("/")
    if not path and (params or fragment):
        # The front page has nothing below it, so a star there stands for itself.
        path = link.url.pathname.rstrip("/") or "/"
    is_exact = not wildcard and (bool(path) or "://" in text or "." not in host.name)
    entry = Entry(text, None, Scope.HOST if is_exact else Scope.DOMAIN, (), path, params, fragment)
    entry = entry._replace(scheme=link.scheme if scheme else None, port=link.port)
    if host.address is None:
        is_name = host.kind is HostKind.DOMAIN and (scheme or _NAME.fullmatch(host.name))
        return entry._replace(name=host.name) if is_name and host.name else None
    # Only in a whole URL are 17 and 0x7f.1 addresses, and is /33 a path.
    written = reference.host or ""
    if not scheme and (path[1:].isdigit() or not (re.fullmatch(IPV4, written) or host.kind is HostKind.IPV6)):
        return None
    return entry._replace(networks=_networks(host.address if scheme or ":" in written else written))


def entry_of(text: str) -> Entry | None:
    """None where the text is no domain, address, range or URL."""
    name = text[2:] if text.startswith("*.") else text.removeprefix(".")
    if _NAME.fullmatch(name):
        # A word without a dot may be a column's heading, so it covers a whole TLD only as .word.
        return Entry(text, name, Scope.DOMAIN if "." in text else Scope.HOST)
    try:
        if _IPV4_ENTRY.fullmatch(text) or _IPV6_ENTRY.fullmatch(text):
            return Entry(text, networks=_networks(text))
        return _of_link(text)
    except ValueError, TypeError:
        return None


def host_entry(text: str, scope: Scope = Scope.DOMAIN, effect: Effect = Effect.COVERS) -> Entry | None:
    """For formats that hold only names and addresses, and say themselves what these cover."""
    entry = None if text.startswith(("*", ".")) or "/" in text else entry_of(text)
    return entry._replace(scope=scope, effect=effect) if entry and entry.is_host else None
