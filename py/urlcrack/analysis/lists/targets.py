"""A link in the spellings in which entries are compared with it."""

import re
from collections.abc import Iterator
from functools import cached_property

from urlcrack.analysis.lists.entries import Entry
from urlcrack.analysis.lists.patterns import Pattern
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import default_port
from urlcrack.text.percent import unescape

_IGNORED_BY_SERVERS = re.compile(r";[^/]*|/+(?=/)")


def _as_servers_may_read(path: str) -> str:
    return remove_dot_segments(_IGNORED_BY_SERVERS.sub("", unescape(path).replace("\\", "/")) or "/")


def path_key(path: str) -> str:
    """The same for all paths that a server might take for one."""
    return _as_servers_may_read(path).lower().rstrip("/") or "/"


def _is_under(name: str, domain: str) -> bool:
    """As in Adblock rules, `example.*` stands for that name under any TLD."""
    return f".{domain[:-1]}" in f".{name}" if domain.endswith(".*") else f".{name}".endswith(f".{domain}")


class Target:
    """A link, or a host alone."""

    def __init__(self, host: Host, link: Parsed | None = None) -> None:
        self.host, self._link, self._url = host, link, link and link.url

    def path_keys(self, longest: int) -> Iterator[str]:
        """Of the path, and of each folder above it."""
        if self._url is not None:
            yield (path := path_key(self._url.pathname))
            yield from (path[: slash.start()] for slash in re.finditer("(?<=.)/", path[: longest + 1]))

    @cached_property
    def _tails(self) -> list[str]:
        """What follows the host: as it is sent, as a server may read it, and with the fragment."""
        url = self._url
        if url is None:
            return ["/"]
        query = url.search or "?" * url.href.partition("#")[0].endswith("?")
        sent = (url.port and f":{url.port}") + (url.pathname or "/") + query
        return [sent, _as_servers_may_read(url.pathname) + unescape(query), sent + url.hash]

    @cached_property
    def _spellings(self) -> dict[bool, list[tuple[str, str]]]:
        """Of the tails, and of the whole URL, each also in lower case."""
        start = f"{(self._link and self._link.scheme) or 'https'}://{self.host.name}"
        return {
            is_whole: [(text, text.lower()) for text in (start * is_whole + tail for tail in self._tails)]
            for is_whole in (False, True)
        }

    def _matches(self, pattern: Pattern, is_whole: bool, widely: bool) -> bool:
        spellings = self._spellings[is_whole]
        if widely:
            return any(pattern.matches(*each) for each in spellings)
        # A path that climbs out of its folder on the server is not where it seems to be.
        climbs = self._url is not None and re.search(r"[/\\]\.\.(?![^/\\;])", unescape(self._url.pathname))
        return not climbs and (pattern.matches(*spellings[0]) or pattern.matches(*spellings[-1]))

    def _is_exactly(self, entry: Entry) -> bool:
        """Whether the scheme, the port, the path and the parameters are spelled as in the entry."""
        link = self._link
        if link is None:
            return entry.port is None
        port = default_port(link.scheme) if link.port is None else link.port
        ports = (port,) if entry.port is None and not entry.scheme else (entry.port or default_port(link.scheme),)
        keys = {key for key, _ in entry.params}
        return (
            port in ports
            and (entry.scheme in (None, link.scheme) or (entry.scheme, link.scheme) == ("http", "https"))
            and f"{self._url.pathname if self._url else ''}/".startswith(entry.path.rstrip("/") + "/")
            and {param[:2] for param in link.params if param.key in keys} == set(entry.params)
        )

    def fits(self, entry: Entry, widely: bool) -> bool:
        """For an entry that is filed under its host and path. `widely` takes any spelling that a server might."""
        if any(_is_under(self.host.name, domain) for domain in entry.excluded_domains):
            return False
        if entry.pattern:
            is_on_scheme = (
                widely or entry.scheme is None or (self._link is not None and entry.scheme == self._link.scheme)
            )
            return is_on_scheme and self._matches(entry.pattern, not (entry.name or entry.networks), widely)
        if entry.fragment and unescape(self._url.hash[1:] if self._url else "") != unescape(entry.fragment):
            return False
        if not widely:
            return self._is_exactly(entry)
        return not entry.params or (
            self._link is not None and {each[:2] for each in self._link.params} >= set(entry.params)
        )
