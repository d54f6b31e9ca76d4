"""Damaged files of every format: a scan says what is wrong with them, and never fails itself."""

import gzip
import io
import json
import random
import re
import sqlite3
import zipfile
from contextlib import closing
from functools import cache

import olefile
import pytest
from hypothesis import given, settings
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

TIMES = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "2026-02-30 24:00:60", "31/Dec/9999:23:59:59 -2359"]
FIELDS = [None, True, -1, 0, 1.5, 2**63 - 1, -1e308, float("inf"), "", "-", "²", "9" * 5000, "[", "a\nb", "\0", *TIMES]
FIELDS += [logs.URL, logs.SQUID, logs.EMAIL, "//", ":", "a.example:99999", "multipart/x", "message/rfc822", "A"]
FIELD = re.compile(r'[^\s",;|=\[\]]+')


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


def _histories():
    return {"History": histories.chromium(), "History.db": histories.safari(), "places.sqlite": histories.firefox()[0]}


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


def with_other_value(value, chance):
    """Still valid JSON, so that the change reaches the code that reads its members."""
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.1:
        return chance.choice([*FIELDS, "\ud800", [], {}, [value], {"a": value}, [value, value]])
    changed = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed[key] = with_other_value(value[key], chance)
    return changed


def with_other_fields(text, chance):
    return FIELD.sub(lambda field: str(chance.choice(FIELDS)) if chance.random() < 0.08 else field[0], text)


def odd_log(chance):
    name, (text, _) = chance.choice([*logs.LINES.items(), *logs.TABLES.items()])
    lines = [text, with_other_fields(text, chance)]
    return name, "\n".join(chance.sample(lines, chance.choice([1, 2]))).encode()


def odd_records(chance):
    attached = {"attachments": [{"name": "a.txt", "contentType": "text/plain", "contentBytes": "YS5i"}]}
    emails = [logs.GMAIL_RAW, logs.GMAIL_FULL, logs.GRAPH | attached]
    record = changed = chance.choice(chance.choice([emails, [each for each, _ in logs.RECORDS.values()]]))
    for _ in range(chance.choice([1, 2, 4])):
        changed = with_other_value(changed, chance)
    return "a.json", logs.as_json_lines(*chance.sample([record, changed], 2)).encode()


def odd_history(chance):
    """SQLite lets any column hold a value of any type."""
    name = chance.choice(["History", "History.db", "places.sqlite"])
    with closing(sqlite3.connect(":memory:", autocommit=True)) as connection:
        data = _files(_histories)[name]
        # A database in memory cannot have a write-ahead log.
        connection.deserialize(data[:18] + b"\1\1" + data[20:])
        columns = connection.execute(
            "SELECT t.name, c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE NOT c.pk"
        ).fetchall()
        for table, column in chance.sample(columns, 3):
            value = chance.choice([*FIELDS, 1, 2, b"\xff"])
            connection.execute(
                f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid >= ?", (value, chance.randrange(3))
            )
        return name, connection.serialize()


@pytest.mark.parametrize("make", [odd_log, odd_records, odd_history])
@settings(max_examples=settings().max_examples // 3)
@given(seed=st.integers(0, 2**64))
def test_no_value_in_a_record_makes_a_reader_fail(make, seed):
    name, data = make(random.Random(seed))
    assert "urlcrack failed on this file" not in all_that_is_shown(name, data), data
