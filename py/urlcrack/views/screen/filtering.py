"""The plain answer for a link that one parser checks and another fetches."""

from typing import TypedDict

from urlcrack.analysis.masked import FilterOutcome, MaskedReadings, Outcome, Reading, Severity
from urlcrack.views.text import show

_HOST_LENGTH = 120
_USUAL_CHECK = "urllib.parse"
_ADD_LISTS = "Add a block list or an allow list to see whether it passes."
_ANSWERS = {
    FilterOutcome.UNKNOWN: (Severity.WARNING, "Not known.", "{check} and {fetch}. Try the real parser."),
    FilterOutcome.REFUSED: (
        Severity.NOTE,
        "Stopped.",
        "{check}, so a filter that rejects what it cannot parse stops it.",
    ),
    FilterOutcome.NOT_FETCHED: (
        Severity.NOTE,
        "Not fetched.",
        "{check}, but {fetch}, which leaves no host to go to.",
    ),
    FilterOutcome.SAME_HOST: (
        Severity.NOTE,
        "The host that is checked is fetched.",
        "{check} and {fetch}. " + _ADD_LISTS,
    ),
    FilterOutcome.OTHER_HOST: (
        Severity.DANGER,
        "The check misses what is fetched.",
        "{check}, but {fetch}. " + _ADD_LISTS,
    ),
    FilterOutcome.STOPPED: (Severity.NOTE, "Stopped.", "{check}, which your lists do not let through."),
    FilterOutcome.PASSED: (
        Severity.NOTE,
        "Let through, within your lists.",
        "{check} and {fetch}; your lists forbid neither.",
    ),
    FilterOutcome.SLIPS_PAST: (
        Severity.DANGER,
        "It slips past your lists.",
        "{check} and lets it through, but {fetch}, which your lists forbid.",
    ),
}


class FilterAnswer(TypedDict):
    checked_by: str
    fetched_by: str
    outcome: FilterOutcome
    severity: Severity
    title: str
    detail: str


def _clause(role: str, reading: Reading) -> str:
    does = {
        Outcome.READ: f"reads {show(reading.host, _HOST_LENGTH) if reading.host else 'no host'}",
        Outcome.REFUSED: "refuses the link",
        Outcome.UNKNOWN: "cannot be predicted for this link",
    }
    return f"{role} ({reading.parser}) {does[reading.outcome]}"


def disagreeing_pair(readings: MaskedReadings) -> tuple[str, str]:
    """The parsers that check and fetch until the user chooses: two that disagree, where any do."""
    by_host = [[each.parser for each in group.readings] for group in readings.groups() if group.host]
    if not readings.is_disputed or len(by_host) < 2:
        return _USUAL_CHECK, readings.standard.parser
    fetching, checking, *_ = by_host
    return _USUAL_CHECK if _USUAL_CHECK in checking else checking[0], fetching[0]


def filter_answer(readings: MaskedReadings, checked_by: str, fetched_by: str, outcome: FilterOutcome) -> FilterAnswer:
    severity, title, template = _ANSWERS[outcome]
    check = _clause("The check", readings.by_parser[checked_by])
    fetch = _clause("the fetch", readings.by_parser[fetched_by])
    return {
        "checked_by": checked_by,
        "fetched_by": fetched_by,
        "outcome": outcome,
        "severity": severity,
        "title": title,
        "detail": template.format(check=check, fetch=fetch),
    }
