"""The Build view."""

import re

import pytest
from playwright.sync_api import expect

from helpers.samples import TRICKY
from urlcrack import encode


@pytest.fixture
def unready(new_app, site):
    """The view before Python is there, and the function that lets Python start."""
    app, held = new_app(), []
    app.page.route("**/*.bin", lambda route: held.append(route))
    app.page.goto(site, wait_until="domcontentloaded")
    app.tab("Build")

    def start():
        expect(app.page.locator("#status")).to_have_attribute("data-state", "starting")
        assert held
        for route in held:
            route.continue_()
        app.page.unroute("**/*.bin")

    return app, start


def with_link(app, url):
    panel = app.tab("Build")
    app.box("Link").fill(url)
    app.settle()
    return panel, app.box("Link")


def test_building_from_fields_and_rows(app):
    panel = app.tab("Build")
    link = app.box("Link")
    app.box("Host").fill("example.com")
    app.box("Path").fill("a b?")
    for number, (key, value) in enumerate([("q", "x&y"), ("n", "2")], 1):
        app.button("Add parameter").click()
        app.box(f"Key {number}").fill(key)
        app.box(f"Value {number}").fill(value)
    expect(link).to_have_value("https://example.com/a%20b%3F?q=x%26y&n=2")
    app.button("Move parameter 2 up").click()
    expect(link).to_have_value("https://example.com/a%20b%3F?n=2&q=x%26y")
    panel.get_by_label("Use parameter 1").uncheck()
    expect(link).to_have_value("https://example.com/a%20b%3F?q=x%26y")
    app.button("Remove parameter 2").click()
    expect(link).to_have_value("https://example.com/a%20b%3F")
    app.button("Undo").click()
    app.button("Undo").click()
    expect(link).to_have_value("https://example.com/a%20b%3F?n=2&q=x%26y")
    panel.get_by_text("As JSON").click()
    app.box("Query as JSON").fill('{"t": ["a", "b"]}')
    expect(link).to_have_value("https://example.com/a%20b%3F?t=a&t=b")
    app.box("Host").fill("a/b")
    expect(panel).to_contain_text("A host may not hold “/”")
    expect(app.box("Host")).to_have_value("a/b")


def test_typing_on_either_side_keeps_the_caret(app):
    app.tab("Build")
    link, path = app.box("Link"), app.box("Path")
    link.fill("https://example.com/a%2fz?x=1")
    expect(path).to_have_value("/a%2fz")
    path.evaluate("(box) => { box.focus(); box.setSelectionRange(2, 2); }")
    app.page.keyboard.type("b c", delay=30)
    expect(link).to_have_value("https://example.com/ab%20c%2fz?x=1")
    link.evaluate("(box) => { box.focus(); box.setSelectionRange(8, 8); }")
    app.page.keyboard.type("www.", delay=30)
    expect(app.box("Host")).to_have_value("www.example.com")


def test_changing_next_inside_a_redirect_uri(app):
    app.crack(TRICKY["oauth"])
    app.button("Edit").click()
    app.button("Open the value of parameter 2").click()
    expect(app.box("Key 1")).to_have_value("next")
    app.box("Value 1").fill("/b?x=1&y=2")
    expect(app.box("Link")).to_have_value(TRICKY["oauth"].replace("%252Fa", "%252Fb"))
    expect(app.page.locator("#build mark")).to_have_text("b")
    app.button("← Whole link").click()
    expect(app.box("Value 2")).to_have_value("https://app.example/cb?next=%2Fb%3Fx%3D1%26y%3D2")


def test_a_signed_link_keeps_its_bytes_and_warns(app):
    app.crack(TRICKY["s3"])
    app.button("Edit").click()
    expect(app.box("Host")).to_have_value("b.s3.amazonaws.com")
    app.box("Fragment").fill("page=3")
    assert app.copied("Copy") == TRICKY["s3"] + "#page=3"
    expect(app.page.locator("#build-notes")).to_be_empty()
    app.box("Value 4").fill("7200")
    expect(app.page.locator("#build-notes")).to_contain_text("will no longer hold")


def test_normalize_and_clean(app):
    panel = app.tab("Build")
    app.box("Link").fill("HTTP://Example.com:80/a/../%7eb?utm_source=x&ref=1")
    expect(panel).to_contain_text("Removed the default port")
    app.button("Normalize").click()
    app.settle()
    app.button("Clean").click()
    expect(app.box("Link")).to_have_value("http://example.com/~b?ref=1")
    assert app.copied("Copy as curl") == "curl --globoff --url 'http://example.com/~b?ref=1'"


def test_line_breaks_and_switched_off_rows_survive_other_edits(app):
    panel = app.tab("Build")
    link = app.box("Link")
    link.fill("https://a.example/a%0Ab?m=a%0D%0Ab&&off=1")
    panel.get_by_label("Use parameter 3").uncheck()
    app.box("Port").fill("8")
    app.box("Value 1").press("End")
    app.page.keyboard.type("c\n")
    expect(link).to_have_value("https://a.example:8/a%0Ab?m=a%0D%0Abc&")
    app.page.keyboard.press("Control+z")
    expect(app.box("Value 1")).to_be_focused()
    panel.get_by_text("As JSON").click()
    app.box("Query as JSON").fill('[["m", "x"]]')
    panel.get_by_label("Use parameter 3").check()
    expect(link).to_have_value("https://a.example:8/a%0Ab?m=x&&off=1")


def test_a_refused_change_cannot_be_copied_and_passwords_stay_masked(app):
    app.tab("Build")
    app.box("Link").fill("https://u:hunter2@A.example/")
    expect(app.box("Host")).to_have_value("A.example")
    app.box("Port").fill("8")
    expect(app.page.locator("#build mark")).to_have_text(":8")
    expect(app.page.locator("#build-output")).not_to_contain_text("hunter2")
    app.box("Port").fill("99999")
    app.button("Copy").click()
    expect(app.page.locator("#toast")).to_contain_text("not applied")


def test_json_on_a_fresh_page_and_json_that_is_not_yet_valid(app):
    panel = app.tab("Build")
    panel.get_by_text("As JSON").click()
    link, json = app.box("Link"), app.box("Query as JSON")
    json.fill('[["tag","a&b"]]')
    app.box("Host").fill("a.example")
    expect(link).to_have_value("https://a.example?tag=a%26b")
    expect(app.box("Value 1")).to_have_value("a&b")
    json.fill('[["tag", "unfinished')
    assert app.copied("Copy") == "https://a.example?tag=a%26b"
    expect(app.page.locator("#build-notes")).to_contain_text("not in the link")
    app.box("Path").fill("/p")
    link.fill("https://b.example/?x=1")
    expect(app.box("Key 1")).to_have_value("x")
    expect(json).to_have_value('[["tag", "unfinished')
    app.button("Discard").click()
    expect(json).to_have_value('[\n  ["x", "1"]\n]')
    app.page.keyboard.press("Control+z")
    expect(json).to_have_value('[["tag", "unfinished')


def test_typing_before_python_is_ready(unready):
    app, start = unready
    app.box("Link").fill("https://a.example/p?x=1")
    app.box("Fragment").fill("top")
    app.box("Link").press("End")
    app.page.keyboard.type("2")
    app.button("Add parameter").click()
    app.page.keyboard.type("k")
    start()
    expect(app.box("Link")).to_have_value("https://a.example/p?x=12&k#top")
    expect(app.box("Host")).to_have_value("a.example")
    expect(app.box("Key 2")).to_be_focused()


def test_one_character_in_the_json_and_a_value_in_another_charset(app):
    panel, link = with_link(app, "https://a.example/?q=caf%E9+x&u=%7e")
    panel.get_by_text("As JSON").click()
    json = app.box("Query as JSON")
    json.fill(json.input_value().replace(" x", " y"))
    expect(link).to_have_value("https://a.example/?q=caf%E9+y&u=%7e")
    charset = panel.get_by_label("Charset of parameter 1")
    charset.focus()
    charset.select_option("windows-1252")
    expect(app.box("Value 1")).to_have_value("café y")
    expect(charset).to_be_focused()
    app.box("Value 1").fill("café è")
    expect(link).to_have_value("https://a.example/?q=caf%E9+%E8&u=%7e")
    app.box("Value 1").fill("あ")
    expect(panel).to_contain_text("windows-1252 cannot hold")


def test_the_parameters_of_a_fragment(app):
    _, link = with_link(app, "https://a.example/#/login?next=%2Fa%3Fx%3D1")
    expect(app.box("Fragment")).to_have_value("/login")
    app.box("Fragment value 1").fill("/a?x=1&y=2")
    expect(link).to_have_value("https://a.example/#/login?next=%2Fa%3Fx%3D1%26y%3D2")
    app.button("Open the value of fragment parameter 1").click()
    app.box("Value 2").fill("3")
    expect(link).to_have_value("https://a.example/#/login?next=%2Fa%3Fx%3D1%26y%3D3")
    link.fill("https://a.example/#top")
    app.button("Add one to the fragment").click()
    app.page.keyboard.type("k")
    expect(link).to_have_value("https://a.example/#top?k")


def test_undo_wherever_the_focus_is(app):
    _, link = with_link(app, "https://a.example/")
    app.box("Port").press("8")
    app.box("Fragment").press("f")
    expect(link).to_have_value("https://a.example:8/#f")
    app.button("Undo").click()
    app.button("Redo").click()
    app.page.get_by_role("heading", name="urlcrack").click()
    for expected in ("https://a.example:8/", "https://a.example/"):
        app.page.keyboard.press("Control+z")
        expect(link).to_have_value(expected)
    app.page.keyboard.press("Control+Shift+z")
    expect(link).to_have_value("https://a.example:8/")
    app.tab("Compare")
    app.page.keyboard.press("Control+y")
    app.settle()
    expect(app.page.locator("#build-redo")).to_be_enabled()


def test_a_switched_off_row_stays_in_its_own_value(app):
    inner = encode("https://b.example/?x=1&y=2")
    panel, link = with_link(app, f"https://a.example/?u={inner}&u={inner}")
    app.button("Open the value of parameter 1").click()
    expect(app.box("Key 2")).to_have_value("y")
    panel.get_by_label("Use parameter 2").uncheck()
    app.button("← Whole link").click()
    app.button("Open the value of parameter 2").click()
    expect(app.box("Key 2")).to_have_value("y")
    expect(panel.get_by_role("checkbox")).to_have_count(2)
    expect(panel.get_by_label("Use parameter 2")).to_be_checked()
    app.button("← Whole link").click()
    expect(app.box("Key 1")).to_have_value("u")
    app.button("Move parameter 1 down").click()
    app.button("Open the value of parameter 2").click()
    expect(app.box("Key 2")).to_have_value("y")
    expect(panel.get_by_label("Use parameter 2")).not_to_be_checked()
    panel.get_by_label("Use parameter 2").check()
    expect(link).to_have_value(f"https://a.example/?u={inner}&u={inner}")


def test_removing_a_row_keeps_the_place(app):
    with_link(app, "https://a.example/?" + "&".join(f"k{number}=v" for number in range(1, 151)))
    for number in (2, 60):
        remove = app.button(f"Remove parameter {number}")
        remove.scroll_into_view_if_needed()
        before = app.page.evaluate("scrollY")
        remove.click()
        app.settle()
        expect(remove).to_be_focused()
        assert app.page.evaluate("scrollY") == pytest.approx(before, abs=60)
    expect(app.box("Key 2")).to_have_value("k3")


def test_a_scheme_before_the_host_and_a_link_in_the_host(app):
    panel, link = app.tab("Build"), app.box("Link")
    for letter in "https":
        app.box("Scheme").press(letter)
        app.settle()
    expect(link).to_have_value("https://")
    expect(panel.locator(".danger, .warning")).to_have_count(0)
    app.box("Host").fill("https://b.example/p?x=1")
    app.button("Use it as the link").click()
    expect(link).to_have_value("https://b.example/p?x=1")
    expect(app.box("Host")).to_have_value("b.example")
    app.box("Value 1").fill("/old")
    app.button("Open the value of parameter 1").click()
    expect(app.box("Path")).to_have_value("/old")
    app.box("Host").fill("https://c.example/")
    app.button("Use it as the link").click()
    expect(link).to_have_value("https://b.example/p?x=https%3A%2F%2Fc.example%2F")


def test_json_and_double_clicks_act_only_where_they_belong(app):
    inner = encode("https://b.example/?x=" + encode("/c?y=1"))
    panel, link = with_link(app, url := f"https://a.example/?u={inner}&q=caf%E9")
    panel.get_by_text("As JSON").click()
    json = app.box("Query as JSON")
    for keys in ("Control+a", "Control+x", "Control+v"):
        json.press(keys)
        app.settle()
    expect(link).to_have_value(url)
    app.button("Open the value of parameter 1").dblclick()
    expect(app.box("Key 1")).to_have_value("x")
    json.fill('[["x", "2"]')
    app.button("← Whole link").click()
    expect(json).to_have_value(re.compile("caf%E9"))
    app.button("Open the value of parameter 1").click()
    expect(json).to_have_value('[["x", "2"]')
    app.button("← Whole link").click()
    expect(app.box("Key 1")).to_have_value("u")
    app.button("Remove parameter 1").dblclick(delay=50)
    app.box("Host").fill("localhost:3000")
    app.button("Split it into parts").click()
    expect(link).to_have_value("https://localhost:3000/?q=caf%E9")


def test_a_broken_signature_is_said_next_to_copy(app):
    panel, link = with_link(app, "https://a.example/?src=" + encode(TRICKY["s3"]))
    notes = app.page.locator("#build-notes")
    app.button("Open the value of parameter 1").click()
    app.box("Value 4").fill("7200")
    app.button("← Whole link").click()
    expect(app.box("Key 1")).to_have_value("src")
    expect(notes).to_contain_text("inside “src” will no longer hold")
    assert 0 < notes.bounding_box()["y"] - app.button("Copy").bounding_box()["y"] < 60

    link.clear()
    link.press_sequentially("https://")
    app.page.keyboard.insert_text(TRICKY["s3"].removeprefix("https://").replace("%2Fb", "%2fb"))
    expect(panel).to_contain_text("If you normalize: The signature")
    expect(panel).not_to_contain_text("keep the meaning")
    expect(notes).to_be_empty()
    link.press_sequentially("&a")
    expect(notes).to_contain_text("will no longer hold")


def test_clean_is_always_there_and_takes_names(app):
    panel = app.tab("Build")
    expect(app.button("Clean")).to_be_visible()
    _, link = with_link(app, "https://a.example/?ref_a=1&id=2")
    expect(panel).to_contain_text("No tracking parameters found.")
    link.fill("https://a.example/?ref_a=1&id=2&utm_id=3&utm_term=4")
    app.box("Also remove").fill("ref_*")
    app.box("Always keep").fill("utm_id")
    app.button("Clean").click()
    expect(link).to_have_value("https://a.example/?id=2&utm_id=3")
    link.fill("https://www.google.com/url?q=" + encode("https://a.example/?gclid=1&next=" + encode("/?gclid=2")))
    app.button("Unwrap and clean").click()
    app.button("Clean nested links too").click()
    expect(link).to_have_value("https://a.example/?next=%2F")
    link.fill(TRICKY["s3"] + "&gclid=1")
    expect(panel).to_contain_text("Left alone")
