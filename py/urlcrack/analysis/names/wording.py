"""How a name is worded: its lures, whether a machine made it, and its pieces that are typical of phishing."""

import re
from functools import cache
from typing import NamedTuple

from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.analysis.names.likeness import Likeness, Words, marked_shape_of, pieces_of
from urlcrack.analysis.names.mentions import Mention
from urlcrack.catalog.letters import excess_bits
from urlcrack.catalog.lures import LURE_WORDS, PLAIN_WORDS
from urlcrack.catalog.tables import lines_of
from urlcrack.text.vocabulary import Vocabulary

# Nearly every word that costs more than its `_SPARE_BITS` has this, and few others do.
_find_cluster = re.compile("[b-df-hj-np-tv-z]{5}").search
_find_words = re.compile("[a-z]+").findall
_PART = re.compile("[a-z0-9]+")
_find_parts = _PART.findall
_find_long_words = re.compile("[a-z]{6,}").findall
_MACHINE_SHAPE = (
    r"[0-9]{6,}|(?:[0-9]{1,3}-){3}[0-9]{1,3}|(?<![a-z0-9])(?=[a-z0-9]{7})(?:[0-9]*+(?:[a-z]{1,4}+[0-9]++){3}|(?:[0-9]++[a-z]{1,4}+){3})[a-z0-9]*"
    r"|[a-z0-9]{0,20}-{3,}[a-z0-9]*"
)
_SHORT_LURES = frozenset(word for word in LURE_WORDS if len(word) < 5)
_GLUED_LURES = Words(LURE_WORDS - _SHORT_LURES)


class Setting(Vocabulary):
    """Where a name stands. The less its ending costs, the less its wording needs to show."""

    DOMAIN = "domain"
    CHEAP_ENDING = "cheap ending"
    BULK_ENDING = "bulk ending"
    SHARED_HOST = "shared host"


_THROWAWAY = (Setting.BULK_ENDING, Setting.SHARED_HOST)
_SHORTEST_JUMBLE = 8
_SPARE_BITS = {Setting.DOMAIN: 28, Setting.CHEAP_ENDING: 22, Setting.BULK_ENDING: 13, Setting.SHARED_HOST: 13}


class _Learned(NamedTuple):
    limits: dict[Setting, int]
    weights: dict[str, int]


def lures_in(text: str, pieces: set[str]) -> list[str]:
    """Short ones count only as words of their own."""
    glued, words = _GLUED_LURES.inside(text, pieces), (text,) if text.isalpha() else _find_words(text)
    return glued if _SHORT_LURES.isdisjoint(words) else [*glued, *filter(_SHORT_LURES.__contains__, words)]


def machine_made_part(text: str, setting: Setting = Setting.SHARED_HOST) -> str | None:
    """A long number, a jumble of letters and digits, a row of hyphens, or letters that no language runs together."""
    if setting in _THROWAWAY:
        if shape := re.search(_MACHINE_SHAPE, text):
            return shape[0]
    # Under other endings, honest sites have numbers for names too.
    elif len(text) < _SHORTEST_JUMBLE or not _find_cluster(text):
        return None
    return next((word for word in _find_long_words(text) if excess_bits(word) > _SPARE_BITS[setting]), None)


@cache
def _learned() -> _Learned:
    limits, *rows = (line.split() for line in lines_of("tables/pieces.txt"))
    weights: dict[str, int] = {}
    for weight, *pieces in rows:
        weights |= dict.fromkeys(pieces, int(weight))
    return _Learned(dict(zip(Setting, map(int, limits), strict=True)), weights)


def _weight_of(text: str) -> int:
    return sum(filter(None, map(_learned().weights.get, pieces_of(text))))


def _heaviest_words(text: str) -> list[str]:
    """Each is weighed with its neighbouring characters, as it is in the whole name."""
    known, shapes = _learned().weights, marked_shape_of(text)
    weights = {
        part[0]: sum(known.get(shapes[at : at + 4], 0) for at in range(max(part.start() - 1, 0), part.end()))
        for part in _PART.finditer(text)
    }
    heaviest = sorted(weights, key=lambda word: -weights[word])[:3]
    return [
        word
        for word in weights
        if word in heaviest and weights[word] >= min(weights[heaviest[0]] / 3, weights[heaviest[0]])
    ]


def typical_words(name: ChosenName, pieces: set[str], setting: Setting, mentions: list[Mention]) -> list[str]:
    """The words that weigh most, where the name as a whole is worded as phishing names are."""
    limits, weights = _learned()
    text, limit = name.text, limits[setting]
    if sum(filter(None, map(weights.get, pieces))) <= limit:
        return []
    # Big sites give their customers subdomains of any kind, so the registered label must weigh something too.
    if not name.service and _weight_of(name.label) <= limit / 2:
        return []
    # A short name is not judged by its plainest words, nor by a brand, which has rules of its own.
    if len(_find_parts(text)) <= 2:
        brand_words = [each.written for each in mentions if each.likeness is Likeness.SAME]
        text = _PART.sub(lambda part: "?" if part[0] in PLAIN_WORDS or part[0] in brand_words else part[0], text)
    return _heaviest_words(text) if _weight_of(text) > limit else []
