"""Lending a large scan's links to other Pythons, which assess them on other cores.

The scanner extracts all links, which is the smaller part of the work. It lends a few batches to each assessor that is
free, and assesses the others itself. Batches must enter the table in order, so each waits for the loans before it.
"""

from collections import deque
from itertools import count, islice

from urlcrack.bridge.assessing import Loan, packed, unpacked
from urlcrack.scan.assess import Assessment, assess
from urlcrack.scan.job import Batch, Job

# Enough to keep an assessor busy for two of the scanner's steps.
_LINKS_A_LOAN = 1000
# Where links repeat, batches hold few new ones, and must not be kept from the table for long.
_BATCHES_A_LOAN = 100
# What the scanner assesses itself in one go. Fewer take longer each, and more would stretch its steps.
_LINKS_AT_ONCE = 300


class Loans:
    def __init__(self, job: Job) -> None:
        self._job, self._numbers = job, count()
        # Each has the number of its loan, or its own assessments.
        self._waiting: deque[tuple[list[Batch], int | list[Assessment]]] = deque()
        self._repaid: dict[int, str] = {}
        self._gathered: list[Batch] = []
        self._gathered_links = 0

    @property
    def are_out(self) -> bool:
        return bool(self._waiting)

    def take(self, batch: Batch, may_lend: bool) -> Loan | None:
        self._gathered.append(batch)
        self._gathered_links += len(batch.to_assess)
        if may_lend and (self._gathered_links >= _LINKS_A_LOAN or len(self._gathered) >= _BATCHES_A_LOAN):
            links, number = [link for each in self._gathered for link in each.to_assess], next(self._numbers)
            self._queue(number)
            return {"number": number, "packed": packed(links)}
        if not may_lend and (self._gathered_links >= _LINKS_AT_ONCE or len(self._gathered) >= _BATCHES_A_LOAN):
            self.flush()
        return None

    def flush(self) -> None:
        """Assess here what was gathered."""
        if self._gathered:
            self._queue(self._assess(self._gathered))

    def repay(self, loans: list[Loan]) -> None:
        self._repaid |= {loan["number"]: loan["packed"] for loan in loans}
        self._enter()

    def _assess(self, batches: list[Batch]) -> list[Assessment]:
        return assess([link for batch in batches for link in batch.to_assess], self._job.lists)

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
                repaid = self._repaid.pop(results)
                results = unpacked(repaid, Assessment) if repaid else self._assess(batches)
            self._waiting.popleft()
            rest = iter(results)
            for batch in batches:
                self._job.enter(batch, list(islice(rest, len(batch.to_assess))))
