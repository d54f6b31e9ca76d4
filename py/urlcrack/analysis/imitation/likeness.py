"""Finding the names that a text is a near copy of, in time that does not grow with their number.

A disguise has the same skeleton as its model: `paypa1` and `paypal` are both `paypal`. For typos, each name is filed
under itself and under all that is left of it without one letter. Two texts that are one edit apart always share such
an entry, so a text needs one look-up for each of its letters, and only what these find is compared in full.
"""

import re
from collections.abc import Iterable
from os.path import commonprefix

from urlcrack.text.vocabulary import Vocabulary

# In a name this long, a letter dropped in one place and another added elsewhere is still no accident.
_LONG_NAME = 10
_SHORTEST_WITH_TYPOS = 5
_SHAPES = bytes.maketrans(b"123456789_", b"000000000-")
_find_pieces = re.compile("(?=(....))", re.DOTALL).findall
_TWINS = bytes.maketrans(b"01i345", b"olleas")
_NEIGHBOURS = bytes.maketrans(b"mrdevq", b"nnbcug")
_DOUBLED = re.compile(r"(.)\1+")


class Likeness(Vocabulary):
    SAME = "same"
    DISGUISE = "disguise"
    # Letters are doubled, or two have changed places.
    SLIP = "slip"
    TYPO = "typo"


def _letters_of(text: str) -> str:
    return text.replace("i", "l") if text.isalpha() else text.encode().translate(_TWINS).decode()


def _without_pairs(letters: str) -> str:
    return letters.replace("rn", "m").replace("vv", "w")


def skeleton(text: str) -> str:
    """The same for texts that differ only in ASCII characters that pass for each other."""
    return _without_pairs(_letters_of(text))


def blurred(text: str) -> str:
    """A coarser skeleton, for long names only: it also joins letters that differ in one stroke."""
    text = skeleton(text).replace("cl", "d").replace("dl", "d").replace("lb", "b").replace("lh", "h").replace("lc", "k")
    return _undoubled(text.encode().translate(_NEIGHBOURS).decode())


def pieces_of(text: str) -> set[str]:
    """Each four characters in a row. The start and the end are marked, and all digits are alike."""
    return set(_find_pieces(f"^{_shape_of(text)}$"))


def _shape_of(text: str) -> str:
    return text if text.isalpha() else text.encode().translate(_SHAPES).decode()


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
        self._words = frozenset(words)
        self._lengths: dict[str, set[int]] = {}
        for word in self._words:
            self._lengths.setdefault(_shape_of(word[:4]), set()).add(len(word))
        self._first_pieces = frozenset(self._lengths)

    def inside(self, text: str, pieces: set[str]) -> list[str]:
        """In the order of the text, and the longest first."""
        if self._first_pieces.isdisjoint(pieces):
            return []
        return [
            word
            for start, piece in enumerate(_find_pieces(_shape_of(text)))
            if piece in self._lengths
            for length in sorted(self._lengths[piece], reverse=True)
            if (word := text[start : start + length]) in self._words
        ]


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
        starts, ends = self._lengths_by_start, self._lengths_by_end
        for name in names:
            bare = _letters_of(name)
            self._by_skeleton.setdefault(_without_pairs(bare), []).append(name)
            if len(bare) >= _SHORTEST_WITH_TYPOS:
                self._by_letters[bare] = name
                lengths, start, swapped, end = 0b111 << len(bare) - 1, bare[:3], bare[:2] + bare[3], bare[-3:]
                starts[start] = starts.get(start, 0) | lengths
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

    def _typos(self, bare: str) -> list[tuple[str, Likeness]]:
        lengths = self._lengths_by_start.get(bare[:3], 0) | self._lengths_by_end.get(bare[-3:], 0)
        if not lengths >> len(bare) & 1 or len(bare) < _SHORTEST_WITH_TYPOS:
            return []
        near, shorter = set(self._filed(len(bare)).get(bare, ())), self._filed(len(bare) - 1)
        for remainder in shorter.keys() & _shortened(bare):
            near.update(shorter[remainder])
        return [(self._by_letters[model], edit) for model in sorted(near) if (edit := edit_between(bare, model))]

    def like(self, text: str) -> list[tuple[str, Likeness]]:
        """The names that the text passes for."""
        letters = _letters_of(text)
        joined = _without_pairs(letters)
        if names := self._by_skeleton.get(joined):
            return [(text, Likeness.SAME)] if text in names else [(name, Likeness.DISGUISE) for name in names]
        return self._typos(letters) or (self._typos(joined) if joined != letters else [])
