"""Browsers' histories and bookmarks, and SQLite files of any kind."""

import gzip
import json
import plistlib
import sqlite3
from datetime import timedelta

import pytest

from helpers import histories
from helpers.commands import urlcrack
from helpers.histories import NOON, database, url
from helpers.hostile_files import archive, tarred
from helpers.reading import results
from urlcrack import URLError, extract, scan
from urlcrack.readers.events import Attachment, Link, Notice, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.readers.visits import Visit, VisitKind
from urlcrack.text import limits

PAGE, DOWNLOAD, BOOKMARK = VisitKind.PAGE, VisitKind.DOWNLOAD, VisitKind.BOOKMARK
PLACES, LOG = histories.firefox()


def visits(found):
    return [(each.url, each.where, each.visit) for each in found if isinstance(each, Link)]


def problems(found):
    return " ".join(each.message for each in found if isinstance(each, Unread | Notice))


def with_log(content, log):
    return list(Extraction().events(Attachment(content, "", write_ahead_log=log)))


def scanned(*paths):
    status, output, errors = urlcrack("scan", "--json", *paths)
    return status, [json.loads(line) for line in output.splitlines()], errors


def test_chromium():
    tick = timedelta(microseconds=1)
    assert visits(extract(histories.chromium())) == [
        (url("mail"), "visit 1", Visit(PAGE, NOON, None, "Inbox", "android-app://com.slack/")),
        (url("phish"), "visit 2", Visit(PAGE, NOON + tick, None, "Sign in", url("mail"))),
        (url("phish"), "visit 3, on another device", Visit(PAGE, NOON + 2 * tick, None, "Sign in", url("mail"))),
        (url("get"), "download 1", Visit(DOWNLOAD, NOON, None, "pay.exe", url("phish"))),
        (url("cdn"), "download 1, redirect 1", Visit(DOWNLOAD, NOON, None, "pay.exe", url("get"))),
        (url("old"), "URL 3, last visit", Visit(PAGE, NOON, None, "Old")),
        ("android-app://com.slack/", "visit 1, referrer", None),
    ]


def test_early_chromium_kept_a_download_in_one_row():
    tables = """CREATE TABLE urls(id INTEGER PRIMARY KEY, url, last_visit_time); CREATE TABLE visits(url, visit_time);
        CREATE TABLE downloads(full_path, url, start_time); CREATE TABLE added(note)"""
    data = database(tables, downloads=[("/a/b.zip", url("get"), histories.UNIX)], added=[(url("added"),)])
    assert visits(extract(data)) == [
        (url("get"), "download 1", Visit(DOWNLOAD, NOON, None, "b.zip")),
        (url("added"), "table added, column note, row 1", None),
    ]


def test_firefox_with_its_log():
    found = with_log(PLACES, LOG)
    assert visits(found) == [
        (url("start"), "visit 1", Visit(PAGE, NOON, None, "Start")),
        (url("file"), "download 2", Visit(DOWNLOAD, NOON, None, "pay now.zip", url("start"))),
        (url("new"), "visit 3", Visit(PAGE, NOON, None, "New", url("start"))),
        (url("kept"), "bookmark 2", Visit(BOOKMARK, NOON, None, "Kept")),
    ]
    assert not problems(found)


def test_safari():
    later = NOON + timedelta(seconds=0.5)
    assert visits(extract(histories.safari())) == [
        (url("short"), "visit 1", Visit(PAGE, NOON)),
        (url("long"), "visit 2, on another device", Visit(PAGE, later, None, "Long", url("short"))),
    ]


@pytest.mark.parametrize("name", histories.bookmark_files())
def test_bookmarks(name):
    [link] = results(histories.bookmark_files()[name], name)
    assert (link.url, link.visit) == (url("kept"), Visit(BOOKMARK, NOON, None, "Kept"))


def test_safaris_downloads_and_an_exported_history():
    entry = {"DownloadEntryURL": url("a"), "DownloadEntryPath": "/Users/a/b.dmg"}
    downloads = plistlib.dumps({"DownloadHistory": [entry | {"DownloadEntryDateAddedKey": NOON.replace(tzinfo=None)}]})
    assert visits(extract(downloads)) == [(url("a"), "download 1", Visit(DOWNLOAD, NOON, None, "b.dmg"))]
    exported = json.dumps({"history": [{"url": url("a"), "time_usec": histories.UNIX * 10**6, "title": "A"}]})
    assert visits(extract(exported)) == [(url("a"), "visit 1", Visit(PAGE, NOON, None, "A"))]


def test_json_that_only_looks_like_bookmarks_hides_nothing():
    for name in ("a", "b"):
        text = f'{{"time_usec": 1, "a": "{url("first")}", "{name}": "{url("second")}"}}'
        assert [link.url for link in extract(text)] == [url("first"), url("second")]


def test_lz4_matches_may_overlap():
    block = b"\xff\x04" + b"https://a.example/x" + b"\x01\x00\x01" + b"\x10y"
    [link] = extract(b"mozLz40\0" + (40).to_bytes(4, "little") + block)
    assert link.url == "https://a.example/" + "x" * 21 + "y"


def test_any_database_is_searched_and_nothing_in_it_is_run():
    assert [(each.url, each.where) for each in results(histories.other_database())] == [
        (url("text"), "table my `notes`, column Body, row 1"),
        (url("blob"), "table my `notes`, column data, row 1"),
        (url("wide"), "table my `notes`, column data, row 2"),
        (url("pair"), "table pairs, column value, row 1"),
        (url("indexed"), "table words_content, column c0, row 1"),
    ]


def test_blobs_are_opened_or_reported():
    rows = [(gzip.compress(url("packed").encode()),), (b"\x12\x80" + url("binary").encode(),), (b"\x12\x80",)]
    link, unread = results(database("PRAGMA encoding = 'UTF-16le'; CREATE TABLE t(a)", t=rows))
    assert (link.url, link.where) == (url("packed"), "table t, column a, row 1 › line 1")
    assert (unread.where, "binary format" in unread.message) == ("table t, column a", True)


ENDLESS = "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x FROM c) SELECT x AS a FROM c WHERE x = 2"
DOUBLING = ", ".join(f"c{n + 1} AS (SELECT 1 FROM c{n}, c{n} AS d)" for n in range(60))


@pytest.mark.parametrize(
    "statement",
    [
        f"CREATE VIEW u AS {ENDLESS}",
        f"CREATE VIEW u AS WITH c0 AS (SELECT 1), {DOUBLING} SELECT * FROM c60",
        f"CREATE VIEW sqlite_schema AS {ENDLESS}",
        "CREATE VIRTUAL TABLE u USING dbstat",
        "CREATE TABLE sqlite_stat1(tbl, idx, stat AS (instr(hex(zeroblob(9000000)), hex(zeroblob(4000000)) || 1)))",
    ],
)
def test_a_schema_that_lies_runs_nothing(statement):
    """A dropped table leaves a gap in the numbers of the schema's rows."""
    script = f"""CREATE TABLE gone(a); CREATE TABLE t(a); DROP TABLE gone; INSERT INTO t VALUES ('{url("a")}');
        PRAGMA writable_schema = ON; INSERT INTO sqlite_master VALUES ('table', 'v', 'v', 3, '{statement}'),
        ('table', 'u', 'u', 3, 'CREATE TABLE IF NOT EXISTS u(a)')"""
    assert [each.where for each in results(database(script))] == [f"table {name}, column a, row 1" for name in "tu"]


def test_a_small_file_cannot_yield_without_end():
    repeated = database(
        f"CREATE TABLE t(a); {'INSERT INTO t VALUES (1);' * 999} ALTER TABLE t ADD b DEFAULT '{'a' * 9000}'"
    )
    assert "far more than a file of its size" in problems(results(repeated))
    rows = [(number, 1, 1, 0, 0, "") for number in range(2000)]
    history = database(histories.CHROMIUM_TABLES, urls=[(1, url("a") + "a" * 99_000, "", 0)], visits=rows)
    assert "repeat far more text" in problems(results(history))


def test_damage_costs_only_its_own_page():
    whole = database("CREATE TABLE t(a)", t=[(url(f"n{number}"),) for number in range(1000)])
    links = [link.url for link in extract(whole)]
    lost = [link for link in links if link.encode() in whole[10_240:11_264]]
    found = results(whole[:10_240] + b"\xff" * 1024 + whole[11_264:])
    missing = set(links) - {link for link, *_ in visits(found)}
    assert set(lost) <= missing
    assert len(missing) <= 1.2 * len(lost)
    assert "rows may be missing" in problems(found)

    found = results(whole[:10_900])
    assert [link for link, *_ in visits(found)] == [link for link in links if link.encode() in whole[:10_240]]
    assert "cut short" in problems(found)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "locked"),
        (bytes(range(256)) * 16, "encrypted or damaged"),
        (PLACES[:50], "header"),
        (PLACES[:500], "cut short"),
        (PLACES[:100] + b"\xff" * 5000, "damaged"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_says_why(content, words):
    with pytest.raises(URLError, match=words):
        results(content, "Default/History")


def test_a_large_database_has_a_limit_of_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 1000)
    (tmp_path / "History").write_bytes(histories.chromium())
    assert len(scanned(tmp_path)[1]) == 6 == len(list(extract(histories.chromium()))) - 1
    monkeypatch.setattr(limits, "DATABASE_SIZE", 1000)
    assert "too large" in scanned(tmp_path)[2]


def test_a_missing_or_damaged_log_is_reported():
    flipped = LOG[:2000] + bytes([LOG[2000] ^ 1]) + LOG[2001:]
    for log, words in ((None, "No -wal file"), (LOG[:2000], "cut short"), (flipped, "damaged"), (LOG[:9], "damaged")):
        found = with_log(PLACES, log)
        assert words in problems(found)
        assert "visit 3" not in [where for _, where, _ in visits(found)]
        assert url("start") in [link for link, *_ in visits(found)]
    assert "another database" in problems(with_log(database("PRAGMA page_size = 512; CREATE TABLE t(a)"), LOG))
    assert "was not read. Denied." in problems(with_log(PLACES, URLError("unreadable-file", "Denied.")))
    assert "together with that database" in problems(results(LOG))


def test_a_name_that_ends_in_wal_hides_nothing():
    assert [link for link, *_ in visits(with_log(b"text", url("a").encode()))] == [url("a")]


@pytest.mark.parametrize("pack", [archive, tarred])
@pytest.mark.parametrize("order", [1, -1])
def test_a_log_in_an_archive(pack, order):
    members = [("p/places.sqlite", PLACES), ("p/places.sqlite-wal", LOG), ("q/places.sqlite", PLACES)]
    found = results(pack(dict(members[::order])))
    assert [where for link, where, _ in visits(found) if link == url("new")] == ["p/places.sqlite › visit 3"]
    assert [each.where for each in found if not isinstance(each, Link)] == ["q/places.sqlite"]


def test_the_library_pairs_a_database_with_its_log():
    result = scan({"places.sqlite-wal": LOG, "places.sqlite": PLACES})
    assert len(result.sources) == 1
    assert url("new") in [row.to_dict()["link"] for row in result.rows]


def test_the_command_reads_an_open_database_and_changes_nothing(tmp_path):
    path = tmp_path / "places.sqlite"
    browser = sqlite3.connect(path, autocommit=True)
    browser.executescript(f"""PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; {histories.FIREFOX_TABLES}
        INSERT INTO moz_places VALUES (1, '{url("new")}', '', 1); INSERT INTO moz_historyvisits VALUES (1, 0, 1, 1, 1);
        PRAGMA cache_size = 1; BEGIN EXCLUSIVE;
        INSERT INTO moz_places VALUES (2, '{url("uncommitted")}', zeroblob(99999), 1)""")
    before = {each: each.read_bytes() for each in tmp_path.iterdir()}
    for given in ([path], [tmp_path], [f"{path}-wal", path]):
        status, rows, errors = scanned(*given)
        assert (status, [(row["link"], row["where"]) for row in rows]) == (0, [(url("new"), f"{path} › visit 1")])
        assert "-wal" not in errors
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == before
    browser.close()


def test_of_a_profile_only_the_history_and_bookmarks_are_read(tmp_path):
    files = {"Default/History": histories.chromium(), "Default/Bookmarks": histories.bookmark_files()["Bookmarks"]}
    files |= {"Default/Preferences": b"{}", "Default/Cache/a": b"\0\x01", "notes.txt": url("beside").encode()}
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    status, rows, _ = scanned(tmp_path)
    assert status == 0
    assert {url("phish"), url("kept"), url("beside")} <= {row["link"] for row in rows}
    assert [row["where"] for row in rows if not row["link"]] == [f"{tmp_path}/Default › 2 other files"]
