"""linkify-it's fixtures. docs/scan.md gives the reasons for each kind of difference."""

import re
from collections import Counter

from samples import outside
from urlcrack import extract


def first_link(text):
    return next((link.url for link in extract(text, "text", bare_domains=True)), None)


def cases():
    lines = re.sub("(?m)^%.*", "", outside("conformance/extraction/linkify-it/links.txt"))
    for block in re.split(r"\n\s*\n", lines.strip()):
        yield block.splitlines()[0], block.splitlines()[-1]
    for line in outside("conformance/extraction/linkify-it/not_links.txt").splitlines():
        if line and not line.startswith("%"):
            yield line, None


def reason(text, expected):
    if expected is None:
        return "a browser would try it" if "://" in text or text.startswith("_") else "its ending is a domain"
    if "@" in expected:
        return "e-mail address"
    if expected.startswith("//"):
        return "no scheme before the slashes"
    return "double quote" if '"' in expected else "symbol" if not expected[0].isalnum() else f"unexplained: {text}"


def test_only_the_intended_cases_differ():
    assert len(list(cases())) == 155
    assert Counter(reason(text, expected) for text, expected in cases() if first_link(text) != expected) == {
        "e-mail address": 12,
        "no scheme before the slashes": 3,
        "double quote": 1,
        "symbol": 1,
        "a browser would try it": 6,
        "its ending is a domain": 3,
    }
