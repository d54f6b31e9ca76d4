"""Public suffixes and registrable domains, by the list that `publicsuffixlist` ships."""

import re
from functools import cache
from typing import Any

# Set aside for examples and tests by RFC 2606.
EXAMPLE_TLDS = frozenset({"example", "test", "invalid"})
# Reserved for, or in common use on, private networks.
LOCAL_TLDS = frozenset({"localhost", "local", "localdomain", "internal", "intranet", "lan", "home", "corp"})


# The rules as a tree of labels, from the TLD down. Where a rule ends, a node also has these keys, which no label is.
WHOLE_LIST, ICANN_PART = ".whole", ".icann"
# Their value says how many more labels than the node's own name the suffix has.
type _Node = dict[str, Any]


@cache
def _tree() -> _Node:
    """The library's own class takes too long to set up and ask."""
    import pkgutil

    data = pkgutil.get_data("publicsuffixlist", "public_suffix_list.dat") or b""
    icann, private = data.decode().split("// ===BEGIN PRIVATE DOMAINS===")
    root: _Node = {}
    for section, keys in ((icann, (WHOLE_LIST, ICANN_PART)), (private, (WHOLE_LIST,))):
        for mark, name in re.findall(r"\n(!|\*\.|)([^/\s]\S*)", section):
            node = root
            for label in name.split(".")[::-1]:
                node = node.setdefault(label, {})
            for key in keys:
                node[key] = (-1 if mark == "!" else 1) if mark else node.get(key, 0)
    return root


def tld_exists(label: str) -> bool:
    """Whether a lower-case Unicode label is a top-level domain on the public internet."""
    return label in _tree()


def is_known_tld(label: str) -> bool:
    return label in EXAMPLE_TLDS or label in LOCAL_TLDS or tld_exists(label)


def last_two_labels(name: str) -> str:
    return name[name.rfind(".", 0, name.rfind(".")) + 1 :]


def suffix_length(labels: list[str], part: str = WHOLE_LIST) -> int:
    """How many of a Unicode name's labels are its public suffix; 0 if the first is empty.

    The longest rule that fits decides: https://github.com/publicsuffix/list/wiki/Format#algorithm
    """
    node, size, depth = _tree(), 1, 0
    for label in reversed(labels):
        if label not in node:
            break
        node, depth = node[label], depth + 1
        if part in node:
            size = depth + node[part]
    # The name that a wildcard stands under is a suffix too.
    return 0 if not labels[0] else size if size <= len(labels) else depth


def registrable_part(labels: list[str], size: int) -> str | None:
    """The suffix of that size with one more label, if the name has one."""
    return ".".join(labels[-size - 1 :]) if 0 < size < len(labels) else None
