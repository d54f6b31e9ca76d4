"""The brands that a text names, plainly or in disguise."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from urlcrack.analysis.imitation.likeness import Likeness, Names, Words
from urlcrack.catalog.brands import BrandWord, Rarity, brand_words
from urlcrack.catalog.lures import FILLERS
from urlcrack.catalog.tables import names_in

_find_words = re.compile(r"[^\W_]+").findall
# A shorter name turns up inside other words by chance.
_GLUED_LENGTH = 6
_DIGITS = "0123456789"


class Mention(NamedTuple):
    word: BrandWord
    # As the text spells it, without the breaks between words.
    written: str
    likeness: Likeness
    # It stands inside a longer word, of which the rest is not known.
    is_glued: bool = False


@cache
def _index() -> tuple[Names, Words]:
    words = brand_words()
    glued = (text for text, word in words.items() if len(text) >= _GLUED_LENGTH and word.rarity is Rarity.COINED)
    return Names(words), Words(glued)


def runs_of_words(text: str) -> list[str]:
    """Each word, and each two or three together, since `wells-fargo` and `t.mobile` are one name."""
    words = _find_words(text)
    if len(words) < 2:
        return words
    return [*words, *("".join(words[at : at + count]) for count in (2, 3) for at in range(len(words) - count + 1))]


def _stems(text: str, lures: list[str]) -> Iterator[str]:
    """Words without the lures, fillers and numbers that are joined to them: `usps` for `myuspstracking24`."""
    affixes = (*sorted(lures, key=len, reverse=True), *FILLERS)
    for word in _find_words(text):
        if word.startswith(affixes) or word.endswith(affixes) or not word.isalpha():
            stem = word.strip(_DIGITS)
            for affix in affixes * 2:
                stem = stem.removeprefix(affix).removesuffix(affix)
            # Two or three letters are left of too many words.
            if stem != word and len(stem) > 3 - bool(lures):
                yield stem


def _is_copy(written: str, word: BrandWord, likeness: Likeness) -> bool:
    if likeness is Likeness.SAME:
        return True
    shortest = {Likeness.DISGUISE: 4, Likeness.SLIP: 5, Likeness.TYPO: 6}[likeness]
    return len(word.text) >= shortest and written not in names_in("near_words")


def mentions_in(text: str, pieces: list[str], lures: list[str]) -> list[Mention]:
    (names, glued), words = _index(), brand_words()
    found = [
        Mention(words[name], written, likeness)
        for written in (*runs_of_words(text), *_stems(text, lures))
        for name, likeness in names.like(written)
        if _is_copy(written, words[name], likeness)
    ]
    found += [Mention(words[name], name, Likeness.SAME, True) for name in glued.inside(text, pieces)]
    if len(found) < 2:
        return found
    # `paypal-x` names PayPal; it is no typo of it. And `paypal` is no typo of `paypay`.
    plain = [each.written for each in found if each.likeness is Likeness.SAME and not each.is_glued]
    return [
        each
        for each in found
        if each.likeness is Likeness.SAME or not (each.word.text in plain and each.word.text in each.written)
    ]
