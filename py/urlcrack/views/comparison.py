"""What Compare shows."""

from typing import TypedDict

from urlcrack.analysis.masked import Comparison, Difference, Verdict
from urlcrack.editing.respell import changes
from urlcrack.text import limits
from urlcrack.views.text import Marked, marked, show

MEANINGS = {
    Verdict.IDENTICAL: "The same text, character for character.",
    Verdict.EQUIVALENT: "Spelled differently, but the same resource. A check for an exact match still fails.",
    Verdict.SAME_ORIGIN: "The same scheme, host and port, but not the same resource.",
    Verdict.SAME_SITE: "The same scheme and registered domain, but another host or port.",
    Verdict.DIFFERENT: "Another site, or another scheme.",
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


def _row(difference: Difference) -> DifferenceRow:
    where, a, b, code, message = difference
    first, second = a and show(a), b and show(b)
    found = changes(first, second) if first and second else []
    sides = [
        None if text is None else marked(text, [pair[side] for pair in found])
        for side, text in enumerate((first, second))
    ]
    return {"where": show(" › ".join(where), 200), "sides": sides, "code": code, "message": show(message)}


def comparison_view(masked: Comparison) -> ComparisonView:
    rows = list(map(_row, masked.differences[: limits.SHOWN_ROWS]))
    return {
        "verdict": masked.verdict,
        "meaning": MEANINGS[masked.verdict],
        "rows": rows,
        "total": len(masked.differences),
    }
