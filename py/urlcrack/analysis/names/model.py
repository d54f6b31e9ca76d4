"""How much a name resembles the names of reported phishing sites, by a logistic regression.

A name's features are its pieces of two to five characters, its runs of consonants, vowels and digits, and its TLD
together with its length and outline. A hash of each feature is an index into a table of one-byte weights, and the
score is their sum. `python3 build.py tables` learns the weights, and sets the thresholds that a score must pass.
"""

import re
from array import array
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from itertools import batched, chain, repeat
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from urlcrack.analysis.names.chosen import ChosenName
from urlcrack.catalog.hosting import Trait
from urlcrack.catalog.tables import binary_table
from urlcrack.text.vocabulary import Vocabulary

TABLE_SIZE = 1 << 18
_index_of = (TABLE_SIZE - 1).__and__
_SOUNDS = bytes.maketrans(b"aeioubcdfghjklmnpqrstvwxz123456789", b"a" * 5 + b"b" * 20 + b"0" * 9)
_KINDS = bytes.maketrans(b"bcdefghijklmnopqrstuvwxyz123456789", b"a" * 25 + b"0" * 9)
_find_runs = re.compile(rb"(.)\1*").findall
_WORD = re.compile(rb"[^^$._-]+")
# Longer names all count as this long.
_LONGEST = 24
_TEXT_SIZES, _SOUND_SIZES = range(2, 6), range(4, 6)
_MOST_PARTS = 3


class Setting(Vocabulary):
    """Where a name stands. Honest names differ between these, so each has its own thresholds."""

    DOMAIN = "domain"
    # On a shared host whose tenants are mostly blogs, or are named after accounts.
    BLOG = "blog"
    # On any other shared host.
    APP = "app"


class Resemblance(Vocabulary):
    NONE = "none"
    # It is worth a warning only beside a second sign.
    WEAK = "weak"
    STRONG = "strong"


class Thresholds(NamedTuple):
    weak: int
    strong: int


class Model(NamedTuple):
    weights: array[int]
    thresholds: dict[Setting, Thresholds]


class _Part(NamedTuple):
    """The registered label, or all the labels in front of it. The same piece has another weight in each."""

    # Between ^ and $, which mark its ends.
    text: bytes
    seed: int

    def pieces(self) -> Iterator[int]:
        text, seed = self
        cut_text, cut_sounds = _cutters(len(text))
        texts, sounds = cut_text(text), cut_sounds(text.translate(_SOUNDS))
        return chain(map(crc32, texts, repeat(seed)), map(crc32, sounds, repeat(seed + 1)))

    def traits(self, tld: bytes) -> tuple[int, ...]:
        return _traits(self.text.translate(_KINDS), tld, self.seed + 2)


@lru_cache(maxsize=4096)
def _traits(kinds: bytes, tld: bytes, seed: int) -> tuple[int, ...]:
    """What holds for a part as a whole. Each comes twice, which lets it outweigh a piece in training."""
    length, outline = min(len(kinds), _LONGEST), b"".join(_find_runs(kinds)[:8])
    traits = (tld, b"%b %d" % (tld, length), b"%b %b" % (tld, outline), b"%d" % length, b"%d%b" % (length, outline))
    return tuple(map(crc32, traits, repeat(seed))) * 2


def _slices(length: int, sizes: range) -> list[slice]:
    """A text that is shorter than every size is its own piece."""
    return [slice(at, at + size) for size in sizes for at in range(max(length - size + 1, 1))]


@lru_cache(maxsize=256)
def _cutters(length: int) -> tuple[Callable[[bytes], Iterable[bytes]], Callable[[bytes], Iterable[bytes]]]:
    return itemgetter(*_slices(length, _TEXT_SIZES)), itemgetter(*_slices(length, _SOUND_SIZES))


def _parts_of(name: ChosenName) -> list[_Part]:
    subdomain, _, label = name.text.encode().rpartition(b".")
    parts = [_Part(b"^%b$" % label, 1)]
    # In front of a blog's name stand only the service's own labels, as in email.mg2.substack.com.
    return [*parts, _Part(b"^%b$" % subdomain, 4)] if subdomain and not name.has(Trait.SETTLED) else parts


def _tld_of(name: ChosenName) -> bytes:
    """No service has a weight of its own, or its every tenant would get a warning."""
    return b"*" if name.service else name.suffix.encode()


def setting_of(name: ChosenName) -> Setting:
    if name.service is None:
        return Setting.DOMAIN
    return Setting.BLOG if name.has(Trait.SETTLED) or name.has(Trait.ACCOUNTS) else Setting.APP


def is_scored(name: ChosenName) -> bool:
    """The model knows neither other alphabets, nor names that a service assigns, nor companies' abbreviations."""
    is_company = name.service is not None and name.service.is_for_companies
    return name.label != "" and name.label.isascii() and not (name.has(Trait.ASSIGNED) or is_company)


def features_of(name: ChosenName) -> list[Iterator[int]]:
    """The indexes of the label's weights and then, if there is one, of the subdomain's."""
    tld = _tld_of(name)
    return [map(_index_of, chain(part.pieces(), part.traits(tld))) for part in _parts_of(name)]


def score_of(name: ChosenName, weights: array[int]) -> int:
    label, *subdomain = (sum(itemgetter(*indexes)(weights)) for indexes in features_of(name))
    # A subdomain costs nothing, so it must not be able to lower the score.
    return label + max([0, *subdomain])


@cache
def _model() -> Model:
    fields, weights = binary_table("name_model")
    thresholds = (Thresholds(*pair) for pair in batched(map(int, fields), 2, strict=True))
    return Model(array("b", weights), dict(zip(Setting, thresholds, strict=True)))


def resemblance_of(name: ChosenName) -> Resemblance:
    if not is_scored(name):
        return Resemblance.NONE
    weights, thresholds = _model()
    score, (weak, strong) = score_of(name, weights), thresholds[setting_of(name)]
    return Resemblance.STRONG if score > strong else Resemblance.WEAK if score > weak else Resemblance.NONE


def _weights_of(hashes: Iterable[int]) -> Iterator[int]:
    return map(_model().weights.__getitem__, map(_index_of, hashes))


def _word_weights(part: _Part) -> Iterator[tuple[float, str]]:
    """Each piece's weight is shared among its characters."""
    length = len(part.text)
    shares = [0.0] * length
    cuts = _slices(length, _TEXT_SIZES) + _slices(length, _SOUND_SIZES)
    for cut, weight in zip(cuts, _weights_of(part.pieces()), strict=True):
        places = range(length)[cut]
        for at in places:
            shares[at] += weight / len(places)
    return ((sum(shares[word.start() - 1 : word.end() + 1]), word[0].decode()) for word in _WORD.finditer(part.text))


@lru_cache(maxsize=1024)
def heaviest_parts(name: ChosenName) -> tuple[str, ...]:
    """What adds most to the score, heaviest first: words of the name, and the TLD, which has a dot in front."""
    tld, (label, *subdomain) = _tld_of(name), _parts_of(name)
    counted = [label, *(part for part in subdomain if sum(_weights_of(chain(part.pieces(), part.traits(tld)))) > 0)]
    weighed = [each for part in counted for each in _word_weights(part)]
    if not name.service:
        # A TLD weighs what it adds to the same name under .com.
        added = (sum(_weights_of(part.traits(tld))) - sum(_weights_of(part.traits(b"com"))) for part in counted)
        weighed.append((sum(added), "." + name.suffix))
    weighed.sort(key=lambda each: -each[0])
    heavy = [text for weight, text in weighed if weight > max(weighed[0][0] / 3, 0)]
    return tuple(dict.fromkeys(heavy))[:_MOST_PARTS] or (name.label,)
