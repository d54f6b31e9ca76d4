"""The page reads each kind of file as the command does."""

import json

import pytest
from playwright.sync_api import expect

import containers
import libreoffice
from commands import urlcrack


def in_command(folder, files, *options):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    rows = map(json.loads, urlcrack("scan", "--json", *options, folder)[1].splitlines())
    return {(row["link"], row["where"].removeprefix(f"{folder}/")) for row in rows}


def in_page(app):
    app.scanned()
    return {(row.get("link", row.get("url")) or "", row["where"]) for row in json.loads(app.downloaded("Export JSON"))}


def test_generated_files(app, tmp_path):
    files = {name: data for name, (data, _) in (containers.samples() | containers.unread_files()).items()}
    app.drop(**files)
    found = in_page(app)
    assert found == in_command(tmp_path, files)
    assert {link for link, _ in found} == {"", *(link for _, links in containers.samples().values() for link in links)}


@pytest.mark.parametrize(
    "endings", [("docx", "xlsx", "pptx"), ("doc", "xls", "ppt"), ("odt", "ods", "odp")], ids="-".join
)
def test_what_libreoffice_saves(app, tmp_path, endings):
    files = {f"a.{ending}": libreoffice.saved_documents()[f"a.{ending}"] for ending in endings}
    app.tab("Scan")
    chosen = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    app.page.locator("input[type=file][multiple]").first.set_input_files(chosen)
    assert in_page(app) == in_command(tmp_path, files) != set()


def test_a_locked_file_asks_for_its_password(app, tmp_path):
    inner = containers.locked_files() | {
        name: libreoffice.saved_documents()[name] for name in ("locked.doc", "locked.xlsx")
    }
    files = {"all.zip": containers.archive(inner)}
    app.drop(**files)
    assert {link for link, _ in in_page(app)} == {""}
    box = app.page.get_by_label("Password for all.zip")
    box.fill(libreoffice.PASSWORD)
    box.press("Enter")
    expect(box).to_have_count(0)
    expect(app.scanned()).to_contain_text("locked.example")
    links = {link for link, _ in in_command(tmp_path, files, "--password", libreoffice.PASSWORD)}
    assert {link for link, _ in in_page(app)} == links
    assert "" not in links
