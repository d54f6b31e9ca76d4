"""A comparison that shows no secret, and still says where two secrets differ."""

import re

from urlcrack.analysis.masked.masker import MaskedFinding, Masker
from urlcrack.analysis.masked.shapes import between_delimiters
from urlcrack.analysis.masked.text import STAND_IN
from urlcrack.analysis.rules.finding import NOTE
from urlcrack.editing.compare import Comparison, Difference, compare
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, covered

_NUMBERED_STAND_IN = re.compile(f"{STAND_IN}[0-9]+x")
_REPEATED_ESCAPE = re.compile("%(?:25)+(?=..)")
_CHARACTER = re.compile("%(?:25)*+[0-7][0-9A-Fa-f]|.", re.DOTALL)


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


def _characters(secret: str) -> list[tuple[str, str]]:
    """Each as it is written, and without its escapes."""
    return [(each, unescape(_REPEATED_ESCAPE.sub("%", each))) for each in _CHARACTER.findall(secret)]


def _meaning(secret: str) -> str:
    return "".join(plain for _, plain in _characters(secret)).replace("+", " ")


def _own_spelling(secret: str, others: list[str]) -> str:
    """The first character that another spelling of this secret writes differently, with 0 for a letter or digit."""
    for other in others:
        for (written, plain), (theirs, _) in zip(_characters(secret), _characters(other), strict=False):
            if written != theirs:
                return written if not plain.isalnum() else "0" if written == plain else f"{written[:-2]}30"
    return ""


def _numbered(links: list[tuple[str, list[Span]]], mask: str) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for secret in dict.fromkeys(text[start:end] for text, hidden in links for start, end in hidden):
        spellings.setdefault(_meaning(secret), []).append(secret)
    masks = {
        secret: f"{mask}-{number}{_own_spelling(secret, same[:2])}"
        for number, same in enumerate(spellings.values(), 1)
        for secret in same
    }
    return [covered(text, hidden, masks.__getitem__) for text, hidden in links]


def _outline(comparison: Comparison) -> object:
    return comparison.verdict, [(each.where[0], each.code) for each in comparison.differences]


def masked_pair(first: str, second: str, masker: Masker) -> tuple[list[str], list[MaskedFinding]]:
    """Two links that compare as these do: secrets that differ get masks that differ, and in the same way.

    Where no mask can do that, the notes say what the comparison was.
    """
    # One link may have the other's secret under a mistyped name.
    # A link that is encoded several times is also searched as if it were encoded once.
    masker.learn(
        " ".join(dict.fromkeys([first, second, *(_REPEATED_ESCAPE.sub("%", each) for each in (first, second))]))
    )
    whole = [(text, masker.parsed(read(text)).hidden) for text in (first, second)]
    pair, seen = _numbered(whole, masker.mask), masked_comparison(first, second, Masker())
    if pair == [first, second]:
        return pair, []
    in_pieces = [
        (text, [piece for span in hidden for piece in between_delimiters(text, span)]) for text, hidden in whole
    ]
    for one, other in (pair, _numbered(in_pieces, masker.mask)):
        if _outline(masked_comparison(one, other, Masker())) == _outline(seen):
            return [one, other], []
    notes = [("verdict", "Verdict:", f"{seen.verdict}.")]
    notes += [(each.code, f"In the {each.where[0]}:", each.message) for each in seen.differences[: limits.SHOWN_ITEMS]]
    return pair, [MaskedFinding(code, NOTE, title, detail, 0) for code, title, detail in notes]
