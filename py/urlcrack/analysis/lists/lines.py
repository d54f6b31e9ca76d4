"""What a line of a host list became, whatever its format."""

import re
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from urlcrack.analysis.lists.entries import Entry
from urlcrack.text.visible import shorten, visible


class Line(NamedTuple):
    entries: Sequence[Entry] = ()
    # Sentences about what was not understood.
    problems: Sequence[str] = ()
    # Why a line that was understood gives no entry, as in "an element-hiding rule".
    skipped: str = ""
    # If there are any, this stands for a line with each of these in place of its entry's name.
    other_names: Sequence[str] = ()


type NumberedLine = tuple[int, Line]


def not_read(piece: str, why: str = "is not a domain, address, range or URL") -> Line:
    return Line(problems=[f"“{visible(shorten(piece, 60))}” {why}."])


def line_of(entry: Entry | None, piece: str) -> Line:
    return Line([entry]) if entry else not_read(piece)


def joined(parts: Iterable[Line]) -> Line:
    lines = list(parts)
    if len(lines) == 1:
        return lines[0]
    entries = [entry for line in lines for entry in line.entries]
    skipped = "" if entries else next((line.skipped for line in lines if line.skipped), "")
    return Line(entries, [problem for line in lines for problem in line.problems], skipped)


class LineFormat:
    """A format with a rule on each line. An instance reads the lines of one text, in order."""

    name: ClassVar[str]
    # Matches the start of a line that can be in no other format.
    signature: ClassVar[re.Pattern[str]]
    # Whether some lines of this text change what others mean, so that each must be read.
    has_cross_references = False

    def __init__(self, text: str) -> None:
        """A format may look through the whole text first."""

    def read(self, line: str) -> Line | None:
        """None for a comment, and for a line that only sets the format up."""
        raise NotImplementedError
