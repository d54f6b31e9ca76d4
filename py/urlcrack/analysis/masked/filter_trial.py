"""A filter that checks the pasted text with one parser, and a client that fetches it with another.

Both get the text as it was pasted, since neither repairs or unwraps it. Only the client follows redirects.
"""

from itertools import product
from typing import Literal, NamedTuple

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.masked.readings import MaskedReadings
from urlcrack.analysis.masked.report import MaskedReport
from urlcrack.analysis.parsers.filtering import FilterOutcome, filter_outcome, is_fetched_against
from urlcrack.analysis.parsers.readings import STANDARD, BrowserReading, named_host, readings_as_written
from urlcrack.analysis.report import Report
from urlcrack.catalog.parsers.parser import Reading
from urlcrack.syntax.parsed import Parsed, read

_USUAL_CHECK = "urllib.parse"


class TrialResult(NamedTuple):
    outcome: FilterOutcome
    checked: Reading
    fetched: Reading
    # The client's reading of the redirect that decides the outcome.
    redirected: Reading | None = None
    # The client is redirected to a place that the link does not name.
    ends_in_unknown: bool = False


def as_pasted(report: Report) -> Parsed:
    """An input past the limit has no text."""
    return read(report.input if report.text else "", report.base)


class FilterTrial:
    def __init__(
        self, report: Report, masked: MaskedReport, browser: BrowserReading | Literal[False] | None, lists: Lists
    ) -> None:
        self._report, self._lists, self._link = report, lists, as_pasted(report)
        text = masked.masker.parsed(self._link)
        reread = read(text.parseable(), report.base)
        self._pasted = MaskedReadings(self._link, reread, text, masked.masker.mask, browser, readings_as_written)
        self._redirects = [
            (hop.written, each.readings()) for hop, each in zip(report.chain[1:], masked.chain[1:], strict=True)
        ]
        self.parsers = list(self._pasted.by_parser)
        # The rest of the report is about a repaired text.
        self.is_repaired = bool(report.repairs)

    def _after_redirects(self, result: TrialResult, name: str) -> TrialResult:
        last = None
        for link, readings in self._redirects:
            # The user's browser is asked about the pasted text only.
            parser = name if name in readings.by_parser else STANDARD
            fetched, last = readings.revealed[parser], readings.by_parser[parser]
            if is_fetched_against(self._lists, link, fetched):
                return result._replace(outcome=FilterOutcome.SLIPS_PAST, redirected=last)
            if named_host(fetched) != link.host:
                break
        else:
            result = result._replace(ends_in_unknown=self._report.destination.url is None)
        leaves = result.ends_in_unknown or (last is not None and last.host not in (None, result.fetched.host))
        if leaves and result.outcome is FilterOutcome.SAME_HOST:
            result = result._replace(outcome=FilterOutcome.REDIRECTED)
        elif result.ends_in_unknown:
            result = result._replace(outcome=FilterOutcome.UNKNOWN)
        return result._replace(redirected=last if last and last.host else None)

    def result(self, checked_by: str, fetched_by: str) -> TrialResult:
        raw, shown = self._pasted.revealed, self._pasted.by_parser
        outcome = filter_outcome(self._link, raw[checked_by], raw[fetched_by], self._lists)
        result = TrialResult(outcome, shown[checked_by], shown[fetched_by])
        is_fetched = outcome in (FilterOutcome.SAME_HOST, FilterOutcome.PASSED)
        reaches_first_hop = is_fetched and named_host(raw[fetched_by]) == self._report.link.host
        return self._after_redirects(result, fetched_by) if reaches_first_hop else result

    def _disagreeing_pair(self) -> tuple[str, str]:
        by_host = [[each.parser for each in group.readings] for group in self._pasted.groups() if group.host]
        if not self._pasted.is_disputed or len(by_host) < 2:
            return _USUAL_CHECK, STANDARD
        fetching, checking, *_ = by_host
        return _USUAL_CHECK if _USUAL_CHECK in checking else checking[0], fetching[0]

    def most_telling(self) -> TrialResult:
        """Until the user chooses: a pair that lets the link slip past the lists, or else one that disagrees."""
        first = self.result(*self._disagreeing_pair())
        if first.outcome is FilterOutcome.SLIPS_PAST or (self._lists.block is None and self._lists.allow is None):
            return first
        # One parser stands for all that read the same host.
        groups = [[each.parser for each in group.readings] for group in self._pasted.groups()]
        checkers = [_USUAL_CHECK if _USUAL_CHECK in group else group[0] for group in groups]
        results = (self.result(*pair) for pair in product(checkers, [group[0] for group in groups]))
        return next((each for each in results if each.outcome is FilterOutcome.SLIPS_PAST), first)
