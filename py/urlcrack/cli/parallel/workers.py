"""The one way in which the command shares work between processes: `map`, with the results in order."""

import os
import sys
import time
from collections.abc import Callable, Generator, Iterable
from itertools import chain

# One process reads and writes for all, and keeps no more than these busy.
_MOST_WORKERS = 8
# Workers start after this much work on items that each took longer than sending one to a worker does.
_START_AFTER_SECONDS = 0.025
_WORTH_SENDING_SECONDS = 0.002
# A forked worker has all that the command has loaded. Windows cannot fork, and must pickle the work.
CAN_FORK = hasattr(os, "fork")


def map_in_workers[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int | None, *, may_stall: bool = False, ahead: int = 3
) -> Generator[Result]:
    """It works in this process until workers would pay, and then takes `ahead` items for each before it waits.

    `jobs` is the number of workers; by default there is one for each core. Items that `may_stall`, as those from a pipe
    do, are taken by a thread, so that no result waits for the next item. Closing the generator ends the workers.
    """
    count, items, spent = jobs or min(os.process_cpu_count() or 1, _MOST_WORKERS), iter(items), 0.0
    for item in items:
        if count > 1 and spent > _START_AFTER_SECONDS:
            from urlcrack.cli.parallel.pool import map_in_pool

            rest = chain([item], items)
            yield from map_in_pool(work, rest, count, "fork" if CAN_FORK else "spawn", may_stall, count * ahead)
            return
        began, loaded = time.process_time(), len(sys.modules)
        result = work(item)
        # An import happens once, and says nothing of the items to come.
        if (took := time.process_time() - began) > _WORTH_SENDING_SECONDS and len(sys.modules) == loaded:
            spent += took
        yield result
