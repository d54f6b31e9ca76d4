"""What `build.py` says where Python or Node is too old."""

import ast
import runpy
import sys

import pytest

from helpers.samples import ROOT


def refusal(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["build.py"])
    monkeypatch.setattr(sys, "path", list(sys.path))
    with pytest.raises(SystemExit) as end:
        runpy.run_path(str(ROOT / "build.py"), run_name="__main__")
    return end.value.code


def test_an_older_python_can_read_it_and_is_told_what_it_needs(monkeypatch):
    ast.parse((ROOT / "build.py").read_bytes(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 13, 14))
    monkeypatch.setattr(sys, "version", "3.13.14 (main)")
    assert refusal(monkeypatch) == "urlcrack needs Python 3.14 or later; this is 3.13.14."


@pytest.mark.parametrize(
    ("programs", "cause"), [(("node", "npm"), "this is v20.19.0"), (("node",), "PATH does not have both")]
)
def test_an_older_or_missing_node_is_named(monkeypatch, tmp_path, programs, cause):
    for name in programs:
        (tmp_path / name).write_text("#!/bin/sh\necho v20.19.0\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    message = refusal(monkeypatch)
    assert ("needs Node 26 or later" in message, cause in message) == (True, True)
