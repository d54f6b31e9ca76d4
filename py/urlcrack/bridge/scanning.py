"""Operations of the Scan view. The results stay here; the page asks for the rows that are in sight."""

import time
from typing import TypedDict

from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.bridge.assessing import PackedLoan, packed, unpacked
from urlcrack.bridge.late_packs import NotLoaded, packs
from urlcrack.bridge.page_runner import PageRunner
from urlcrack.bridge.paste_routing import route_paste
from urlcrack.bridge.scanning_picture import picture_open, picture_step
from urlcrack.bridge.session import Session
from urlcrack.readers import native
from urlcrack.readers.events import Attachment, Unread
from urlcrack.scan.assess import Assessment, LinkAsSeen, report_of
from urlcrack.scan.job import Job
from urlcrack.scan.loans import Loan, Loans
from urlcrack.scan.sources import worst_first
from urlcrack.scan.table import Selection
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.screen.scan import RowDetail, RowView, ScanSummary, row_detail, row_view, summary_view
from urlcrack.views.screen.sources import SourceLine, SourceView, source_line, source_view

# Small, so that a step ends soon after its time is up.
_BATCH = 64
_MANY_LINKS = 15_000


class PlannedSource(TypedDict):
    key: int
    name: str
    size: int


class Stop(TypedDict):
    """What an earlier Python was reading when it crashed or hung."""

    key: int
    # That of a PDF or picture at any depth. If it is empty, the whole source is left out.
    mark: str
    cause: str


class Place(TypedDict):
    """Of the open source in the scan: its size, and that of the sources before and after it. None has a size of 0."""

    before: int
    own: int
    after: int


_ALONE: Place = {"before": 0, "own": 1, "after": 0}


class StepResult(TypedDict):
    more: bool
    # Of the whole scan.
    fraction: float
    # This step met something that a password would open.
    locked: bool
    # The source was cut short, so the scan must be planned again.
    again: bool
    # So many links seem still to come that it pays to start assessors.
    is_long: bool
    loans: list[PackedLoan]
    # Nothing is left to do until a loan is repaid.
    waits: bool


class WantedRows(TypedDict):
    sort: str
    descending: bool
    text: str
    severity: str
    fold: bool
    group: bool
    loads: bool
    source: int | None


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


def scan_prepare() -> None:
    """Load what most files need, ahead of the first one."""
    job, mail = Job(), "From: a\nTo: b\nContent-Type: text/html\n\n<a href=https://café.example/>".encode("cp1252")
    job.plan({0: ""})
    for batch in job.batches(0, Attachment(mail, ""), _BATCH):
        job.assess_and_enter(batch)


def scan_plan(
    session: Session, sources: list[PlannedSource], bare_domains: bool, stops: list[Stop] | None = None
) -> list[int]:
    """The keys of the sources to send. One past the limit is refused here, before the page reads it."""
    if (session.job.lists, session.job.bare_domains) != (session.lists, bare_domains):
        session.job = Job(session.lists, bare_domains, is_capped=True)
    job, sizes, wanted = session.job, {source["key"]: source["size"] for source in sources}, []
    session.batches, session.loans = iter(()), Loans(job)
    packs.forget_failures()
    if isinstance(session.runner, PageRunner):
        session.runner.stopped = {stop["mark"]: stop["cause"] for stop in stops or ()}
    causes = {stop["key"]: stop["cause"] for stop in stops or () if not stop["mark"]}
    for key in job.plan({source["key"]: source["name"] for source in sources}):
        try:
            limits.check_file_size(sizes[key])
            if key in causes:
                raise native.stopped(causes[key])
            wanted.append(key)
        except URLError as error:
            job.assess_and_enter(job.refusal(key, error.message))
    return wanted


def scan_open(
    session: Session,
    key: int,
    name: str,
    text: str | None = None,
    passwords: list[str] | None = None,
    data: bytes | None = None,
) -> None:
    """Without text or data, the browser could not read the file."""
    job, content = session.job, text if data is None else data
    if content is None:
        session.batches = iter([job.refusal(key, "It cannot be read. If it is a folder, drop the files in it.")])
    else:
        session.batches = job.batches(key, Attachment(content, "", name), _BATCH, passwords or (), session.runner)


def scan_step(
    session: Session, seconds: float, place: Place = _ALONE, free: int = 0, repaid: list[PackedLoan] | None = None
) -> StepResult:
    """Work on the open source for about that long. `free` is how many loans the assessors can take."""
    deadline, loans = time.monotonic() + seconds, session.loans
    lent: list[Loan] = []
    is_locked, is_read, fraction = False, True, 1.0
    for loan in repaid or ():
        loans.repay(loan["number"], unpacked(loan["packed"], Assessment) if loan["packed"] else None)
    try:
        for batch in session.batches or ():
            lent += filter(None, [loans.take(batch, len(lent) < free)])
            is_locked |= any(isinstance(each, Unread) and each.needs_password for each in batch.found)
            if time.monotonic() > deadline or session.runner.is_waiting:
                is_read, fraction = False, batch.fraction
                break
    except NotLoaded:
        session.batches = None
        raise
    # Links wait for a loan to fill up, also across small files, as long as there is one to be had.
    is_at_end = is_read and not place["after"]
    if is_at_end or len(lent) == free:
        loans.flush()
    done, left = place["before"] + fraction * place["own"], place["after"] + (1 - fraction) * place["own"]
    return {
        "more": loans.are_out if is_at_end else not is_read,
        "fraction": done / (done + left),
        "locked": is_locked,
        "again": session.batches is None,
        "is_long": loans.links_taken * left > _MANY_LINKS * done > 0,
        "loans": [{"number": number, "packed": packed(links)} for number, links in lent],
        "waits": is_at_end and loans.are_out,
    }


def scan_rows(session: Session, wanted: WantedRows, start: int, count: int, summary: bool) -> RowPage:
    (rows, loads), domains = session.job.table.shown(Selection(**wanted)), session.job.table.domains

    def page_row(at: int) -> PageRow:
        starts_group = wanted["group"] and (at == 0 or rows[at - 1].domain != rows[at].domain)
        return {**row_view(rows[at]), "group_size": domains[rows[at].domain] if starts_group else None}

    page = [page_row(at) for at in range(start, min(start + count, len(rows)))]
    counts = summary_view(session.job) if summary else None
    return {"total": len(rows), "start": start, "rows": page, "loads": loads, "summary": counts}


def scan_row(session: Session, url: str, source: int | None) -> RowDetail | None:
    """None if the link is no longer in the scan."""
    row = session.job.table.occurrences(url, source)
    return row and row_detail(row, MaskedReport(report_of(LinkAsSeen.of(row.link), session.job.lists), Masker()))


def scan_sources(session: Session, opened: int | None, count: int) -> SourcePage:
    job, sources = session.job, session.job.sources
    if len(sources) == 1 and not (sources[0].mail or sources[0].parts):
        return {"total": 1, "lines": [], "opened": None}
    if source := next((each for each in sources if each.number == opened or len(sources) == 1), None):
        return {"total": len(sources), "lines": [], "opened": source_view(source, job)}
    lines = [source_line(each, job) for each in worst_first(sources)[:count]]
    return {"total": len(sources), "lines": lines, "opened": None}


OPERATIONS = (
    scan_prepare,
    scan_plan,
    scan_open,
    scan_step,
    scan_rows,
    scan_row,
    scan_sources,
    route_paste,
    picture_open,
    picture_step,
)
