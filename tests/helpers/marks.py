import pytest


def slow(*cases):
    """Cases of a test with one parameter that only `build.py verify` runs."""
    return [pytest.param(case, marks=pytest.mark.slow) for case in cases]
