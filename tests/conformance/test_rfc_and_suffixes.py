import json
import re
from pathlib import Path

import pytest
from publicsuffixlist import PSLFILE, PublicSuffixList

from helpers.samples import outside
from urlcrack import is_valid
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.suffixes import ICANN_PART, suffix_length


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


def test_suffixes_are_those_that_the_lists_own_library_finds():
    whole, icann = PublicSuffixList(), PublicSuffixList(only_icann=True)
    for rule in re.findall(r"(?m)^[!*.]*([^/\s]\S*)", Path(PSLFILE).read_text(encoding="utf-8")):
        for name in (rule, f"a.{rule}", f"b.a.{rule}"):
            lengths = suffix_length(name.split(".")), suffix_length(name.split("."), ICANN_PART)
            assert lengths == tuple(each.publicsuffix(name).count(".") + 1 for each in (whole, icann)), name
