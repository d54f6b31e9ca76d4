"""Honest email stays quiet, and a lure stays loud whatever its sender adds for free."""

import pytest

from helpers.faults import cases, check


@pytest.mark.parametrize("case", cases("emails.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)
