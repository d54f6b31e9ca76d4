"""Dividing a mailbox into its emails."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from urlcrack.readers.streams import too_large
from urlcrack.text import limits

EMAIL_FIELD = re.compile(
    rb"^(from|to|subject|received|mime-version|content-type|content-transfer-encoding|message-id)[ \t]*:",
    re.IGNORECASE | re.MULTILINE,
)
EMPTY_LINE = re.compile(rb"\n\r*+\n")
# A "From " line with a date in it or a header below it, or MMDF's four control characters.
_SEPARATOR = re.compile(
    rb"^(?:From \S++ ++(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? ++\w{1,3} .*\n"
    rb"|From(?:[ \t]++(?!:).*+)?\r*+\n(?=>?From |[A-Za-z][\w-]*+:(?!//))|\x01{4}\r*+\n)",
    re.MULTILINE,
)
# A pattern that starts with fixed text is searched for far more quickly.
_MAY_SEPARATE = re.compile(rb"\n(?:From|\x01)")


class _Place(NamedTuple):
    separator: int
    start: int
    end: int


def is_mailbox(data: bytes) -> bool:
    """A mailbox has a separator before its first header. In a single email, such a line is part of the body."""
    header = EMAIL_FIELD.search(data)
    return bool(header and _SEPARATOR.search(data, 0, header.end()))


def _separators(data: bytes) -> Iterator[tuple[int, int]]:
    for start in _MAY_SEPARATE.finditer(b"\n" + data):
        if separator := _SEPARATOR.match(data, start.start()):
            yield separator.span()


def _places(data: bytes) -> list[_Place]:
    """The first is of what stands before the first separator."""
    places: list[_Place] = []
    for (separator, start), (end, _) in pairwise([(0, 0), *_separators(data), (len(data), 0)]):
        # What starts with no email's header only followed a line of the body that looked like a separator.
        empty_line = EMPTY_LINE.search(data, start, end)
        if len(places) > 1 and not EMAIL_FIELD.search(data, start, empty_line.end() if empty_line else end):
            separator, start, _ = places.pop()
        places.append(_Place(separator, start, end))
    return places


def _emails(data: bytes, places: list[_Place]) -> Iterator[tuple[bytes, float]]:
    return ((email, end / len(data)) for _, start, end in places if (email := data[start:end]).strip())


def emails_in(blocks: Iterable[bytes]) -> Iterator[tuple[bytes, float]]:
    """Each with how much of its block has been read."""
    data = b""
    for block in blocks:
        # The last may be cut short, and may yet turn out to be part of the one before it.
        if len(places := _places(data)) > 2:
            yield from _emails(data, places[:-2])
            data = data[places[-2].separator :]
        if len(data) > 2 * limits.FILE_SIZE:
            raise too_large("An email in it")
        data += block
    yield from _emails(data, _places(data))
