"""The cases of uri-templates/uritemplate-test."""

import json

import pytest

from helpers.samples import outside
from urlcrack import URLError, expand


def expanded(template, values):
    """The suite writes False for a template that must be refused."""
    try:
        return expand(template, values)
    except URLError:
        return False


@pytest.mark.parametrize("name", ["spec-examples", "spec-examples-by-section", "extended-tests", "negative-tests"])
def test_every_case_passes(name):
    groups = json.loads(outside(f"conformance/uritemplate/{name}.json", is_optional=True)).values()
    cases = [(template, group["variables"], wanted) for group in groups for template, wanted in group["testcases"]]
    wrong = [
        template
        for template, values, wanted in cases
        if expanded(template, values) not in (wanted if isinstance(wanted, list) else [wanted])
    ]
    assert cases
    assert wrong == []
