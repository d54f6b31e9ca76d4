"""Finding the names that a text is a near copy of, in time that does not grow with their number.

A disguise has the same skeleton as its model: `paypa1` and `paypal` are both `paypal`. For typos, each name is filed
under itself and under all that is left of it without one letter. Two texts that are one edit apart always share such
an entry, so a text needs one look-up for each of its letters, and only what these find is compared in full.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from os.path import commonprefix

from urlcrack.text.vocabulary import Vocabulary

# In a name this long, a letter dropped in one place and another added elsewhere is still no accident.
_LONG_NAME = 10
PIECE = 4
_TWINS = bytes.maketrans(b"01i345", b"olleas")
_NEIGHBOURS = bytes.maketrans(b"mrdevq", b"nnbcug")
_DOUBLED = re.compile(r"(.)\1+")


class Likeness(Vocabulary):
    SAME = "same"
    DISGUISE = "disguise"
    # Letters are doubled, or two have changed places.
    SLIP = "slip"
    TYPO = "typo"


def skeleton(text: str) -> str:
    """The same for texts that differ only in ASCII characters that pass for each other."""
    return text.encode().translate(_TWINS).decode().replace("rn", "m").replace("vv", "w")


def blurred(text: str) -> str:
    """A coarser skeleton, for long names only: it also joins letters that differ in one stroke."""
    text = skeleton(text).replace("cl", "d").replace("dl", "d").replace("lb", "b").replace("lh", "h").replace("lc", "k")
    return _undoubled(text.encode().translate(_NEIGHBOURS).decode())


def pieces_of(text: str) -> list[str]:
    return [text[start : start + PIECE] for start in range(len(text) - PIECE + 1)]


def _undoubled(text: str) -> str:
    return _DOUBLED.sub(r"\1", text)


def _shortened(text: str) -> list[str]:
    return [text, *(text[:cut] + text[cut + 1 :] for cut in range(len(text)))]


def edit_between(text: str, name: str) -> Likeness | None:
    start = len(commonprefix([text, name]))
    ours, theirs = text[start:], name[start:]
    if ours[1::-1] + ours[2:] == theirs or (len(text) > len(name) and _undoubled(text) == _undoubled(name)):
        return Likeness.SLIP
    is_one_edit = ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
    return Likeness.TYPO if is_one_edit or len(name) >= _LONG_NAME else None


class Words:
    """Words to be found inside a text, filed by their first letters."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words = frozenset(words)
        self._lengths: dict[str, set[int]] = {}
        for word in self._words:
            self._lengths.setdefault(word[:PIECE], set()).add(len(word))

    def inside(self, text: str, pieces: list[str]) -> list[str]:
        """Those of at least four letters, in the order of the text and the longest first."""
        if self._lengths.keys().isdisjoint(pieces):
            return []
        return [
            word
            for start, piece in enumerate(pieces)
            if piece in self._lengths
            for length in sorted(self._lengths[piece], reverse=True)
            if (word := text[start : start + length]) in self._words
        ]


class Names:
    """Names, filed for finding their near copies."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_skeleton: dict[str, list[str]] = {}
        for name in names:
            self._by_skeleton.setdefault(skeleton(name), []).append(name)
        self._longest = max(map(len, self._by_skeleton), default=0)
        # One edit leaves the start or the end of a name whole, unless it swaps the letters where the two meet.
        self._ends = {
            end
            for bare in self._by_skeleton
            if len(bare) >= 5
            for end in (bare[:3], bare[-3:] + "$", bare[:2] + bare[3])
        }

    @cached_property
    def _by_remainder(self) -> dict[str, list[str]]:
        filed: dict[str, list[str]] = {}
        for bare in self._by_skeleton:
            for remainder in _shortened(bare) if len(bare) >= 5 else ():
                filed.setdefault(remainder, []).append(bare)
        return filed

    def like(self, text: str) -> Iterator[tuple[str, Likeness]]:
        """The names that the text passes for. Those of fewer than five letters have no typos."""
        bare = skeleton(text)
        if names := self._by_skeleton.get(bare):
            yield from [(text, Likeness.SAME)] if text in names else ((name, Likeness.DISGUISE) for name in names)
        elif 5 <= len(bare) <= self._longest + 2 and (bare[:3] in self._ends or bare[-3:] + "$" in self._ends):
            filed = self._by_remainder
            near = {model for remainder in filed.keys() & _shortened(bare) for model in filed[remainder]}
            for model in sorted(near):
                if likeness := edit_between(bare, model):
                    yield from ((name, likeness) for name in self._by_skeleton[model])
