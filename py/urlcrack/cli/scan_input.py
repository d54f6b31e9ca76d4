"""Files and folders as the sources of a scan job."""

import os
import sys
import time
from collections.abc import Iterator, Sequence

from urlcrack.analysis.masked import Masker
from urlcrack.cli.files import FileBlocks, paths_in, read_file
from urlcrack.cli.output import complain
from urlcrack.cli.parallel.isolation import IsolatingRunner
from urlcrack.readers.databases.files import LOG_SUFFIX, SIGNATURE, logs_among
from urlcrack.readers.events import Attachment, Notice, Unread, inside
from urlcrack.readers.streams import joined, with_content
from urlcrack.scan.job import Batch, Job
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.screen.scan import passed_over_in_words
from urlcrack.views.text import show

_BATCH = 500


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
        self._runner = IsolatingRunner()

    def _batches_of(self, key: int, path: str, is_log_given: bool) -> Iterator[Batch]:
        blocks, file = FileBlocks(path), Attachment(b"", "", path, self._format)
        try:
            if self._keeps_files:
                file = file._replace(content=joined(blocks))
            else:
                file = with_content(file, blocks, may_be_packed=True)
        except URLError as error:
            yield self._job.refusal(key, error.message)
            return
        is_database = file.content[: len(SIGNATURE)] == SIGNATURE
        if is_log_given or (is_database and os.path.isfile(path + LOG_SUFFIX)):
            try:
                file = file._replace(write_ahead_log=read_file(path + LOG_SUFFIX))
            except URLError as error:
                file = file._replace(write_ahead_log=error)
        for batch in self._job.batches(key, file, _BATCH, self._passwords, self._runner):
            if file.rest is None or is_database:
                self._progress.update(f"{batch.fraction:4.0%} of {batch.source}")
            else:
                share = f" ({blocks.done / blocks.size:.0%})" if blocks.size else ""
                self._progress.update(f"{blocks.done // limits.MB:,} MB{share} of {batch.source}")
            yield batch

    def batches(self, paths: Sequence[str]) -> Iterator[Batch]:
        logs = logs_among(found := list(paths_in(paths)))
        files = dict(enumerate(path for path in found if path not in logs))
        for key in self._job.plan({key: "standard input" if path == "-" else path for key, path in files.items()}):
            for batch in self._batches_of(key, files[key], files[key] + LOG_SUFFIX in logs):
                self._report(batch)
                yield batch
        self._progress.clear()
        if self._job.passed_over:
            complain(passed_over_in_words(self._job))

    def _report(self, batch: Batch) -> None:
        for found in batch.found:
            if isinstance(found, Unread | Notice):
                self._progress.clear()
                hint = " Use --password." if isinstance(found, Unread) and found.needs_password else ""
                complain(f"{inside(batch.source, Masker().link(found.where))}: {found.message}{hint}")
                # An unread part of a file is a warning in the results. An unread file is a failure as well.
                self.has_failed = self.has_failed or (isinstance(found, Unread) and not found.where)
