"""Work on a stream of items in a pool, with the results in order and only a few under way."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from multiprocessing import get_context, parent_process
from multiprocessing.pool import Pool
from queue import Queue
from threading import Thread
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
# In a worker process: what it does with each item.
_work: Callable[[Any], Any]


def _fail(error: Exception) -> Any:
    raise error


def in_order(pool: Pool, work: Callable[[_Item], _Result], items: Iterable[_Item], ahead: int) -> Iterator[_Result]:
    """A thread of its own takes the items, so that no result waits for an item that is slow to come."""
    waiting: Queue[Callable[[], _Result] | None] = Queue(ahead)

    def feed() -> None:
        try:
            for item in items:
                waiting.put(pool.apply_async(work, (item,)).get)
        except Exception as error:  # noqa: BLE001
            waiting.put(partial(_fail, error))
        waiting.put(None)

    Thread(target=feed, daemon=True).start()
    while result := waiting.get():
        yield result()


def _end_with_the_command() -> None:
    if command := parent_process():
        command.join()
        os._exit(1)


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Where the command was killed, the worker ends without a word.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    Thread(target=_end_with_the_command, daemon=True).start()


def _in_worker(item: Any) -> Any:
    return _work(item)


def in_forks(work: Callable[[_Item], _Result], items: Iterable[_Item], processes: int) -> Iterator[_Result]:
    """A fork has all that the command has loaded, `work` included, so it starts at once."""
    with get_context("fork").Pool(processes, _start_worker, (work,)) as pool:
        yield from in_order(pool, _in_worker, items, 2 * processes)
