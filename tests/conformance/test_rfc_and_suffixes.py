import json

import pytest

from helpers.samples import outside
from urlcrack import is_valid
from urlcrack.syntax.hosts import read_host


def cases(name):
    groups = json.loads(outside(f"conformance/rfc3986/{name}.json"))
    return [
        (test["data"], test["valid"]) for group in groups for test in group["tests"] if isinstance(test["data"], str)
    ]


@pytest.mark.parametrize("grammar", ["uri", "uri-reference", "iri", "iri-reference"])
def test_grammars(grammar):
    assert [text for text, valid in cases(grammar) if is_valid(text, grammar) != valid] == []


@pytest.mark.parametrize(("name", "frame"), [("ipv4", "x://[::{}]"), ("ipv6", "x://[{}]")])
def test_addresses(name, frame):
    def accepts(text):
        return is_valid(frame.format(text)) and (name == "ipv6" or (":" not in text and "." in text))

    assert [text for text, valid in cases(name) if accepts(text) != valid] == []


def test_registrable_domains():
    for line in outside("conformance/psl/tests.txt").splitlines():
        if line and not line.startswith(("//", "null")):
            name, expected = line.split()
            assert read_host(name).registrable == (None if expected == "null" else read_host(expected).ascii), name
