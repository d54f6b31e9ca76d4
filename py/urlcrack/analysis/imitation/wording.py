"""How a name is worded: its lures, whether a machine made it, and its pieces that are typical of phishing."""

import re
from functools import cache
from itertools import repeat
from typing import NamedTuple

from urlcrack.analysis.imitation.likeness import PIECE, Words, pieces_of
from urlcrack.catalog.lures import LURE_WORDS
from urlcrack.catalog.tables import lines_of
from urlcrack.text.vocabulary import Vocabulary

# The start or the end of a word, then the letters: the order of the rows and columns of the table of letters.
ALPHABET = "^abcdefghijklmnopqrstuvwxyz"
# Bits that each letter of a word may cost, and those that the word may cost beyond that.
_BITS_A_LETTER, _SPARE_BITS = 5, 10
_find_words = re.compile("[a-z]+").findall
_find_long_words = re.compile("[a-z]{6,}").findall
_find_machine_shape = re.compile(
    r"[0-9]{6,}|(?<![a-z0-9])(?=[a-z0-9]{7})(?:[0-9]*+(?:[a-z]{1,4}+[0-9]++){3}|(?:[0-9]++[a-z]{1,4}+){3})[a-z0-9]*"
    r"|[a-z0-9]{0,20}-{3,}[a-z0-9]*"
).search
_SHAPES = bytes.maketrans(b"123456789._", b"000000000--")
_GLUED_LURES = Words(word for word in LURE_WORDS if len(word) >= 5)


class Setting(Vocabulary):
    """Where a name stands. The less its ending costs, the less its wording needs to show."""

    DOMAIN = "domain"
    CHEAP_ENDING = "cheap ending"
    SHARED_HOST = "shared host"


class _Learned(NamedTuple):
    limits: dict[Setting, int]
    weights: dict[str, int]


def lures_in(text: str, pieces: list[str]) -> list[str]:
    """Short ones count only as words of their own."""
    return _GLUED_LURES.inside(text, pieces) + [word for word in _find_words(text) if word in LURE_WORDS]


@cache
def _letter_costs() -> dict[str, str]:
    """By the two letters before it, how many bits each letter costs, as a hexadecimal digit."""
    pairs = (first + second for first in ALPHABET for second in ALPHABET)
    return dict(zip(pairs, lines_of("tables/letters.txt"), strict=True))


def _is_unspeakable(word: str) -> bool:
    costs, marked = _letter_costs(), f"^^{word}^"
    bits = sum(int(costs[marked[at : at + 2]][ALPHABET.index(marked[at + 2])], 16) for at in range(len(word) + 1))
    return bits > _BITS_A_LETTER * (len(word) + 1) + _SPARE_BITS


def machine_made_part(text: str) -> str | None:
    """A long number, a jumble of letters and digits, a row of hyphens, or letters that no language runs together."""
    shape = _find_machine_shape(text)
    return shape[0] if shape else next(filter(_is_unspeakable, _find_long_words(text)), None)


def learned_pieces(text: str) -> list[str]:
    """A name as the learned table sees it: all digits are alike, and so are all breaks between words."""
    return pieces_of(f"-{text.encode().translate(_SHAPES).decode()}-")


@cache
def _learned() -> _Learned:
    limits, *rows = (line.split() for line in lines_of("tables/pieces.txt"))
    weights: dict[str, int] = {}
    for weight, *pieces in rows:
        weights |= dict.fromkeys(pieces, int(weight))
    return _Learned(dict(zip(Setting, map(int, limits), strict=True)), weights)


def typical_parts(text: str, setting: Setting) -> list[str]:
    """The stretches that weigh most, where the name as a whole is worded as phishing names are."""
    limits, weights = _learned()
    pieces = learned_pieces(text)
    if sum(map(weights.get, set(pieces), repeat(0))) <= limits[setting]:  # type: ignore[arg-type]
        return []
    stretches: list[tuple[int, int, int]] = []
    for start, piece in enumerate(pieces):
        if (weight := weights.get(piece, 0)) > 0:
            total, first, _ = stretches.pop() if stretches and stretches[-1][2] > start + 1 else (0, start, 0)
            stretches.append((total + weight, first, start + PIECE))
    heaviest = sorted(stretches, reverse=True)[:3]
    return [f"-{text}-"[start:end].strip("-.") for _, start, end in sorted(heaviest, key=lambda each: each[1])]
