"""Databases with the tables that browsers have, and other files that they write."""

import json
import plistlib
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

NOON = datetime(2026, 3, 3, 12, tzinfo=UTC)
UNIX = int(NOON.timestamp())
CHROMIUM_NOON = (UNIX + 11_644_473_600) * 10**6
APPLE_NOON = UNIX - 978_307_200
CHROMIUM_TABLES = """
    CREATE TABLE meta(key LONGVARCHAR NOT NULL UNIQUE PRIMARY KEY, value LONGVARCHAR);
    CREATE TABLE urls(id INTEGER PRIMARY KEY AUTOINCREMENT, url LONGVARCHAR, title LONGVARCHAR, last_visit_time INTEGER);
    CREATE INDEX urls_url_index ON urls (url);
    CREATE TABLE visits(id INTEGER PRIMARY KEY, url INTEGER, visit_time INTEGER, from_visit INTEGER,
        opener_visit INTEGER, external_referrer_url TEXT);
    CREATE TABLE visit_source(id INTEGER PRIMARY KEY, source INTEGER NOT NULL);
    CREATE TABLE downloads(id INTEGER PRIMARY KEY, target_path LONGVARCHAR, start_time INTEGER, referrer VARCHAR);
    CREATE TABLE downloads_url_chains(id INTEGER, chain_index INTEGER, url LONGVARCHAR, PRIMARY KEY (id, chain_index));
"""
FIREFOX_TABLES = """
    CREATE TABLE moz_places(id INTEGER PRIMARY KEY, url LONGVARCHAR, title LONGVARCHAR, last_visit_date INTEGER);
    CREATE TABLE moz_historyvisits(id INTEGER PRIMARY KEY, from_visit INTEGER, place_id INTEGER, visit_date INTEGER,
        visit_type INTEGER);
    CREATE TABLE moz_bookmarks(id INTEGER PRIMARY KEY, fk INTEGER, title LONGVARCHAR, dateAdded INTEGER);
    CREATE TABLE moz_anno_attributes(id INTEGER PRIMARY KEY, name VARCHAR(32) UNIQUE NOT NULL);
    CREATE TABLE moz_annos(id INTEGER PRIMARY KEY, place_id INTEGER, anno_attribute_id INTEGER, content LONGVARCHAR);
"""


def url(name):
    return f"https://{name}.example/p"


def database(script, **rows):
    with closing(sqlite3.connect(":memory:", autocommit=True)) as connection:
        connection.executescript(f"PRAGMA page_size = 1024; {script}; BEGIN")
        for table, values in rows.items():
            for row in values:
                connection.execute(f"INSERT INTO {table} VALUES ({','.join('?' * len(row))})", row)
        connection.execute("COMMIT")
        return connection.serialize()


def chromium():
    return database(
        CHROMIUM_TABLES,
        urls=[(1, url("mail"), "Inbox", 0), (2, url("phish"), "Sign in", 0), (3, url("old"), "Old", CHROMIUM_NOON)],
        visits=[
            (1, 1, CHROMIUM_NOON, 0, 0, "android-app://com.slack/"),
            (2, 2, CHROMIUM_NOON + 1, 1, 0, ""),
            (3, 2, CHROMIUM_NOON + 2, 0, 1, None),
        ],
        visit_source=[(3, 0)],
        downloads=[(1, "C:\\Users\\a\\pay.exe", CHROMIUM_NOON, url("phish"))],
        downloads_url_chains=[(1, 1, url("cdn")), (1, 0, url("get"))],
    )


def many_visits(count, pages):
    return database(
        CHROMIUM_TABLES,
        urls=((number + 1, url(f"n{number}"), "A title", 0) for number in range(pages)),
        visits=((number + 1, number % pages + 1, CHROMIUM_NOON + number, number, 0, "") for number in range(count)),
    )


def firefox():
    """The database and its -wal file while Firefox is open. Only the log has the visit to new.example."""
    time = UNIX * 10**6
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "places.sqlite")
        with closing(sqlite3.connect(path, autocommit=True)) as connection:
            connection.executescript(f"""
                PRAGMA page_size = 1024; PRAGMA synchronous = OFF; PRAGMA journal_mode = WAL; {FIREFOX_TABLES}
                INSERT INTO moz_places VALUES (1, '{url("start")}', 'Start', {time}), (2, '{url("file")}', NULL, {time}),
                    (3, '{url("kept")}', NULL, NULL), (4, 'place:sort=8', NULL, NULL);
                INSERT INTO moz_historyvisits VALUES (1, 0, 1, {time}, 1), (2, 1, 2, {time}, 7);
                INSERT INTO moz_bookmarks VALUES (1, NULL, 'Folder', {time}), (2, 3, 'Kept', {time}), (3, 4, '', 1);
                INSERT INTO moz_anno_attributes VALUES (1, 'downloads/destinationFileURI');
                INSERT INTO moz_annos VALUES (1, 2, 1, 'file:///home/a/pay%20now.zip');
                PRAGMA wal_checkpoint(RESTART);
                INSERT INTO moz_places VALUES (5, '{url("new")}', 'New', {time});
                INSERT INTO moz_historyvisits VALUES (3, 1, 5, {time}, 1);
            """)
            return path.read_bytes(), Path(f"{path}-wal").read_bytes()


def safari():
    return database(
        """CREATE TABLE history_items(id INTEGER PRIMARY KEY AUTOINCREMENT, url TEXT NOT NULL UNIQUE);
        CREATE TABLE history_visits(id INTEGER PRIMARY KEY, history_item INTEGER, visit_time REAL, title TEXT,
            redirect_source INTEGER NULL UNIQUE, origin INTEGER)""",
        history_items=[(1, url("short")), (2, url("long"))],
        history_visits=[(1, 1, APPLE_NOON, None, None, 0), (2, 2, APPLE_NOON + 0.5, "Long", 1, 1)],
    )


def mozlz4(data):
    """With literals alone."""
    more = len(data) - 15
    return (
        b"mozLz40\0" + len(data).to_bytes(4, "little") + b"\xf0" + b"\xff" * (more // 255) + bytes([more % 255]) + data
    )


def bookmark_files():
    """Each holds kept.example, under the title Kept, from noon."""
    kept = url("kept")
    entry = {"date_added": str(CHROMIUM_NOON), "name": "Kept", "type": "url", "url": kept}
    place = {
        "title": "Kept",
        "dateAdded": UNIX * 10**6,
        "type": "text/x-moz-place",
        "uri": kept,
        "iconUri": url("icon"),
    }
    backup = json.dumps({"type": "text/x-moz-place-container", "children": [place, place | {"uri": "place:sort=8"}]})
    leaf = {"WebBookmarkType": "WebBookmarkTypeLeaf", "URLString": kept, "URIDictionary": {"title": "Kept"}}
    leaf["ReadingList"] = {"DateAdded": NOON.replace(tzinfo=None)}
    return {
        "Bookmarks": json.dumps({"checksum": "0", "roots": {"other": {"children": [entry]}}}, indent=3).encode(),
        "bookmarks.json": backup.encode(),
        "bookmarks.jsonlz4": mozlz4(backup.encode()),
        "Bookmarks.plist": plistlib.dumps({"Children": [leaf]}, fmt=plistlib.FMT_BINARY),
        "bookmarks.html": f'<!DOCTYPE NETSCAPE-Bookmark-file-1>\n<DL><DT><A HREF="{kept}" ADD_DATE="{UNIX}">Kept</A>'.encode(),
    }


def other_database():
    return database(
        """CREATE TABLE "my `notes`"(Body TEXT, data BLOB, computed AS ('https://' || 'computed.example/'));
        CREATE TABLE pairs(key TEXT PRIMARY KEY, value) WITHOUT ROWID;
        CREATE VIEW endless AS WITH RECURSIVE c(x) AS (SELECT 'https://view.example/' UNION ALL SELECT x FROM c)
            SELECT * FROM c;
        CREATE VIRTUAL TABLE words USING fts5(text);
        CREATE TRIGGER again AFTER DELETE ON pairs BEGIN SELECT * FROM endless; END""",
        **{'"my `notes`"': [(f"See {url('text')} now", url("blob").encode()), (1.5, url("wide").encode("utf-16-le"))]},
        pairs=[("a", url("pair"))],
        words=[(url("indexed"),)],
    )
