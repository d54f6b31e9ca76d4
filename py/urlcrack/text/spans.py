"""Half-open ranges of code points in a text."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from operator import itemgetter

Span = tuple[int, int]


def overlaps(a: Span, b: Span) -> bool:
    return a[0] < b[1] and b[0] < a[1]


def merged(spans: Iterable[Span]) -> list[Span]:
    """The spans in order, with those that overlap joined and empty ones left out."""
    result: list[Span] = []
    for start, end in sorted(spans):
        if result and start < result[-1][1]:
            result[-1] = (result[-1][0], max(end, result[-1][1]))
        elif start < end:
            result.append((start, end))
    return result


_start, _end = itemgetter(0), itemgetter(1)


class Stretches:
    """Spans that can be searched quickly."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self.spans = merged(spans)
        self._starts, self._ends = list(map(_start, self.spans)), list(map(_end, self.spans))

    def within(self, span: Span) -> list[Span]:
        """Those that overlap `span`."""
        return self.spans[bisect_right(self._ends, span[0]) : bisect_left(self._starts, span[1])]


def covered(text: str, spans: Iterable[Span], cover: str | Callable[[str], str]) -> str:
    """The text with `cover`, or what it makes of the stretch, in place of each span."""
    pieces: list[str] = []
    position = 0
    for start, end in merged(spans):
        pieces += text[position:start], cover if isinstance(cover, str) else cover(text[start:end])
        position = end
    return "".join(pieces) + text[position:]
