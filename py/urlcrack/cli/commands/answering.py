"""One answer for each line of input, in order.

Theory of operation. Lines come in blocks: as many as have arrived, so a slow pipe gives blocks of one line, and each
block is written before the next is waited for. A command may have a *shortcut*, which answers a usual line from a
regex's groups and gives None for any other. Those others go the whole way. A shortcut only saves time: a property test
holds that the output is the same without it. Once the work has taken a while, later blocks go to other processes.
"""

import os
import sys
import time
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from urlcrack.cli.commands.pastes import whole_pastes
from urlcrack.cli.streams import (
    FAILED,
    OK,
    Block,
    blocks_of,
    complain,
    line_too_long,
    place_name,
    process_count,
    writer,
)
from urlcrack.text import limits
from urlcrack.text.errors import URLError

# Processes pay after this much work, and only for lines that take longer than sending them does.
_SHARED_AFTER_SECONDS = 0.025
_SHARED_FROM_SECONDS_A_LINE = 2.5e-6
_SHARED_FROM_LINES = 20


class Answer(NamedTuple):
    """An answer with more to it than a text."""

    # None prints no line.
    text: str | None
    # For standard error, with the line's number.
    remarks: Sequence[str] = ()
    status: int = OK


Shortcut = Callable[[str], str | None]
# It gets some lines, with None for one that is too long.
Answerer = Callable[[list[str | None]], Iterator[str | Answer]]
# Each with the number of the last line that it answers.
_Answers = list[tuple[int, Answer]]


def _answers(answer: Answerer, shortcut: Shortcut | None, block: Block) -> _Answers:
    """Texts are joined up to the next remark, so that standard error stays in step with the output."""
    first, lines = block
    # A long line is rare, and its block goes the whole way.
    is_usual = None not in lines and max(map(len, lines)) <= limits.URL_LENGTH  # type: ignore[arg-type]
    known = list(map(shortcut, lines)) if shortcut and is_usual else [None] * len(lines)  # type: ignore[arg-type]
    if None not in known:
        return [(first + len(lines) - 1, Answer("\n".join(known)))]  # type: ignore[arg-type]
    slow = answer([line for line, text in zip(lines, known, strict=True) if text is None])
    answers: _Answers = []
    texts: list[str] = []
    for number, text in enumerate(known, first):
        found = next(slow) if text is None else text
        if isinstance(found, str):
            texts.append(found)
            continue
        texts += [] if found.text is None else [found.text]
        answers.append((number, found._replace(text="\n".join(texts) if texts else None)))
        texts = []
    return [*answers, (number, Answer("\n".join(texts)))] if texts else answers


def _write(write: Callable[[str], None], place: str, answers: _Answers) -> int:
    """Gives the worst status."""
    for number, (text, remarks, _) in answers:
        if text is not None:
            write(text)
        for remark in remarks:
            complain(f"{place} {number}: {remark}")
    return max((answer.status for _, answer in answers), default=OK)


def answer_lines(
    options: Namespace,
    answer: Answerer,
    shortcut: Shortcut | None = None,
    is_drawn: bool = False,
    takes_pastes: bool = False,
) -> int:
    """Gives the worst status. Text that `is_drawn` has been made safe for a terminal already."""
    place, blocks = place_name(options.inputs), blocks_of(options.inputs)
    blocks = whole_pastes(blocks) if takes_pastes and place == "line" else blocks
    work, write = partial(_answers, answer, shortcut), partial(_write, writer(is_drawn), place)
    processes = process_count(options.jobs) if hasattr(os, "fork") else 1
    status, spent = OK, 0.0
    for block in blocks:
        began, loaded = time.process_time(), len(sys.modules)
        status = max(status, write(work(block)))
        # Loading happens once, and says nothing of the lines to come.
        took = time.process_time() - began if len(sys.modules) == loaded else 0
        count = len(block.lines)
        spent += took if count >= _SHARED_FROM_LINES and took > count * _SHARED_FROM_SECONDS_A_LINE else 0
        if processes > 1 and spent > _SHARED_AFTER_SECONDS:
            from urlcrack.cli.parallel.forks import in_forks

            return max(status, in_forks(work, write, blocks, processes))
    return status


def each_line(options: Namespace, convert: Callable[[str], str | Answer], shortcut: Shortcut | None = None) -> int:
    """One line out for each line in. A bad line gives an empty one, so that columns stay aligned."""

    def answer(text: str | None) -> str | Answer:
        try:
            if text is None:
                raise line_too_long()
            return convert(text) if text else ""
        except URLError as error:
            return Answer("", [error.message], FAILED)

    return answer_lines(options, partial(map, answer), shortcut)
