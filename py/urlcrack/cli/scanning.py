"""The `scan` command."""

import json
import os
import signal
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from urlcrack.analysis.cleaning import OwnNames
from urlcrack.analysis.findings.record import RANK
from urlcrack.analysis.hostlists import NO_LISTS, Lists
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.colours import paint
from urlcrack.cli.files import Files
from urlcrack.cli.scan_exports import write_rows, write_table
from urlcrack.cli.streams import FAILED, FOUND, OK, read_lists, writer
from urlcrack.scan.assess import Assessment, LinkAsSeen, assess
from urlcrack.scan.job import Batch, Job
from urlcrack.scan.rows import NO_DOMAIN, Row
from urlcrack.views import exports
from urlcrack.views.scan import row_view, summary_view

if TYPE_CHECKING:
    from multiprocessing.pool import AsyncResult

# Below this many links, starting processes costs more than it saves.
_PARALLEL_FROM = 5000
# In a worker process: the lists, which are sent to it only once.
_workers_lists = NO_LISTS


def _start_worker(lists: Lists) -> None:
    global _workers_lists
    _workers_lists = lists
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _assess_in_worker(links: list[LinkAsSeen]) -> list[Assessment]:
    return assess(links, _workers_lists)


def _run_in_parallel(job: Job, batches: Iterator[Batch], processes: int) -> None:
    from multiprocessing import Pool

    waiting: deque[tuple[Batch, AsyncResult[list[Assessment]]]] = deque()
    with Pool(processes, _start_worker, (job.lists,)) as pool:
        for batch in batches:
            waiting.append((batch, pool.apply_async(_assess_in_worker, (batch.to_assess,))))
            if len(waiting) > 4 * processes:
                oldest, result = waiting.popleft()
                job.enter(oldest, result.get())
        for batch, result in waiting:
            job.enter(batch, result.get())


def _run(job: Job, batches: Iterator[Batch], processes: int) -> None:
    for batch in batches:
        job.assess_and_enter(batch)
        if processes > 1 and len(job.table.distinct) >= _PARALLEL_FROM and not batch.is_last:
            _run_in_parallel(job, batches, processes)


def _table_lines(rows: Sequence[Row]) -> Iterator[str]:
    width = min(max((len(row.domain) for row in rows), default=0), 32)
    for row in map(row_view, rows):
        severity = paint((row["severity"] or "-").ljust(8), row["severity"])
        domain = row["domain"] or (NO_DOMAIN if row["link"] else "(unread)")
        yield f"{severity} {paint(domain.ljust(width), 'bold')}  {row['link']}".rstrip()
        notes = [row["where"], f"{row['count']} times" * (row["count"] > 1), *row["notes"]]
        details = [
            row["destination"] and f"→ {row['destination']}",
            f"{row['title']} {row['detail']}".strip(),
            paint(" · ".join(filter(None, notes)), "dim"),
        ]
        yield from (" " * 9 + line for line in details if line)


def _write_drawn(job: Job) -> None:
    summary = summary_view(job)
    counts = f"{summary['dangers']:,} danger, {summary['warnings']:,} warning"
    unread = f"; {summary['unread']:,} unread" if summary["unread"] else ""
    sys.stdout.writelines(line + "\n" for line in _table_lines(job.table.distinct))
    writer()(f"{summary['links']:,} links, {summary['distinct']:,} distinct: {counts}{unread}")


def scan(options: Namespace) -> int:
    if options.rows and options.format == "jsonl":
        command_parser("scan").error("--rows writes a spreadsheet, not JSON")
    job = Job(read_lists(options), options.bare_domains)
    files = Files(job, options.input_format, options.passwords)
    _run(job, files.batches(options.inputs), options.jobs or os.cpu_count() or 1)
    job.own_names = OwnNames.from_text(",".join(options.remove), ",".join(options.keep))
    rows = [row.cleaned_by(job.own_names) for row in job.table.distinct]
    if options.rows:
        write_rows(job, options)
    elif options.format == "jsonl":
        sys.stdout.writelines(json.dumps(exports.record(row)) + "\n" for row in rows)
    elif options.format == "table":
        _write_drawn(job)
    else:
        write_table(rows, options)
    if options.fail_on and any(row.assessment.rank >= RANK[options.fail_on] for row in rows):
        return FOUND
    return FAILED if files.has_failed else OK
