"""The few facts of a report that a row of the table needs. This has no state, so any process can do it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from urlcrack.analysis.findings.link_text import may_name_a_site
from urlcrack.analysis.findings.record import NO_CONTEXT, NOTE, RANK, WARNING, Context, Finding, Severity
from urlcrack.analysis.hostlists import NO_LISTS, Listing, Lists
from urlcrack.analysis.report import Guess, Report, examine
from urlcrack.analysis.unwrapping import Certainty
from urlcrack.readers.events import Link, Unread


class LinkAsSeen(NamedTuple):
    """All that the assessment of a link depends on. Links that are seen alike are assessed once."""

    url: str
    text: str | None
    uncut: str | None

    @classmethod
    def of(cls, link: Link) -> Self:
        return tuple.__new__(cls, (link.url, link.text if may_name_a_site(link.text) else None, link.uncut))


class Assessment(NamedTuple):
    destination: str | None
    host: str | None
    domain: str | None
    certainty: Certainty
    # The worst first.
    findings: tuple[Finding, ...]
    listing: Listing | None = None
    meant_host: str | None = None
    guesses: tuple[Guess, ...] = ()

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None

    @property
    def rank(self) -> int:
        return RANK[self.findings[0].severity] if self.findings else -1

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([finding.code for finding in self.findings])) if self.findings else ()


def report_of(link: LinkAsSeen, lists: Lists) -> Report:
    is_bare = link.text is None and link.uncut is None and lists == NO_LISTS
    return examine(link.url, None, NO_CONTEXT if is_bare else Context(link.text, lists, link.uncut))


def _assess_one(link: LinkAsSeen, lists: Lists) -> Assessment:
    report = report_of(link, lists)
    url, host, certainty = report.destination
    shown, meant, findings = report.shown_host, report.meant_host, report.findings
    # A row has no other place to say it.
    if report.errors and report.failures and all(finding.severity is NOTE for finding in findings):
        findings = (Finding("invalid", NOTE, "The link is not valid.", report.failures[0].message), *findings)
    return Assessment(
        url,
        host,
        shown.site if shown else None,
        certainty,
        findings,
        report.listing,
        meant.ascii if meant else None,
        report.guesses,
    )


def assess(batch: Iterable[LinkAsSeen], lists: Lists = NO_LISTS) -> list[Assessment]:
    return [_assess_one(link, lists) for link in batch]


def assess_unread(unread: Unread) -> Assessment:
    return Assessment(
        None, None, None, Certainty.OPAQUE, (Finding("unread", WARNING, "This was not read.", unread.message),)
    )
