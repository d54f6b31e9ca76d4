"""The few facts of a report that a row of the table needs. This has no state, so any process can do it."""

from collections.abc import Iterator, Sequence
from itertools import batched
from typing import TYPE_CHECKING, NamedTuple, Self

from urlcrack.analysis.cracking import report_for, reports_for
from urlcrack.analysis.emails.senders import Sender
from urlcrack.analysis.emails.trust import End, end_of
from urlcrack.analysis.link.hops import Guess
from urlcrack.analysis.link.timeline import Moment
from urlcrack.analysis.link.unwrapping import Certainty
from urlcrack.analysis.lists.host_list import NO_LISTS, Listing, Lists
from urlcrack.analysis.message import Message, problem_message
from urlcrack.analysis.report import Report
from urlcrack.analysis.rules.content import unknown_destination
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, WARNING, Context, Finding, Severity
from urlcrack.analysis.rules.link_text import may_name_a_site
from urlcrack.analysis.rules.rule import Hit, On, rule

# The page's workers have no readers.
if TYPE_CHECKING:
    from urlcrack.readers.events import Link, Unread

# More are hardly faster, and one report can hold megabytes.
_REPORTS_AT_ONCE = 64


class LinkToAssess(NamedTuple):
    """All that the assessment of a link depends on. Equal ones are assessed once."""

    url: str
    text: str | None
    uncut: str | None
    sender: Sender | None = None
    is_loaded: bool = False
    is_recorded: bool = False

    @classmethod
    def of(cls, link: Link) -> Self:
        text = link.text if link.text and may_name_a_site(link.text) else None
        # A stranger can attach a log to an email, and write into it what they like.
        is_recorded = link.visit is not None and link.sender is None
        is_loaded = link.role == "load" and (is_recorded or link.sender is not None)
        return cls(link.url, text, link.uncut, link.sender, is_loaded, is_recorded)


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
    # Where the destination is not known: the host of the wrapper that hides it.
    last_host: str | None = None
    is_known_site: bool | None = None
    # The site that it says it leads to, if it has a wrapper's shape on another host than the service's.
    guessed_site: str | None = None
    # Only for a link in an email.
    end: End | None = None
    # Also where it only has the shape of a tracker that keeps its target to itself.
    has_unknown_end: bool = False
    # What the link is, in one line.
    about: str | None = None
    # The times that it holds.
    moments: tuple[Moment, ...] = ()

    @property
    def severity(self) -> Severity | None:
        return self.findings[0].severity if self.findings else None

    @property
    def rank(self) -> int:
        return RANK[self.findings[0].severity] if self.findings else -1

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([finding.code for finding in self.findings])) if self.findings else ()


def _context_of(link: LinkToAssess, lists: Lists) -> Context:
    if link.text is None and link.uncut is None and link.sender is None and not link.is_recorded and lists == NO_LISTS:
        return NO_CONTEXT
    return Context(link.text, lists, link.uncut, (), link.sender, link.is_loaded, link.is_recorded)


def report_of(link: LinkToAssess, lists: Lists) -> Report:
    return report_for(link.url, None, _context_of(link, lists), is_pasted=False)


@rule("invalid", "Not a valid link", 1, on=On.OTHER)
def invalid(report: Report, context: Context) -> Iterator[Hit]:
    """The link is not a valid URL, and has no warning. Only Scan gives this finding."""
    if report.failures and all(finding.severity is NOTE for finding in report.findings):
        yield Hit(NOTE, t"The link is not valid.", problem_message(report.failures[0], report.text))


@rule("unread", "Not read", 1, on=On.OTHER)
def unread(part: Unread, context: Context) -> Iterator[Hit]:
    """Something in a file was not read. Only Scan gives this finding."""
    yield Hit(WARNING, t"This was not read.", Message([part.message]))


def _assessment(report: Report, context: Context) -> Assessment:
    last = report.chain[-1]
    url, host, certainty = report.destination
    shown, meant, findings = report.shown_host, report.meant_host, report.findings
    about, moments = report.about_and_timeline
    if report.errors:
        findings = (*invalid.findings(report, NO_CONTEXT, url=report.text), *findings)
    return Assessment(
        url,
        host,
        shown.site if shown else None,
        certainty,
        findings,
        report.listing,
        meant.ascii if meant else None,
        report.guesses,
        last.link.host.ascii if url is None and last.link.host else None,
        site.known if (site := report.known_site) else None,
        guessed.site if (target := last.guessed_target) and (guessed := target.end_host) else None,
        context.sender and end_of(last, context),
        last.known_wrapping is not None or any(each.code == unknown_destination.code for each in findings),
        about and about.summary,
        moments,
    )


def assess(batch: Sequence[LinkToAssess], lists: Lists = NO_LISTS) -> list[Assessment]:
    assessments: list[Assessment] = []
    for links in batched(batch, _REPORTS_AT_ONCE, strict=False):
        contexts = [_context_of(link, lists) for link in links]
        reports = reports_for(zip([link.url for link in links], contexts, strict=True))
        assessments += map(_assessment, reports, contexts, strict=True)
    return assessments


def assess_unread(part: Unread) -> Assessment:
    return Assessment(None, None, None, Certainty.OPAQUE, tuple(unread.findings(part, NO_CONTEXT)))
