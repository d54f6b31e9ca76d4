"""The JSON Lines that `scan` writes."""

import sys
from collections.abc import Sequence
from contextlib import closing
from functools import partial

from urlcrack.cli.json_lines import json_line
from urlcrack.cli.parallel.workers import CAN_FORK, map_in_workers
from urlcrack.scan.job import Job
from urlcrack.scan.rows import Row
from urlcrack.scan.sources import worst_first
from urlcrack.views.exports.table import record, source_record

_ROWS_FOR_A_WORKER = 1000
# For fewer, workers would save next to nothing.
_MANY_ROWS = 10_000


def _lines_from(rows: Sequence[Row], start: int) -> str:
    return "".join([json_line(record(row)) + "\n" for row in rows[start : start + _ROWS_FOR_A_WORKER]])


def write_links(rows: Sequence[Row], jobs: int | None) -> None:
    # A forked worker has the rows already. Sending them to any other takes longer than writing them does.
    jobs = jobs if CAN_FORK and len(rows) >= _MANY_ROWS else 1
    with closing(map_in_workers(partial(_lines_from, rows), range(0, len(rows), _ROWS_FOR_A_WORKER), jobs)) as texts:
        sys.stdout.writelines(texts)


def write_sources(job: Job) -> None:
    sys.stdout.writelines(json_line(source_record(source)) + "\n" for source in worst_first(job.sources))
