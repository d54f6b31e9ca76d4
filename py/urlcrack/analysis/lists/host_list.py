"""Block lists and allow lists of domains, addresses, address ranges and URLs."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple, Self

from urlcrack.analysis.lists.entries import Entry
from urlcrack.analysis.lists.loading import LoadedText
from urlcrack.analysis.lists.targets import Target
from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.url import URL
from urlcrack.text.errors import Problem, URLError
from urlcrack.text.visible import shorten, visible
from urlcrack.text.vocabulary import Vocabulary

_OUTER_SCHEMES = re.compile(r"\A(?:blob:|view-source:|filesystem:)++", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"[\w.-]++:[0-9]++(?![^/?#])")


def _as_meant(text: str) -> Parsed:
    """A text in which a browser finds no host. It may be defanged, lack its scheme or have another in front."""
    bare = _OUTER_SCHEMES.sub("", refang(text))
    link = read(bare)
    if link.host is None and (link.scheme is None or _HOST_AND_PORT.match(bare)):
        link = read(f"//{bare}")
    if link.host is None and link.url is None:
        raise URLError("not-a-host", f"“{visible(shorten(text))}” is not a host or a URL, so it cannot be matched.")
    return link


class HostList:
    """From texts in any format of docs/reference/lists.md. A text that gives no entry raises URLError.

    With `allow`, the texts are read as allow lists. What cannot be read is in `problems`, with its line number.
    """

    def __init__(self, *texts: str, allow: bool = False) -> None:
        if not all(isinstance(text, str) for text in texts):
            raise TypeError('HostList takes the text of each list, as in HostList("a.example\\nb.example").')
        self._allow = allow
        self._texts = [LoadedText(text, allow) for text in texts or [""]]
        if error := next((each.error for each in self._texts if each.error), None):
            raise error

    @classmethod
    def of(cls, texts: Iterable[LoadedText]) -> Self:
        """For callers that tell the user about each text, and about its error."""
        hosts = cls.__new__(cls)
        hosts._allow, hosts._texts = False, list(texts)
        return hosts

    @property
    def problems(self) -> list[Problem]:
        return [problem for text in self._texts for problem in text.problems]

    @property
    def entries(self) -> list[Entry]:
        return [entry for text in self._texts for entry in text.index if not entry.is_exception]

    @property
    def domains(self) -> frozenset[str]:
        return frozenset(entry.name for entry in self.entries if entry.name and "." in entry.name)

    def __len__(self) -> int:
        return sum(text.count for text in self._texts)

    def _covering(self, target: Target, widely: bool, only: Callable[[Entry], bool] | None = None) -> str | None:
        for text in self._texts:
            if entry := text.index.covering(target, widely, only):
                return entry.label
        return None

    def match(self, host: Host | URL | str) -> str | None:
        """The entry that covers a host in any of its spellings, or a URL as it stands, without unwrapping it.

        None would let a link pass a block list, so there a text that is neither raises URLError.
        """
        if isinstance(host, Host):
            return self._covering(Target(host), not self._allow)
        if not isinstance(host, URL | str):
            raise TypeError(f"match takes a host or a URL, as text or as a URL object, and not {type(host).__name__}.")
        text = str(host).strip()
        if found := read_host(text) or read_host(f"[{text}]"):
            return self.match(found)
        link = read(text)
        if self._allow:
            return self.match_link(link) if link.url and link.scheme in WEB else None
        return self.match_link(link if link.reached_host else _as_meant(text), widely=True)

    def match_link(
        self, link: Parsed, *, widely: bool = False, only: Callable[[Entry], bool] | None = None
    ) -> str | None:
        """The entry that covers a link. `widely` is for blocking: any port, and any path that a server might mean."""
        return self._covering(Target(link.host, link), widely, only) if link.host else None


class Lists(NamedTuple):
    block: HostList | None = None
    allow: HostList | None = None
    # The user's own domains.
    protect: HostList | None = None

    @classmethod
    def checked(cls, *lists: HostList | None) -> Lists:
        if not all(each is None or isinstance(each, HostList) for each in lists):
            raise TypeError('block, allow and protect each take a HostList, as in HostList("example.com").')
        return cls(*lists)


NO_LISTS = Lists()


class Listing(Vocabulary):
    """What the lists say of a link."""

    BLOCKED = "blocked"
    ALLOWED = "allowed"
    NOT_ALLOWED = "not allowed"
