from playwright.sync_api import expect

from helpers.wrapping import MAKERS

SEARCH = "https://www.google.com/search?q=%3Cb%3Ecats&ei=APFTZcDEB6uvq6sKq6uvq6sK"


def test_the_line_the_timeline_and_the_parts_of_the_path(app):
    panel = app.crack(MAKERS["Barracuda"](SEARCH))
    expect(app.destination).to_contain_text("A Google search for “<b>cats”, made on 2023-11-14.")
    expect(app.destination).to_contain_text("2023-11-14 22:13:20.123 UTC · Google session id in “ei” (hop 2)")
    expect(panel).to_contain_text("The search terms")
    app.crack("https://www.dropbox.com/s/a1/plan.pdf")
    app.destination.get_by_text("Parts of the path").click()
    expect(app.destination.get_by_text("The id of the sharing link")).to_be_visible()
    app.crack("https://a.example/about")
    expect(app.destination).not_to_contain_text("Timeline")
    expect(app.destination).not_to_contain_text("Parts of the path")
