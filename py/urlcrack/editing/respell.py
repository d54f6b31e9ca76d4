"""Change what an encoded text says while keeping the spelling of all that did not change."""

import re
from collections.abc import Callable
from os.path import commonprefix
from typing import NamedTuple

from urlcrack.text import limits
from urlcrack.text.percent import STRAY_PERCENT, unescape
from urlcrack.text.spans import Span

_TAIL = "%[89AB][0-9A-F]"
_ENCODED_CHARACTER = re.compile(
    rf"%[0-7][0-9A-F]|%[CD][0-9A-F]{_TAIL}|%E[0-9A-F](?:{_TAIL}){{2}}|%F[0-4](?:{_TAIL}){{3}}", re.IGNORECASE
)
_TOKEN = re.compile(r"%[0-9A-Fa-f]{2}|[^\W_]+|.", re.DOTALL)


def raw_offsets(raw: str) -> list[int]:
    """For each character of the decoded text, and for its end, the position in `raw`."""
    offsets: list[int] = []
    position = 0
    for match in _ENCODED_CHARACTER.finditer(raw):
        if len(unescape(match[0])) == 1:
            offsets += range(position, match.start() + 1)
            position = match.end()
    return [*offsets, *range(position, len(raw) + 1)]


def changes(old: str, new: str) -> list[tuple[Span, Span]]:
    """The stretches of `old` that differ, each with the stretch of `new` in its place."""
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    sides = old[head : len(old) - tail], new[head : len(new) - tail]
    if not all(sides) or max(map(len, sides)) > limits.FINE_DIFF_LENGTH:
        return [((head, len(old) - tail), (head, len(new) - tail))] if any(sides) else []
    from difflib import SequenceMatcher
    from itertools import accumulate

    before, after = (_TOKEN.findall(side) for side in sides)
    at_old, at_new = (list(accumulate(map(len, tokens), initial=head)) for tokens in (before, after))
    return [
        ((at_old[a], at_old[b]), (at_new[c], at_new[d]))
        for tag, a, b, c, d in SequenceMatcher(None, before, after).get_opcodes()
        if tag != "equal"
    ]


class Notation(NamedTuple):
    """How encoded text is read and written."""

    read: Callable[[str], str]
    write: Callable[[str], str]
    # For each character that is read from a raw text, and for the end, its position there.
    offsets: Callable[[str], list[int]] = raw_offsets


def _spliced(raw: str, old: str, value: str, notation: Notation) -> str | None:
    offsets = notation.offsets(raw)
    if len(offsets) != len(old) + 1:
        return None
    pieces: list[str] = []
    position = 0
    for (start, end), (new_start, new_end) in changes(old, value):
        pieces += raw[position : offsets[start]], notation.write(value[new_start:new_end])
        position = offsets[end]
    spliced = "".join(pieces) + raw[position:]
    return spliced if notation.read(spliced) == value else None


def respell(raw: str, value: str, notation: Notation) -> str:
    """A spelling of `value` that is `raw` wherever `raw` already says the same."""
    old = notation.read(raw)
    if old == value:
        return raw
    # A stray % that was kept can join with new text into an escape.
    return (
        _spliced(raw, old, value, notation)
        or _spliced(STRAY_PERCENT.sub("%25", raw), old, value, notation)
        or notation.write(value)
    )
