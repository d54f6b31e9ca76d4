"""Work on a stream of items in a pool, with the results in order and only a few under way."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from multiprocessing.pool import Pool
from queue import Queue
from threading import Thread
from typing import Any


def _fail(error: Exception) -> Any:
    raise error


def in_order[Item, Result](
    pool: Pool, work: Callable[[Item], Result], items: Iterable[Item], ahead: int
) -> Iterator[Result]:
    """A thread of its own takes the items, so that no result waits for an item that is slow to come."""
    waiting: Queue[Callable[[], Result] | None] = Queue(ahead)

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
