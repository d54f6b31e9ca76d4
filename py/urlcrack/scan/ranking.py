"""How much a source's findings say, so that the most suspect source comes first. The numbers are never shown."""

from collections.abc import Iterable

from urlcrack.analysis.rules.finding import DANGER, NOTE, RANK, Finding
from urlcrack.analysis.rules.lists import blocked
from urlcrack.analysis.rules.rule import RULES

# Any warning counts for this much beside its weight, so that two weak signs outweigh one strong one.
_WARNING_POINTS = 60


def strength_of(finding: Finding) -> tuple[int, bool, int]:
    """Orders the findings of one source."""
    return RANK[finding.severity], RULES[finding.code].is_sign_of_attack, finding.weight


def evidence_in(findings: Iterable[Finding]) -> tuple[bool, int, int]:
    """A block list's match, then the sum of the different signs of an attack, then the top severity.

    Each code counts once, so a newsletter with a hundred doubtful links does not outrank a phish with one.
    """
    points: dict[str, int] = {}
    top_rank = -1
    for finding in findings:
        top_rank = max(top_rank, RANK[finding.severity])
        if finding.severity is not NOTE and RULES[finding.code].is_sign_of_attack:
            own = (_WARNING_POINTS + finding.weight) * (2 if finding.severity is DANGER else 1)
            points[finding.code] = max(own, points.get(finding.code, 0))
    return blocked.code in points, sum(points.values()), top_rank
