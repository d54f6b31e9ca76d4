"""Lending a large scan's links to other Pythons, which assess them on other cores.

The scanner extracts all links. It gathers a few batches for each assessor that is free, and assesses the others
itself. Batches must enter the table in order, so each waits for the loans before it.
"""

from collections import deque
from itertools import count, islice
from typing import NamedTuple

from urlcrack.scan.assess import Assessment, LinkAsSeen, assess
from urlcrack.scan.job import Batch, Job

# About as long for an assessor in the page as one of the scanner's steps.
_LINKS_A_LOAN = 1000
# What the scanner assesses itself in one go. Fewer take longer each, and more would stretch its steps.
_LINKS_AT_ONCE = 300
# Where links repeat, batches hold few new ones, and must not be kept from the table for long.
_MOST_BATCHES = 100


class Loan(NamedTuple):
    number: int
    links: list[LinkAsSeen]


def _new_links(batches: list[Batch]) -> list[LinkAsSeen]:
    return [link for batch in batches for link in batch.to_assess]


class Loans:
    def __init__(self, job: Job) -> None:
        self._job, self._numbers = job, count()
        # Each has the number of its loan, or its own assessments.
        self._waiting: deque[tuple[list[Batch], int | list[Assessment]]] = deque()
        self._repaid: dict[int, list[Assessment] | None] = {}
        self._gathered: list[Batch] = []
        self._gathered_links = self.links_taken = 0

    @property
    def are_out(self) -> bool:
        return bool(self._waiting)

    def take(self, batch: Batch, may_lend: bool) -> Loan | None:
        self._gathered.append(batch)
        self._gathered_links += len(batch.to_assess)
        self.links_taken += len(batch.to_assess)
        enough = _LINKS_A_LOAN if may_lend else _LINKS_AT_ONCE
        if self._gathered_links < enough and len(self._gathered) < _MOST_BATCHES:
            return None
        if not may_lend:
            self.flush()
            return None
        loan = Loan(next(self._numbers), _new_links(self._gathered))
        self._queue(loan.number)
        return loan

    def flush(self) -> None:
        """Assess here what was gathered."""
        if self._gathered:
            self._queue(assess(_new_links(self._gathered), self._job.lists))

    def repay(self, number: int, assessments: list[Assessment] | None) -> None:
        """Without assessments, the assessor has failed, and the links are assessed here."""
        self._repaid[number] = assessments
        self._enter()

    def _queue(self, results: int | list[Assessment]) -> None:
        self._waiting.append((self._gathered, results))
        self._gathered, self._gathered_links = [], 0
        self._enter()

    def _enter(self) -> None:
        while self._waiting:
            batches, results = self._waiting[0]
            if isinstance(results, int):
                if results not in self._repaid:
                    return
                results = self._repaid.pop(results) or assess(_new_links(batches), self._job.lists)
            self._waiting.popleft()
            rest = iter(results)
            for batch in batches:
                self._job.enter(batch, list(islice(rest, len(batch.to_assess))))
