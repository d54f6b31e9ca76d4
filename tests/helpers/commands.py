"""Runs the command. A test starts a process only where the process itself is what it tests."""

import io
import os
import subprocess
import sys
from unittest import mock

from helpers.samples import ROOT
from urlcrack.cli.main import main

COMMAND = [sys.executable, "-m", "urlcrack"]
ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "py")}


def urlcrack_bytes(*arguments, input=b"", **environment):
    """The status, the output and the errors of `main`, called in this process."""
    stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(input)), "utf-8")
    stdout = io.TextIOWrapper(io.BytesIO(), "utf-8", "surrogateescape", write_through=True)
    stderr = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace", write_through=True)
    with (
        mock.patch.multiple(sys, stdin=stdin, stdout=stdout, stderr=stderr),
        mock.patch.dict(os.environ, {"COLUMNS": "80"} | environment),
        # pytest has threads, so it must not be forked.
        mock.patch("os.process_cpu_count", return_value=1),
    ):
        try:
            status = main([os.fspath(each) for each in arguments])
        except SystemExit as end:
            status = end.code
    return status, stdout.buffer.getvalue(), stderr.buffer.getvalue()


def urlcrack(*arguments, input="", **environment):
    status, output, errors = urlcrack_bytes(*arguments, input=input.encode(), **environment)
    return status, output.decode(), errors.decode()


def urlcrack_process(*arguments, input="", **environment):
    done = subprocess.run(
        [*COMMAND, *arguments], input=input.encode(), capture_output=True, env=ENVIRONMENT | environment, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()
