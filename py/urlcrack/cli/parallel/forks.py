"""Work on a stream of items in several processes, which write their own results, in order.

Theory of operation. The command deals the items out to the workers in turn. The workers stand in a ring, and pass one
token round: each works ahead on its item, waits for the token, writes, and hands the token on. So no result is copied
between processes, and a pipe that is full holds the command back. When any of them ends, its pipes close, and that
ends the next.
"""

import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import cycle
from multiprocessing import get_context
from multiprocessing.connection import Connection, Pipe
from typing import Any

from urlcrack.cli.streams import OK
from urlcrack.text.errors import URLError

# Added to a worker's status, which tells that from the 1 of a crash.
_FINISHED = 100


def _next_of(items: Connection) -> Any:
    try:
        return items.recv()
    except OSError as error:
        # The command ended while it was sending this one.
        raise EOFError from error


def _serve[Item, Result](
    work: Callable[[Item], Result],
    write: Callable[[Result], int],
    own: tuple[Connection, Connection, Connection],
    inherited: list[Connection],
) -> None:
    items, turn, next_turn = own
    for end in set(inherited).difference(own):
        end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Where the output is closed, the worker ends without a word.
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    status = OK
    with suppress(EOFError):
        while True:
            result = work(_next_of(items))
            turn.recv_bytes()
            status = max(status, write(result))
            next_turn.send_bytes(b"")
    sys.exit(_FINISHED + status)


def _stop_dealing(*_: object) -> None:
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    raise BrokenPipeError


def _deal[Item](items: Iterable[Item], feeds: list[Connection]) -> None:
    """A worker that ends before its time ends this too, also in the wait for an item. Its status says why."""
    with suppress(BrokenPipeError):
        signal.signal(signal.SIGCHLD, _stop_dealing)
        try:
            for feed, item in zip(cycle(feeds), items):
                feed.send(item)
        finally:
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    for feed in feeds:
        feed.close()


def in_forks[Item, Result](
    work: Callable[[Item], Result], write: Callable[[Result], int], items: Iterable[Item], count: int
) -> int:
    """Gives the worst status that `write` gave. A fork has all that the command has loaded, so it starts at once."""
    feeds, turns = ([Pipe(duplex=False) for _ in range(count)] for _ in range(2))
    ends = [end for pipe in feeds + turns for end in pipe]
    turns[0][1].send_bytes(b"")
    workers = []
    for number, (inbox, _) in enumerate(feeds):
        own = inbox, turns[number][0], turns[(number + 1) % count][1]
        workers.append(get_context("fork").Process(target=_serve, args=(work, write, own, ends), daemon=True))
        workers[-1].start()
    # The command keeps each end that a token goes to, so that the last one can be handed on.
    for (inbox, _), (_, turn) in zip(feeds, turns, strict=True):
        inbox.close()
        turn.close()
    _deal(items, [feed for _, feed in feeds])
    for worker in workers:
        worker.join()
    statuses = [(worker.exitcode or 0) - _FINISHED for worker in workers]
    if -signal.SIGPIPE - _FINISHED in statuses:
        raise BrokenPipeError
    if min(statuses) < 0:
        raise URLError("worker-failed", "A worker process failed, so the output is cut short. Try again with --jobs 1.")
    return max(statuses)
