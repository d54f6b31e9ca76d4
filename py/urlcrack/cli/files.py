"""Finding and reading the files that the command line names."""

import os
import sys
from collections.abc import Iterator, Sequence

from urlcrack.text import limits
from urlcrack.text.errors import URLError


def paths_in(paths: Sequence[str]) -> Iterator[str]:
    for path in paths or ["-"]:
        if not os.path.isdir(path):
            yield path
            continue
        # A folder that cannot be listed is passed on, to be reported as a file that cannot be read.
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            folders[:] = sorted(name for name in folders if name != ".git")
            yield from filter(os.path.isfile, (os.path.join(folder, name) for name in sorted(names)))
        yield from (error.filename for error in unreadable)


def read_file(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(limits.FILE_SIZE + 1)
        limits.check_file_size(os.stat(path).st_size)
        with open(path, "rb") as file:
            return file.read(limits.FILE_SIZE + 1)
    except OSError as error:
        raise URLError("unreadable-file", f"It cannot be read: {error.strerror}.") from error
