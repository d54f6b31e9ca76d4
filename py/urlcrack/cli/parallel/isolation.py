"""Native readers in processes of their own, so that a crash or a hang costs only the one file."""

import signal
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urlcrack.readers import native
from urlcrack.readers.events import Event
from urlcrack.text import limits

if TYPE_CHECKING:
    from multiprocessing.connection import Connection


def _limit_memory() -> None:
    # Other systems do not enforce this limit.
    if sys.platform == "linux":
        import resource

        given = resource.getrlimit(resource.RLIMIT_DATA)
        if given[0] == resource.RLIM_INFINITY or given[0] > limits.READER_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.READER_MEMORY, given[1]))
        # A dump of this process would hold the file and its passwords.
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _serve(pipe: Connection) -> None:
    """Answers each request with its steps, and then None or the exception that ended them."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _limit_memory()
    try:
        while True:
            request = pipe.recv()
            try:
                for step in native.steps(*request):
                    pipe.send(step)
                pipe.send(None)
            except MemoryError:
                pipe.send(native.stopped("it ran out of memory"))
            except Exception as error:  # noqa: BLE001
                pipe.send(error)
    except EOFError, ConnectionError:
        # The command has ended.
        return


class _Process:
    def __init__(self) -> None:
        from multiprocessing import get_context

        # A fork would copy the locks of the command's threads.
        context = get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        self._process.start()
        far_end.close()
        self.is_free = True

    def read(self, request: tuple[object, ...]) -> Iterator[Event]:
        self.is_free = False
        try:
            self._pipe.send(request)
            while (has_answered := self._pipe.poll(limits.READER_SECONDS)) and isinstance(
                answer := self._pipe.recv(), list
            ):
                yield from answer
        except (EOFError, ConnectionError) as error:
            raise native.stopped("it crashed") from error
        if not has_answered:
            raise native.stopped(f"one step took more than {limits.READER_SECONDS} seconds")
        self.is_free = True
        if answer is not None:
            raise answer

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


class IsolatingRunner(native.NativeRunner):
    """A process serves one file after another. A file inside another that is still being read gets a second one."""

    def __init__(self) -> None:
        self._free: list[_Process] = []

    def read(self, reader: native.Reader, data: bytes, *arguments: object) -> Iterator[Event]:
        process = self._free.pop() if self._free else _Process()
        try:
            yield from process.read((reader, data, *arguments))
        finally:
            if process.is_free:
                self._free.append(process)
            else:
                process.end()
