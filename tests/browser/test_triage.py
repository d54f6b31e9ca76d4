"""From a dropped folder of emails to the copied ticket, and where pastes go."""

import pytest
from playwright.sync_api import expect

from helpers.browsing import assert_accessible
from helpers.documents import phishing_mail
from helpers.emails import REPORTER, email, phish

NEWSLETTER = """From: Shop <hello@shop.example>\nTo: a@corp.example\nSubject: Issue {0}\nContent-Type: text/html

<img src="https://cdn.shop.example/{0}.png"><a href="https://shop.example/terms">Terms</a>"""


def drop_from_disk(page, path):
    """As the desktop does it, so that the page gets the entries of a real folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "dragOver", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": kind, "x": 4, "y": 400, "data": data})


def paste(page, text, html=None):
    page.evaluate(
        """(parts) => navigator.clipboard.write([new ClipboardItem(Object.fromEntries(
            parts.map(([type, text]) => [type, new Blob([text], { type })])))])""",
        [["text/plain", text]] + [["text/html", html]] * bool(html),
    )
    page.keyboard.press("ControlOrMeta+V")


@pytest.mark.parametrize(("theme", "width"), [("light", 1200), ("dark", 375)])
def test_from_a_folder_to_the_ticket(app, tmp_path, theme, width):
    (tmp_path / "in/old").mkdir(parents=True)
    # More than a browser lists at a time.
    for number in range(120):
        (tmp_path / f"in/{number}.eml").write_text(NEWSLETTER.format(number))
    (tmp_path / "in/old/bad.eml").write_bytes(phishing_mail().as_bytes())
    app.restyle(theme, width)
    page = app.page
    drop_from_disk(page, tmp_path / "in")
    table, sources = app.scanned(), page.get_by_role("region", name="Sources")
    expect(sources).to_contain_text("121 sources")
    worst = sources.get_by_role("listitem").first
    for text in ("Danger", "Your account", "it@bank.example", "evil.example", "in/old/bad.eml"):
        expect(worst).to_contain_text(text)
    expect(worst).to_be_in_viewport()
    expect(table).not_to_contain_text("cdn.shop.example")
    assert_accessible(page)
    assert "121 sources, the worst first: 1 with a danger" in app.passed_on("Copy report")
    assert app.downloaded("Export sources").count(b"hello@shop.example") == 120

    page.get_by_label("Show what is only loaded").check()
    expect(table).to_contain_text("cdn.shop.example")
    app.button("Your account").click()
    mail = page.get_by_role("region", name="Email")
    for text in ("it@bank.example", "names another site", "SPF, DKIM or DMARC", "invoice.htm", "SHA-256"):
        expect(mail).to_contain_text(text)
    expect(table).not_to_contain_text("shop.example")
    app.button("Details of link 1").click()
    for text in ("Microsoft Safe Links", "is a decoy", "Held by"):
        expect(table).to_contain_text(text)
    assert_accessible(page)
    ticket = app.passed_on("Copy report")
    assert [text for text in ("it@bank[.]example", "`evil[.]example`", "`invoice.htm`") if text not in ticket] == []
    assert "shop" not in ticket
    app.button("← All 121 sources").click()
    expect(app.button("Your account")).to_be_focused()


def test_a_reported_email_gives_its_route_and_indicators(app):
    forward = "<p><b>From:</b> Al &lt;al@corp.example&gt;<br><b>Subject:</b> Look</p>"
    app.drop(**{"a.eml": bytes(email(REPORTER, "FW: Look", html=forward, attached=[phish()])), ".DS_Store": b"\0\1"})
    card = app.page.get_by_role("region", name="Email")
    app.scanned()
    card.get_by_text("2 servers in 1 min 30 s").click()
    for text in ("Your account is on hold", f"as an attachment by {REPORTER}", "203.0.113.9", "only quoted text"):
        expect(card).to_contain_text(text)
    expect(app.page.get_by_role("region", name="Summary")).to_contain_text("1 system file")
    assert_accessible(app.page)
    assert b"ipv4,203.0.113.9" in app.downloaded("Export indicators as CSV")
    assert b"[domain-name:value = 'billing-desk.example']" in app.downloaded("Export indicators as STIX 2.1")
    assert "All destinations" in app.passed_on("Copy full report")


def test_the_example_mail_opens_at_once(app):
    app.tab("Scan")
    app.button("Try an example email").click()
    expect(app.page.get_by_role("region", name="Email")).to_contain_text("uses the brand PayPal")


def test_an_open_row_leaves_the_rest_of_a_long_table_in_reach(app):
    app.drop(**{"a.txt": "".join(f"https://h{number}.example/\n" for number in range(500)).encode()})
    table = app.scanned()
    app.button("Details of link 2").click()
    expect(table).to_contain_text("Held by")
    table.locator(".scroller").evaluate("(scroller) => scroller.scrollTo(0, 1e9)")
    table.locator(".scroller").scroll_into_view_if_needed()
    expect(app.button("Details of link 500")).to_be_in_viewport()
    table.locator(".scroller").evaluate("(scroller) => scroller.scrollTo(0, 0)")
    expect(app.button("Details of link 2")).to_have_attribute("aria-expanded", "true")


def test_a_paste_goes_to_the_view_that_it_is_for(app):
    page = app.page
    app.tab("Compare")
    paste(page, "https://one.example/")
    expect(app.destination).to_contain_text("one.example")
    app.url.select_text()
    paste(page, "https://bank.example/", '<a href="https://evil.example/">https://bank.example/</a>')
    expect(app.url).to_have_value("https://evil.example/")
    expect(page.locator("[data-code=text-mismatch]")).to_be_visible()
    app.url.select_text()
    paste(page, "https://a.example/\nhttps://b.example/")
    expect(app.scanned()).to_contain_text("b.example")
    app.tab("Encode")
    app.box("Text to encode").focus()
    paste(page, "https://c.example/ https://d.example/")
    expect(app.box("Text to encode")).to_have_value("https://c.example/ https://d.example/")
    app.tab("Decode")
    paste(page, "Open Help", '<a href="https://open.example/">Open</a> <a href="https://help.example/">Help</a>')
    for text in ("open.example", "help.example", "b.example"):
        expect(app.scanned()).to_contain_text(text)


def test_a_file_that_changed_on_disk_keeps_its_results(app, tmp_path):
    (tmp_path / "a.txt").write_text("https://first.example/ bare.example")
    app.tab("Scan")
    app.page.locator("#scan-files").set_input_files(tmp_path / "a.txt")
    table = app.scanned()
    (tmp_path / "a.txt").write_text("changed")
    app.page.get_by_label("Also bare domains").check()
    expect(table).to_contain_text("bare.example")
    expect(table).to_contain_text("first.example")


def test_a_finding_can_be_ignored_and_brought_back(app, tmp_path):
    (tmp_path / "a.eml").write_bytes(bytes(phish()))
    (tmp_path / "b.eml").write_text(NEWSLETTER.format(1))
    page = app.page
    drop_from_disk(page, tmp_path)
    app.scanned()
    worst = page.get_by_role("region", name="Sources").get_by_role("listitem").first
    page.get_by_text("Ignore findings").click()
    box = page.get_by_role("checkbox", name="Text names another site")
    box.check()
    expect(worst).to_contain_text("uses the brand PayPal")
    expect(box).to_be_focused()
    assert_accessible(page)
    box.uncheck()
    expect(worst).to_contain_text("names another site")
