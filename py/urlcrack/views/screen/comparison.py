"""What Compare shows."""

import re
from typing import TypedDict

from urlcrack.analysis.masked import Comparison, Difference, Verdict
from urlcrack.editing.respell import changes
from urlcrack.text import limits
from urlcrack.text.spans import Span
from urlcrack.views.text import Marked, marked, show

_ANCHOR_LENGTH = 32
_OUTER_SPACE = re.compile(r"\A | \Z")

MEANINGS = {
    Verdict.IDENTICAL: "The same text, character for character.",
    Verdict.EQUIVALENT: "Spelled differently, but the same resource. A check for an exact match still fails.",
    Verdict.SAME_ORIGIN: "The same scheme, host and port, but not the same resource.",
    Verdict.SAME_SITE: "The same scheme and registered domain, but another host or port.",
    Verdict.SAME_SCHEME: "The same scheme, with no site to compare, but not the same resource.",
    Verdict.ENCODED: "One is percent-encoded more often than the other, so a check for an exact match fails.",
    Verdict.DIFFERENT: "Another site or scheme, or no site that could be compared.",
}


class DifferenceRow(TypedDict):
    where: str
    sides: list[Marked | None]
    code: str
    message: str


class ComparisonView(TypedDict):
    verdict: Verdict
    meaning: str
    rows: list[DifferenceRow]
    total: int


def _stretches(a: str, b: str, room: int) -> list[tuple[Span, Span]]:
    """Where the texts differ. A long stretch is divided at text that both have, up to `room` times."""
    found = changes(a, b)
    if len(found) != 1 or room < 1:
        return found
    (start, end), (other_start, other_end) = found[0]
    if end - start <= limits.FINE_DIFF_LENGTH:
        return found
    middle = (start + end) // 2
    anchor = a[middle : middle + _ANCHOR_LENGTH]
    # Of the places where the other text has it, the nearest to the same place.
    near = min(other_start + middle - start, other_end)
    places = b.find(anchor, near, other_end), b.rfind(anchor, other_start, min(near + _ANCHOR_LENGTH, other_end))
    other_middle = min((place for place in places if place >= 0), key=lambda place: abs(place - near), default=None)
    if other_middle is None:
        return found
    after = _stretches(a[middle:], b[other_middle:], room // 2)
    moved = [
        ((one[0] + middle, one[1] + middle), (other[0] + other_middle, other[1] + other_middle)) for one, other in after
    ]
    return _stretches(a[:middle], b[:other_middle], room // 2) + moved


def _side(text: str, spans: list[Span]) -> Marked:
    """Only what lies between the differences is shortened. A space that differs gets a mark, or nothing would show."""
    if len(spans) > limits.SHOWN_ITEMS:
        spans = [*spans[: limits.SHOWN_ITEMS - 1], (spans[limits.SHOWN_ITEMS - 1][0], spans[-1][1])]
    return [
        (_OUTER_SPACE.sub("⟦SPACE⟧", piece) if differs else piece, differs) for piece, differs in marked(text, spans)
    ]


def _row(difference: Difference) -> DifferenceRow:
    where, a, b, code, message = difference
    is_blank = not (a or "").strip() and not (b or "").strip()
    found = _stretches(a or "", b or "", limits.SHOWN_ITEMS) if (a and b) or is_blank else []
    sides = [None if text is None else _side(text, [pair[side] for pair in found]) for side, text in enumerate((a, b))]
    return {"where": show(" › ".join(where), 200), "sides": sides, "code": code, "message": show(message)}


def comparison_view(masked: Comparison) -> ComparisonView:
    rows = list(map(_row, masked.differences[: limits.SHOWN_ROWS]))
    return {
        "verdict": masked.verdict,
        "meaning": MEANINGS[masked.verdict],
        "rows": rows,
        "total": len(masked.differences),
    }
