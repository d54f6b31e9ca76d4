"""How unlike a word some letters are, by which letters follow each other in seven languages."""

from functools import cache

from urlcrack.catalog.tables import lines_of

# The start or the end of a word, then the letters: the order of the rows and columns of the table of letters.
ALPHABET = "^abcdefghijklmnopqrstuvwxyz"
# What each letter of a word may cost, and its end too.
_BITS_A_LETTER = 4


@cache
def _letter_costs() -> dict[str, str]:
    """By the two letters before it, how many bits each letter costs, as a hexadecimal digit."""
    pairs = (first + second for first in ALPHABET for second in ALPHABET)
    return dict(zip(pairs, lines_of("tables/letters.txt"), strict=True))


def excess_bits(word: str) -> int:
    """What these small letters cost beyond those of a word. A true word is near or below zero."""
    costs, marked = _letter_costs(), f"^^{word}^"
    bits = sum(int(costs[marked[at : at + 2]][ALPHABET.index(marked[at + 2])], 16) for at in range(len(word) + 1))
    return bits - _BITS_A_LETTER * (len(word) + 1)
