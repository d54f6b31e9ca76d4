"""Tables made from dictionaries: which letters follow each other, and which words lie close to a brand."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from itertools import product

from spellchecker import SpellChecker  # type: ignore[import-not-found, unused-ignore]

from urlcrack.analysis.names.likeness import Likeness, Names
from urlcrack.catalog.brands import brand_words
from urlcrack.catalog.letters import ALPHABET

_LANGUAGES = ("en", "es", "fr", "pt", "de", "it", "nl")
_WORDS_A_LANGUAGE = 40_000
# How many sightings of a pair it takes before what follows it counts for more than what follows its last letter.
_SMOOTHING = 10


def dictionary_words() -> list[str]:
    """The most used of each language, without accents."""
    words = []
    for language in _LANGUAGES:
        counts = SpellChecker(language=language).word_frequency.dictionary
        words += sorted(counts, key=lambda word: (-counts[word], word))[:_WORDS_A_LANGUAGE]
    bare = (unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode() for word in words)
    return [word for word in bare if re.fullmatch("[a-z]+", word)]


def near_words(words: Iterable[str]) -> set[str]:
    """Such as `finance`, which is no typo of Binance."""
    names = Names(brand_words())
    return {word for word in set(words) if any(likeness is not Likeness.SAME for _, likeness in names.like(word))}


def letter_costs(words: Iterable[str]) -> list[str]:
    """For each two letters, a row with the bits that each next letter costs."""
    triples = Counter(f"^^{word}^"[at : at + 3] for word in words for at in range(len(word) + 1))
    pairs: Counter[str] = Counter()
    for triple, count in triples.items():
        pairs[triple[1:]] += count
    rows = []
    for first, second in product(ALPHABET, repeat=2):
        after_one = [pairs[second + letter] + 1 for letter in ALPHABET]
        counts = [
            triples[first + second + letter] + _SMOOTHING * count / sum(after_one)
            for letter, count in zip(ALPHABET, after_one, strict=True)
        ]
        rows.append("".join(f"{min(15, round(math.log2(sum(counts) / count))):x}" for count in counts))
    return rows
