"""The codes of the findings that the user wants dropped."""

from collections.abc import Iterable
from importlib import import_module

from urlcrack.analysis.rules.rule import RULES
from urlcrack.text.errors import URLError
from urlcrack.text.visible import shorten

# Importing a scan declares every rule.
import_module("urlcrack.scan.job")


def codes_to_ignore(texts: Iterable[str]) -> frozenset[str]:
    """The codes in texts that separate them by commas or spaces. Raises URLError for one that no rule has."""
    codes = frozenset(" ".join(texts).replace(",", " ").lower().split())
    if "unread" in codes:
        raise URLError("cannot-ignore", "“unread” cannot be ignored, since a part that was not read would then pass.")
    for code in sorted(codes - RULES.keys()):
        from difflib import get_close_matches

        hint = "".join(f" Did you mean {each}?" for each in get_close_matches(code, RULES, 1))
        raise URLError("unknown-finding", f"No finding has the code “{shorten(code, 40)}”.{hint}")
    return codes
