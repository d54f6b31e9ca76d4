"""Learn the weights and the thresholds of urlcrack/analysis/names/model.py, and which TLDs phishing favours."""

from array import array
from collections import Counter
from itertools import chain

import numpy  # type: ignore[import-not-found, unused-ignore]
from scipy.sparse import csr_array  # type: ignore[import-not-found, import-untyped, unused-ignore]
from sklearn.linear_model import SGDClassifier  # type: ignore[import-not-found, import-untyped, unused-ignore]

from sitebuild.tables.corpus import Split
from sitebuild.tables.examples import Example, Group
from urlcrack.analysis.names.model import TABLE_SIZE, Model, Setting, Thresholds, features_of, score_of, setting_of

# Coarser weights compress better, and at this many steps to a unit of log odds they lose next to nothing.
_STEPS = 24
# The shares of each group's honest names that may pass the weak and the strong threshold. The strictest group counts.
_FALSE_ALARMS: dict[Setting, dict[tuple[Group, ...], tuple[float, float]]] = {
    Setting.DOMAIN: {(Group.VISITED,): (0.08, 0.0125), (Group.SMALL,): (0.05, 0.007)},
    Setting.BLOG: {(Group.VISITED, Group.SMALL): (0.08, 0.03)},
    Setting.APP: {(Group.VISITED, Group.SMALL): (0.35, 0.19)},
}
# A TLD is abused if it has so many phishing sites, and its share of them is so many times its share of honest ones.
_FEWEST_SITES, _TIMES_ITS_SHARE = 30, 3


def _weights(examples: list[Example]) -> array[int]:
    indexes, ends = array("i"), array("i", [0])
    for each in examples:
        indexes.extend(chain.from_iterable(features_of(each.name)))
        ends.append(len(indexes))
    features = csr_array((numpy.ones(len(indexes)), indexes, ends), shape=(len(examples), TABLE_SIZE))
    features.sum_duplicates()
    # Averaged gradient descent is as good here as the exact solvers, and several times as fast.
    descent = {"learning_rate": "constant", "eta0": 0.005, "average": True, "max_iter": 6, "tol": None}
    model = SGDClassifier("log_loss", alpha=15 / len(examples), random_state=0, **descent)
    labels = [each.group is Group.PHISHING for each in examples]
    model.fit(features, labels, sample_weight=[each.weight for each in examples])
    return array("b", (round(weight * _STEPS) for weight in model.coef_[0]))


def _thresholds(examples: list[Example], weights: array[int], setting: Setting) -> Thresholds:
    scored = [(each.group, score_of(each.name, weights)) for each in examples if setting_of(each.name) is setting]
    by_group = [
        numpy.quantile([score for group, score in scored if group in groups], [1 - share for share in shares])
        for groups, shares in _FALSE_ALARMS[setting].items()
    ]
    return Thresholds(*map(round, numpy.max(by_group, axis=0)))


def trained(examples: list[Example]) -> Model:
    weights = _weights([each for each in examples if each.split is Split.TRAINING])
    unseen = [each for each in examples if each.split is Split.THRESHOLDS]
    return Model(weights, {setting: _thresholds(unseen, weights, setting) for setting in Setting})


def abused_tlds(examples: list[Example]) -> set[str]:
    phishing, honest = Counter[str](), Counter[str]()
    for name, group, split, _ in examples:
        if split is Split.TRAINING and not name.service:
            (phishing if group is Group.PHISHING else honest)[name.suffix] += 1
    least_ratio = _TIMES_ITS_SHARE * phishing.total() / honest.total()
    return {tld for tld, count in phishing.items() if count >= max(_FEWEST_SITES, least_ratio * honest[tld])}
