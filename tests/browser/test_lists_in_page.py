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
    """The record, wherever it is kept."""
    app.settle()
    return app.page.evaluate(
        """async (key) => {
            const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
            const pointer = localStorage.getItem(key);
            if (!pointer?.includes('"id"')) return pointer;
            const database = await done(indexedDB.open("urlcrack"));
            const record = await done(database.transaction("lists").objectStore("lists").get(JSON.parse(pointer).id));
            database.close();
            return record;
        }""",
        KEY,
    )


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
    assert app.page.evaluate("indexedDB.databases()") == []


def test_version_1_opens_and_what_another_tab_forgot_stays_forgotten(app):
    with_stored(app, (ROOT / "tests/golden/stored-lists-v1.json").read_text())
    remember = open_lists(app)
    expect(app.box("Block list")).to_have_value("evil.example\n203.0.113.0/24\n0.0.0.0 ads.example")
    assert json.loads(stored(app)) == {
        "version": 2,
        "lists": {
            "block": ["evil.example\n203.0.113.0/24\n0.0.0.0 ads.example"],
            "allow": ["bücher.example"],
            "protect": ["corp.example"],
        },
    }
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


def test_a_large_list_is_remembered_and_can_be_removed(app):
    open_lists(app).check()
    # localStorage has room for about 5 MB.
    names = "#" * 5_500_000 + "\n0.0.0.0 evil.example"
    app.page.get_by_label("Add to the block list from a file").set_input_files(
        {"name": "hosts", "mimeType": "text/plain", "buffer": names.encode()}
    )
    expect(app.page.locator("#list-block-state")).to_have_text("1 entry.")
    app.settle()
    app.page.reload()
    expect(app.crack("https://evil.example/").locator(".findings")).to_contain_text("block list")
    open_lists(app)
    app.button("Remove hosts").click()
    assert json.loads(stored(app))["lists"]["block"] == []


def test_lists_that_do_not_fit_say_so(app):
    open_lists(app).check()
    before = stored(app)
    app.page.evaluate(
        "() => { IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }; }"
    )
    app.box("Block list").fill("a.example")
    expect(app.page.get_by_role("dialog")).to_contain_text("larger than this browser has room for")
    assert stored(app) == before


def test_a_list_without_an_entry_is_an_error(app):
    open_lists(app)
    app.drop(app.box("Block list"), **{"empty.csv": b"id,domain\n"})
    expect(app.page.locator("#list-block-state")).to_contain_text("The file was not added. The list has no entries.")
    app.box("Allow list").fill("# none yet")
    expect(app.page.locator("#list-allow-state")).to_contain_text("The list has no entries.")
    app.button("Done").click()
    expect(app.button("Host lists (error)")).to_be_visible()
    expect(app.crack("https://a.example/").locator(".findings")).to_contain_text("not on the allow list")


def test_a_file_dropped_on_a_box_loads_there(app):
    open_lists(app)
    app.drop(app.box("Allow list"), **{"ours.xlsx": saved(book_of(["Owner", "Domain"], ["IT", "good.example"]))})
    expect(app.page.locator("#list-allow-lines")).to_contain_text("ours.xlsxRemove1 entry. Read as a table.")
    app.drop(app.box("Block list"), **{"hosts.txt": "evil.example".encode("utf-16")})
    expect(app.box("Block list")).to_have_value("evil.example")
    app.drop(app.box("Your own domains"), **{"cut.xlsx": saved(book_of(["a"]))[:300]})
    expect(app.page.locator("#list-protect-state")).to_contain_text("The file was not added")
    app.button("Done").click()
    expect(app.page.get_by_role("tab", name="Crack")).to_have_attribute("aria-selected", "true")
