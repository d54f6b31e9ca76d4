"""What the search of a text gives."""

from enum import IntEnum
from typing import NamedTuple


class Likelihood(IntEnum):
    """How likely it is that someone would open it. The analysis decides whether the less likely ones count."""

    # It reads as a file's name or as code, or two lines spell it only by chance.
    UNLIKELY = 0
    # A site's name with no path, which may only be mentioned.
    NAME = 1
    LINK = 2


class Found(NamedTuple):
    start: int
    end: int
    # As it is written, without line breaks: not yet refanged.
    url: str
    # The label of a Markdown link.
    label: str | None = None
    # The link with other ends, where the text leaves them in doubt.
    uncut: str | None = None
    likelihood: Likelihood = Likelihood.LINK
