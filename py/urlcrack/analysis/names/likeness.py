"""Finding the names that a text is a near copy of, in time that does not grow with their number.

A disguise has the same skeleton as its model: `paypa1` and `paypal` are both `paypal`. For typos, each name is filed
under itself and under all that is left of it without one letter. Two texts that are one edit apart always share such
an entry, so a text needs one look-up for each of its letters, and only what these find is compared in full.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from os.path import commonprefix

from urlcrack.text.vocabulary import Vocabulary

# In a name this long, a letter dropped in one place and another added elsewhere is still no accident.
_LONG_NAME = 10
_SHORTEST_WITH_TYPOS = 5
_SHARED_IN_A_BLUR = 0.7
_SHAPES = bytes.maketrans(b"123456789_", b"000000000-")
_LOOKALIKES = bytes.maketrans(b"01i345", b"olleas")
_NEIGHBOURS = bytes.maketrans(b"mrbdekvwq", b"nnccccuug")
_DOUBLED = re.compile(r"(.)\1+")


class Likeness(Vocabulary):
    SAME = "same"
    DISGUISE = "disguise"
    # Letters are doubled, or two have changed places.
    SLIP = "slip"
    TYPO = "typo"


def _letters_of(text: str) -> str:
    return text.replace("i", "l") if text.isalpha() else text.encode("utf-8", "replace").translate(_LOOKALIKES).decode()


def _without_pairs(letters: str) -> str:
    return letters.replace("rn", "m").replace("vv", "w")


def skeleton(text: str) -> str:
    """The same for texts that differ only in ASCII characters that pass for each other."""
    return _without_pairs(_letters_of(text))


def blurred(text: str) -> str:
    """A far coarser skeleton, without upright strokes, so that `d` is `cl`, `k` is `lc` and `w` is `uu`."""
    return _undoubled(_letters_of(text).encode(errors="replace").translate(_NEIGHBOURS, b"l").decode())


def is_blur_of(text: str, name: str) -> bool:
    """For two texts that blur alike: most of their letters are the same too."""
    from difflib import SequenceMatcher  # Few links get this far, and it is slow to import.

    return SequenceMatcher(None, _letters_of(text), _letters_of(name)).ratio() >= _SHARED_IN_A_BLUR


@lru_cache(maxsize=64)
def _cutter(length: int) -> Callable[[str], Iterable[str]]:
    """It makes all cuts in one call. The first comes twice, since a single cut would not give a tuple."""
    return itemgetter(slice(4), *(slice(at, at + 4) for at in range(length - 3)))


def pieces_of(text: str) -> set[str]:
    """Each four characters in a row, with all digits alike."""
    shape = _shape_of(text)
    return set(_cutter(len(shape))(shape)) if len(shape) > 3 else set()


def _shape_of(text: str) -> str:
    return text if text.isalpha() else text.encode("utf-8", "replace").translate(_SHAPES).decode()


def _undoubled(text: str) -> str:
    return _DOUBLED.sub(r"\1", text)


def _shortened(text: str) -> list[str]:
    return [text[:cut] + text[cut + 1 :] for cut in range(len(text))]


def edit_between(text: str, name: str) -> Likeness | None:
    start = len(commonprefix([text, name]))
    ours, theirs = text[start:], name[start:]
    if ours[1::-1] + ours[2:] == theirs or (len(text) > len(name) and _undoubled(text) == _undoubled(name)):
        return Likeness.SLIP
    is_one_edit = ours[1:] in (theirs, theirs[1:]) or ours == theirs[1:]
    return Likeness.TYPO if is_one_edit or len(name) >= _LONG_NAME else None


class Words:
    """Words of at least four letters to be found inside a text, filed by their first piece."""

    def __init__(self, words: Iterable[str]) -> None:
        self._filed: dict[str, list[str]] = {}
        for word in words:
            self._filed.setdefault(_shape_of(word[:4]), []).append(word)
        self._first_pieces = frozenset(self._filed)

    def inside(self, text: str, pieces: set[str]) -> list[str]:
        """In the order of the text, and the longest first."""
        found = []
        for piece in self._first_pieces & pieces:
            for word in self._filed[piece]:
                if word in text:
                    found.append(word)
        return sorted(found, key=lambda word: (text.find(word), -len(word))) if len(found) > 1 else found


class Names:
    """Names, filed for finding their near copies."""

    def __init__(self, names: Iterable[str]) -> None:
        self._by_skeleton: dict[str, list[str]] = {}
        # Typos are told before pairs of letters are joined, since an edit may make or break a pair.
        self._by_letters: dict[str, str] = {}
        self._by_remainder: dict[int, dict[str, list[str]]] = {}
        # One edit leaves the start or the end of a name whole, unless it swaps the letters where the two meet.
        # Under each stand, as bits, the lengths that such a text can have.
        self._lengths_by_start: dict[str, int] = {}
        self._lengths_by_end: dict[str, int] = {}
        # Names are made of the same few words.
        self._typos = lru_cache(maxsize=4096)(self._search_typos)
        starts, ends = self._lengths_by_start, self._lengths_by_end
        for name in names:
            bare = _letters_of(name)
            self._by_skeleton.setdefault(_without_pairs(bare), []).append(name)
            if len(bare) >= _SHORTEST_WITH_TYPOS:
                self._by_letters[bare] = name
                lengths, start, end = 0b111 << len(bare) - 1, bare[:3], bare[-3:]
                starts[start] = starts.get(start, 0) | lengths
                for swapped in (bare[:2] + bare[3], bare[0] + bare[2] + bare[1]):
                    starts[swapped] = starts.get(swapped, 0) | 1 << len(bare)
                ends[end] = ends.get(end, 0) | lengths

    def _filed(self, length: int) -> dict[str, list[str]]:
        """The names by their remainders of one length, filed when a text first needs them."""
        if length not in self._by_remainder:
            filed: dict[str, list[str]] = {}
            for bare in self._by_letters:
                if length <= len(bare) <= length + 1:
                    for remainder in _shortened(bare) if len(bare) > length else [bare]:
                        filed.setdefault(remainder, []).append(bare)
            self._by_remainder[length] = filed
        return self._by_remainder[length]

    def _search_typos(self, bare: str) -> list[tuple[str, Likeness]]:
        near, shorter = set(self._filed(len(bare)).get(bare, ())), self._filed(len(bare) - 1)
        for remainder in shorter.keys() & _shortened(bare):
            near.update(shorter[remainder])
        if not near:
            return []
        return [(self._by_letters[model], edit) for model in sorted(near) if (edit := edit_between(bare, model))]

    def like(self, text: str) -> list[tuple[str, Likeness]]:
        """The names that the text passes for."""
        letters = _letters_of(text)
        joined = _without_pairs(letters) if "rn" in letters or "vv" in letters else letters
        if names := self._by_skeleton.get(joined):
            return [(text, Likeness.SAME)] if text in names else [(name, Likeness.DISGUISE) for name in names]
        for bare in (letters,) if joined is letters else (letters, joined):
            lengths = self._lengths_by_start.get(bare[:3], 0) | self._lengths_by_end.get(bare[-3:], 0)
            if lengths >> len(bare) & 1 and len(bare) >= _SHORTEST_WITH_TYPOS and (typos := self._typos(bare)):
                return typos
        return []
