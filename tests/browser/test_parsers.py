"""The card of the parsers' readings."""

from playwright.sync_api import expect


def test_a_disagreement_is_explained_and_two_parsers_can_be_tried(app):
    panel = app.crack("https://good.example\\@evil.example/")
    expect(panel.locator(".why mark")).to_have_text("\\")
    expect(panel.locator(".why")).to_contain_text("as part of a user name")
    expect(app.destination).to_contain_text("1 danger")
    fetched_by = panel.get_by_label("Fetched by")
    fetched_by.focus()
    fetched_by.select_option("curl")
    expect(panel.locator("details .banner")).to_contain_text("The host that is checked is fetched.")
    expect(fetched_by).to_be_focused()
    app.crack("https://a.example/")
    expect(panel.locator("summary", has_text="each parser")).to_contain_text("All agree")
    expect(fetched_by).to_be_hidden()


def test_a_link_against_a_go_filter(app):
    panel = app.crack("https://evil.example;.good.example/")
    expect(panel.get_by_label("Checked by")).to_have_value("Node url.parse")
    expect(panel).to_contain_text("modelled: Go net/url")
    panel.get_by_label("Checked by").select_option("Go net/url")
    panel.get_by_label("Fetched by").select_option("Node url.parse")
    app.button("Your lists…").click()
    app.box("Allow list").fill("good.example")
    app.button("Done").click()
    expect(panel.locator("details .banner")).to_contain_text("It slips past your lists. The check (Go net/url)")


def test_the_headline_says_where_this_browser_differs(app):
    app.page.evaluate("void (URL.canParse = () => false)")
    app.crack("https://a.example/")
    expect(app.destination).to_contain_text("Your browser differs from the URL Standard: it refuses this link.")
