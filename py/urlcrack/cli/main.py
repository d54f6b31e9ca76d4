"""From the arguments to a command, and from how it ends to an exit status."""

import errno
import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

from urlcrack.cli.arguments import COMMANDS, command_parser, main_parser
from urlcrack.cli.output import FAILED, complain, discard
from urlcrack.text.errors import URLError

_INTERRUPTED, _OUTPUT_CLOSED = 130, 141
_WRITE_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)
# Each command is the function of its name in a module of `commands/`. Those not named here are in `filters`.
_MODULES = {"crack": "reports", "compare": "reports", "scan": "scan", "check": "check", "build": "build"}
# Their arguments are whole links, so the name of a file among them is a mistake.
_TAKE_LINKS = ("crack", "unwrap", "edit", "normalize", "compare", "clean", "defang", "refang")


def _command_of(arguments: list[str]) -> tuple[str, list[str]]:
    first = arguments[0] if arguments else ""
    if first in COMMANDS:
        return first, arguments[1:]
    if first in ("-h", "--help", "--version", "help") or (not arguments and sys.stdin.isatty()):
        main_parser().parse_args([first if first.startswith("-") else "--help"])
    if first.isalpha() and first != "localhost":
        main_parser().error(f"{first!r} is not a command. To crack it as a URL, use: urlcrack crack {first}")
    return "crack", arguments


def _warn_of_file_names(inputs: list[str]) -> None:
    """A file's name would pass for a relative link."""
    for number, text in enumerate(inputs, 1):
        if os.path.isfile(text):
            advice = "For a link on each line, use < FILE; for any other file, urlcrack scan."
            complain(f"argument {number}: It is read as a link, and the file of that name is not opened. {advice}")


def main(arguments: list[str]) -> int:
    name, rest = _command_of(arguments)
    parser = command_parser(name)
    options = parser.parse_args(rest) if "--" in rest else parser.parse_intermixed_args(rest)
    command = getattr(import_module(f"urlcrack.cli.commands.{_MODULES.get(name, 'filters')}"), name)
    if name in _TAKE_LINKS:
        _warn_of_file_names(options.inputs)
    try:
        return int(command(options))
    except URLError as error:
        complain(error.message)
        return FAILED


def _replace_closed_streams() -> None:
    """Python has None for each. A file that is open the wrong way fails when it is used, as a closed one would."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def run() -> NoReturn:
    # Loading makes many objects that last, and a report holds no cycles, so the collector would look in vain.
    gc.set_threshold(100_000)
    _replace_closed_streams()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Bytes that were not UTF-8 on the way in go out as they came.
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        try:
            status = main(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except BrokenPipeError:
        discard(sys.stdout)
        status = _OUTPUT_CLOSED
    except OSError as error:
        # Each read reports its own errors.
        if error.errno not in _WRITE_ERRORS:
            raise
        discard(sys.stdout)
        complain(f"The output cannot be written: {error.strerror}.")
        status = FAILED
    # The garbage collector would search every object once more as Python ends.
    gc.freeze()
    sys.exit(status)
