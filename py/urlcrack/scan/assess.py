"""The few facts of a report that a row of the table needs. This has no state, so any process can do it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from urlcrack.analysis.examining import examine, examine_fully
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.lists.host_list import NO_LISTS, Listing, Lists
from urlcrack.analysis.report import Guess, Report
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, WARNING, Context, Finding, Severity
from urlcrack.analysis.rules.link_text import may_name_a_site
from urlcrack.analysis.rules.traits import quiet_hosts
from urlcrack.syntax.hosts import Host

# The page's assessors have no readers.
if TYPE_CHECKING:
    from urlcrack.readers.events import Link, Unread

_DIRECT = Certainty.DIRECT


class LinkAsSeen(NamedTuple):
    """All that the assessment of a link depends on. Links that are seen alike are assessed once."""

    url: str
    text: str | None
    uncut: str | None

    @classmethod
    def of(cls, link: Link) -> Self:
        text = link.text if link.text and may_name_a_site(link.text) else None
        return tuple.__new__(cls, (link.url, text, link.uncut))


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
    # Where the end is not known: the host of the wrapper that hides it.
    last_host: str | None = None

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None

    @property
    def rank(self) -> int:
        return RANK[self.findings[0].severity] if self.findings else -1

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([finding.code for finding in self.findings])) if self.findings else ()


def _context_of(link: LinkAsSeen, lists: Lists) -> Context:
    is_bare = link.text is None and link.uncut is None and lists == NO_LISTS
    return NO_CONTEXT if is_bare else Context(link.text, lists, link.uncut)


def report_of(link: LinkAsSeen, lists: Lists) -> Report:
    return examine(link.url, None, _context_of(link, lists), is_pasted=False)


def _assessment(report: Report) -> Assessment:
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
        last.ascii if url is None and (last := report.chain[-1].link.host) else None,
    )


def _of_quiet(url: str, host: Host) -> Assessment:
    return tuple.__new__(Assessment, (url, host.ascii, host.site, _DIRECT, (), None, None, (), None))


def assess(batch: Sequence[LinkAsSeen], lists: Lists = NO_LISTS) -> list[Assessment]:
    """A quiet link needs no report, unless there is something to hold it against."""
    has_lists = lists != NO_LISTS
    hosts = quiet_hosts(["" if has_lists or text or uncut else url for url, text, uncut in batch])
    others = [(link.url, _context_of(link, lists)) for link, host in zip(batch, hosts, strict=True) if host is None]
    rest = iter(list(map(_assessment, examine_fully(others, None, is_pasted=False))))
    return [_of_quiet(link.url, host) if host else next(rest) for link, host in zip(batch, hosts, strict=True)]


def assess_unread(unread: Unread) -> Assessment:
    return Assessment(
        None, None, None, Certainty.OPAQUE, (Finding("unread", WARNING, "This was not read.", unread.message),)
    )
