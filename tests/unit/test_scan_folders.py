"""What else lies in a folder of emails: damaged ones, and the files that the system leaves there."""

import json

import pytest

from helpers.commands import urlcrack
from helpers.emails import phish


def sources_in(folder, **files):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    status, output, errors = urlcrack("scan", "--by", "source", "--json", folder)
    return status, [json.loads(line) for line in output.splitlines()], errors


@pytest.mark.parametrize(
    "content", [b"", b" \r\n", b"\0" * 500, bytes(range(128, 256)) * 9, b"hello there", b"x: y\n\nz", b"<html>Sign in"]
)
def test_an_empty_or_garbled_email_is_unread(tmp_path, content):
    status, (source,), _ = sources_in(tmp_path, **{"a.eml": content})
    assert (status, source["findings"]) == (1, ["unread"])


def test_a_garbled_email_is_still_searched(tmp_path):
    _, (source,), _ = sources_in(tmp_path, **{"a.eml": b"\xff\xfb see https://a.example/x"})
    assert (source["sites"], source["findings"]) == (["a.example"], ["unread"])


def test_system_files_are_passed_over_with_a_count(tmp_path):
    files = {
        ".DS_Store": b"\0\0\0\1Bud1",
        "._a.eml": b"\0\5\x16\7\0\2",
        "Thumbs.db": b"\xd0\xcf",
        "desktop.ini": b"[a]",
    }
    status, sources, errors = sources_in(tmp_path, **files, **{"a.eml": bytes(phish())})
    assert (status, len(sources)) == (0, 1)
    assert "4 system files" in errors


@pytest.mark.parametrize(
    ("name", "content"), [("._a.eml", bytes(phish())), ("desktop.ini", rb"IconResource=\\evil.example\a\b.ico")]
)
def test_such_a_name_hides_nothing_that_a_program_would_open(tmp_path, name, content):
    _, sources, errors = sources_in(tmp_path, **{name: content})
    assert (len(sources), "system file" in errors) == (1, False)


def test_a_bounce_that_holds_a_whole_email_as_text_is_read(tmp_path):
    quoted = "Return-Path: <a@corp.example>\nFrom: a@corp.example\nContent-Type: text/plain\nContent-Transfer-Encoding: base64\n\naHR0cHM6Ly9xdW90ZWQuZXhhbXBsZS9hYmM=\n"
    bounce = (
        "From: MAILER-DAEMON@mx.example\nSubject: failure notice\n\n--- Below this line is a copy of the message.\n\n"
    )
    _, (one, two), _ = sources_in(tmp_path, a=(bounce + quoted).encode(), b=(bounce + quoted + "\n" + quoted).encode())
    assert (one["source"][-1], "unread" in one["findings"]) == ("b", True)
    assert (two["sites"], two["unread"]) == (["quoted.example"], [])
