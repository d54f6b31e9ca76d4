"""Operations of the Scan view. The results stay here; the page asks for the rows that are in sight."""

import time
from typing import TypedDict

from urlcrack.bridge import scanning_host
from urlcrack.bridge.late_packs import NotLoaded, packs
from urlcrack.bridge.scanning_picture import picture_open, picture_step
from urlcrack.bridge.session import Session
from urlcrack.readers import native
from urlcrack.readers.events import Attachment, Unread
from urlcrack.scan.job import Job
from urlcrack.scan.table import Selection
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.scan import RowView, ScanSummary, row_view, summary_view

# Small, so that a step ends soon after its time is up.
_BATCH = 32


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


class StepResult(TypedDict):
    more: bool
    fraction: float
    # This step met something that a password would open.
    locked: bool
    # The source was cut short, so the scan must be planned again.
    again: bool


class WantedRows(TypedDict):
    sort: str
    descending: bool
    text: str
    severity: str
    fold: bool
    group: bool


class PageRow(RowView):
    # On the first row of a group: how many distinct links it has.
    group_size: int | None


class RowPage(TypedDict):
    total: int
    start: int
    rows: list[PageRow]
    summary: ScanSummary | None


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
    session.batches = iter(())
    packs.forget_failures()
    scanning_host.leave_out({stop["mark"]: stop["cause"] for stop in stops or ()})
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
        session.batches = job.batches(key, Attachment(content, "", name), _BATCH, passwords or ())


def scan_step(session: Session, seconds: float) -> StepResult:
    """Work on the open source for about that long."""
    deadline, locked = time.monotonic() + seconds, False
    try:
        for batch in session.batches or ():
            session.job.assess_and_enter(batch)
            locked = locked or any(isinstance(each, Unread) and each.needs_password for each in batch.found)
            if time.monotonic() > deadline or scanning_host.is_waiting():
                return {"more": True, "fraction": batch.fraction, "locked": locked, "again": False}
    except NotLoaded:
        session.batches = None
        raise
    return {"more": False, "fraction": 1, "locked": locked, "again": session.batches is None}


def scan_rows(session: Session, wanted: WantedRows, start: int, count: int, summary: bool) -> RowPage:
    rows, domains = session.selected(Selection(**wanted)), session.job.table.domains

    def page_row(at: int) -> PageRow:
        starts_group = wanted["group"] and (at == 0 or rows[at - 1].domain != rows[at].domain)
        return {**row_view(rows[at]), "group_size": domains[rows[at].domain] if starts_group else None}

    page = [page_row(at) for at in range(start, min(start + count, len(rows)))]
    return {"total": len(rows), "start": start, "rows": page, "summary": summary_view(session.job) if summary else None}


OPERATIONS = (scan_prepare, scan_plan, scan_open, scan_step, scan_rows, picture_open, picture_step)
