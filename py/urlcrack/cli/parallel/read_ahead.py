"""Taking items in a thread, so that the wait for the next one holds up nothing else."""

from collections.abc import Iterable, Iterator
from queue import Queue
from threading import Thread


def read_ahead[Item](items: Iterable[Item], count: int) -> Iterator[Item]:
    """The same items, and the same exception. At most `count` of them wait."""
    waiting: Queue[tuple[Item] | Exception | None] = Queue(count)

    def read() -> None:
        try:
            for item in items:
                waiting.put((item,))
        except Exception as error:  # noqa: BLE001
            waiting.put(error)
        else:
            waiting.put(None)

    Thread(target=read, daemon=True).start()
    while (found := waiting.get()) is not None:
        if isinstance(found, Exception):
            raise found
        yield found[0]
