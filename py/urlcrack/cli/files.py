"""Finding and reading the files that the command line names."""

import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from urlcrack.cli.output import complain
from urlcrack.readers.databases.files import with_lock_advice
from urlcrack.text import limits
from urlcrack.text.errors import URLError


def _files_in(top: str) -> Iterator[str]:
    """A symbolic link to a folder is followed, unless that folder is read anyway or holds the link."""
    covered = [Path(top).resolve()]

    def is_to_read(path: str) -> bool:
        if not os.path.islink(path):
            # A folder inside a linked one may have been reached by a link of its own.
            return Path(path).resolve() not in covered
        target = Path(path).resolve()
        if any(map(target.is_relative_to, covered)):
            return False
        if covered[0].is_relative_to(target):
            complain(f"{path}: This symbolic link leads to a folder that holds it, and was not followed.")
            return False
        covered.append(target)
        return True

    # A folder that cannot be listed is passed on, to be reported as a file that cannot be read.
    unreadable: list[OSError] = []
    for folder, folders, names in os.walk(top, onerror=unreadable.append, followlinks=True):
        folders[:] = [name for name in sorted(folders) if name != ".git" and is_to_read(os.path.join(folder, name))]
        for path in (os.path.join(folder, name) for name in sorted(names)):
            if os.path.isfile(path) or not os.path.exists(path):
                yield path
            else:
                complain(f"{path}: This is a pipe, socket or device, and was not read.")
    yield from (error.filename for error in unreadable)


def paths_in(paths: Sequence[str]) -> Iterator[str]:
    for path in paths or ["-"]:
        yield from _files_in(path) if os.path.isdir(path) else [path]


def _unreadable(error: OSError) -> URLError:
    message = f"It cannot be read: {error.strerror}."
    if isinstance(error, PermissionError):
        message = with_lock_advice(str(error.filename), message)
    return URLError("unreadable-file", message)


class FileBlocks:
    """A file or standard input, a block at a time."""

    def __init__(self, path: str) -> None:
        self._path = path
        # How many bytes have been read, and how many there are. A pipe's size is 0.
        self.done = self.size = 0

    def __iter__(self) -> Iterator[bytes]:
        try:
            with nullcontext(sys.stdin.buffer) if self._path == "-" else open(self._path, "rb") as file:
                self.size = 0 if self._path == "-" else os.fstat(file.fileno()).st_size
                # Asking for a whole block of a small file takes longer than reading it.
                wanted = min(self.size + 1, limits.BLOCK_SIZE) if self.size else limits.BLOCK_SIZE
                while block := file.read(wanted):
                    self.done += len(block)
                    yield block
        except OSError as error:
            raise _unreadable(error) from error


def read_file(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(limits.FILE_SIZE + 1)
        limits.check_file_size(os.stat(path).st_size)
        with open(path, "rb") as file:
            return file.read(limits.FILE_SIZE + 1)
    except OSError as error:
        raise _unreadable(error) from error
