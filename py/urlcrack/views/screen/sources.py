"""What the page, the terminal and a ticket show of a file or an email."""

from collections import Counter
from typing import TypedDict

from urlcrack.analysis.masked import FAILURES, Email, MaskedFinding, Masker, Severity
from urlcrack.scan.job import Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.sources import ListedPart, RowFinding, Source
from urlcrack.text import limits
from urlcrack.views.text import show

_SITES = 4


class SourceLine(TypedDict):
    number: int
    name: str
    is_email: bool
    sender: str
    subject: str
    date: str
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


class EmailView(TypedDict):
    # Each header with what it says.
    headers: list[tuple[str, str]]
    # Each result in words, and whether it is a failure.
    authentication: list[tuple[str, bool]]
    caveat: str


class PartView(TypedDict):
    depth: int
    name: str
    about: str
    sha256: str | None


class SourceView(TypedDict):
    line: SourceLine
    findings: list[SourceFinding]
    # Its own email, then those attached to that.
    emails: list[EmailView]
    parts: list[PartView]
    more_parts: int


def masked_finding(found: RowFinding, masker: Masker) -> MaskedFinding:
    finding, row = found
    if row is None:
        return masker.finding(finding)
    masked_row = MaskedRow(row, masker)
    masked = masked_row.finding(finding)
    return masked._replace(detail=f"{masked_row.place or 'The file'}: {masked.detail}") if row.is_unread else masked


def _date(email: Email) -> str:
    date = email.date or ""
    return f"{date[:10]} {date[11:16]} {date[19:]}".strip() if date[10:11] == "T" and date[4:5] == "-" else date


def headers_of(email: Email, masker: Masker) -> list[tuple[str, str]]:
    headers = {each.header: email.written_in(each.header) for each in email.addresses}
    headers |= {"Subject": email.subject, "Date": _date(email)}
    return [(name, str(masker.prose(value))) for name, value in headers.items() if value]


def authentication_of(email: Email) -> tuple[list[tuple[str, bool]], str]:
    if not email.authentication:
        return [], "No topmost header records an SPF, DKIM or DMARC result."
    results = [
        (
            f"{method} {result}{f' for {domain}' * bool(domain)}{' in another header' * (not is_topmost)}",
            result in FAILURES,
        )
        for method, result, domain, is_topmost in email.authentication[: limits.SHOWN_ITEMS]
    ]
    recorded = {each.method for each in email.authentication}
    results += [(f"{method} not stated", False) for method in ("SPF", "DKIM", "DMARC") if method not in recorded]
    by = f", which names {email.recorded_by} as its writer" if email.recorded_by else ""
    return results, f"Not verified: this is what the topmost header records{by}."


def _email_view(email: Email, masker: Masker) -> EmailView:
    results, caveat = authentication_of(email)
    return {
        "headers": [(name, show(value, 400)) for name, value in headers_of(email, masker)],
        "authentication": [(show(words, 120), has_failed) for words, has_failed in results],
        "caveat": show(caveat, 300),
    }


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
        "emails": [_email_view(each.email, masker) for each in source.emails[: limits.SHOWN_ITEMS]],
        "parts": [_part_view(part, top, masker) for part in parts],
        "more_parts": len(source.parts) - len(parts),
    }
