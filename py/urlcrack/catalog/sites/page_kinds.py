"""What a service's links tell: which kind of page each is, and the times in its ids."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

# The end of a path segment or of a value.
END = r"(?![^/?&#])"


class Page(NamedTuple):
    """One kind of link.

    `path` is a regex for the start of the path, with `#` and the fragment after it. In it `{name}` is one segment and
    `{name*}` the rest. `line` may quote those, and parameters, as `{name}`, or as `{name:form}` with a form of
    `catalog/pages.py`; `{a|b}` is a parameter with two names. A part in square brackets is left out where one of its
    values is missing.
    """

    path: str
    line: str
    # By the name of a segment or a parameter. `name=value` says more of one value.
    meanings: Mapping[str, str] = {}
    # Where they are empty, those of the site.
    hosts: str = ""


class Id(NamedTuple):
    """An id that holds the time at which it was made."""

    label: str
    # A regex to search for from the path on. Its group is the id. Of two that find the same, the later holds.
    where: str
    # Gives seconds since 1970, or raises ValueError.
    read: Callable[[str], float]
    # Its time is that of the page itself.
    dates_page: bool = True
    verb: str = "made"


def snowflake(shift: int, epoch: int = 0, per_second: int = 1000) -> Callable[[str], float]:
    """For numeric ids whose high bits count time."""
    return lambda digits: ((int(digits) >> shift) + epoch) / per_second


def number_in(digits: str, alphabet: str) -> int:
    number = 0
    for digit in digits:
        number = number * len(alphabet) + alphabet.index(digit)
    return number


def search_page(path: str, engine: str, name: str, meanings: Mapping[str, str] = {}) -> Page:
    return Page(path, f"{engine} search[ for {{{name}}}]", {name: "The search terms", **meanings})
