import pytest
from playwright.sync_api import expect

from helpers.browsing import OVERFLOW, assert_accessible
from helpers.documents import phishing_mail
from helpers.marks import slow
from helpers.samples import TRICKY
from urlcrack.text import limits


@pytest.mark.parametrize("look", [("light", 1200), ("dark", 375), *slow(("dark", 1200), ("light", 375))], ids=str)
def test_no_view_breaks_a_wcag_rule_or_the_layout(app, look):
    theme, width = look
    app.restyle(theme, width)
    page = app.page

    def check():
        app.settle()
        assert_accessible(page)

    check()
    app.button("wrapped email link").click()
    page.get_by_text("Components, with raw text").click()
    check()
    expect(page.locator("#announcer")).to_contain_text("Destination: 203.0.113.9")
    for text in (TRICKY["oauth"], "mysql://shop:red#fox@db.example/"):
        app.crack(text)
        check()
    typed = {
        "Encode": {"Text to encode": "Señor"},
        "Decode": {"Text to decode": "K%F6ln%2541"},
        "Build": {"Link": TRICKY["oauth"] + "&utm_source=%7e"},
        "Compare": {"First link": "https://a.example/x?a=1", "Second link": "https://a.example/X"},
    }
    for name, boxes in typed.items():
        app.tab(name)
        for box, text in boxes.items():
            app.box(box).fill(text)
        check()
    app.drop(**{"mail.eml": phishing_mail().as_bytes()})
    app.scanned()
    check()
    app.button("Copy share link").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check()
    page.keyboard.press("Escape")
    app.button("Host lists…").click()
    app.box("Block list").fill("evil.example\n203.0.113.1-20\nbob@mail.example")
    check()


def test_huge_links_keep_the_page_small(app):
    many = "https://many.example/?" + "&".join(f"k{number}=v" for number in range(5000))
    long = "https://long.example/?a=".ljust(limits.URL_LENGTH, "x")
    for text, answer in ((many, "many.example"), (long + "x", "the limit is"), (long, "long.example")):
        app.crack(text)
        expect(app.destination).to_contain_text(answer)
        assert app.page.evaluate(OVERFLOW) <= 0
        assert app.page.evaluate("document.querySelectorAll('*').length") < 3000
    app.crack(many)
    app.button("Edit").click()
    app.box("Value 1").fill("w")
    expect(app.box("Link")).to_have_value(many.replace("k0=v", "k0=w"))
    assert app.page.evaluate("document.querySelectorAll('*').length") < 5000
