"""The plain answer for a link that one parser checks and another fetches."""

from typing import TypedDict

from urlcrack.analysis.masked import FilterOutcome, FilterTrial, Outcome, Reading, Severity, TrialResult, with_language
from urlcrack.views.text import show

_HOST_LENGTH = 120
_AS_PASTED = " Both get the text as you pasted it, without the repairs."
_ADD_LISTS = "Add a block list or an allow list to see whether it passes."
_ANSWERS = {
    FilterOutcome.UNKNOWN: (Severity.WARNING, "Not known.", "{check} and {fetch}."),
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
    FilterOutcome.REDIRECTED: (
        Severity.NOTE,
        "The check misses where the link redirects.",
        "{check} and {fetch}. " + _ADD_LISTS,
    ),
    FilterOutcome.STOPPED: (Severity.NOTE, "Stopped.", "{check}, which your lists do not let through."),
    FilterOutcome.PASSED: (
        Severity.NOTE,
        "Let through, within your lists.",
        "{check} and {fetch}; your lists forbid none of this.",
    ),
    FilterOutcome.SLIPS_PAST: (
        Severity.DANGER,
        "It slips past your lists.",
        "{check} and lets it through, but {fetch}, which your lists forbid.",
    ),
}


class FilterAnswer(TypedDict):
    # Each parser's name, and its label.
    choices: list[tuple[str, str]]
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
        Outcome.UNKNOWN: "cannot be predicted for this link, so try the real parser",
    }
    return f"{role} ({with_language(reading.parser)}) {does[reading.outcome]}"


def _fetch_clause(result: TrialResult) -> str:
    places = [show(result.redirected.host, _HOST_LENGTH)] if result.redirected and result.redirected.host else []
    places += ["a place that the link does not name"] * result.ends_in_unknown
    onward = f" and is redirected to {', and then to '.join(places)}" if places else ""
    return _clause("the fetch", result.fetched) + onward


def filter_answer(trial: FilterTrial, result: TrialResult) -> FilterAnswer:
    severity, title, template = _ANSWERS[result.outcome]
    detail = template.format(check=_clause("The check", result.checked), fetch=_fetch_clause(result))
    return {
        "choices": [(name, with_language(name)) for name in trial.parsers],
        "checked_by": result.checked.parser,
        "fetched_by": result.fetched.parser,
        "outcome": result.outcome,
        "severity": severity,
        "title": title,
        "detail": detail + _AS_PASTED * trial.is_repaired,
    }
