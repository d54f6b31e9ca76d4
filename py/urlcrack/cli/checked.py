"""What `check` found out about one link, on the web or on disk."""

from typing import Any, NamedTuple

from urlcrack.analysis.report import Report
from urlcrack.readers.outcomes import CheckState, Outcome
from urlcrack.readers.web.outline import Outline

# A state, and the reason for it.
type Verdict = tuple[CheckState, str | None]
WORKING = CheckState.WORKING, None


class Checked(NamedTuple):
    url: str
    outcome: Outcome
    notes: tuple[str, ...] = ()
    # Of the address where its redirects end.
    end: Report | None = None
    # It was left unfinished at the user's wish.
    is_excluded: bool = False
    # The file and line, unless it was an argument.
    where: str | None = None

    @property
    def has_failed(self) -> bool:
        """It is broken, or it was not followed to its end for a reason that the user should hear of."""
        state, visits, _ = self.outcome
        is_unfinished = state == CheckState.MOVED and visits[-1].status is None
        is_bad = state in (CheckState.BROKEN, CheckState.SKIPPED, CheckState.REFUSED)
        return not self.is_excluded and (is_bad or is_unfinished)

    def to_dict(self) -> dict[str, Any]:
        state, visits, replacement = self.outcome
        return {
            "url": self.url,
            "where": self.where,
            "state": state,
            "use_instead": replacement,
            "hops": [{"url": visit.url, "status": visit.status} for visit in visits],
            "notes": list(self.notes),
            "findings": [finding.to_dict() for finding in self.end.findings] if self.end else [],
        }


def anchor_verdict(outline: Outline | None, fragment: str) -> Verdict:
    """A file without an outline, such as a PDF, has fragments of its own kind."""
    if outline is None or outline.has(fragment):
        return WORKING
    if outline.is_made_by_script:
        return CheckState.UNKNOWN, "a script makes the page, so its anchors are not known"
    return CheckState.BROKEN, "the page is there, but has no such anchor"
