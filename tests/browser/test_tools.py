"""Encode, Decode, Build and Compare."""

from playwright.sync_api import expect

from samples import TRICKY


def test_encode_and_decode(app):
    panel = app.tab("Encode")
    app.box("Text to encode").fill("Señor Günter\n€")
    expect(panel.locator(".result")).to_have_text("Se%C3%B1or%20G%C3%BCnter%0A%E2%82%AC")
    expect(panel.get_by_role("row", name="ñ")).to_contain_text("C3 B1")
    panel.get_by_label("Line by line").check()
    panel.get_by_label("Mode").select_option("form")
    panel.get_by_label("Charset").select_option("windows-1252")
    app.settle()
    assert app.copied("Copy") == "Se%F1or+G%FCnter\n%80"
    panel.get_by_label("Charset").select_option("shift_jis")
    expect(panel).to_contain_text("Line 1, character 3: shift_jis cannot hold “ñ”")

    panel = app.tab("Decode")
    app.box("Text to decode").fill("K%25F6ln")
    app.button("Peel it").click()
    panel.get_by_role("button", name="windows-1252: Köln").click()
    expect(panel.locator(".result")).to_have_text("Köln")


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
    expect(path).to_have_value("/a/z")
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


def test_compare(app):
    panel = app.tab("Compare")
    app.box("First link").fill("https://idp.example/?redirect_uri=https%3A%2F%2Fapp.example%2Fcb")
    app.box("Second link").fill("https://idp.example/?redirect_uri=https%3A%2F%2Fapp.example%2Fcb%2F")
    expect(panel).to_contain_text("Same origin")
    expect(panel.get_by_role("row", name="redirect_uri › path")).to_contain_text("ends with a slash")


def test_tabs_follow_the_arrow_keys(app):
    app.page.get_by_role("tab", name="Crack").press("ArrowLeft")
    expect(app.page.get_by_role("tab", name="Scan")).to_be_focused()
    expect(app.box("Text to scan")).to_be_visible()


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
