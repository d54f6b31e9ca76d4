"""What a host is: its kind, its names, who registered it and where its address leads."""

import re
from functools import lru_cache
from ipaddress import ip_address
from typing import NamedTuple

from urlcrack.syntax.addresses import ends_in_a_number, parse_ipv6
from urlcrack.syntax.domains import domain_to_unicode
from urlcrack.syntax.grammar import IP_FUTURE
from urlcrack.syntax.host_parser import is_plain_name, parse_host
from urlcrack.syntax.scopes import embedded_ipv4, scope_of
from urlcrack.syntax.suffixes import ICANN_PART, is_known_tld, registrable_part, suffix_length, tld_exists
from urlcrack.text.errors import URLError
from urlcrack.text.vocabulary import Vocabulary

# Longer hosts are not worth a place in the cache.
_CACHED_LENGTH = 300
_HOST_NAME = re.compile("[a-z0-9._-]+")


class HostKind(Vocabulary):
    DOMAIN = "domain"
    IPV4 = "ipv4"
    IPV6 = "ipv6"
    IPVFUTURE = "ipvfuture"
    OPAQUE = "opaque"


_DOMAIN = HostKind.DOMAIN


class Host(NamedTuple):
    kind: HostKind
    ascii: str
    unicode: str
    subdomain: str | None = None
    registrable: str | None = None
    registrable_icann: str | None = None
    suffix: str | None = None
    suffix_icann: str | None = None
    tld_exists: bool | None = None
    address: str | None = None
    embedded_ipv4: str | None = None
    zone: str | None = None
    scope: str | None = None

    @property
    def name(self) -> str:
        """The ASCII form without a closing dot, which names the same host."""
        return self.ascii.removesuffix(".")

    @property
    def tld(self) -> str:
        """The last label, in Unicode."""
        return self.unicode.removesuffix(".").rpartition(".")[2]

    @property
    def site(self) -> str:
        """What tells one owner from another: the registrable domain, or else the whole host."""
        return self.registrable or self.name


def _address(host: str, zone: str | None = None) -> Host:
    text = host.strip("[]")
    address = ip_address(text)
    inner = embedded_ipv4(address)
    kind, scope = HostKind(f"ipv{address.version}"), scope_of(address)
    return Host(kind, host, host, address=text, embedded_ipv4=str(inner) if inner else None, zone=zone, scope=scope)


def _cut_at_suffix(name: str, size: int) -> tuple[str | None, str | None, str | None]:
    """The subdomain, the registrable domain and the suffix, which has `size` labels."""
    registrable = registrable_part(name.split("."), size)
    if registrable is None:
        return None, None, name if size else None
    return name[: -len(registrable) - 1] or None, registrable, registrable.partition(".")[2]


def _domain(host: str, unicode: str) -> Host:
    # Browsers accept empty labels; the list is asked about what follows the last of them.
    name, listed = host.removesuffix("."), unicode.removesuffix(".")
    if ".." in unicode:
        # In a.com.., the last label is the empty one.
        listed = "" if name.endswith(".") else listed.rpartition("..")[2]
    labels = listed.split(".")
    size = suffix_length(labels)
    icann_size = suffix_length(labels, ICANN_PART) if size > 1 else size
    # In a..com, nobody has registered the empty label.
    is_bare_suffix = ".." in name and size >= len(labels)
    subdomain, registrable, suffix = _cut_at_suffix(name.rpartition("..")[2] if is_bare_suffix else name, size)
    _, owner, icann_suffix = (None, registrable, suffix) if icann_size == size else _cut_at_suffix(name, icann_size)
    tld = labels[-1]
    scope = "loopback" if tld == "localhost" else None
    exists = tld_exists(tld)
    return tuple.__new__(
        Host,
        (_DOMAIN, host, unicode, subdomain, registrable, owner, suffix, icann_suffix, exists, None, None, None, scope),
    )


def _read_host(raw: str) -> Host | None:
    if is_plain_name(raw) and "xn--" not in raw:
        return _domain(raw, raw)
    if raw[0] == "[" and IP_FUTURE.fullmatch(raw):
        return Host(HostKind.IPVFUTURE, raw, raw)
    try:
        if raw[0] == "[" and raw[-1] == "]" and "%" in raw:
            address, _, zone = raw[:-1].partition("%")
            # RFC 6874 writes the sign as %25; operating systems print it bare.
            return _address(parse_ipv6(address + "]", []), zone.removeprefix("25") or zone)
        host = parse_host(raw, True, [])
    except URLError:
        return None
    is_address = host[0] == "[" or (host[-1].isdigit() and ends_in_a_number(host))
    return _address(host) if is_address else _domain(host, domain_to_unicode(host))


_read_cached = lru_cache(maxsize=20_000)(_read_host)


def read_host(raw: str) -> Host | None:
    """The host that a text names, in any spelling; None where it names none."""
    if not raw:
        return None
    return _read_cached(raw) if len(raw) <= _CACHED_LENGTH else _read_host(raw)


def could_resolve(host: Host) -> bool:
    """Whether anyone could answer at it. Below a registered name anything can, even `a(.)b.example.com`."""
    if host.address or "." not in host.name:
        return host.address is not None or _HOST_NAME.fullmatch(host.name) is not None
    return is_known_tld(host.tld) and _HOST_NAME.fullmatch(host.site) is not None
