"""Running a scan in short steps, between which the page can show progress or cancel."""

import time
from typing import TypedDict

from urlcrack.bridge.late_packs import NotLoaded, packs
from urlcrack.bridge.scan.file_worker import unpacked_file
from urlcrack.bridge.scan.page_runner import PageRunner
from urlcrack.bridge.scan.task_queue import Task, TaskQueue
from urlcrack.bridge.scan.worker import PackedTask, packed, unpacked
from urlcrack.bridge.session import Session
from urlcrack.readers import native
from urlcrack.readers.databases.files import is_database_name, with_lock_advice
from urlcrack.readers.events import Attachment, Unread
from urlcrack.scan.assess import Assessment
from urlcrack.scan.ignoring import codes_to_ignore
from urlcrack.scan.job import Job
from urlcrack.text import limits
from urlcrack.text.errors import URLError

# Small, so that a step ends soon after its time is up.
_BATCH = 64
_MANY_LINKS = 15_000


class PlannedSource(TypedDict):
    key: int
    name: str
    size: int


class Crash(TypedDict):
    """What the scanner was reading when it crashed or hung."""

    key: int
    # That of a PDF or image at any depth. If it is empty, the whole source is left out.
    fingerprint: str
    cause: str


class SourceSizes(TypedDict):
    """Of the open source, and of the sources before and after it. An empty source counts as 1."""

    before: int
    own: int
    after: int


_ALONE: SourceSizes = {"before": 0, "own": 1, "after": 0}


class StepResult(TypedDict):
    more: bool
    # Of the whole scan.
    fraction: float
    needs_password: bool
    # The source was cut short, so the scan must be planned again.
    must_restart: bool
    # So many links seem still to come that it pays to start workers.
    is_long: bool
    tasks: list[PackedTask]
    # Nothing is left to do until a worker finishes a task.
    must_wait: bool


def scan_prepare() -> None:
    """Load what most files need, ahead of the first one."""
    job, email = Job(), "From: a\nTo: b\nContent-Type: text/html\n\n<a href=https://café.example/>".encode("cp1252")
    job.plan({0: ""})
    for batch in job.batches(0, Attachment(email, ""), _BATCH):
        job.assess_and_enter(batch)


def scan_plan(
    session: Session,
    sources: list[PlannedSource],
    bare_domains: bool,
    crashes: list[Crash] | None = None,
    cancelled: list[int] | None = None,
    ignored: list[str] | None = None,
) -> list[int]:
    """The keys of the unfinished sources. One past the limit is refused here, before the page reads it."""
    codes = codes_to_ignore(ignored or ())
    if (session.job.lists, session.job.bare_domains, session.job.ignored) != (session.lists, bare_domains, codes):
        numbers, session.job = session.job.numbers, Job(session.lists, bare_domains, ignored=codes, is_capped=True)
        session.job.numbers = numbers
    job, sizes, wanted = session.job, {source["key"]: source["size"] for source in sources}, []
    session.batches, session.tasks = iter(()), TaskQueue(job)
    packs.forget_failures()
    if isinstance(session.runner, PageRunner):
        session.runner.stopped = {crash["fingerprint"]: crash["cause"] for crash in crashes or ()}
    causes = {crash["key"]: crash["cause"] for crash in crashes or () if not crash["fingerprint"]}
    for key in job.plan({source["key"]: source["name"] for source in sources}, set(cancelled or ())):
        try:
            limits.check_file_size(sizes[key], is_database_name(job.files[key]))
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
    log_size: int | None = None,
    is_log_unreadable: bool = False,
    data: bytes | None = None,
) -> None:
    """Without text or data, the browser could not read the file. The data ends with its -wal file, if it has one."""
    log: bytes | URLError | None = None
    if is_log_unreadable:
        log = URLError("unreadable-file", with_lock_advice(name, "It cannot be read."))
    elif data is not None and log_size is not None:
        data, log = data[: len(data) - log_size], data[len(data) - log_size :]
    job, content = session.job, text if data is None else data
    if content is None:
        reason = with_lock_advice(name, "It cannot be read. If it is a folder, drop the files in it.")
        session.batches = iter([job.refusal(key, reason)])
    else:
        file = Attachment(content, "", name, write_ahead_log=log)
        session.batches = job.batches(key, file, _BATCH, passwords or (), session.runner)


def scan_open_read(session: Session, key: int, packed: str) -> None:
    """Opens a source that a worker has read."""
    session.batches = session.job.batches_from_worker(key, unpacked_file(packed), _BATCH)


def scan_step(
    session: Session,
    seconds: float,
    sizes: SourceSizes = _ALONE,
    free: int = 0,
    finished: list[PackedTask] | None = None,
) -> StepResult:
    """Work on the open source for about that long. `free` is how many tasks the workers can take."""
    deadline, queue = time.monotonic() + seconds, session.tasks
    started: list[Task] = []
    needs_password, is_read, fraction = False, True, 1.0
    for task in finished or ():
        queue.finish(task["number"], unpacked(task["packed"], Assessment) if task["packed"] else None)
    try:
        for batch in session.batches or ():
            started += filter(None, [queue.add(batch, len(started) < free)])
            needs_password |= any(isinstance(each, Unread) and each.needs_password for each in batch.found)
            if time.monotonic() > deadline or session.runner.is_waiting:
                is_read, fraction = False, batch.fraction
                break
    except NotLoaded:
        session.batches = None
        raise
    # While a worker is free, links wait for its task to fill up, also across small files.
    is_at_end = is_read and not sizes["after"]
    if is_at_end or len(started) == free:
        queue.flush()
    done, left = sizes["before"] + fraction * sizes["own"], sizes["after"] + (1 - fraction) * sizes["own"]
    return {
        "more": bool(queue.waiting) if is_at_end else not is_read,
        "fraction": done / (done + left),
        "needs_password": needs_password,
        "must_restart": session.batches is None,
        "is_long": queue.links_added * left > _MANY_LINKS * done > 0,
        "tasks": [{"number": task.number, "packed": packed(task.group.links)} for task in started],
        "must_wait": is_at_end and bool(queue.waiting),
    }


OPERATIONS = (scan_prepare, scan_plan, scan_open, scan_open_read, scan_step)
