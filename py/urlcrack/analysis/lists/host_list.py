"""Block lists and allow lists of domains, addresses, address ranges and URLs."""

import re
from collections.abc import Iterator
from ipaddress import ip_address
from typing import NamedTuple

from urlcrack.analysis.lists.entries import Entry
from urlcrack.analysis.lists.lines import Line, lines_of
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import default_port
from urlcrack.text import limits
from urlcrack.text.errors import Problem
from urlcrack.text.percent import unescape
from urlcrack.text.visible import shorten, visible
from urlcrack.text.vocabulary import Vocabulary

# DNS has room for no more.
_MOST_LABELS = 127
_IGNORED_BY_SERVERS = re.compile(r";[^/]*|/+(?=/)")


def _as_servers_may_read(path: str) -> str:
    return remove_dot_segments(_IGNORED_BY_SERVERS.sub("", unescape(path).replace("\\", "/")) or "/")


def _prefixes(path: str, longest: int) -> Iterator[str]:
    """The path and each folder above it."""
    yield path.rstrip("/") or "/"
    yield from (path[: slash.start()] for slash in re.finditer("(?<=.)/", path[: longest + 1]))


class HostList:
    """From texts with domains, URLs, hosts-file lines, ranges or a feed's columns. A domain covers its subdomains.

    What cannot be read is in `problems`, with its line number.
    """

    def __init__(self, *texts: str) -> None:
        # Under a name, or a range's version, host bits and number, so that a look-up does not grow with the list.
        # Then under the path in lower case.
        self._entries: dict[tuple[object, str], list[Entry]] = {}
        self._range_sizes: set[tuple[int, int]] = set()
        self._count = self._longest_path = 0
        self.problems: list[Problem] = []
        # What the first lines became.
        self.lines: list[Line] = []
        for text in texts:
            for line in lines_of(text):
                self._add(line)

    def _add(self, line: Line) -> None:
        if len(self.lines) < limits.SHOWN_LIST_LINES:
            self.lines.append(line)
        for pieces, why in (
            (line.unread, "is not a domain, address, range or URL"),
            (line.left_out, "was left out; give it a line of its own"),
        ):
            for piece in pieces:
                message = f"Line {line.number}: “{visible(shorten(piece, 60))}” {why}."
                self.problems.append(Problem("invalid-entry", message, (line.number, line.number)))
        for entry in line.entries:
            keys: list[object] = [entry.name] if entry.name else []
            for network in entry.networks:
                spare = network.max_prefixlen - network.prefixlen
                self._range_sizes.add((network.version, spare))
                keys.append((network.version, spare, int(network.network_address) >> spare))
            path = entry.path and _as_servers_may_read(entry.path).lower()
            self._longest_path = max(self._longest_path, len(path))
            self._count += 1
            for key in keys:
                self._entries.setdefault((key, path), []).append(entry)

    @property
    def entries(self) -> list[Entry]:
        return list(dict.fromkeys(entry for filed in self._entries.values() for entry in filed))

    @property
    def domains(self) -> frozenset[str]:
        return frozenset(entry.name for entry in self.entries if entry.name and "." in entry.name)

    def __len__(self) -> int:
        return self._count

    def _at(self, host: Host, path: str = "") -> Iterator[Entry]:
        for address in map(ip_address, filter(None, (host.address, host.embedded_ipv4))):
            for version, spare in self._range_sizes:
                if version == address.version:
                    yield from self._entries.get(((version, spare, int(address) >> spare), path), ())
        name = ""
        # A name with an empty last label is under no domain.
        for label in reversed([] if host.address or host.name.endswith(".") else host.name.rsplit(".", _MOST_LABELS)):
            name = f"{label}.{name}" if name else label
            if filed := self._entries.get((name, path)):
                yield from (entry for entry in filed if not entry.is_exact or name == host.name)

    def match(self, host: Host | str) -> str | None:
        """The entry that covers a whole host, in any of its spellings."""
        found = read_host(host) or read_host(f"[{host}]") if isinstance(host, str) else host
        entry = next(self._at(found), None) if found else None
        return entry and (entry.name or entry.text)

    def match_link(self, link: Parsed, *, widely: bool = False) -> str | None:
        """The entry that covers a link. `widely` is for blocking: any port, and any path that a server might mean."""
        if link.host is None:
            return None
        port = default_port(link.scheme) if link.port is None else link.port
        for entry in self._at(link.host):
            if widely or entry.port in (None, port):
                return entry.name or entry.text
        if not self._longest_path or link.url is None:
            return None
        sent, params = link.url.pathname or "/", {param[:2] for param in link.params}
        for prefix in _prefixes(_as_servers_may_read(sent).lower(), self._longest_path):
            for entry in self._at(link.host, prefix):
                is_exactly = entry.port in (None, port) and f"{sent}/".startswith(entry.path.rstrip("/") + "/")
                if (widely or is_exactly) and params.issuperset(entry.params):
                    return entry.text
        return None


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
