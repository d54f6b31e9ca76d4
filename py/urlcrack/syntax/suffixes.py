"""Public suffixes and registrable domains, by the list that `publicsuffixlist` ships."""

import re
from functools import cache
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


@cache
def _suffix_list(icann_only: bool) -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    icann, private = _sections()
    # Names are looked up in Unicode, which spares encoding every rule to punycode at start-up.
    return PublicSuffixList(icann if icann_only else icann + private, accept_encoded_idn=False)


@cache
def _top_level_domains() -> frozenset[str]:
    return frozenset(rule.rpartition(".")[2] for rule in _sections()[0])


def tld_exists(label: str) -> bool:
    """Whether a lower-case Unicode label is a top-level domain on the public internet."""
    return label in _top_level_domains()


def is_known_tld(label: str) -> bool:
    return label in EXAMPLE_TLDS or label in LOCAL_TLDS or tld_exists(label)


def last_two_labels(name: str) -> str:
    return name[name.rfind(".", 0, name.rfind(".")) + 1 :]


@cache
def _rule_endings() -> frozenset[str]:
    return frozenset(last_two_labels(rule.lstrip("!")) for section in _sections() for rule in section)


def suffix_length(name: str, icann_only: bool = False) -> int:
    """How many labels of a Unicode name are its public suffix; 0 for a name with an empty label."""
    # Most names end as no longer rule does, and asking the list is a third of the cost of a link.
    endings = _rule_endings()
    if name[:1] not in "." and last_two_labels(name) not in endings and "*" + name[name.rfind(".") :] not in endings:
        return 1
    suffix = _suffix_list(icann_only).publicsuffix(name)
    return suffix.count(".") + 1 if suffix else 0
