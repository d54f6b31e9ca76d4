"""Public suffixes and registrable domains, by the list that `publicsuffixlist` ships."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

# Set aside for examples and tests by RFC 2606.
EXAMPLE_TLDS = frozenset({"example", "test", "invalid"})
# Reserved for, or in common use on, private networks.
LOCAL_TLDS = frozenset({"localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp"})


@cache
def _sections() -> list[list[str]]:
    import pkgutil

    data = pkgutil.get_data("publicsuffixlist", "public_suffix_list.dat") or b""
    sections = data.decode().split("// ===BEGIN PRIVATE DOMAINS===")
    return [re.findall(r"\n([^/\s]\S*)", section) for section in sections]


@lru_cache(maxsize=4096)
def tld_exists(label: str) -> bool:
    """Whether a lower-case Unicode label is a top-level domain on the public internet."""
    return label in _rules_by_tld()[0]


def is_known_tld(label: str) -> bool:
    return label in EXAMPLE_TLDS or label in LOCAL_TLDS or tld_exists(label)


def last_two_labels(name: str) -> str:
    return name[name.rfind(".", 0, name.rfind(".")) + 1 :]


@cache
def _rules_by_tld() -> list[dict[str, list[str]]]:
    """For each section."""
    sections: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
    for rules, section in zip(sections, _sections(), strict=True):
        for rule in section:
            rules[rule.rpartition(".")[2]].append(rule)
    return list(map(dict, sections))


@lru_cache(maxsize=4096)
def _rules_by_last_labels(tld: str, icann_only: bool) -> dict[str, list[str]]:
    """The rules of more than one label, under their last two."""
    rules: dict[str, list[str]] = {}
    for section in _rules_by_tld()[: 1 if icann_only else 2]:
        for rule in section.get(tld, ()):
            if "." in rule:
                rules.setdefault(last_two_labels(rule).lstrip("!"), []).append(rule)
    return rules


@cache
def _suffix_list(last_labels: str, wildcard: str, icann_only: bool) -> PublicSuffixList:
    """Only the rules for these last two labels, since a list of all takes longer to make than a report."""
    from publicsuffixlist import PublicSuffixList

    rules = _rules_by_last_labels((last_labels or wildcard).rpartition(".")[2], icann_only)
    # Names are looked up in Unicode, which spares encoding every rule to punycode.
    return PublicSuffixList(rules.get(last_labels, []) + rules.get(wildcard, []), accept_encoded_idn=False)


@lru_cache(maxsize=4096)
def _lengths_by_the_list(name: str, last_labels: str, wildcard: str) -> tuple[int, int]:
    def length(icann_only: bool) -> int:
        suffix = _suffix_list(last_labels, wildcard, icann_only).publicsuffix(name)
        return suffix.count(".") + 1 if suffix else 0

    size = length(False)
    return size, size if size == 1 else length(True)


@cache
def _labels_under(last_labels: str) -> frozenset[str]:
    rules = _rules_by_last_labels(last_labels.rpartition(".")[2], False)[last_labels]
    return frozenset(label for rule in rules for label in rule.lstrip("!").split("."))


def suffix_lengths(name: str) -> tuple[int, int]:
    """How many labels of a Unicode name are its public suffix, by the whole list and by ICANN's part of it.

    They are 0 for a name with an empty label.
    """
    front, _, tld = name.rpartition(".")
    front, dot, label = front.rpartition(".")
    rules = _rules_by_last_labels(tld, False)
    last_labels, wildcard = f"{label}.{tld}", "*." + tld
    last_labels, wildcard = last_labels if last_labels in rules else "", wildcard if wildcard in rules else ""
    if name[:1] not in ".":
        # Most names end as no longer rule does, and asking the list is a third of the cost of a link.
        if not last_labels and not wildcard:
            return 1, 1
        # Under co.uk and the like, all labels that no rule has get the same answer.
        if (
            last_labels
            and dot
            and ".." not in name
            and _labels_under(last_labels).isdisjoint((front.rpartition(".")[2], "*"))
        ):
            name = f"-.{last_labels}"
    return _lengths_by_the_list(name, last_labels, wildcard)
