"""The commands that work line by line, run in this process with the quick tests that skip work, and without."""

import io
from contextlib import redirect_stderr, redirect_stdout
from unittest import mock

from urlcrack.analysis.link import given_link, last_hop, nested_cleaning
from urlcrack.analysis.signing import breakage
from urlcrack.cli.commands import fields
from urlcrack.cli.main import main

_QUICK = [name for name, field in fields._FIELDS.items() if field.needs == fields._MAIN_PARTS]
COMMANDS = [
    ["crack", "--get", "{host}"],
    ["crack", "--get", "%s {url:query}\\t"],
    ["crack", "--get", "|".join(f"{{{name}}}" for name in _QUICK)],
    [
        "crack",
        "--get",
        "|".join(f"{{{name}}}" for name in [*_QUICK, "authority", "url", "registrable", "fragment:a", "query:id"]),
    ],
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
    quick = _run(arguments)
    with (
        mock.patch.object(fields.Template, "fill_from_text", return_value=None),
        mock.patch.object(last_hop, "plain_parts", return_value=None),
        mock.patch.object(given_link, "plain_parts", return_value=None),
        mock.patch.object(nested_cleaning, "may_have_trackers", return_value=True),
        mock.patch.object(breakage, "_may_be_signed", return_value=True),
    ):
        return quick, _run(arguments)
