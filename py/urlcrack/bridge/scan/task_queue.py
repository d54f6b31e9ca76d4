"""The tasks that a scan has given to the page's workers. Results enter the table in order, whenever they arrive.

The scanner extracts all links. It fills a task for each worker that is free, and assesses the other links itself.
"""

from collections import deque
from dataclasses import dataclass
from itertools import count

from urlcrack.scan.assess import Assessment, assess
from urlcrack.scan.batch_groups import BatchGroup
from urlcrack.scan.job import Batch, Job

# What the scanner assesses itself at a time. Fewer take longer each, and more would stretch its steps.
_LINKS_AT_ONCE = 300


@dataclass
class Task:
    number: int
    group: BatchGroup
    assessments: list[Assessment] | None = None


class TaskQueue:
    def __init__(self, job: Job) -> None:
        self._job, self._numbers, self._group = job, count(), BatchGroup()
        self.waiting: deque[Task] = deque()
        self.links_added = 0

    def add(self, batch: Batch, has_free_worker: bool) -> Task | None:
        """Gives a task for the worker, once there are enough links."""
        self._group.add(batch)
        self.links_added += len(batch.to_assess)
        if has_free_worker:
            return self._start_task() if self._group.is_full() else None
        if self._group.is_full(_LINKS_AT_ONCE):
            self.flush()
        return None

    def flush(self) -> None:
        """Assess here the links that are in no task yet."""
        if self._group.batches:
            self.finish(self._start_task().number, None)

    def finish(self, number: int, assessments: list[Assessment] | None) -> None:
        """Without assessments, as when a worker has failed, the links are assessed here."""
        task = self.waiting[number - self.waiting[0].number]
        task.assessments = assess(task.group.links, self._job.lists) if assessments is None else assessments
        while self.waiting and (assessments := self.waiting[0].assessments) is not None:
            self.waiting.popleft().group.enter(self._job, assessments)

    def _start_task(self) -> Task:
        self.waiting.append(Task(next(self._numbers), self._group))
        self._group = BatchGroup()
        return self.waiting[-1]
