"""Learn which four-letter pieces of a name are typical of phishing.

A logistic regression weighs the pieces. It is also told how cheap each name's ending is, so that no piece gets the
blame for that, and that weight is then dropped. The limits come from names that the weights were not learned on:
each is the sum that only a set share of the ordinary names in that setting pass.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy  # type: ignore[import-not-found, unused-ignore]
from sklearn.feature_extraction import DictVectorizer  # type: ignore[import-not-found, import-untyped, unused-ignore]
from sklearn.linear_model import LogisticRegression  # type: ignore[import-not-found, import-untyped, unused-ignore]

from urlcrack.analysis.names.chosen import chosen_name
from urlcrack.analysis.names.likeness import pieces_of
from urlcrack.analysis.names.study import is_established, setting_of
from urlcrack.analysis.names.wording import Setting
from urlcrack.syntax.parsed import read

_FALSE_ALARMS = {
    Setting.DOMAIN: 0.0003,
    Setting.CHEAP_ENDING: 0.005,
    Setting.BULK_ENDING: 0.035,
    Setting.SHARED_HOST: 0.1,
}
_PIECES = 9000
# A rarer piece would only remember a site.
_FEWEST_NAMES = 5
_FOLDS = 4
_STEPS_A_UNIT = 10


class Example(NamedTuple):
    site: str
    text: str
    pieces: list[str]
    setting: Setting
    is_phishing: bool


def examples_of(urls: list[str], is_phishing: bool) -> list[Example]:
    examples = []
    for host in filter(None, (read(url).host for url in urls)):
        name = chosen_name(host)
        if name and "xn--" not in host.ascii and (name.service or not is_established(host)):
            pieces = sorted(pieces_of(name.text))
            examples.append(Example(f"{name.label}.{name.ending}", name.text, pieces, setting_of(name), is_phishing))
    return examples


def one_a_site(examples: Iterable[Example]) -> list[Example]:
    return list({each.site: each for each in examples}.values())


def _ending_of(example: Example) -> str:
    # Nearly all of the corpus's shared hosts are phishing, so a weight of their own would leave nothing to learn there.
    return str(Setting.DOMAIN if example.setting is Setting.SHARED_HOST else example.setting)


def _fitted(examples: Sequence[Example], kept: set[str]) -> dict[str, float]:
    rows = [dict.fromkeys([*filter(kept.__contains__, each.pieces), _ending_of(each)], 1) for each in examples]
    columns = DictVectorizer()
    model = LogisticRegression(C=0.5, max_iter=1000)
    model.fit(columns.fit_transform(rows), [each.is_phishing for each in examples])
    weights = zip(columns.feature_names_, model.coef_[0], strict=True)
    return {piece: weight for piece, weight in weights if piece in kept}


def _weights(examples: Sequence[Example]) -> dict[str, int]:
    counts = Counter(piece for each in examples for piece in each.pieces)
    rough = _fitted(examples, {piece for piece, count in counts.items() if count >= _FEWEST_NAMES})
    telling = sorted(rough, key=lambda piece: (-abs(rough[piece]) * counts[piece] ** 0.5, piece))[:_PIECES]
    steps = {piece: round(weight * _STEPS_A_UNIT) for piece, weight in _fitted(examples, set(telling)).items()}
    return {piece: weight for piece, weight in steps.items() if weight}


def _fold_of(example: Example) -> int:
    return crc32(example.site.encode()) % _FOLDS


def _limits(examples: list[Example]) -> list[int]:
    sums: dict[Setting, list[int]] = {setting: [] for setting in Setting}
    for fold in range(_FOLDS):
        weights = _weights(one_a_site(each for each in examples if _fold_of(each) != fold))
        for each in examples:
            if _fold_of(each) == fold and not each.is_phishing:
                sums[each.setting].append(sum(weights.get(piece, 0) for piece in each.pieces))
    return [round(numpy.quantile(sums[setting], 1 - _FALSE_ALARMS[setting])) for setting in Setting]


def piece_rows(examples: list[Example]) -> list[str]:
    """The limit of each setting, then each weight with its pieces."""
    by_weight: dict[int, list[str]] = {}
    for piece, weight in sorted(_weights(one_a_site(examples)).items()):
        by_weight.setdefault(weight, []).append(piece)
    rows = [f"{weight} {' '.join(pieces)}" for weight, pieces in sorted(by_weight.items(), reverse=True)]
    return [" ".join(map(str, _limits(examples))), *rows]
