"""What Chromium itself writes, and databases in the page, whose SQLite is older than the command's."""

import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from helpers import histories
from helpers.browsed import VISITS, recorded, site
from helpers.browsing import launch
from helpers.commands import urlcrack
from urlcrack import extract

OFFLINE = "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


def test_what_chromium_writes(playwright, tmp_path):
    since = datetime.now(UTC)
    with site() as address, launch(playwright, *OFFLINE, profile=tmp_path) as context:
        [page] = context.pages
        page.goto(address + "/start")
        page.click("a")
        with page.expect_download() as download:
            page.get_by_text("Invoice").click()
        name = download.value.path().name
        page.goto("chrome://bookmarks", wait_until="commit")
        page.evaluate("(url) => chrome.bookmarks.create({ title: 'Kept', url })", address + "/kept")
    links = [link for file in ("History", "Bookmarks") for link in extract((tmp_path / "Default" / file).read_bytes())]
    visits = recorded(links, address, "visit", since)
    assert [visit[:2] for visit in visits] == VISITS
    assert visits[3][2] == "Sign in – Café"
    assert recorded(links, address, "download", since) == [("/get", "/landing", name), ("/files/1", "/get", name)]
    assert recorded(links, address, "bookmark", since) == [("/kept", None, "Kept")]


def test_the_page_reads_databases_as_the_command_does(app, tmp_path):
    places, log = histories.firefox()
    files = {"History": histories.chromium(), "cut.db": histories.many_visits(300, 300)[:20_000]}
    files |= {"other.db": histories.other_database(), "b.jsonlz4": histories.bookmark_files()["bookmarks.jsonlz4"]}
    files["places.sqlite"] = places
    app.drop(**files)
    app.scanned()
    panel = app.page.get_by_role("tabpanel", name="Scan")
    expect(panel).to_contain_text("No -wal file")
    app.drop(**{"places.sqlite-wal": log})
    expect(panel).not_to_contain_text("No -wal file")
    app.scanned()
    in_page = json.loads(app.downloaded("Export JSON"))

    for name, content in (files | {"places.sqlite-wal": log}).items():
        (tmp_path / name).write_bytes(content)
    output = urlcrack("scan", "--json", *(tmp_path / name for name in files))[1].replace(f"{tmp_path}/", "")
    found = [
        sorted((row["link"] or "", row["where"], row["count"], row["first_seen"]) for row in rows)
        for rows in (in_page, map(json.loads, output.splitlines()))
    ]
    assert found[0] == found[1]
    assert (histories.url("new"), "places.sqlite › visit 3") in [row[:2] for row in found[0]]
