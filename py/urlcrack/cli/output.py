"""What a command gives back: lines of output, messages on standard error, and an exit status."""

import os
import re
import sys
from collections.abc import Callable
from typing import TextIO

from urlcrack.text.visible import visible, visible_lines

OK, FAILED, FOUND = 0, 1, 3
# Surrogates other than those that stand for bytes which were not UTF-8.
_UNWRITABLE = re.compile("[\ud800-\udc7f\udd00-\udfff]")


def discard(stream: TextIO) -> None:
    """For a stream that cannot be written. Python flushes it again on leaving, and would complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    try:
        print(f"urlcrack: {visible(message)}", file=sys.stderr)
    except OSError:
        # There is nowhere to say so. The results and the exit status are still of use.
        discard(sys.stderr)


def writer(is_escaped: bool = False) -> Callable[[str], None]:
    """Writes text and a line end at once. On a terminal, hidden characters are shown, unless the text `is_escaped`."""
    needs_marks = sys.stdout.isatty() and not is_escaped

    def write(text: str) -> None:
        if needs_marks:
            text = visible_lines(text)
        elif not text.isascii():
            text = _UNWRITABLE.sub("\ufffd", text)
        print(text, flush=True)

    return write
