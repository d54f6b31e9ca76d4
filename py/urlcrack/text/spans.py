"""Half-open ranges of code points in a text."""

from collections.abc import Callable, Iterable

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


def covered(text: str, spans: Iterable[Span], cover: str | Callable[[str], str]) -> str:
    """The text with `cover`, or what it makes of the stretch, in place of each span."""
    pieces: list[str] = []
    position = 0
    for start, end in merged(spans):
        pieces += text[position:start], cover if isinstance(cover, str) else cover(text[start:end])
        position = end
    return "".join(pieces) + text[position:]
