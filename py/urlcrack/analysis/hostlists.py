"""Block lists and allow lists of domains, addresses and address ranges."""

import re
from ipaddress import IPv4Address, IPv4Network, IPv6Network, ip_address, ip_network, summarize_address_range
from typing import NamedTuple

from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.errors import Problem
from urlcrack.text.visible import shorten, visible
from urlcrack.text.vocabulary import Vocabulary

_COMMENT = re.compile(r"(?:\A|\s)(?:[!;]|//\s).*|#.*")
_IPV4 = r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}"
_WITH_NETMASK = re.compile(rf"({_IPV4})\s+(?=255\.)")
_FROM_TO = re.compile(rf"({_IPV4})\s*-\s*({_IPV4})")
_SEPARATOR = re.compile(r"[\s,;]+")
_NAME = re.compile(r"[a-z0-9_-]+(?:\.[a-z0-9_-]+)*")
# The lines that every hosts file starts with, which block nothing.
_OWN_NAMES = frozenset({"localhost", "localhost.localdomain", "local", "broadcasthost", "0.0.0.0"})
_MOST_LABELS = 127


def _network(entry: str) -> IPv4Network | IPv6Network | None:
    try:
        return ip_network(entry, strict=False) if entry[-1:].isdigit() or ":" in entry else None
    except ValueError:
        return None


def _as_ranges(match: re.Match[str]) -> str:
    try:
        return ",".join(map(str, summarize_address_range(IPv4Address(match[1]), IPv4Address(match[2]))))
    except ValueError:
        # Left in one piece, it is reported as an entry that cannot be read.
        return f"{match[1]}-{match[2]}"


class HostList:
    """From text with plain domains, hosts-file lines and CIDR ranges. A domain covers its subdomains.

    Entries that cannot be read are in `problems`, with their line numbers.
    """

    def __init__(self, text: str) -> None:
        self._names: set[str] = set()
        # A word without a dot may be a column's heading, so it covers a whole top-level domain only as .word.
        self._single_names: set[str] = set()
        # Ranges by version and host bits, so that a look-up does not grow with the list.
        self._ranges: dict[tuple[int, int], dict[int, str]] = {}
        self.problems: list[Problem] = []
        for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
            for entry in self._entries(line):
                if not self._add(entry):
                    message = f"Line {number}: “{visible(shorten(entry, 60))}” is not a domain, address or range."
                    self.problems.append(Problem("invalid-entry", message, (number, number)))

    @staticmethod
    def _entries(line: str) -> list[str]:
        line = _FROM_TO.sub(_as_ranges, _WITH_NETMASK.sub(r"\1/", _COMMENT.sub("", line)))
        entries = [entry for word in _SEPARATOR.split(refang(line)) if (entry := word.strip("\"'"))]
        is_hosts_line = len(entries) > 1 and not re.search("[,;/]", line) and _network(entries[0].partition("%")[0])
        if is_hosts_line and (entries[0] == "0.0.0.0" or not _network(entries[1])):
            return [name for name in entries[1:] if name not in _OWN_NAMES and not name.startswith("ip6-")]
        return entries

    def _add(self, entry: str) -> bool:
        name = entry.removeprefix("||").removesuffix("^").removeprefix("*").removeprefix(".")
        if not name:
            return False
        network = _network(name)
        if network is None:
            if _NAME.fullmatch(name) and name.rpartition(".")[2][0].isalpha():
                self._add_name(name, entry)
                return True
            is_bad_range = re.fullmatch(r"[0-9a-fA-F.:]+/[0-9]*", name)
            host = None if is_bad_range else read_host(name) or read(name).reached_host
            if host is None or not (host.address or _NAME.fullmatch(host.name)):
                return False
            if host.address is None:
                self._add_name(host.name, entry)
                return True
            network = ip_network(host.address)
        spare = network.max_prefixlen - network.prefixlen
        self._ranges.setdefault((network.version, spare), {})[int(network.network_address) >> spare] = entry
        return True

    def _add_name(self, name: str, entry: str) -> None:
        (self._names if "." in name or "." in entry[:2] else self._single_names).add(name)

    @property
    def domains(self) -> frozenset[str]:
        return frozenset(self._names)

    def __len__(self) -> int:
        return len(self._names) + len(self._single_names) + sum(map(len, self._ranges.values()))

    def match_link(self, link: Parsed, *, widely: bool = False) -> str | None:
        return self.match(link.host) if link.host else None

    def match(self, host: Host | str) -> str | None:
        """The entry that covers a host, in any of its spellings."""
        found = read_host(host) or read_host(f"[{host}]") if isinstance(host, str) else host
        if found is None:
            return None
        for address in map(ip_address, filter(None, (found.address, found.embedded_ipv4))):
            for (version, spare), entries in self._ranges.items():
                if version == address.version and (entry := entries.get(int(address) >> spare)):
                    return entry
        name = ""
        for label in reversed([] if found.address else found.name.rsplit(".", _MOST_LABELS)):
            name = f"{label}.{name}" if name else label
            if name in self._names:
                return name
        return name if name in self._single_names else None


class Lists(NamedTuple):
    block: HostList | None = None
    allow: HostList | None = None
    # The user's own domains.
    protect: HostList | None = None


NO_LISTS = Lists()


class Listing(Vocabulary):
    """What the lists say of a link."""

    BLOCKED = "blocked"
    ALLOWED = "allowed"
    NOT_ALLOWED = "not allowed"
