"""The brands that a text names, plainly or in disguise, and the lures beside them."""

import re
from functools import cache, lru_cache
from operator import add
from typing import NamedTuple

from urlcrack.analysis.names.likeness import Likeness, Names, Words, edit_between
from urlcrack.catalog.brands import BrandWord, Rarity, brand_words
from urlcrack.catalog.lures import FILLERS, LURE_WORDS
from urlcrack.catalog.tables import names_in

_find_words = re.compile(r"[^\W_]+").findall
# A shorter name turns up inside other words by chance.
_GLUED_LENGTH = 6
# A name this long is still recognised with both a typo and a disguise.
_ROOMY_LENGTH = 8
_DIGITS = "0123456789"
_find_letters = re.compile("[a-z]+").findall
_SHORT_LURES = frozenset(word for word in LURE_WORDS if len(word) < 5)
_GLUED_LURES = Words(LURE_WORDS - _SHORT_LURES)


class Mention(NamedTuple):
    word: BrandWord
    # As the text spells it, without the breaks between words.
    written: str
    likeness: Likeness
    # It stands inside a longer word, of which the rest is not known.
    is_glued: bool = False


@cache
def _brand_names() -> Names:
    return Names(brand_words())


@cache
def _glued_brands() -> Words:
    words = brand_words().values()
    return Words(word.text for word in words if len(word.text) >= _GLUED_LENGTH and word.rarity is not Rarity.EVERYDAY)


def words_in(text: str) -> list[str]:
    return [text] if text.isalnum() else _find_words(text)


def lures_in(text: str, pieces: set[str]) -> list[str]:
    """Short ones count only as words of their own."""
    glued, words = _GLUED_LURES.inside(text, pieces), (text,) if text.isalpha() else _find_letters(text)
    return glued if _SHORT_LURES.isdisjoint(words) else [*glued, *filter(_SHORT_LURES.__contains__, words)]


def runs_of(words: list[str]) -> list[str]:
    """Each word, and each two or three together, since `wells-fargo` and `t.mobile` are one name."""
    if len(words) < 3:
        return words if len(words) < 2 else [*words, words[0] + words[1]]
    pairs = list(map(add, words, words[1:], strict=False))
    return [*words, *pairs, *map(add, pairs, words[2:], strict=False)]


@lru_cache(maxsize=1024)
def _affixes(*lures: str) -> tuple[str, ...]:
    return *sorted(set(lures), key=lambda lure: (-len(lure), lure)), *FILLERS


def stems_of(words: list[str], lures: list[str]) -> list[str]:
    """Words without the lures, fillers and numbers that are joined to them: `usps` for `myuspstracking24`."""
    affixes, shortest = (_affixes(*lures), 3) if lures else (FILLERS, 4)
    stems = []
    for word in words:
        stem, rounds = word.strip(_DIGITS), 2
        while rounds and len(stem) >= shortest and (stem.startswith(affixes) or stem.endswith(affixes)):
            rounds -= 1
            for affix in affixes:
                if affix in stem:
                    stem = stem.removeprefix(affix).removesuffix(affix)
        # Two or three letters are left of too many words, as `ing` is of `accounting`.
        if stem != word and len(stem) >= shortest and stem != "ing":
            stems.append(stem)
    return stems


def _is_copy(written: str, word: BrandWord, likeness: Likeness) -> bool:
    if word.counts_only_in_disguise and likeness is not Likeness.DISGUISE:
        return False
    if likeness is Likeness.SAME:
        return True
    # In `app13`, the digits are a number.
    if likeness is Likeness.DISGUISE and written[-2:].isdigit() and not word.text.endswith(written[-2:]):
        return False
    # `dh1` is DHL in disguise, but `dhi` and `brno` are names of their own.
    shortest = {Likeness.DISGUISE: 4 if written.isalpha() else 3, Likeness.SLIP: 5, Likeness.TYPO: 6}[likeness]
    if len(word.text) < shortest or written in names_in("near_words"):
        return False
    if likeness is not Likeness.TYPO or len(word.text) >= _ROOMY_LENGTH:
        return True
    # A letter before an ordinary word makes another name: `pcloud` is no typo of `icloud`.
    is_other_prefix = written.endswith(word.text[1:]) and word.text[1:] in names_in("near_words")
    return not is_other_prefix and edit_between(written, word.text) is not None


def copies_of(written: str) -> list[Mention]:
    """The brands that the whole text passes for."""
    return [
        Mention(word, written, likeness)
        for name, likeness in _brand_names().like(written)
        if _is_copy(written, word := brand_words()[name], likeness)
    ]


def mentions_in(text: str, pieces: set[str], lures: list[str]) -> list[Mention]:
    words = words_in(text)
    found = [each for written in runs_of(words) + stems_of(words, lures) for each in copies_of(written)]
    for name in _glued_brands().inside(text, pieces):
        found.append(Mention(brand_words()[name], name, Likeness.SAME, True))
    if len(found) < 2:
        return found
    # `paypal-x` names PayPal; it is no typo of it. And `paypal` is no typo of `paypay`.
    plain = [each.written for each in found if each.likeness is Likeness.SAME and not each.is_glued]
    return [
        each
        for each in found
        if each.likeness is Likeness.SAME or not (each.word.text in plain and each.word.text in each.written)
    ]
