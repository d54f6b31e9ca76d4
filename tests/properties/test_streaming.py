"""A file gives the same links wherever its blocks end."""

import json
from unittest.mock import patch

from hypothesis import example, given, settings
from hypothesis import strategies as st

from helpers import logs
from helpers.commands import urlcrack_bytes
from urlcrack.readers.formats import text as text_format
from urlcrack.text import limits

PROSE = ["", " ", "Größe: https://a.example/é x", "see https://corp.example", ".evil.example/a b", "> www.b.example/"]
PROSE += ["https://c.example/a-", "b/c.html", "<https://d.example/", "x>", "word " * 60]
SEPARATOR = "From a@corp.example Mon Mar  2 10:00:00 2026"
# The start by which each is recognised, and the lines that may follow.
FILES = {
    "text": ("Some words\n", PROSE),
    "log": (logs.COMMON + "\n", ["", "x", *(line for line, _ in logs.LINES.values())]),
    "table": (logs.IIS, ["", *logs.IIS.splitlines(), *logs.ZEEK_HTTP.splitlines(), *logs.BLUE_COAT.splitlines()]),
    "csv": ("name,link\n1,https://a.example/\n", ["", '2,"see\nhttps://b.example/,b\n"', '3,"a ""b"""', "4,c.example/a", ","]),
    "json": ('{"a":1}\n{"a":2}\n', ["", '{"a":"https://a.example/', *(json.dumps(each) for each, _ in logs.RECORDS.values())]),
    "mbox": (f"{SEPARATOR}\nFrom: a@b.example\nTo: c@d.example\n\n", [*PROSE, SEPARATOR, f"\n{SEPARATOR}\n{logs.EMAIL}"]),
}  # fmt: skip


@st.composite
def files(draw):
    start, lines = FILES[draw(st.sampled_from(sorted(FILES)))]
    # A text of only two lines is joined more readily, so the last piece must hold more.
    text = start + "\n".join([*draw(st.lists(st.sampled_from(lines), min_size=8, max_size=30)), start])
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode(
        draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    )


def results(data):
    status, output, errors = urlcrack_bytes("scan", "--json", input=data)
    return status, sorted(output.splitlines()), sorted(errors.splitlines())


@settings(max_examples=settings().max_examples // 5)
@given(files(), st.integers(600, 1200))
@example(b"word " * 60 + b"\n.evil.example/a b" * 2 + b"\nThe end\n", 600)
def test_blocks_of_any_size_give_what_the_whole_file_gives(data, size):
    whole = results(data)
    with patch.object(limits, "BLOCK_SIZE", size), patch.object(text_format, "_PIECE", size // 3):
        assert results(data) == whole
