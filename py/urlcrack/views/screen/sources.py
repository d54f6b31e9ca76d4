"""What the page, the terminal and a ticket show of a file or an email."""

from collections import Counter
from typing import TypedDict

from urlcrack.analysis.masked import MaskedFinding, Masker, Severity
from urlcrack.scan.job import Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.sources import RowFinding, Source
from urlcrack.text import limits
from urlcrack.views.screen.emails import EmailView, email_view, headers_of, reported_in_words, shown_emails
from urlcrack.views.text import show

_SITES = 4


class SourceLine(TypedDict):
    number: int
    name: str
    is_email: bool
    sender: str
    subject: str
    date: str
    # Who reported it and how, where an email inside heads the source.
    reported: str
    severity: Severity | None
    title: str
    links: int
    sites: list[str]
    more_sites: int
    # How many links have a destination that cannot be known offline.
    unknown_ends: int
    unread: list[str]
    more_unread: int
    is_finished: bool


class SourceFinding(TypedDict):
    severity: Severity
    title: str
    detail: str
    # How many more links have a finding with this title.
    more: int


class PartView(TypedDict):
    depth: int
    name: str
    about: str
    sha256: str | None


class SourceView(TypedDict):
    line: SourceLine
    findings: list[SourceFinding]
    # The one that heads it, then the others from the outside in.
    emails: list[EmailView]
    parts: list[PartView]
    more_parts: int


def masked_finding(found: RowFinding, masker: Masker) -> MaskedFinding:
    finding, row = found.finding, found.row
    if row is None:
        return masker.finding(finding)
    masked_row = MaskedRow(row, masker)
    masked = masked_row.finding(finding)
    return masked._replace(detail=f"{masked_row.place or 'The file'}: {masked.detail}") if row.is_unread else masked


def size_in_words(size: int) -> str:
    return f"{size:,} B" if size < 1000 else f"{size / 1000:,.1f} kB" if size < 10**6 else f"{size / 10**6:,.1f} MB"


def _part_view(part: ListedPart, top: int, masker: Masker) -> PartView:
    about = [part.media_type if part.name else "", "" if part.size is None else size_in_words(part.size)]
    return {
        "depth": part.depth - top,
        "name": show(masker.link(part.name) if part.name else part.media_type, 160),
        "about": show(", ".join(filter(None, about)), 120),
        "sha256": part.sha256,
    }


def source_line(source: Source, job: Job) -> SourceLine:
    masker, email, sites, unread = Masker(), source.email, source.sites, source.unread
    headers = dict(headers_of(email, masker)) if email else {}
    worst = masked_finding(source.findings[0], masker) if source.findings else None
    return {
        "number": source.number,
        "name": show(masker.link(source.name), 200),
        "is_email": email is not None,
        "sender": show(headers.get("From", ""), 200),
        "subject": show(headers.get("Subject", ""), 200),
        "date": show(headers.get("Date", ""), 60),
        "reported": show(reported_in_words(source, masker), 300),
        "severity": worst.severity if worst else None,
        "title": show(worst.title) if worst else "",
        "links": source.link_count,
        "sites": [show(site, 80) for site in sites[:_SITES]],
        "more_sites": len(sites[_SITES:]),
        "unknown_ends": source.unknown_ends,
        "unread": [show(masker.link(row.link.where) or "the whole file", 120) for row in unread[:_SITES]],
        "more_unread": len(unread[_SITES:]),
        "is_finished": job.is_finished(source),
    }


def _findings(source: Source, masker: Masker) -> list[SourceFinding]:
    """Those on links stand once for each title."""
    wanted = source.main_findings
    titles = [each.finding.title if each.row and not each.row.is_unread else each.finding for each in wanted]
    counts, first = Counter(titles), dict(zip(reversed(titles), reversed(wanted), strict=True))
    findings = (
        (masked_finding(first[title], masker), count) for title, count in list(counts.items())[: limits.SHOWN_ITEMS]
    )
    return [
        {"severity": each.severity, "title": show(each.title), "detail": show(each.detail), "more": count - 1}
        for each, count in findings
    ]


def source_view(source: Source, job: Job) -> SourceView:
    masker, parts = Masker(), source.parts[: limits.SHOWN_ROWS]
    top = min((part.depth for part in parts), default=0)
    return {
        "line": source_line(source, job),
        "findings": _findings(source, masker),
        "emails": [email_view(email, title, masker) for title, email in shown_emails(source)[: limits.SHOWN_ITEMS]],
        "parts": [_part_view(part, top, masker) for part in parts],
        "more_parts": len(source.parts) - len(parts),
    }
