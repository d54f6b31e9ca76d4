"""The exact drawing and ticket of a few links. After a wanted change, run this with REWRITE_GOLDEN=1."""

import os
import re

import pytest

from helpers.commands import urlcrack
from helpers.samples import ROOT, TRICKY, WRAPPED

LINKS = {
    "wrapped": WRAPPED["nested"],
    "safe-links": WRAPPED["safelinks"],
    "decoy": TRICKY["decimal-behind-decoy"],
    "oauth": TRICKY["oauth"],
    "signed": TRICKY["s3"],
    "opaque": TRICKY["mimecast"],
    "broken-password": "postgres://u:p@Sup3rS3cret#x@db.example/x",
    "search": "https://www.google.com/search?q=cats&tbm=isch&ei=APFTZcDEB6uvq6sKq6uvq6sK&sxsrf=AbC:1699999990500",
    "shared-file": "https://corp-my.sharepoint.com/:x:/r/personal/pat_corp_example/Documents/q3.xlsx?web=1",
    "invalid": TRICKY["badport"],
}


@pytest.mark.parametrize("name", LINKS)
@pytest.mark.parametrize(("ending", "options"), [("txt", []), ("md", ["--markdown"])])
def test_output(name, ending, options):
    status, output, errors = urlcrack("crack", *options, LINKS[name], COLUMNS="100")
    # The parsers' versions are those of the machine.
    got = re.sub(r" \((?:Python )?[0-9]+\.[0-9.]+\)", "", f"{output}{errors}exit status {status}\n")
    path = ROOT / "tests/golden" / f"{name}.{ending}"
    if os.environ.get("REWRITE_GOLDEN"):
        path.write_text(got, encoding="utf-8")
    assert got == path.read_text(encoding="utf-8")
