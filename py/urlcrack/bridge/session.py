"""All that one Python remembers between two requests of the page."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from urlcrack.analysis.cracking import report_for
from urlcrack.analysis.lists.host_list import NO_LISTS
from urlcrack.analysis.lists.loading import LoadedText
from urlcrack.analysis.report import Report
from urlcrack.analysis.rules.finding import Context

# Only the scanner has these.
if TYPE_CHECKING:
    from urlcrack.bridge.scan.task_queue import TaskQueue
    from urlcrack.readers.events import Result
    from urlcrack.readers.native import NativeRunner
    from urlcrack.scan.job import Batch, Job
    from urlcrack.scan.reading import FileWorker
    from urlcrack.scan.timeline.listing import ListedTimeline


class Session:
    def __init__(self) -> None:
        self.lists = NO_LISTS
        # The texts of those lists, by the list's name and the text.
        self.list_texts: dict[tuple[str, str], LoadedText] = {}
        # What is left of the source that is being scanned. None once it was cut short to load a library.
        self.batches: Iterator[Batch] | None = iter(())
        # A screenshot for Crack: its bytes, what is left of its results, and those so far.
        self.screenshot: tuple[bytes, Iterator[Result], list[Result]] = b"", iter(()), []
        # Kept, so that picking a range and turning a page are quick.
        self.timeline: ListedTimeline | None = None
        self.file_worker: FileWorker | None = None
        self._report: tuple[object, Report] | None = None

    @cached_property
    def runner(self) -> NativeRunner:
        """The page sets its own."""
        from urlcrack.readers.native import NativeRunner

        return NativeRunner()

    @cached_property
    def job(self) -> Job:
        from urlcrack.scan.job import Job

        return Job(is_capped=True)

    @cached_property
    def tasks(self) -> TaskQueue:
        from urlcrack.bridge.scan.task_queue import TaskQueue

        return TaskQueue(self.job)

    def report(self, text: str, base: str, link_text: str) -> Report:
        """The page asks about one link several times."""
        key = (text, base, link_text, self.lists)
        if self._report is None or self._report[0] != key:
            self._report = key, report_for(text, base.strip() or None, Context(link_text, self.lists))
        return self._report[1]
