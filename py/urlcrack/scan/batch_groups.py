"""Batches that are assessed together, so that there are enough new links to be worth sending to a worker."""

from collections.abc import Iterable, Iterator
from itertools import islice

from urlcrack.scan.assess import Assessment, LinkToAssess
from urlcrack.scan.job import Batch, Job

_LINKS_FOR_A_WORKER = 1000
# Where links repeat, batches hold few new ones, and must not be kept from the table for long.
_MOST_BATCHES = 100


class BatchGroup:
    def __init__(self) -> None:
        self.batches: list[Batch] = []
        self.links: list[LinkToAssess] = []

    def add(self, batch: Batch) -> None:
        self.batches.append(batch)
        self.links += batch.to_assess

    def is_full(self, links: int = _LINKS_FOR_A_WORKER) -> bool:
        return len(self.links) >= links or len(self.batches) >= _MOST_BATCHES

    def enter(self, job: Job, assessments: Iterable[Assessment]) -> None:
        rest = iter(assessments)
        for batch in self.batches:
            job.enter(batch, list(islice(rest, len(batch.to_assess))))


def in_groups(batches: Iterable[Batch]) -> Iterator[BatchGroup]:
    group = BatchGroup()
    for batch in batches:
        group.add(batch)
        if group.is_full():
            yield group
            group = BatchGroup()
    if group.batches:
        yield group
