import pytest

from helpers.faults import cases, check


@pytest.mark.parametrize("case", cases("sheets_and_coding.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)
