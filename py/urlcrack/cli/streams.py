"""Lines and files in; lines and complaints out."""

import codecs
import io
import os
import re
import stat
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible, visible_lines

if TYPE_CHECKING:
    from urlcrack.analysis.hostlists import HostList, Lists

OK, FAILED, FOUND = 0, 1, 3
# Surrogates other than those that stand for bytes which were not UTF-8.
_UNWRITABLE = re.compile("[\ud800-\udc7f\udd00-\udfff]")


def complain(message: str) -> None:
    print(f"urlcrack: {visible(message)}", file=sys.stderr)


def writer() -> Callable[[str], None]:
    """Writes text and a line end. On a terminal, hidden characters become marks."""
    is_terminal = sys.stdout.isatty()
    # Someone may be waiting on a pipe for this very line; nobody waits on a file.
    is_live = not stat.S_ISREG(os.fstat(sys.stdin.fileno()).st_mode) if sys.stdin else False

    def write(text: str) -> None:
        if is_terminal:
            text = visible_lines(text)
        elif not text.isascii():
            text = _UNWRITABLE.sub("\ufffd", text)
        sys.stdout.write(text + "\n")
        if is_live:
            sys.stdout.flush()

    return write


def _stdin_lines() -> Iterator[str | None]:
    """None for a line past the limit, which is skipped without being held."""
    raw = sys.stdin.buffer
    # PowerShell and Excel's "Unicode text" write UTF-16.
    is_utf16 = isinstance(raw, io.BufferedReader) and raw.peek(2)[:2] in (
        codecs.BOM_UTF16_LE,
        codecs.BOM_UTF16_BE,
    )
    stream = io.TextIOWrapper(
        raw, "utf-16" if is_utf16 else "utf-8-sig", "replace" if is_utf16 else "surrogateescape", None
    )
    try:
        while line := stream.readline(limits.CODED_LENGTH + 1):
            if len(line) <= limits.CODED_LENGTH or line.endswith("\n"):
                yield line.removesuffix("\n")
                continue
            while line and not line.endswith("\n"):
                line = stream.readline(limits.MB)
            yield None
    finally:
        stream.detach()


def numbered_inputs(inputs: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    from_stdin = not inputs or list(inputs) == ["-"]
    for number, text in enumerate(_stdin_lines() if from_stdin else inputs, 1):
        yield f"{'line' if from_stdin else 'argument'} {number}", text


def line_too_long() -> URLError:
    return URLError("too-long", f"The line is longer than the limit of {limits.CODED_LENGTH // limits.MB} MB.")


def each_line(inputs: Sequence[str], convert: Callable[[str], str], remarks: list[str] | None = None) -> int:
    """One line out for each line in. A bad line gives an empty one, so that columns stay aligned.

    What `convert` adds to `remarks` goes to standard error with the line's number, and is no failure.
    """
    status, write = OK, writer()
    for place, text in numbered_inputs(inputs):
        try:
            if text is None:
                raise line_too_long()
            write(convert(text) if text else "")
        except URLError as error:
            write("")
            complain(f"{place}: {error.message}")
            status = FAILED
        while remarks:
            complain(f"{place}: {remarks.pop(0)}")
    return status


def read_file(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(limits.FILE_SIZE + 1)
        limits.check_file_size(os.stat(path).st_size)
        with open(path, "rb") as file:
            return file.read(limits.FILE_SIZE + 1)
    except OSError as error:
        raise URLError("unreadable-file", f"It cannot be read: {error.strerror}.") from error


def read_list(paths: Sequence[str]) -> "HostList | None":
    if not paths:
        return None
    from urlcrack.analysis.hostlists import HostList
    from urlcrack.readers.decoding import as_text

    texts = []
    for path in paths:
        try:
            texts.append(as_text(read_file(path)))
        except URLError as error:
            raise URLError(error.code, f"{path}: {error.message}") from error
    hosts = HostList(*texts)
    for problem in hosts.problems:
        complain(f"{' + '.join(paths)}: {problem.message}")
    if not hosts:
        complain(f"{' + '.join(paths)}: The list has no entries.")
    return hosts


def read_lists(options: Namespace) -> "Lists":
    from urlcrack.analysis.hostlists import Lists

    return Lists(*(read_list(getattr(options, name)) for name in Lists._fields))
