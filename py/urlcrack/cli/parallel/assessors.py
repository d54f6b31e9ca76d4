"""Processes that assess links for a large scan; see scan/loans.py."""

import os
import signal
from collections import deque
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread

from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.scan.assess import Assessment, LinkAsSeen, assess
from urlcrack.scan.job import Batch
from urlcrack.scan.loans import Loans
from urlcrack.text.errors import URLError

# In an assessor: the lists, which are sent to it only once.
_lists = NO_LISTS


def _end_with_the_command() -> None:
    if command := parent_process():
        command.join()
        os._exit(1)


def _start(lists: Lists) -> None:
    global _lists
    _lists = lists
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_the_command, daemon=True).start()


def _assess(links: list[LinkAsSeen]) -> list[Assessment]:
    return assess(links, _lists)


def lend_all(batches: Iterator[Batch], loans: Loans, lists: Lists, processes: int) -> None:
    """The command is one of the `processes`: it reads the files, and assesses what the others have no time for."""
    out: deque[tuple[int, Future[list[Assessment]]]] = deque()
    try:
        with ProcessPoolExecutor(processes - 1, initializer=_start, initargs=(lists,)) as assessors:
            for batch in batches:
                while out and out[0][1].done():
                    number, work = out.popleft()
                    loans.repay(number, work.result())
                if loan := loans.take(batch, may_lend=len(out) < 3 * (processes - 1)):
                    out.append((loan.number, assessors.submit(_assess, loan.links)))
            for number, work in out:
                loans.repay(number, work.result())
    except BrokenExecutor as error:
        raise URLError("worker-failed", "A worker process failed. Try again with --jobs 1.") from error
