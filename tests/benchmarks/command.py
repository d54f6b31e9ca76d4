"""Whole processes, from start to exit."""

import compileall
import subprocess
import sys
from pathlib import Path

from benchmarks.inputs import generated
from benchmarks.timing import row, seconds_each
from browsing import ROOT

URLCRACK = [sys.executable, "-m", "urlcrack"]


def run(*command, **options):
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True, **options)


def main():
    # An installed package comes compiled.
    compileall.compile_dir(ROOT / "py", quiet=1)
    links = generated("plain", 5) + generated("wrapped", 5)
    ours = seconds_each(lambda link: run(*URLCRACK, "crack", link), links)
    theirs = seconds_each(lambda link: run(Path(sys.executable).with_name("unfurl"), link), links)
    row("`urlcrack crack URL`", "unfurl", ours, theirs)
