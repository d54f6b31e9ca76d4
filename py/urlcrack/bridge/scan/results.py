"""The results of a scan. They stay here, and the page asks for the rows that are on the screen."""

from typing import TypedDict

from urlcrack.analysis.masked import MaskedReport, Masker, label_of
from urlcrack.bridge.session import Session
from urlcrack.scan.assess import LinkToAssess, report_of
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.selection import Selection
from urlcrack.scan.sources import worst_first
from urlcrack.views.screen.scan import RowDetail, RowView, ScanSummary, row_detail, row_view, summary_view
from urlcrack.views.screen.sources import SourceLine, SourceView, source_line, source_view


class WantedRows(TypedDict):
    sort: str
    descending: bool
    text: str
    severity: str
    fold: bool
    group: bool
    loads: bool
    source: int | None
    since: float | None
    until: float | None


class PageRow(RowView):
    # On the first row of a group: how many distinct links it has.
    group_size: int | None


class RowPage(TypedDict):
    total: int
    start: int
    rows: list[PageRow]
    # How many rows the switch for loads adds or takes away.
    loads: int
    summary: ScanSummary | None


class SourcePage(TypedDict):
    total: int
    # The worst first.
    lines: list[SourceLine]
    # The one that was asked for, or the only one.
    opened: SourceView | None


def scan_rows(session: Session, wanted: WantedRows, start: int, count: int, summary: bool) -> RowPage:
    (rows, loads), domains = session.job.table.shown(Selection(**wanted)), session.job.table.domains

    def page_row(at: int) -> PageRow:
        starts_group = wanted["group"] and (at == 0 or rows[at - 1].domain != rows[at].domain)
        return {
            **row_view(MaskedRow(rows[at], Masker())),
            "group_size": domains[rows[at].domain] if starts_group else None,
        }

    page = [page_row(at) for at in range(start, min(start + count, len(rows)))]
    counts = summary_view(session.job) if summary else None
    return {"total": len(rows), "start": start, "rows": page, "loads": loads, "summary": counts}


def scan_row(session: Session, url: str, source: int | None) -> RowDetail | None:
    """None if the link is no longer in the scan."""
    row = session.job.table.occurrences(url, source)
    return row and row_detail(
        MaskedRow(row, Masker()), MaskedReport(report_of(LinkToAssess.of(row.link), session.job.lists), Masker())
    )


def scan_sources(session: Session, opened: int | None, count: int) -> SourcePage:
    job, sources = session.job, session.job.sources
    if len(sources) == 1 and not (sources[0].email or sources[0].parts):
        return {"total": 1, "lines": [], "opened": None}
    if source := next((each for each in sources if each.number == opened or len(sources) == 1), None):
        return {"total": len(sources), "lines": [], "opened": source_view(source, job)}
    lines = [source_line(each, job) for each in worst_first(sources)[:count]]
    return {"total": len(sources), "lines": lines, "opened": None}


def scan_codes(session: Session) -> list[tuple[str, str]]:
    """Each finding that can be ignored or already is, as its label and its code."""
    job = session.job
    found = {code for source in job.sources if source.emails for code in source.codes}.union(+job.table.codes)
    return sorted((label_of(code), code) for code in (found | job.ignored) - {"unread"})


OPERATIONS = (scan_codes, scan_rows, scan_row, scan_sources)
