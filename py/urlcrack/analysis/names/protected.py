"""Finding the names of the user's own domains in other hosts and in paths, plainly or in disguise."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.lists.entries import Entry
from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import Likeness, Names, Words, blurred, is_blur_of, pieces_of, skeleton
from urlcrack.analysis.names.mentions import lures_in, runs_of, stems_of, words_in
from urlcrack.catalog.hosting import tenancy_at
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.text.visible import shorten, visible

# The shortest names of which each of these is no accident.
_AS_A_WORD, _WITH_A_TYPO, _INSIDE_A_WORD = 4, 6, 8
# `co` is near `com`, but `net` is no nearer to `de` for having an e.
_RELATED_SUFFIXES = 0.5


class Extent(Enum):
    """How much of a name the copy is."""

    # The registered label, or the tenant's.
    LABEL = auto()
    # All its labels together, as in north.wind.com.
    SPLIT = auto()
    SUBDOMAIN = auto()
    AMONG_WORDS = auto()


class ProtectedName(NamedTuple):
    # Of the user's domains, the nearest, with its registered label and what follows that.
    domain: str
    label: str
    suffix: str
    likeness: Likeness
    extent: Extent
    # As the text spells it, without the breaks between words.
    written: str


class _Copy(NamedTuple):
    # An own label, without hyphens.
    name: str
    likeness: Likeness
    written: str


def _extent_of(copy: _Copy, text: str) -> Extent:
    *subdomains, label = labels = text.replace("-", "").split(".")
    if copy.written == label:
        return Extent.LABEL
    if copy.written == "".join(labels):
        return Extent.SPLIT
    return Extent.SUBDOMAIN if copy.written in subdomains else Extent.AMONG_WORDS


def _similarity(first: str, second: str) -> float:
    from difflib import SequenceMatcher  # Few links get this far, and it is slow to import.

    return SequenceMatcher(None, first, second).ratio()


class ProtectedNames:
    def __init__(self, protect: HostList) -> None:
        self._domains: dict[str, list[tuple[str, ChosenName]]] = {}
        self._sites: set[tuple[str, str]] = set()
        # A message for each entry that looks like a name, but of which no look-alike can be found.
        self.problems: list[str] = []
        for entry in protect.entries:
            if host := read_host(entry.name or ""):
                self._add(entry, host)
        self._names = Names(self._domains)
        long_names = [name for name in self._domains if len(name) >= _INSIDE_A_WORD]
        # As written too, since the `r` before `northwind` would make an `m` of its first letter.
        self._spellings = {spelling: name for name in long_names for spelling in (skeleton(name), name)}
        self._glued = Words(self._spellings)
        self._blurred: dict[str, list[str]] = {}
        for long_name in long_names:
            self._blurred.setdefault(blurred(long_name), []).append(long_name)

    def _add(self, entry: Entry, host: Host) -> None:
        name, tenancy = chosen_name(host), tenancy_at(host, entry.path)
        if name and not (entry.path and tenancy and not tenancy.front):
            self._domains.setdefault(name.label.replace("-", ""), []).append((host.name, name))
            self._sites.add((name.label, name.suffix) if name.service else (host.site, ""))
        else:
            example = host.name if entry.is_word else "example"
            advice = f"Give a domain of your own, such as {shorten(example, 60)}.com."
            self.problems.append(visible(f"“{shorten(entry.text, 60)}” protects no name from look-alikes. {advice}"))

    def _copies(self, written: str, is_whole: bool) -> list[_Copy]:
        shortest, with_a_typo = (0, _WITH_A_TYPO) if is_whole else (_AS_A_WORD, _INSIDE_A_WORD)
        copies = [
            _Copy(name, likeness, written)
            for name, likeness in self._names.like(written)
            if len(name) >= (with_a_typo if likeness is Likeness.TYPO else shortest)
        ]
        alike = () if copies else self._blurred.get(blurred(written), ())
        return copies or [_Copy(name, Likeness.DISGUISE, written) for name in alike if is_blur_of(written, name)]

    def _copies_among_words(self, text: str) -> Iterator[_Copy]:
        words, bare = words_in(text), text.replace("-", "")
        for written in runs_of(words) + stems_of(words, lures_in(text, pieces_of(text))):
            yield from self._copies(written, False)
        for spelled in (bare, skeleton(bare)):
            for word in self._glued.inside(spelled, pieces_of(spelled)):
                name = self._spellings[word]
                yield _Copy(name, Likeness.SAME if name in bare else Likeness.DISGUISE, name)

    def _nearest(self, copies: Iterable[_Copy], text: str, suffix: str) -> ProtectedName | None:
        def nearness(candidate: tuple[_Copy, str, ChosenName]) -> tuple[float, bool, float]:
            """Of equally near domains, the one that is listed first wins."""
            copy, _, own = candidate
            suffixes = max(_similarity(suffix, own.suffix), _RELATED_SUFFIXES)
            return _similarity(text, own.label), copy.likeness is Likeness.SAME, suffixes

        candidates = [(copy, *own) for copy in copies for own in self._domains[copy.name]]
        if not candidates:
            return None
        copy, domain, own = candidates[0] if len(candidates) == 1 else max(candidates, key=nearness)
        return ProtectedName(domain, own.label, own.suffix, copy.likeness, _extent_of(copy, text), copy.written)

    def in_text(self, text: str, suffix: str) -> ProtectedName | None:
        whole = self._copies(text.rpartition(".")[2].replace("-", ""), True)
        return self._nearest(whole or self._copies_among_words(text), text, suffix)

    def has_site(self, host: Host, name: ChosenName) -> bool:
        """Whether any host of this host's site is listed."""
        return ((name.label, name.suffix) if name.service else (host.site, "")) in self._sites

    def in_host(self, host: Host, name: ChosenName) -> ProtectedName | None:
        return None if self.has_site(host, name) else self.in_text(name.text, "" if name.service else name.suffix)


protected_names = lru_cache(maxsize=4)(ProtectedNames)
