"""Host lists in the page: files that are dropped on them, and remembering them."""

import json

import pytest
from playwright.sync_api import expect

from helpers.browsing import DIST
from helpers.samples import ROOT
from helpers.spreadsheets import book_of, saved

KEY = "urlcrack.lists"


def open_lists(app):
    app.page.get_by_role("button", name="Host lists").click()
    return app.page.get_by_label("Remember the lists on this device")


def stored(app):
    app.settle()
    return app.page.evaluate("(key) => localStorage.getItem(key)", KEY)


def with_stored(app, record):
    app.page.evaluate("([key, record]) => localStorage.setItem(key, record)", [KEY, record])
    app.page.reload()


@pytest.mark.parametrize("build", ["hosted", "single file"])
def test_lists_are_remembered_only_when_asked_and_can_be_forgotten(new_app, site, build):
    app = new_app().open(site if build == "hosted" else (DIST / "urlcrack.html").as_uri())
    remember = open_lists(app)
    app.box("Block list").fill("evil.example")
    assert stored(app) is None
    remember.check()
    app.box("Allow list").fill("good.example")
    assert json.loads(stored(app))["lists"] == {"block": ["evil.example"], "allow": ["good.example"], "protect": []}
    app.page.reload()
    expect(app.crack("https://evil.example/").locator(".findings")).to_contain_text("block list")
    expect(open_lists(app)).to_be_checked()
    app.button("Forget the stored lists").click()
    expect(app.box("Block list")).to_have_value("evil.example")
    app.box("Block list").fill("other.example")
    assert stored(app) is None


def test_version_1_opens_and_what_another_tab_forgot_stays_forgotten(app):
    with_stored(app, (ROOT / "tests/golden/stored-lists-v1.json").read_text())
    remember = open_lists(app)
    expect(app.box("Block list")).to_have_value("evil.example\n203.0.113.0/24\n0.0.0.0 ads.example")
    app.settle()
    app.page.evaluate("localStorage.clear()")
    app.box("Block list").fill("a.example")
    assert stored(app) is None
    expect(remember).not_to_be_checked()
    expect(app.page.get_by_role("dialog")).to_contain_text("Another tab")


def test_a_second_tab_follows_the_lists_and_clearing_can_be_undone(app, site):
    other = type(app)(app.page.context.new_page()).open(site)
    open_lists(other)
    other.box("Allow list").fill("own.example")
    open_lists(app).check()
    app.box("Block list").fill("evil.example")
    expect(other.box("Block list")).to_have_value("evil.example")
    assert "own.example" not in stored(other)
    other.page.get_by_label("Remember the lists").check()
    expect(app.box("Allow list")).to_have_value("own.example")
    app.button("Clear all").click()
    expect(other.box("Block list")).to_be_empty()
    app.button("Undo clearing").click()
    expect(other.box("Block list")).to_have_value("evil.example")
    assert json.loads(stored(app))["lists"] == {"block": ["evil.example"], "allow": ["own.example"], "protect": []}


def test_a_later_version_is_said_and_left_alone(app):
    with_stored(app, later := '{"version": 7, "anything": "else"}')
    expect(app.page.get_by_role("alert")).to_contain_text("later release")
    remember = open_lists(app)
    app.box("Block list").fill("a.example")
    remember.click()
    assert stored(app) == later
    expect(remember).not_to_be_checked()


def test_lists_that_do_not_fit_say_so(app):
    open_lists(app).check()
    before = stored(app)
    long = {"name": "a.txt", "mimeType": "text/plain", "buffer": b"#" * 6_000_000}
    app.page.get_by_label("Add to the block list from a file").set_input_files(long)
    expect(app.page.get_by_role("dialog")).to_contain_text("larger than this browser stores")
    assert stored(app) == before


def test_a_file_dropped_on_a_box_loads_there(app):
    open_lists(app)
    app.drop(app.box("Allow list"), **{"ours.xlsx": saved(book_of(["Owner", "Domain"], ["IT", "good.example"]))})
    expect(app.box("Allow list")).to_have_value("good.example")
    app.drop(app.box("Block list"), **{"hosts.txt": "evil.example".encode("utf-16")})
    expect(app.box("Block list")).to_have_value("evil.example")
    app.drop(app.box("Your own domains"), **{"cut.xlsx": saved(book_of(["a"]))[:300]})
    expect(app.page.locator("#list-protect-state")).to_contain_text("The file was not added")
    app.button("Done").click()
    expect(app.page.get_by_role("tab", name="Crack")).to_have_attribute("aria-selected", "true")
