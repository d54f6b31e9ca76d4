"""The page reads each kind of file as the command does."""

import json
from collections import Counter

from playwright.sync_api import expect

from helpers import containers, libreoffice
from helpers.commands import urlcrack


def summed_up(rows):
    return Counter((row.get("link", row.get("url")) or "", row["where"], row["count"]) for row in rows)


def in_command(folder, files, *options):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    output = urlcrack("scan", "--json", *options, *(folder / name for name in files))[1]
    return summed_up(map(json.loads, output.replace(f"{folder}/", "").splitlines()))


def in_page(app):
    app.scanned()
    return summed_up(json.loads(app.downloaded("Export JSON")))


def links_of(rows):
    return {link for link, *_ in rows}


def test_generated_files(app, tmp_path):
    files = {name: data for name, (data, _) in (containers.samples() | containers.unread_files()).items()}
    app.drop(**files)
    found = in_page(app)
    assert found == in_command(tmp_path, files)
    assert links_of(found) == {"", *(link for _, links in containers.samples().values() for link in links)}


def test_what_libreoffice_saves(app, tmp_path):
    files = {name: data for name, data in libreoffice.saved_documents().items() if name.startswith("a.")}
    app.drop(**files)
    found = in_page(app)
    assert found == in_command(tmp_path, files)
    assert len(found) == sum(map(len, libreoffice.PLACES.values()))


def test_a_locked_file_asks_for_its_password(app, tmp_path):
    saved = {name: libreoffice.saved_documents()[name] for name in ("locked.doc", "locked.xlsx")}
    files = {"all.zip": containers.archive(containers.locked_files() | saved)}
    app.drop(**files)
    assert links_of(in_page(app)) == {""}
    box = app.page.get_by_label("Password for all.zip")
    box.fill(libreoffice.PASSWORD)
    box.press("Enter")
    expect(app.scanned()).to_contain_text("locked.example")
    found = in_page(app)
    assert found == in_command(tmp_path, files, "--password", libreoffice.PASSWORD)
    assert "" not in links_of(found)
