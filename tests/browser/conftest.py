from base64 import b64encode

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.browsing import DIST, launch, served

expect.set_options(timeout=30_000)


class App:
    """The page as a user meets it."""

    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", self.errors.append)
        self.url = page.get_by_role("textbox", name="URL")
        self.destination = page.get_by_role("region", name="Destination")

    def open(self, address):
        self.page.goto(address)
        return self

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def crack(self, text):
        panel = self.tab("Crack")
        self.url.fill(text)
        self.settle()
        return panel

    def copied(self, button_name):
        self.page.evaluate("document.querySelector('#toast').replaceChildren()")
        self.button(button_name).click()
        expect(self.page.locator("#toast")).to_have_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def passed_on(self, button_name, keep=()):
        """What is copied after the preview, with the values of these names kept."""
        self.button(button_name).click()
        dialog = self.page.get_by_role("dialog")
        for name in keep:
            dialog.get_by_label(f"Keep {name}").check()
        dialog.get_by_role("button", name="Copy").click()
        expect(self.page.locator("#toast")).to_have_text("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def downloaded(self, button_name):
        with self.page.expect_download() as download:
            self.button(button_name).click()
        return download.value.path().read_bytes()

    def drop(self, on=None, /, **files):
        """As base64, since lists of numbers take seconds to hand over."""
        data = self.page.evaluate_handle(
            """(files) => {
                const data = new DataTransfer();
                for (const [name, text] of Object.entries(files))
                    data.items.add(new File([Uint8Array.from(atob(text), (each) => each.charCodeAt(0))], name));
                return data;
            }""",
            {name: b64encode(content).decode() for name, content in files.items()},
        )
        (on or self.page.locator("body")).dispatch_event("drop", {"dataTransfer": data})

    def scanned(self):
        expect(self.page.get_by_role("region", name="Summary")).to_be_visible()
        expect(self.button("Cancel")).to_be_hidden()
        self.settle()
        return self.page.get_by_role("table", name="Links found")


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def site():
    """Under a sub-path, as on a project's GitHub Pages."""
    with served(DIST.parent) as address:
        yield address + "dist/"


@pytest.fixture
def new_app(browser):
    apps = []

    def make(**options):
        context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **{"service_workers": "block"} | options
        )
        apps.append(App(context.new_page()))
        return apps[-1]

    yield make
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def app(new_app, site):
    return new_app().open(site)
