"""Damaged files of every format: a scan says what is wrong with them, and never fails itself."""

import gzip
import io
import json
import random
import re
import zipfile
from functools import cache

import olefile
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import containers, documents, drawn_codes, histories, images, libreoffice, logs, pdfs
from helpers.hostile_files import archive, compound_file
from helpers.showing import ALL_ROWS, Page

NUMBERS = [b"\0", b"\x01", b"\x7f", b"\x80", b"\xff", b"\0\0", b"\xff\xff", bytes(4), b"\xff" * 4, b"\xff\xff\xff\x7f"]
WORDS = [
    b"",
    b"0",
    b"-1",
    b"1e999",
    b"nan",
    b"9" * 5000,
    b"4294967296",
    b"x",
    "²".encode(),
    "é\u202e".encode(),
    b"null",
]
WORDS += [b"[]", b"{}", b"../..", b"\\ud800", b"&#0;", b"=?x?b?=?=", b"utf-16", b"idna", b"http://[", b"1 0 R"]
MARKS = [bytes([mark]) for mark in b"\0\n\r \"'%&(),/:;<=>[\\]{}\xff"]
WORD = re.compile(rb"[\w.+-]+")
VALUE = re.compile(rb'(?<==")[^"]*|(?<=>)[^<]+|<[^<>]*>| [\w:]+="[^"]*"|\b[0-9]+\b')


def _generated():
    files = {name: data for name, (data, _) in (containers.samples() | containers.unread_files()).items()}
    files |= containers.locked_files() | drawn_codes.DRAWN
    small = images.code(containers.url("code"), 2)
    files |= {f"a.{kind}": images.saved(small, kind) for kind in ("png", "jpeg", "gif", "bmp", "webp")}
    files |= {f"moving.{kind}": images.animation(containers.url("frame"), kind) for kind in ("png", "gif", "webp")}
    return files | {
        "invoice.pdf": pdfs.invoice(),
        "phishing.eml": documents.phishing_mail().as_bytes(),
        "book.xlsx": documents.workbook(),
        "sheet.csv": documents.saved_sheet(),
        "access.log": "\n".join(line for line, _ in logs.LINES.values()),
        "iis.log": logs.IIS,
        "http.log": logs.ZEEK_HTTP,
        "proxy.csv": logs.PROXY_CSV,
        "emails.json": json.dumps([logs.GMAIL_FULL, logs.GRAPH]),
        "a.json": json.dumps({"a": [{"b": documents.PHISH}, 1]}),
    }


def _databases():
    places, log = histories.firefox()
    return histories.bookmark_files() | {
        "History": histories.chromium(),
        "History.db": histories.safari(),
        "places.zip": archive({"places.sqlite": places, "places.sqlite-wal": log}),
        "other.db": histories.other_database(),
    }


@cache
def _files(maker):
    return {name: data.encode() if isinstance(data, str) else data for name, data in maker().items()}


def _edited(data, chance):
    """One edit. Half of them keep the length, and so the offsets of a binary file."""
    at = chance.randrange(len(data) + 1)
    kind = chance.randrange(8)
    if kind < 4:
        # Binary files are mostly padding.
        at += min(len(data[at:]) - len(data[at:].lstrip(b"\0\xff")), len(data) * kind)
        new = chance.choice([*NUMBERS, chance.randbytes(1), chance.randbytes(2)])
        return data[:at] + new + data[at + len(new) :]
    if kind < 6 and (word := chance.choice([WORD, VALUE]).search(data, at)):
        return data[: word.start()] + chance.choice(WORDS) + data[word.end() :]
    end = at + chance.choice([1, 8, 100, len(data)])
    return data[:at] + chance.choice([b"", data[at:end] * 2, chance.choice(MARKS) + data[at:end]]) + data[end:]


def _opened(data):
    """The members of a sound container, and the function that packs them again."""
    if data.startswith(b"PK") and not any(
        member.flag_bits & 1 for member in zipfile.ZipFile(io.BytesIO(data)).infolist()
    ):
        opened = zipfile.ZipFile(io.BytesIO(data))
        return {name: opened.read(name) for name in opened.namelist()}, archive
    if data.startswith(olefile.MAGIC):
        opened = olefile.OleFileIO(data)
        return {tuple(path): opened.openstream(path).read() for path in opened.listdir()}, compound_file
    if data.startswith(b"\x1f\x8b"):
        return {"": gzip.decompress(data)}, lambda members: gzip.compress(members.get("", b""), mtime=0)
    return {}, None


def damaged(data, chance):
    """Mostly inside a member, since checksums would keep damage to the container from the inner readers."""
    members, pack = _opened(data)
    if members and chance.random() < 0.85:
        [name] = chance.choices(list(members), [1 + len(content) ** 0.5 for content in members.values()])
        if chance.random() < 0.05:
            del members[name]
        else:
            members[name] = damaged(members[name], chance)
        return pack(members)
    for _ in range(chance.choice([1, 1, 2, 4, 16])):
        data = _edited(data, chance)
    return data


def all_that_is_shown(name, data):
    page = Page()
    page.plan({name: data})
    page.call("scan_open", data, key=hash(name), name=name, passwords=[libreoffice.PASSWORD])
    page.call("scan_step", seconds=60)
    exported = page.call("scan_export", kind="json", wanted=ALL_ROWS)
    ticket = page.call("scan_ticket", source=None, keep=[])
    return str([page.rows(), page.call("scan_sources", opened=None, count=10), exported, ticket])


@pytest.mark.parametrize("maker", [_generated, _databases, libreoffice.saved_documents])
@given(seed=st.integers(0, 2**64))
def test_no_damage_makes_a_reader_fail(maker, seed):
    chance = random.Random(seed)
    name, data = chance.choice(list(_files(maker).items()))
    assert "urlcrack failed on this file" not in all_that_is_shown(name, damaged(data, chance)), name
