"""Public suffixes and registrable domains, by the list that `publicsuffixlist` ships."""

import re
from functools import cache

# Set aside for examples and tests by RFC 2606.
EXAMPLE_TLDS = frozenset({"example", "test", "invalid"})
# Reserved for, or in common use on, private networks.
LOCAL_TLDS = frozenset({"localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp"})


@cache
def _rules() -> tuple[frozenset[str], frozenset[str]]:
    """Those of the whole list, and those of ICANN's part. The library's own class takes too long to set up and ask."""
    import pkgutil

    data = pkgutil.get_data("publicsuffixlist", "public_suffix_list.dat") or b""
    sections = data.decode().split("// ===BEGIN PRIVATE DOMAINS===")
    icann, private = (frozenset(re.findall(r"\n([^/\s]\S*)", section)) for section in sections)
    return icann | private, icann


@cache
def _tlds() -> frozenset[str]:
    return frozenset(rule.rpartition(".")[2] for rule in _rules()[1])


def tld_exists(label: str) -> bool:
    """Whether a lower-case Unicode label is a top-level domain on the public internet."""
    return label in _tlds()


def is_known_tld(label: str) -> bool:
    return label in EXAMPLE_TLDS or label in LOCAL_TLDS or tld_exists(label)


def last_two_labels(name: str) -> str:
    return name[name.rfind(".", 0, name.rfind(".")) + 1 :]


@cache
def _labels_below_tlds() -> dict[str, set[str]]:
    """By TLD, the labels that stand before it in any rule."""
    below: dict[str, set[str]] = {}
    for rule in _rules()[0]:
        rest, _, tld = rule.rpartition(".")
        if rest:
            below.setdefault(tld, set()).add(rest.rpartition(".")[2].lstrip("!"))
    return below


@cache
def _most_labels() -> int:
    return max(rule.count(".") for rule in _rules()[0]) + 1


def _suffix_length(labels: list[str], rules: frozenset[str]) -> int:
    """The longest rule that fits decides: https://github.com/publicsuffix/list/wiki/Format#algorithm"""
    for size in range(len(labels), 0, -1):
        tail = ".".join(labels[-size:])
        if "!" + tail in rules:
            return size - 1
        if "*." + tail in rules:
            # The name that a wildcard stands under is a suffix too.
            return min(size + 1, len(labels))
        if tail in rules:
            return size
    return 1


def suffix_lengths(name: str) -> tuple[int, int]:
    """How many labels of a Unicode name are its public suffix, by the whole list and by ICANN's part of it.

    They are 0 for a name that starts with an empty label.
    """
    if name[:1] in ".":
        return 0, 0
    # Most names have no rule longer than their TLD.
    rest, _, tld = name.rpartition(".")
    below = _labels_below_tlds().get(tld)
    if below is None or ("*" not in below and rest.rpartition(".")[2] not in below):
        return 1, 1
    (whole, icann), labels = _rules(), name.split(".")[-_most_labels() :]
    return _suffix_length(labels, whole), _suffix_length(labels, icann)


def registrable_part(name: str, suffix_length: int) -> str | None:
    """The suffix with one more label, if the name has one."""
    labels = name.rsplit(".", suffix_length + 1)
    if len(labels) > suffix_length + 1:
        name = name[len(labels[0]) + 1 :]
    return name if 0 < suffix_length < len(labels) else None
