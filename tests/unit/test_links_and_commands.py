"""The cases of `links_and_commands.jsonl`."""

import pytest

from helpers.faults import cases, check


@pytest.mark.parametrize("case", cases("links_and_commands.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)
