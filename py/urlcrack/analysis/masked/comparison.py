"""A comparison that shows no secret, and still says where two secrets differ."""

import re

from urlcrack.analysis.masked.masker import Masker
from urlcrack.analysis.masked.text import STAND_IN
from urlcrack.editing.compare import Comparison, Difference, compare
from urlcrack.syntax.parsed import read
from urlcrack.text.spans import covered

_NUMBERED_STAND_IN = re.compile(f"{STAND_IN}[0-9]+x")


def masked_comparison(first: str, second: str, masker: Masker) -> Comparison:
    """The differences are those of the two links with a numbered stand-in for each secret."""
    comparison = compare(first, second)
    numbers: dict[str, int] = {}

    def stand_in(secret: str) -> str:
        return f"{STAND_IN}{numbers.setdefault(secret, len(numbers))}x"

    def hide(text: str) -> str:
        return _NUMBERED_STAND_IN.sub(masker.mask, text)

    texts = [covered(text, masker.parsed(read(text)).hidden, stand_in) for text in (first, second)]
    if not numbers:
        return comparison
    differences = (
        Difference(tuple(map(hide, where)), a and hide(a), b and hide(b), code, message)
        for where, a, b, code, message in compare(*texts).differences
    )
    return Comparison(comparison.verdict, tuple(differences))
