"""Encode, Decode and Compare."""

from playwright.sync_api import expect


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


def decoding(app, text, mode="percent"):
    panel = app.tab("Decode")
    panel.get_by_label("Mode").select_option(mode)
    app.box("Text to decode").fill(text)
    app.settle()
    return panel


def test_a_decoded_plus_stays_a_plus(app):
    panel = decoding(app, "1%2B1", "form")
    expect(panel.locator(".result")).to_have_text("1+1")
    expect(panel).not_to_contain_text("Another layer")
    decoding(app, "1%2B1%253D2", "form")
    app.button("Peel it").click()
    expect(panel.locator(".result")).to_have_text("1+1=2")
    decoding(app, "1%2B1%253D2", "form")
    app.button("Peel it as a form: + is a space").click()
    expect(panel.locator(".result")).to_have_text("1 1=2")


def test_no_charset_or_mode_garbles_the_next_text_unnoticed(app):
    for text, offer in (("K%F6ln", "windows-1252: Köln"), ("K%u00F6ln", "Use legacy mode")):
        panel = decoding(app, text)
        app.button(offer).click()
        expect(panel.locator(".result")).to_have_text("Köln")
        app.box("Text to decode").fill("M%C3%BCnchen")
        expect(panel.locator(".result")).to_have_text("München")
    app.box("Text to decode").fill("K%F6ln")
    app.button("windows-1252: Köln").click()
    app.page.get_by_label("Text to decode").press_sequentially("+")
    panel.get_by_role("button", name="As a form").click()
    expect(panel.get_by_label("Charset")).to_have_value("windows-1252")
    app.box("Text to decode").fill("%83e+%83X%83")
    app.button("shift_jis: テ+ス%83").click()
    app.button("Remove the incomplete character").click()
    expect(panel.locator(".result")).to_have_text("テ+ス")
    panel.get_by_label("Charset").select_option("windows-1252")
    app.box("Text to decode").fill("M%C3%BCnchen")
    expect(panel.locator(".result")).to_have_text("MÃ¼nchen")
    app.button("utf-8: München").click()
    expect(panel.locator(".result")).to_have_text("München")


def test_a_carriage_return_survives_the_way_to_encode_and_an_edit(app):
    decoding(app, "a%0D%0Ab%0Dc")
    app.button("Open in Encode").click()
    result = app.page.locator("#encode .result")
    expect(result).to_have_text("a%0D%0Ab%0Dc")
    app.box("Text to encode").press("Control+End")
    app.page.keyboard.type("d")
    expect(result).to_have_text("a%0D%0Ab%0Dcd")


def test_other_charsets_come_back_and_leave_the_host_alone(app):
    for mode, charset, text, encoded in (
        ("form", "utf-16le", "a b", "a%00+%00b%00"),
        ("url", "windows-1252", "https://köln.example/?q=ö", "https://k%C3%B6ln.example/?q=%F6"),
    ):
        panel = app.tab("Encode")
        panel.get_by_label("Mode").select_option(mode)
        panel.get_by_label("Charset").select_option(charset)
        app.box("Text to encode").fill(text)
        expect(panel.locator(".result")).to_have_text(encoded)
        app.button("Open in Decode").click()
        expect(app.page.locator("#decode .result")).to_have_text(text)


def test_compare(app):
    panel = app.tab("Compare")
    app.box("First link").fill("https://idp.example/?redirect_uri=https%3A%2F%2Fapp.example%2Fcb")
    app.box("Second link").fill("https://idp.example/?redirect_uri=https%3A%2F%2Fapp.example%2Fcb%2F")
    expect(panel).to_contain_text("Same origin")
    expect(panel.get_by_role("row", name="redirect_uri › path")).to_contain_text("ends with a slash")


def test_compare_names_and_shows_the_usual_mistakes(app):
    panel, link, long = app.tab("Compare"), "https://a.example/cb", "x" * 4000
    for first, second, said in (
        (f"{link}?q=a+b", f"{link}?q=a%2Bb", "+ is a space and %2B is a plus"),
        (link, "https%3A%2F%2Fa.example%2Fcb", "The second is percent-encoded once more"),
        ("com.example.app:/cb", "com.example.app:/cb/", "Same scheme"),
        (f"{link} ", f"{link}2", "a space at the end"),
        (f"{link}?q={long}1{long}", f"{link}?q={long}2{long}", "They differ."),
    ):
        app.box("First link").fill(first)
        app.box("Second link").fill(second)
        expect(panel).to_contain_text(said)
    expect(panel.locator("mark")).to_have_text(["1", "2"])


def test_tabs_follow_the_arrow_keys(app):
    app.page.get_by_role("tab", name="Crack").press("ArrowLeft")
    expect(app.page.get_by_role("tab", name="Scan")).to_be_focused()
    expect(app.box("Text to scan")).to_be_visible()
