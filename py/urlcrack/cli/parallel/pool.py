"""Worker processes, each with its own pipe. A thread sends an item to a free worker and waits for the result.

`ProcessPoolExecutor` has one pipe for all results, and waits for ever if a worker dies while it writes there. Its
workers also outlive a command that is killed. Here each side sees the end of the other as the end of the pipe.
"""

import gc
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from multiprocessing import get_context
from multiprocessing.connection import Connection
from queue import SimpleQueue
from typing import Literal

from urlcrack.cli.parallel.read_ahead import read_ahead
from urlcrack.text.errors import URLError


def _serve[Item](work: Callable[[Item], object], pipe: Connection, command_ends: list[Connection]) -> None:
    # A fork has copies of these, which would keep the pipes open after the command has ended.
    for end in command_ends:
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The collector writes to each object that it looks at, and a fork would then have to copy them all.
    gc.freeze()
    while True:
        try:
            item = pipe.recv()
        except EOFError, OSError:
            # The command has ended.
            return
        result = work(item)
        with suppress(ConnectionError):
            pipe.send(result)


def map_in_pool[Item, Result](
    work: Callable[[Item], Result],
    items: Iterator[Item],
    count: int,
    start: Literal["fork", "spawn"],
    may_stall: bool,
    ahead: int,
) -> Iterator[Result]:
    context = get_context(start)
    free: SimpleQueue[Connection] = SimpleQueue()

    def in_worker(item: Item) -> Result:
        pipe = free.get()
        try:
            pipe.send(item)
            result: Result = pipe.recv()
        except (EOFError, OSError) as error:
            message = "A worker process failed, so the output is cut short. Try again with --jobs 1."
            raise URLError("worker-failed", message) from error
        finally:
            free.put(pipe)
        return result

    # It starts no thread before its first item, so the forks copy none. They are killed before it waits for threads.
    with ThreadPoolExecutor(count) as threads, ExitStack() as workers:
        pipes: list[Connection] = []
        for _ in range(count):
            pipe, far_end = context.Pipe()
            pipes.append(pipe)
            worker = context.Process(target=_serve, args=(work, far_end, pipes))  # type: ignore[attr-defined]
            worker.start()
            workers.callback(worker.join)
            workers.callback(worker.kill)
            far_end.close()
            free.put(pipe)
        if may_stall:
            futures = (threads.submit(in_worker, item) for item in items)
            yield from (future.result() for future in read_ahead(futures, ahead))
        else:
            yield from threads.map(in_worker, items, buffersize=ahead)
