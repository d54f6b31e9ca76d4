"""linkify-it's fixtures. docs/measurements.md gives the reasons for each kind of difference."""

import hashlib
import re

from helpers.samples import outside
from urlcrack import extract

# Each is the `fingerprint` of a case and of what urlcrack finds in it.
INTENDED = {
    "no scheme before the slashes": "00fe2069 7f27f347 8d2bcdf1",
    "a line that is one link is whole": "edd6ec30 90688006 4d43a89d 5b62ea74 def177fc 401ecb6c 64bb2be3 b6fb5c04 81048e04 fef8201a",
    "e-mail address": "52896e33 eacc048a 40c0a267 2f3ca0b8 63208bce 506eec05 0c62d2f6 4c628517 75945c75 13755239 368e50d9 83f74f24",
    "symbol": "03292c2b",
    "its ending is a domain": "3ba93968 a1ce6bdf c33bb2b9",
    "a browser would try it": "237333ab 68e1de0b d40de510 d18831c1 6483f3a6 ccf0183a",
}


def first_link(text):
    return next((link.url for link in extract(text, "text", bare_domains=True)), None)


def cases():
    lines = re.sub("(?m)^%.*", "", outside("conformance/extraction/linkify-it/links.txt"))
    for block in re.split(r"\n\s*\n", lines.strip()):
        yield block.splitlines()[0], block.splitlines()[-1]
    for line in outside("conformance/extraction/linkify-it/not_links.txt").splitlines():
        if line and not line.startswith("%"):
            yield line, None


def fingerprint(text):
    return hashlib.sha256(f"{text}\n{first_link(text)}".encode()).hexdigest()[:8]


def test_only_the_intended_cases_differ():
    differing = {fingerprint(text): text for text, expected in cases() if first_link(text) != expected}
    intended = set(" ".join(INTENDED.values()).split())
    assert len(list(cases())) == 155
    assert [text for key, text in differing.items() if key not in intended] == []
    assert intended - differing.keys() == set()
