"""Text for display: marks for hidden characters, masks for passwords, and a bound on length."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

from urlcrack.analysis.secrets.links import masked
from urlcrack.analysis.secrets.signs import PASSWORD
from urlcrack.text.spans import Span, covered, merged
from urlcrack.text.visible import visible

Json = dict[str, Any]
BULLETS = "••••••"
SHOWN_LENGTH = 1500


def show(text: str, length: int = SHOWN_LENGTH) -> str:
    if len(text) <= length:
        return visible(text)
    return f"{visible(text[: length * 3 // 4])}⟦… {len(text) - length:,} more …⟧{visible(text[-(length // 4) :])}"


def show_link(text: str, reveal: bool = False, length: int = SHOWN_LENGTH) -> str:
    return show(text if reveal else masked(text, PASSWORD, BULLETS), length)


class Shown:
    """A link's text, of which some stretches are not to be shown."""

    def __init__(self, text: str, hidden: Iterable[Span] = ()) -> None:
        self.text = text
        self.hidden = merged(hidden)
        self._starts, self._ends = [span[0] for span in self.hidden], [span[1] for span in self.hidden]

    def _hidden_within(self, start: int, end: int) -> Sequence[Span]:
        return self.hidden[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def hides(self, span: Span) -> bool:
        return bool(self._hidden_within(*span))

    def raw(self, span: Span) -> str:
        start, end = span
        inner = [(max(a, start) - start, min(b, end) - start) for a, b in self._hidden_within(start, end)]
        return covered(self.text[start:end], inner, BULLETS)

    def pieces(self, span: Span, cuts: Sequence[int]) -> list[tuple[str, int, int]]:
        """The stretch cut at the sorted `cuts`. The page compares the positions, and never slices by them."""
        start, end = span
        inner = cuts[bisect_right(cuts, start) : bisect_left(cuts, end)]
        return [(show(self.raw(piece)), *piece) for piece in pairwise([start, *inner, end])]


def marked(text: str, spans: Iterable[Span]) -> list[tuple[str, bool]]:
    """The text in pieces, each with whether it is one of the spans."""
    pieces: list[tuple[str, bool]] = []
    position = 0
    for start, end in spans:
        pieces += (show(text[position:start], 600), False), (show(text[start:end], 600), True)
        position = end
    return [*pieces, (show(text[position:], 600), False)]
