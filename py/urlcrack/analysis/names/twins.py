"""Twins of the user's own domains."""

from functools import lru_cache
from typing import NamedTuple

from urlcrack.analysis.lists.host_list import HostList
from urlcrack.analysis.names.chosen import ChosenName, chosen_name
from urlcrack.analysis.names.likeness import Likeness, Names, Words, blurred, is_blur_of, pieces_of, skeleton
from urlcrack.analysis.names.mentions import runs_of, stems_of, words_in
from urlcrack.analysis.names.study import is_established
from urlcrack.analysis.names.wording import lures_in
from urlcrack.catalog.hosting import Trait
from urlcrack.syntax.hosts import Host, read_host

# The shortest names of which each of these is no accident.
_AS_A_WORD, _WITH_A_TYPO, _INSIDE_A_WORD = 4, 6, 8


class Twin(NamedTuple):
    domain: str
    likeness: Likeness
    # The registered label, or the tenant's, is the name and nothing else.
    is_whole: bool
    # It is the bare name at a service where organisations have accounts, so it may be the user's.
    may_be_own: bool = False


class _Protected:
    def __init__(self, protect: HostList) -> None:
        self._domains: dict[str, str] = {}
        self._sites: set[str] = set()
        for domain in sorted(protect.domains, key=lambda each: (-len(each), each)):
            if (host := read_host(domain)) and (name := chosen_name(host)):
                self._domains[name.label.replace("-", "")] = domain
                self._sites.add(f"{name.label}.{name.ending}" if name.service else host.site)
        self._names = Names(self._domains)
        long_names = [name for name in self._domains if len(name) >= _INSIDE_A_WORD]
        # As written too, since the `r` before `northwind` would make an `m` of its first letter.
        self._spellings = {spelling: name for name in long_names for spelling in (skeleton(name), name)}
        self._glued = Words(self._spellings)
        self._blurred: dict[str, list[str]] = {}
        for long_name in long_names:
            self._blurred.setdefault(blurred(long_name), []).append(long_name)

    def _model_of(self, written: str, is_whole: bool) -> tuple[str, Likeness] | None:
        for name, likeness in self._names.like(written):
            is_near = likeness is not Likeness.TYPO or len(name) >= (_WITH_A_TYPO if is_whole else _INSIDE_A_WORD)
            if is_near and (is_whole or len(name) >= _AS_A_WORD):
                return name, likeness
        alike = self._blurred.get(blurred(written), ())
        return next(((name, Likeness.DISGUISE) for name in alike if is_blur_of(written, name)), None)

    def _twin(self, name: ChosenName) -> Twin | None:
        if model := self._model_of(name.label.replace("-", ""), True):
            return Twin(self._domains[model[0]], model[1], True)
        words = words_in(name.text)
        for written in runs_of(words) + stems_of(words, lures_in(name.text, pieces_of(name.text))):
            if model := self._model_of(written, False):
                return Twin(self._domains[model[0]], model[1], False)
        bare = name.text.replace("-", "")
        glued = [word for text in (bare, skeleton(bare)) for word in self._glued.inside(text, pieces_of(text))]
        return Twin(self._domains[self._spellings[glued[0]]], Likeness.SAME, False) if glued else None

    def twin_at(self, host: Host) -> Twin | None:
        name = chosen_name(host)
        twin = self._twin(name) if name and host.site not in self._sites else None
        if name is None or twin is None:
            return None
        if name.service:
            has_accounts = name.has(Trait.SETTLED) or name.has(Trait.ACCOUNTS)
            return twin._replace(may_be_own=has_accounts and twin.is_whole and twin.likeness is Likeness.SAME)
        if not is_established(host):
            return twin
        return twin._replace(may_be_own=True) if twin.likeness is Likeness.SAME else None


_index_of = lru_cache(maxsize=4)(_Protected)


def twin_of(host: Host, protect: HostList) -> Twin | None:
    """For a host that is not on the list itself."""
    return _index_of(protect).twin_at(host)
