"""What is not understood does not pass."""

import pytest

from helpers.faults import cases, check


@pytest.mark.parametrize("case", cases("careful.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)
