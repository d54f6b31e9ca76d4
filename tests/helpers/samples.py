"""Where test data comes from."""

import json
import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("URLCRACK_DATA", ROOT.parent / "shared"))
LINKS = json.loads((ROOT / "tests/cases/links.json").read_text())
TARGET, WRAPPED, TRICKY = LINKS["target"], LINKS["wrapped"], LINKS["tricky"]
REPORTED = [json.loads(line) for line in (ROOT / "tests/cases/reported.jsonl").read_text().splitlines()]


def outside(name, is_optional=False):
    """The text of a file of other people's data, which the project does not hold."""
    path = DATA / name
    # Where the data was provided, a missing file must not pass as a skip.
    is_required = not is_optional and os.environ.get("CI") == "true" and (DATA / name.partition("/")[0]).exists()
    if not path.exists() and not is_required:
        pytest.skip(f"{name} is not in ../shared or in $URLCRACK_DATA")
    return path.read_text(encoding="utf-8")


def wpt(name):
    return [case for case in json.loads(outside(f"conformance/wpt/{name}.json")) if not isinstance(case, str)]
