"""Files and folders as the sources of a scan job."""

import os
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import batched, chain, groupby, tee
from typing import Any

from urlcrack.analysis.lists.host_list import Lists
from urlcrack.analysis.masked import Masker
from urlcrack.cli.files import FileBlocks, paths_in
from urlcrack.cli.output import complain
from urlcrack.cli.parallel.workers import map_in_workers
from urlcrack.cli.scan_files import ScanFile, assessed_files, is_database, runner_of
from urlcrack.readers.databases.files import LOG_SUFFIX, logs_among
from urlcrack.readers.events import Notice, Unread, inside
from urlcrack.scan.assess import Assessment, LinkToAssess, assess
from urlcrack.scan.batch_groups import in_groups
from urlcrack.scan.job import Batch, Job
from urlcrack.scan.reading import FileWorker
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.screen.scan import passed_over_in_words
from urlcrack.views.text import show

_BATCH = 500
_MANY_FILES = 16
_FILES_FOR_A_WORKER = 4
# An email with photos takes as long as two hundred others, and must not keep the other workers waiting.
_GROUPS_AHEAD = 40


class _ProgressLine:
    """A line on the terminal that is rewritten in place."""

    def __init__(self) -> None:
        self._is_terminal, self._due = sys.stderr.isatty(), time.monotonic() + 0.2

    def update(self, text: str) -> None:
        if self._is_terminal and time.monotonic() > self._due:
            self._due = time.monotonic() + 0.1
            print(f"\r{show(text, 70)}\x1b[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._is_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _assess_tuples(lists: Lists, links: list[tuple[Any, ...]]) -> list[tuple[Any, ...]]:
    """Plain tuples are pickled without a call into Python for each."""
    return list(map(tuple, assess(list(map(LinkToAssess._make, links)), lists)))


def _assess_in_workers(job: Job, batches: Iterator[Batch], jobs: int | None) -> None:
    groups, to_send = tee(in_groups(batches))
    links = (list(map(tuple, each.links)) for each in to_send)
    with closing(map_in_workers(partial(_assess_tuples, job.lists), links, jobs)) as results:
        for group, assessments in zip(groups, results, strict=True):
            group.enter(job, map(Assessment._make, assessments))


class ScanInput:
    """Reads files for a job, with progress and problems on standard error."""

    def __init__(
        self, job: Job, format: str | None = None, passwords: Sequence[str] = (), *, keeps_files: bool = False
    ) -> None:
        """With `keeps_files`, no file is streamed, so that it can be written again with its results."""
        self._keeps_files = keeps_files
        self._job, self._format, self._progress = job, format, _ProgressLine()
        self._passwords = passwords
        self.has_failed = False

    def _read_here(self, file: ScanFile) -> Iterator[Batch]:
        blocks = FileBlocks(file.path)
        try:
            opened = file.opened(blocks, may_stream=not self._keeps_files)
        except URLError as error:
            yield self._reported(self._job.refusal(file.key, error.message))
            return
        for batch in self._job.batches(file.key, opened, _BATCH, self._passwords, runner_of(os.getpid())):
            if opened.rest is None or is_database(opened):
                self._progress.update(f"{batch.fraction:4.0%} of {batch.source}")
            else:
                share = f" ({blocks.done / blocks.size:.0%})" if blocks.size else ""
                self._progress.update(f"{blocks.done // limits.MB:,} MB{share} of {batch.source}")
            yield self._reported(batch)

    def _read_in_workers(self, files: Sequence[ScanFile], jobs: int | None) -> Iterator[Batch]:
        work = partial(assessed_files, FileWorker(self._job.lists, self._job.bare_domains, self._passwords))
        groups = batched(files, _FILES_FOR_A_WORKER, strict=False)
        with closing(map_in_workers(work, groups, jobs, ahead=_GROUPS_AHEAD)) as results:
            for number, (file, assessed) in enumerate(zip(files, chain.from_iterable(results), strict=True), 1):
                self._progress.update(f"{number:,} of {len(files):,} files")
                if assessed is None:
                    yield from self._read_here(file)
                else:
                    yield from map(self._reported, self._job.batches_from_worker(file.key, assessed, _BATCH))

    def _planned(self, paths: Sequence[str]) -> list[ScanFile]:
        logs = logs_among(found := list(paths_in(paths)))
        files = dict(enumerate(path for path in found if path not in logs))
        keys = self._job.plan({key: "standard input" if path == "-" else path for key, path in files.items()})
        return [ScanFile(key, files[key], self._format, files[key] + LOG_SUFFIX in logs) for key in keys]

    def _finish(self) -> None:
        self._progress.clear()
        if self._job.passed_over:
            complain(passed_over_in_words(self._job))

    def batches(self, paths: Sequence[str]) -> Iterator[Batch]:
        """Without assessing them."""
        for file in self._planned(paths):
            yield from self._read_here(file)
        self._finish()

    def scan(self, paths: Sequence[str], jobs: int | None) -> None:
        """Workers take many small files as a whole. Any other file is read here, and they assess its links."""
        for are_small, group in groupby(self._planned(paths), lambda file: file.is_small and not self._keeps_files):
            files = list(group)
            if are_small and len(files) >= _MANY_FILES:
                for batch in self._read_in_workers(files, jobs):
                    self._job.assess_and_enter(batch)
            else:
                _assess_in_workers(self._job, chain.from_iterable(map(self._read_here, files)), jobs)
        self._finish()

    def _reported(self, batch: Batch) -> Batch:
        for found in batch.found:
            if isinstance(found, Unread | Notice):
                self._progress.clear()
                hint = " Use --password." if isinstance(found, Unread) and found.needs_password else ""
                complain(f"{inside(batch.source, Masker().link(found.where))}: {found.message}{hint}")
                # An unread part of a file is a warning in the results. An unread file is a failure as well.
                self.has_failed = self.has_failed or (isinstance(found, Unread) and not found.where)
        return batch
