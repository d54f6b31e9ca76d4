"""Files and folders as the sources of a scan job."""

import sys
import time
from collections.abc import Iterator, Sequence

from urlcrack.analysis.masked import Masker
from urlcrack.cli.files import paths_in, read_file
from urlcrack.cli.output import complain
from urlcrack.cli.parallel.isolation import IsolatingRunner
from urlcrack.readers.events import Attachment, Notice, Unread, inside
from urlcrack.scan.job import Batch, Job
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

    def __init__(self, job: Job, format: str | None = None, passwords: Sequence[str] = ()) -> None:
        self._job, self._format, self._progress = job, format, _ProgressLine()
        self._passwords = passwords
        self.has_failed = False
        self._runner = IsolatingRunner()

    def _batches_of(self, key: int, path: str) -> Iterator[Batch]:
        try:
            content = read_file(path)
        except URLError as error:
            return iter([self._job.refusal(key, error.message)])
        return self._job.batches(
            key, Attachment(content, "", path, self._format), _BATCH, self._passwords, self._runner
        )

    def batches(self, paths: Sequence[str]) -> Iterator[Batch]:
        files = dict(enumerate(paths_in(paths)))
        for key in self._job.plan({key: "standard input" if path == "-" else path for key, path in files.items()}):
            for batch in self._batches_of(key, files[key]):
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
        self._progress.update(f"{batch.fraction:4.0%} of {batch.source}")
