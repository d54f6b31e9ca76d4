"""Files that the command reads a block at a time."""

import csv
import gc
import gzip
import io
import json
import zipfile

import pytest

from helpers.commands import urlcrack, urlcrack_bytes
from helpers.documents import phishing_mail, workbook
from urlcrack import extract
from urlcrack.readers.formats import text as text_format
from urlcrack.readers.web.nodes import Node
from urlcrack.scan.retention import DistinctLinks, PassingOn, Retention
from urlcrack.text import limits

SEPARATOR = "From a@corp.example Mon Mar  2 10:00:00 2026\n"


def mailbox(count):
    def email(number):
        body = f"See https://site{number}.example/a\n\n{SEPARATOR}is no email, but https://late{number}.example/\n"
        return f"From: a{number}@corp.example\nSubject: {number}\n\n{body}\n"

    return "".join(SEPARATOR + (email(n) if n % 5 else phishing_mail().as_string() + "\n") for n in range(count))


def prose(count):
    broken = "see https://corp{0}.example\n.evil.example/café and more\n-----BEGIN PGP MESSAGE-----\n"
    return "".join((broken if n % 7 == 3 else "Größe: https://a.example/{0} x\n").format(n) for n in range(count))


def records(count, broken_at=None):
    lines = (json.dumps({"id": n, "link": f"https://a.example/{n}"}) for n in range(count))
    return "".join(line[: -2 if n == broken_at else None] + "\n" for n, line in enumerate(lines))


FILES = {
    "a.mbox": mailbox(30).encode(),
    "crlf.mbox": mailbox(12).replace("\n", "\r\n").encode(),
    "a.txt": prose(300).encode(),
    "crlf.txt": prose(300).replace("\n", "\r\n").encode("utf-8-sig"),
    "cr.txt": prose(300).replace("\n", "\r").encode(),
    "utf16.txt": prose(300).encode("utf-16"),
    "late.txt": ("https://a.example/ plain\n" * 99 + "Un café à la crème: https://a.example/café\n" * 99).encode(),
    "a.csv": ("name,link\n" + "".join(f'{n},"see\nhttps://a.example/{n},b\nthere"\n' for n in range(300))).encode(),
    "a.jsonl": records(300).encode(),
    "broken.jsonl": records(300, broken_at=120).encode(),
    # These cannot be streamed.
    "a.json": json.dumps([f"https://a.example/{n}" for n in range(300)], indent=1).encode(),
    "a.eml": phishing_mail().as_bytes(),
    "a.xlsx": workbook(),
}


def in_small_blocks(monkeypatch, size=997):
    monkeypatch.setattr(limits, "BLOCK_SIZE", size)
    monkeypatch.setattr(text_format, "_PIECE", 200)


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("name", FILES)
def test_blocks_give_what_the_whole_file_gives(name, is_packed, tmp_path, monkeypatch):
    file = tmp_path / (name + ".gz" * is_packed)
    file.write_bytes(gzip.compress(FILES[name]) if is_packed else FILES[name])

    def results():
        status, output, errors = urlcrack("scan", "--json", file)
        return status, sorted(output.splitlines()), sorted(errors.splitlines())

    whole = results()
    in_small_blocks(monkeypatch)
    monkeypatch.setattr("urlcrack.readers.formats.gzip._CHUNK", 100)
    assert len(whole[1]) > 1
    assert results() == whole


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("name", ["a.mbox", "a.txt", "a.csv", "a.jsonl"])
def test_the_limit_for_a_file_does_not_hold_for_a_stream(name, pack, monkeypatch):
    links = len(urlcrack_bytes("scan", "--json", input=FILES[name])[1].splitlines())
    in_small_blocks(monkeypatch)
    monkeypatch.setattr("urlcrack.readers.formats.gzip._CHUNK", 100)
    monkeypatch.setattr(limits, "FILE_SIZE", 5000)
    monkeypatch.setattr(limits, "UNPACKED_SIZE", 15_000)
    status, output, _ = urlcrack_bytes("scan", "--json", input=pack(FILES[name]))
    assert (status, len(output.splitlines())) == (0, links)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (FILES["a.json"], "It is too large"),
        (gzip.compress(FILES["a.json"]), "It is too large"),
        (gzip.compress(gzip.compress(FILES["a.txt"])), "unpacks to more"),
        (b"https://a.example/\n" * 99 + b"a" * 9000, "A line of it is too large"),
        (mailbox(4).encode() + b"a line\n" * 2000, "An email in it is too large"),
    ],
    ids=range(5),
)
def test_what_cannot_be_streamed_keeps_the_limit(content, said, monkeypatch):
    in_small_blocks(monkeypatch)
    monkeypatch.setattr(limits, "FILE_SIZE", 4000)
    assert said in urlcrack_bytes("scan", input=content)[2].decode()


def test_a_cut_off_gzip_stream_keeps_its_links_and_says_so(monkeypatch):
    in_small_blocks(monkeypatch, 300)
    monkeypatch.setattr("urlcrack.readers.formats.gzip._CHUNK", 100)
    _, output, errors = urlcrack_bytes("scan", "--json", input=gzip.compress(records(900).encode())[:-200])
    assert b"https://a.example/500" in output
    assert b"gzip file is damaged" in errors


def test_an_archive_at_the_end_of_a_stream_is_not_passed_over(monkeypatch):
    in_small_blocks(monkeypatch)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.txt", "https://evil.example/" * 9)
    status, _, errors = urlcrack_bytes("scan", input=FILES["a.txt"] + packed.getvalue())
    assert status
    assert b"ends with a ZIP archive" in errors


def test_a_long_sheet_needs_no_table_and_still_fails_on_its_last_row(monkeypatch):
    monkeypatch.setattr(PassingOn, "most_assessments", 700)
    links = [f"https://a.example/{number % 1500}" for number in range(2500)] + ["https://bank.example@evil.example/"]
    text = "id,link\n" + "".join(f"{number},{link}\n" for number, link in enumerate(links))
    status, output, _ = urlcrack("scan", "--rows", "--fail-on", "warning", "--input-format", "csv", input=text)
    rows = list(csv.reader(io.StringIO(output)))
    assert (status, [row[2] for row in rows[1:]]) == (3, links)


@pytest.mark.parametrize("output", [["--json"], []])
def test_a_mailbox_s_repeated_links_need_no_rows(output, tmp_path, monkeypatch):
    def dated(day):
        return SEPARATOR + f"Date: {day} Mar 2026 10:00:00 +0000\n" + phishing_mail().as_string() + "\n"

    (tmp_path / "a.mbox").write_text("".join(map(dated, (5, 2, 9, 3))) + mailbox(7))
    (tmp_path / "b.eml").write_bytes(FILES["a.eml"])
    (tmp_path / "c.mbox").write_bytes(FILES["crlf.mbox"])
    folded = urlcrack("scan", "--fail-on", "warning", *output, tmp_path)
    monkeypatch.setattr(DistinctLinks, "add", Retention.add)
    assert folded == urlcrack("scan", "--fail-on", "warning", *output, tmp_path)
    assert "evil.example" in folded[1]


def test_a_page_that_has_been_read_needs_no_collector():
    gc.collect()
    gc.disable()
    try:
        assert list(extract('<p><a href="https://a.example/"><b>x</b></a>', "html"))
        assert [each for each in gc.get_objects() if type(each) is Node] == []
    finally:
        gc.enable()
