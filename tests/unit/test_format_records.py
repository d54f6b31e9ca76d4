"""What a format may declare, tried on one that is made up."""

import base64

import pytest

from helpers.reading import results
from urlcrack import extract
from urlcrack.readers.errors import password_needed
from urlcrack.readers.events import Link, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.formats import all_formats

SAFE = b"\0\0\0\0SAFE"
MAIL = (
    b"From: a@example.org\nContent-Type: application/x-safe\nContent-Transfer-Encoding: base64\n\n"
    + base64.b64encode(SAFE)
)


@pytest.fixture(autouse=True)
def _safe_format(monkeypatch):
    def read(data, context):
        passwords = context.passwords
        yield Link("https://a.example/", "inside") if "right" in passwords else password_needed("", passwords)

    record = Format("safe", read, matches_bytes=lambda data: data[4:8] == b"SAFE")
    monkeypatch.setitem(all_formats(), "safe", record)


@pytest.mark.parametrize("passwords", [["wrong", "right"], "right"])
@pytest.mark.parametrize("file", [SAFE, MAIL])
def test_passwords_reach_a_reader_at_any_depth(file, passwords):
    assert [link.url for link in extract(file, passwords=passwords)] == ["https://a.example/"]


def test_what_is_locked_says_that_a_password_would_open_it():
    assert results(MAIL) == [
        Unread("part 1 (application/x-safe)", "It is password-protected. Give its password to read it.", True)
    ]
