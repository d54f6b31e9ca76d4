"""The commands that work line by line, run in this process with their fast paths and without."""

import io
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from urlcrack.cli.commands import fields, line_by_line
from urlcrack.cli.main import main

_QUICK = [name for name, field in fields._FIELDS.items() if field.read_match]
COMMANDS = [
    ["crack", "--get", "{host}"],
    ["crack", "--get", "%s {url:query}\\t"],
    ["crack", "--get", "|".join(f"{{{name}}}" for name in [*_QUICK, "query:id", "query-all:a"])],
    ["crack", "--get", "|".join(f"{{{name}}}" for name in [*_QUICK, "authority", "fragment:a", "query:id"])],
    ["crack", "--get", "{destination} {destination:host} {certainty} {path}"],
    ["unwrap"],
    ["clean"],
    ["clean", "--remove", "ref_*,a+b,a", "--keep", "utm_id"],
    ["edit", "--set", "a=é&", "--append", "b", "--remove", "utm_*"],
    ["edit", "--host", "b.example", "--drop", "port", "--fragment", "x y"],
    ["edit", "--scheme", "http", "--port", "443", "--path", "p", "--drop", "fragment"],
    ["edit", "--user", "u", "--drop", "path"],
    ["edit", "--drop", "host"],
    ["edit", "--inside", "q", "--set", "a=1"],
]


def _run(arguments):
    """The status, and the output with the messages in their places."""
    with redirect_stdout(output := io.StringIO()), redirect_stderr(output):
        return main(arguments), output.getvalue().split("\n")


def both_ways(command, lines):
    arguments = [*command, "--jobs", "1", "--", *(line for line in lines if line != "--")]
    quick, original = _run(arguments), line_by_line._convert_block
    with mock.patch.object(line_by_line, "_convert_block", lambda convert, _, block: original(convert, None, block)):
        return quick, _run(arguments)
