"""Every operation of the page, without a browser."""

import json
import re

import pytest

from helpers.samples import ROOT, TARGET, WRAPPED
from helpers.showing import ALL_ROWS, Page, given
from sitebuild.declarations import declarations
from urlcrack.bridge import all_operations
from urlcrack.text import limits


@pytest.fixture
def page():
    return Page()


def test_every_operation_has_a_test_and_a_declaration():
    tests = "".join(path.read_text() for path in (ROOT / "tests/unit").glob("*.py"))
    assert [name for name in all_operations() if not re.search(rf'(?:call|ask)\(\s*"{name}"', tests)] == []
    assert [name for name in all_operations() if f"    {name}: {{ args" not in declarations()] == []


def test_cracking(page):
    link = given(WRAPPED["nested"])
    assert page.call("crack", given=link)["report"]["destination"]["headline"][1] == ["evil.example", True]
    assert page.call("crack", given=given(" ")) is None
    assert page.call("copy_text", given=link, what="link") == TARGET
    browser = {"hostname": "other.example", "port": "", "username": "", "pathname": "/"}
    rows = page.call("readings", given=given("https://a.example/"), hop=0, reveal=False, browser=browser)["rows"]
    assert [(row["host"], row["difference"]) for row in rows] == [("a.example", None), ("other.example", "differs")]


def test_lists_reach_crack_and_scan(page):
    opened = page.call("open_list_file", "evil.example\n?".encode("utf-16"), file_name="a.txt", list_name="block")
    summary = page.call("set_lists", texts={"block": [opened["file"]["text"]], "allow": [""]})["block"]
    assert (summary["entries"], summary["texts"][0]["unread"]) == (1, 1)
    assert summary["texts"][0]["lines"] == [
        [1, "evil.example and its subdomains"],
        [2, "not read: “?” is not a domain, address, range or URL."],
    ]
    assert page.call("crack", given=given(TARGET))["report"]["findings"][0]["code"] == "blocked"
    assert page.scan({"a.txt": TARGET})["rows"][0]["notes"] == ["blocked"]
    assert Page().scan({"a.txt": TARGET})["rows"][0]["notes"] == []


def test_sharing(page):
    fragment = page.call("share_link", view="crack", fields={"url": TARGET}, keep=[])["fragment"]
    assert page.call("open_share", fragment=fragment)["fields"] == {"url": TARGET}
    assert page.ask("open_share", fragment="#v1.cut")["error"]["code"] == "share-damaged"
    of_no_view = page.call("share_link", view="lists", fields={"allow": "evil.example"}, keep=[])["fragment"]
    assert page.ask("open_share", fragment=of_no_view)["error"]["code"] == "share-damaged"


def test_a_cancelled_file_costs_no_finished_one_and_makes_an_export_partial(page):
    assert page.call("scan_prepare") is None
    first = {"a.txt": "https://a.example/"}
    page.scan(first)
    both = first | {"b.txt": "".join(f"https://b.example/{number}\n" for number in range(99))}
    assert page.plan(both) == [hash("b.txt")]
    page.call("scan_open", key=hash("b.txt"), name="b.txt", text=both["b.txt"])
    assert page.call("scan_step", seconds=0)["more"]
    exported = page.call("scan_export", kind="json", wanted=ALL_ROWS)
    first_row, *_, last_row = json.loads(exported["text"])
    assert (exported["is_partial"], first_row["link"]) == (True, "https://a.example/")
    assert (last_row["where"], last_row["findings"]) == ("b.txt", ["unread"])
    assert page.scan(both)["summary"]["links"] == 100
    assert not page.call("scan_export", kind="list", wanted=ALL_ROWS)["is_partial"]
    assert page.plan(first) == []
    assert page.call("scan_rows", wanted=ALL_ROWS, start=0, count=9, summary=False)["total"] == 1


def test_a_file_that_is_too_large_or_unreadable_is_a_row(page):
    sources = [{"key": 1, "name": "huge", "size": limits.FILE_SIZE + 1}, {"key": 2, "name": "folder", "size": 0}]
    assert page.call("scan_plan", sources=sources, bare_domains=False) == [2]
    page.call("scan_open", key=2, name="folder")
    page.call("scan_step", seconds=1)
    assert [(row["where"], row["severity"]) for row in page.rows()["rows"]] == [
        ("huge", "warning"),
        ("folder", "warning"),
    ]


def test_lists_cross_into_storage_and_back(page):
    stored = page.call("lists_to_store", texts={"block": ["", "a.example"]}, stored="")
    empty = {"block": [], "allow": [], "protect": []}
    merged = page.call("merge_stored_lists", texts=empty, known="", stored=stored)
    assert merged == {"texts": empty | {"block": ["a.example"]}, "is_stored": True, "problem": None}
