"""One result for each line of input, in order.

Lines come in blocks of as many as have arrived. So a slow pipe gives blocks of one line, and no result waits for later
input.
"""

from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from urlcrack.cli.commands.pastes import whole_pastes
from urlcrack.cli.lines import Block, blocks_of, line_too_long, place_name
from urlcrack.cli.output import FAILED, OK, complain, writer
from urlcrack.cli.parallel.workers import CAN_FORK, map_in_workers
from urlcrack.text.errors import URLError


class LineResult(NamedTuple):
    """A result that is more than a text."""

    # None prints no line.
    text: str | None
    # For standard error, with the line's number.
    messages: Sequence[str] = ()
    status: int = OK


# It gets some lines, with None for one that is too long.
type Converter = Callable[[Sequence[str | None]], Iterable[str | LineResult]]


def _convert_block(convert: Converter, block: Block) -> list[tuple[int, LineResult]]:
    """Texts are joined up to the next message. Each result comes with the number of its last line."""
    results: list[tuple[int, LineResult]] = []
    texts: list[str] = []
    for number, found in enumerate(convert(block.lines), block.first_number):
        if isinstance(found, str):
            texts.append(found)
            continue
        texts += [] if found.text is None else [found.text]
        results.append((number, found._replace(text="\n".join(texts) if texts else None)))
        texts = []
    return [*results, (number, LineResult("\n".join(texts)))] if texts else results


def convert_lines(
    options: Namespace,
    convert: Converter,
    is_escaped: bool = False,
    takes_pastes: bool = False,
) -> int:
    """Gives the worst status. Text that `is_escaped` has been made safe for a terminal already."""
    place, blocks = place_name(options.inputs), blocks_of(options.inputs)
    blocks = whole_pastes(blocks) if takes_pastes and place == "line" else blocks
    # The converters are closures, which cannot be pickled.
    work, jobs = partial(_convert_block, convert), options.jobs if CAN_FORK else 1
    write, worst = writer(is_escaped), OK
    with closing(map_in_workers(work, blocks, jobs, may_stall=True)) as converted:
        for number, (text, messages, status) in chain.from_iterable(converted):
            if text is not None:
                write(text)
            for message in messages:
                complain(f"{place} {number}: {message}")
            worst = max(worst, status)
    return worst


def each_line(options: Namespace, convert: Callable[[str], str | LineResult]) -> int:
    """One line out for each line in. A bad line gives an empty one, so that columns stay aligned."""

    def results_of(lines: Sequence[str | None]) -> list[str | LineResult]:
        results = []
        for text in lines:
            try:
                if text is None:
                    raise line_too_long()
                results.append(convert(text) if text else "")
            except URLError as error:
                results.append(LineResult("", [error.message], FAILED))
        return results

    return convert_lines(options, results_of)
