"""The page has the binary tables, and says of names what the library says."""

from playwright.sync_api import expect

from urlcrack import crack


def test_known_sites_the_model_and_an_own_entry_that_protects_nothing(app):
    for link in ("https://www.debian.org/", "https://xkqzvbnwp.top/"):
        report, shown = crack(link), app.crack(link)
        for words in (report.known_site.sentence, *(finding.detail for finding in report.findings)):
            expect(shown).to_contain_text(words)
    app.page.get_by_role("button", name="Host lists").click()
    app.box("Your own domains").fill("Contoso")
    expect(app.page.get_by_role("dialog")).to_contain_text("“Contoso” protects no name")
