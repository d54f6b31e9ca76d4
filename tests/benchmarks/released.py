"""Release 0.2.0, taken from the history, so that it can be measured in the same run as the working tree."""

import compileall
import io
import os
import subprocess
import sys
import tarfile
from functools import cache

from helpers.browsing import ROOT

COMMIT = "ab24cc6"


@cache
def tree():
    """The folder with its files; None in a clone that lacks the commit."""
    folder = ROOT / ".cache/released" / COMMIT
    if not folder.exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=False)
        if archive.returncode:
            print(f"(Release 0.2.0 is left out: {archive.stderr.decode().strip()})")
            return None
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(unfinished := folder.with_suffix(".part"), filter="data")
        unfinished.rename(folder)
    compileall.compile_dir(folder / "py", quiet=1)
    return folder


def site():
    """Its built page, or None."""
    if (folder := tree()) and not (folder / "dist").exists():
        subprocess.run([sys.executable, "build.py"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return folder and folder / "dist"


def environment(folder):
    """For a process that runs the package in this tree, with Python's own buffering."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    return inherited | {"PYTHONPATH": str(folder / "py")}
