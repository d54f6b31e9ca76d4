from base64 import b64encode

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers.browsing import DIST, launch, served, wait_until_stored

expect.set_options(timeout=30_000)
PERMISSIONS = ["clipboard-read", "clipboard-write"]
# `expect` would look less and less often, and so wait for up to a second too long.
UNTIL_NOTHING_IS_BUSY = """() => new Promise((resolve, reject) => {
    const check = () => document.querySelector("[aria-busy]") || resolve(observer.disconnect());
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, attributeFilter: ["aria-busy"] });
    setTimeout(() => reject(new Error("The page is still busy.")), 30_000);
    check();
})"""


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

    def restyle(self, theme, width):
        self.page.emulate_media(color_scheme=theme)
        self.page.set_viewport_size({"width": width, "height": 900})

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def box(self, name):
        return self.page.get_by_role("textbox", name=name, exact=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def settle(self):
        self.page.evaluate(UNTIL_NOTHING_IS_BUSY)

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
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    # Few tests run Python for long enough to repay the optimizing of its Wasm code.
    return launch(playwright, "--js-flags=--liftoff-only")


@pytest.fixture(scope="session")
def site():
    """Under a sub-path, as on a project's GitHub Pages."""
    with served(DIST.parent) as address:
        yield address + "dist/"


@pytest.fixture
def new_app(browser):
    """Makes a page in a browser profile of its own, which has stored nothing."""
    apps = []

    def make(**options):
        context = browser.new_context(permissions=PERMISSIONS, **{"service_workers": "block"} | options)
        apps.append(App(context.new_page()))
        return apps[-1]

    yield make
    for app in apps:
        app.page.context.close()
    assert [error for app in apps for error in app.errors] == []


@pytest.fixture
def first_visit(new_app, site):
    """For a test that changes the clock or intercepts requests, which `app` does not allow."""
    return new_app().open(site)


@pytest.fixture(scope="session")
def profile_with_stored_site(browser, site):
    context = browser.new_context(permissions=PERMISSIONS)
    page = context.new_page()
    page.goto(site)
    wait_until_stored(page)
    page.close()
    return context


@pytest.fixture
def app(profile_with_stored_site, site):
    """A later visit, which starts from the stored snapshot in half the time of a first one."""
    app = App(profile_with_stored_site.new_page()).open(site)
    yield app
    try:
        app.page.evaluate("() => { localStorage.clear(); indexedDB.deleteDatabase('urlcrack'); }")
    finally:
        app.page.close()
    assert app.errors == []
