"""The lines that a command works on: its arguments, or else standard input."""

import codecs
import io
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlcrack.text import limits
from urlcrack.text.errors import URLError

_BLOCK_SIZE = 65_536
# The first blocks are short, so that it soon shows whether workers would pay.
_FIRST_BLOCK_LINES, _BLOCK_LINES = 50, 2000


class Block(NamedTuple):
    first_number: int
    # None for a line past the limit.
    lines: Sequence[str | None]


def _input_is_output() -> bool:
    try:
        source, target = os.fstat(sys.stdin.fileno()), os.fstat(sys.stdout.fileno())
    except io.UnsupportedOperation:
        return False
    return stat.S_ISREG(source.st_mode) and os.path.samestat(source, target)


def _read_block() -> bytes:
    try:
        # Not through the buffer, whose lock a waiting thread would hold while Python ends.
        return sys.stdin.buffer.raw.read(_BLOCK_SIZE)  # type: ignore[union-attr, no-any-return]
    except OSError as error:
        raise URLError("unreadable-file", f"Standard input cannot be read: {error.strerror}.") from error


def _stdin_texts() -> Iterator[str]:
    """As much at a time as has arrived, with every kind of line end as \\n."""
    if _input_is_output():
        # With >>, each line that is written would be read again, until the disk is full.
        raise URLError("unreadable-file", "Standard input and output are the same file. Write to another file.")
    data = _read_block()
    if data in (b"\xff", b"\xfe"):
        data += _read_block()
    # PowerShell and Excel's "Unicode text" write UTF-16.
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding, errors = ("utf-16", "replace") if is_utf16 else ("utf-8-sig", "surrogateescape")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), translate=True)
    while data:
        yield decoder.decode(data)
        data = _read_block()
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
