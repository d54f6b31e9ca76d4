"""What the page and the terminal show of a scan."""

from typing import TypedDict

from urlcrack.analysis.masked import MaskedReport, Masker, Severity, label_of
from urlcrack.readers.events import Role
from urlcrack.scan.job import Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.rows import NO_DOMAIN, UNKNOWN_DESTINATIONS
from urlcrack.scan.timeline.instants import Instant, in_utc
from urlcrack.text import limits
from urlcrack.views.screen.destination import DestinationView, destination_view
from urlcrack.views.screen.report import FindingView, finding_view
from urlcrack.views.text import counted, show
from urlcrack.views.timeline_words import NO_ZONE

_BARS = 6
_CLIENTS_IN_A_ROW = 10
_ROLES = {
    Role.CLICK: "click",
    Role.QR: "QR code",
    Role.SUBMIT: "form",
    Role.SCRIPT: "script",
    Role.TEXT: "text",
    Role.LOAD: "loaded",
}


class RowView(TypedDict):
    # What Crack needs to open the link; empty where the row is about something unread.
    revealed_url: str
    revealed_text: str
    link: str
    role: str
    where: str
    domain: str
    destination: str
    severity: Severity | None
    title: str
    detail: str
    notes: list[str]
    count: int
    about: str
    # When it was first and last seen, and by whom.
    seen: str
    clients: str
    # The same in brief, as who and when, if a log or a history recorded it.
    visits: tuple[str, str] | None


class RowDetail(TypedDict):
    link: str
    destination: DestinationView
    findings: list[FindingView]
    texts: list[str]
    where: str
    about: str
    seen: str
    clients: str
    # Each with its number.
    sources: list[tuple[str, int]]
    more_sources: int


class ScanSummary(TypedDict):
    links: int
    distinct: int
    domains: int
    dangers: int
    warnings: int
    unread: int
    top_domains: list[tuple[str, int]]
    # Each as its words, its count and its code.
    top_findings: list[tuple[str, int, str]]
    # Each as its place and its message.
    notices: list[tuple[str, str]]
    more_notices: int
    passed_over: str
    sheets: list[str]


def _time_in_words(instant: Instant, is_brief: bool) -> tuple[str, str, str]:
    time = in_utc(instant[0]).isoformat()
    return time[:10], time[11 : 16 if is_brief else 19], NO_ZONE if instant[1] else "UTC"


def _seen(row: MaskedRow, is_brief: bool = False) -> str:
    if not (row.first_seen and row.last_seen):
        return ""
    first, last = _time_in_words(row.first_seen, is_brief), _time_in_words(row.last_seen, is_brief)
    if first == last:
        return " ".join(first)
    if is_brief and first[0] != last[0]:
        return f"{first[0]} to {last[0]}"
    start = first[:2] if first[2] == last[2] else first
    return " ".join((*start, "to", *(last[1:] if first[0] == last[0] else last)))


def _clients(row: MaskedRow, most: int) -> str:
    clients, more = row.clients(most)
    return ", ".join(show(client, 80) for client in clients) + f" and {more:,} more" * bool(more)


def destination_in_words(row: MaskedRow) -> str:
    if row.meant_host:
        return f"probably {row.meant_host}"
    is_plain = row.is_unread or row.destination == row.url
    return "" if is_plain else UNKNOWN_DESTINATIONS.get(row.certainty) or row.destination or ""


def row_view(row: MaskedRow) -> RowView:
    worst = next(iter(row.findings), None)
    texts = ", ".join(f"“{show(text, 100)}”" for text in row.texts)
    guesses = ", ".join(dict.fromkeys(guess.host or guess.text for guess in row.guesses))
    notes = [
        texts and f"shown as {texts}",
        guesses and f"may lead to {guesses}",
        row.listing,
        row.outcome,
        f"{row.case_variants} more in another letter case" if row.case_variants else None,
    ]
    return {
        "revealed_url": row.revealed_url,
        "revealed_text": row.revealed_text,
        "link": show(row.url, 240),
        "role": "" if row.is_unread else _ROLES[row.role],
        "where": show(row.where, 200),
        "domain": show(row.domain or "", 80),
        "destination": show(destination_in_words(row), 240),
        "severity": row.severity,
        "title": show(worst.title) if worst else "",
        "detail": show(worst.detail) if worst else "",
        "notes": [show(note, 240) for note in notes if note],
        "count": row.times,
        "about": show(row.about or "", 240),
        "seen": _seen(row),
        "clients": _clients(row, _CLIENTS_IN_A_ROW),
        "visits": (_clients(row, 1), _seen(row, is_brief=True)) if row.has_visits else None,
    }


def row_detail(row: MaskedRow, report: MaskedReport) -> RowDetail:
    """The row has the findings of every occurrence, and the report the chain and the guesses."""
    sources, more = row.sources
    return {
        "link": show(row.url),
        "destination": destination_view(report),
        "findings": list(map(finding_view, row.findings)),
        "texts": [show(text, 200) for text in row.texts],
        "where": show(row.where, 400),
        "about": show(row.about or "", 400),
        "seen": _seen(row),
        "clients": _clients(row, limits.SHOWN_ITEMS),
        "sources": [(show(name, 200), number) for name, number in sources],
        "more_sources": more,
    }


def passed_over_in_words(job: Job) -> str:
    count = len(job.passed_over)
    return f"Passed over: {counted(count, 'system file')}, such as .DS_Store or Thumbs.db." if count else ""


def summary_view(job: Job) -> ScanSummary:
    table, masker = job.table, Masker()
    notices = [(row.where, row.assessment.findings[0].detail) for row in table.unread[:_BARS]]
    notices += [notice for _, notice in job.notices[: limits.SHOWN_ITEMS]]
    domains = table.domains.copy()
    del domains[NO_DOMAIN]
    return {
        "links": table.link_count,
        "distinct": table.distinct_link_count,
        "domains": len(domains),
        "dangers": table.severities[Severity.DANGER],
        "warnings": table.severities[Severity.WARNING],
        "unread": len(table.unread),
        "top_domains": [(show(name, 80), count) for name, count in domains.most_common(_BARS)],
        "top_findings": [(label_of(code), count, code) for code, count in (+table.codes).most_common(_BARS)],
        "notices": [(show(masker.link(where), 200), show(message)) for where, message in notices],
        "more_notices": len(table.unread) + len(job.notices) - len(notices),
        "passed_over": passed_over_in_words(job),
        "sheets": [show(source or "the pasted table", 60) for source in job.sheets],
    }
