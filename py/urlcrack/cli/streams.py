"""Lines and files in; lines and complaints out."""

import codecs
import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible, visible_lines

if TYPE_CHECKING:
    from urlcrack.analysis.lists.host_list import HostList, Lists

OK, FAILED, FOUND = 0, 1, 3
# Surrogates other than those that stand for bytes which were not UTF-8.
_UNWRITABLE = re.compile("[\ud800-\udc7f\udd00-\udfff]")
_BLOCK_SIZE = 65_536
# The first blocks are short, so that it soon shows whether more processes would pay.
_FIRST_BLOCK_LINES, _BLOCK_LINES = 50, 2000
# One process reads for all, and keeps no more than these busy.
_MOST_PROCESSES = 8


class Block(NamedTuple):
    first_number: int
    # None for a line past the limit.
    lines: Sequence[str | None]


def process_count(jobs: int | None) -> int:
    """As many as were asked for, or else one for each core that the command may use."""
    return jobs or min(os.process_cpu_count() or 1, _MOST_PROCESSES)


def complain(message: str) -> None:
    print(f"urlcrack: {visible(message)}", file=sys.stderr)


def writer(is_drawn: bool = False) -> Callable[[str], None]:
    """Writes text and a line end at once. On a terminal, hidden characters become marks, unless the text `is_drawn`."""
    needs_marks = sys.stdout.isatty() and not is_drawn

    def write(text: str) -> None:
        if needs_marks:
            text = visible_lines(text)
        elif not text.isascii():
            text = _UNWRITABLE.sub("\ufffd", text)
        print(text, flush=True)

    return write


def _stdin_texts() -> Iterator[str]:
    """As much at a time as has arrived, with every kind of line end as \\n."""
    # Not through the buffer, whose lock a waiting thread would hold while Python ends.
    read = sys.stdin.buffer.raw.read  # type: ignore[union-attr]
    data = read(_BLOCK_SIZE)
    if data in (b"\xff", b"\xfe"):
        data += read(_BLOCK_SIZE)
    # PowerShell and Excel's "Unicode text" write UTF-16.
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding, errors = ("utf-16", "replace") if is_utf16 else ("utf-8-sig", "surrogateescape")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while data:
        yield decoder.decode(data)
        data = read(_BLOCK_SIZE)
    yield decoder.decode(b"", final=True)


def _stdin_lines() -> Iterator[Sequence[str | None]]:
    """A line past the limit is skipped without being held."""
    begun: list[str] = []
    length = 0

    def ended(rest: str) -> str | None:
        return "".join(begun) + rest if length + len(rest) <= limits.CODED_LENGTH else None

    for text in _stdin_texts():
        *lines, rest = text.split("\n")
        if lines:
            yield [ended(lines[0]), *lines[1:]]
            begun, length = [], 0
        length += len(rest)
        begun += [rest] if length <= limits.CODED_LENGTH else []
    if length:
        yield [ended("")]


def place_name(inputs: Sequence[str]) -> str:
    return "line" if not inputs or list(inputs) == ["-"] else "argument"


def remark_on_file_names(inputs: Sequence[str]) -> None:
    """For the commands that take links, where a file's name would pass for a relative one."""
    for number, text in enumerate(inputs, 1):
        if os.path.isfile(text):
            advice = "For a link on each line, use < FILE; for any other file, urlcrack scan."
            complain(f"argument {number}: It is read as a link, and the file of that name is not opened. {advice}")


def blocks_of(inputs: Sequence[str]) -> Iterator[Block]:
    number = 1
    for lines in _stdin_lines() if place_name(inputs) == "line" else [inputs]:
        while lines:
            size = min(_FIRST_BLOCK_LINES + number, _BLOCK_LINES)
            block, lines = Block(number, lines[:size]), lines[size:]
            number += len(block.lines)
            yield block


def numbered_inputs(inputs: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    place = place_name(inputs)
    for first, lines in blocks_of(inputs):
        yield from ((f"{place} {number}", text) for number, text in enumerate(lines, first))


def line_too_long() -> URLError:
    return URLError("too-long", f"The line is longer than the limit of {limits.CODED_LENGTH // limits.MB} MB.")


def read_file(path: str) -> bytes:
    try:
        if path == "-":
            return sys.stdin.buffer.read(limits.FILE_SIZE + 1)
        limits.check_file_size(os.stat(path).st_size)
        with open(path, "rb") as file:
            return file.read(limits.FILE_SIZE + 1)
    except OSError as error:
        raise URLError("unreadable-file", f"It cannot be read: {error.strerror}.") from error


def read_list(paths: Sequence[str]) -> HostList | None:
    if not paths:
        return None
    from urlcrack.analysis.lists.host_list import HostList
    from urlcrack.readers.list_files import read_list_file

    texts = []
    for path in paths:
        try:
            text, sheets = read_list_file(read_file(path))
        except URLError as error:
            raise URLError(error.code, f"{path}: {error.message}") from error
        if len(sheets) > 1:
            complain(f"{path}: Entries were taken from each of its sheets: {', '.join(sheets)}.")
        texts.append(text)
    hosts = HostList(*texts)
    for problem in hosts.problems:
        complain(f"{' + '.join(paths)}: {problem.message}")
    if not hosts:
        complain(f"{' + '.join(paths)}: The list has no entries.")
    return hosts


def read_lists(options: Namespace) -> Lists:
    from urlcrack.analysis.lists.host_list import Lists

    return Lists(*(read_list(getattr(options, name)) for name in Lists._fields))
