import json
import re

import pytest
from playwright.sync_api import expect

from helpers.browsing import DIST, served, wait_until_stored
from sitebuild.server import QuietHandler
from urlcrack.views import share

TRY_TO_REACH = """async (address) => {
    const attempts = [
        () => fetch(address, { mode: "no-cors" }),
        () => import(address + "module.js"),
        () => { const request = new XMLHttpRequest(); request.open("GET", address, false); request.send(); },
        () => new Promise((opened, failed) => Object.assign(new WebSocket(address.replace("http", "ws")), { onopen: opened, onerror: failed })),
        // Later, since the debugger that runs this is itself exempt from the rule on eval.
        () => new Promise((later) => setTimeout(later)).then(() => new Function("return 1")()),
    ];
    return (await Promise.allSettled(attempts.map(async (attempt) => attempt()))).map(({ status }) => status);
}"""


@pytest.fixture
def other_server(tmp_path):
    requests = []

    class Recorder(QuietHandler):
        def parse_request(self):
            requests.append(self.raw_requestline)
            return super().parse_request()

    with served(tmp_path, Recorder) as address:
        yield address, requests


@pytest.mark.parametrize("build", ["hosted", "single file"])
def test_the_browser_enforces_the_policy(new_app, site, other_server, build):
    address, requests = other_server
    app = new_app().open(site if build == "hosted" else (DIST / "urlcrack.html").as_uri())
    app.crack("https://a.example/")
    app.drop(**{"a.txt": b"https://a.example/"})
    app.scanned()
    for place in (app.page, *app.page.workers):
        assert place.evaluate(TRY_TO_REACH, address) == ["rejected"] * 5
    _, scanner = app.page.workers
    assert scanner.evaluate("origin") == "null"
    assert requests == []
    # The same attempts do arrive from a page without the policy.
    app.page.goto(address)
    requests.clear()
    app.page.evaluate(TRY_TO_REACH, address)
    assert len(requests) >= 3


def test_hostile_text_stays_text_and_goes_nowhere(new_app, site, other_server):
    address, requests = other_server
    markup = f'"><img id=planted src={address}i onerror=alert(1)><script id=planted src={address}s></script>\u202egpj.exe\u2066'
    link = f"javascript://SECRET{markup}/?{markup}={markup}#{markup}"
    app = new_app(service_workers="allow").open(site)
    page, asked = app.page, []
    page.on("request", lambda request: asked.append(request.url))
    page.on("dialog", lambda dialog: app.errors.append(dialog.message))

    def check():
        app.settle()
        assert page.locator("#planted, img, iframe, main a").count() == 0
        shown = page.evaluate("document.body.innerText")
        assert "\u202e" not in shown
        assert "\u2066" not in shown

    for name in ("Crack", "Encode", "Decode", "Build", "Compare", "Scan"):
        panel = app.tab(name)
        for opener in {"Crack": ["Resolve against a base…"], "Build": ["Add parameter"]}.get(name, ()):
            app.button(opener).click()
        for text in (link, f"https://u:p@a.example/{markup}?{markup}={markup}"):
            # Typing into one box of Build adds and removes others.
            boxes = panel.get_by_role("textbox")
            for index in range(boxes.count()):
                box = boxes.nth(min(index, boxes.count() - 1))
                assert box.evaluate("(box) => [box.spellcheck, box.autocomplete]") == [False, "off"]
                box.fill(text)
                check()
    mail = f"From: a\nTo: b\nSubject: {link}\nContent-Type: text/html; name={markup}\n\n{markup}<a href='{link}'>a.example{markup}</a>"
    files = {
        "a.html": markup + f"<a href='{link}'>",
        "b.eml": mail,
        "c.csv": f"a,b\n{address}{markup},1",
        "d.json": json.dumps({markup: address}),
        markup: "\0\1\2",
    }
    app.drop(**{name: text.encode() for name, text in files.items()})
    expect(app.scanned()).to_contain_text("U+202E")
    check()
    page.get_by_role("button", name="Host lists").click()
    app.box("Block list").fill(markup)
    check()

    wait_until_stored(page)
    assert requests == []
    assert [url for url in asked if not url.startswith((site, "blob:", "data:"))] == []
    assert (page.url, page.title()) == (site, "urlcrack")
    stored = page.evaluate("""async () => {
        const keys = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
        return [localStorage.length, sessionStorage.length, document.cookie, history.state, await indexedDB.databases(), keys.flat().some(({ url }) => /SECRET/.test(url))];
    }""")
    assert stored == [0, 0, "", None, [], False]


def test_right_to_left_letters_are_shown_in_the_order_of_parsing(app):
    app.crack("https://a.example/\u05d0/\u05d1/1")
    lefts = app.page.locator(".part.path code span").evaluate("""({ firstChild: text }) => [...text.data].map((_, at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
    })""")
    assert lefts == sorted(lefts)


def test_share_links(app, new_app, site):
    secret = "https://u:hunter2@a.example/cb?access_token=t0ken&page=2"
    app.crack(secret)
    shared = app.passed_on("Copy share link")
    assert (
        share.unpack(shared.partition("#")[2]).fields["url"]
        == "https://u:REDACTED@a.example/cb?access_token=REDACTED&page=2"
    )
    reader = new_app().open(app.passed_on("Copy share link", keep=["a password", "a token"]))
    expect(reader.url).to_have_value(secret)
    assert reader.page.url == app.page.url == site
    reader.page.goto(site + "#" + share.pack(share.Shared("decode", {"text": "%E9", "charset": "windows-1252"})))
    expect(reader.page.locator(".result")).to_have_text("é")
    reader.page.goto(site + "#v1.cut")
    expect(reader.page.get_by_role("alert")).to_contain_text("damaged")


def test_a_share_link_opens_the_hop_and_the_parsers_that_were_chosen(app):
    fields = {"url": "https://www.google.com/url?q=https://a.example%5C@b.example/", "hop": "1"}
    fields |= {"checked_by": "URL Standard", "fetched_by": "this browser"}
    app.page.goto(app.page.url + "#" + share.pack(share.Shared("crack", fields)))
    expect(app.url).to_have_value(fields["url"])
    app.settle()
    assert share.unpack(app.passed_on("Copy share link").partition("#")[2]).fields.items() >= fields.items()


def test_the_preview_is_the_text_that_is_copied(app):
    app.crack("https://a.example/?pwd=hunter2&k=Tk9f8e7d6c5b4a39Zq81")
    app.button("Copy report").click()
    text = app.box("The text as it will go")
    expect(text).to_have_value(re.compile("pwd=REDACTED&k=REDACTED"))
    app.page.get_by_label("Keep a random value in “k”").check()
    expect(text).to_have_value(re.compile("pwd=REDACTED&k=Tk9f"))
    shown = text.input_value()
    app.page.get_by_role("dialog").get_by_role("button", name="Copy").click()
    expect(app.page.locator("#toast")).to_have_text("Copied")
    assert app.page.evaluate("navigator.clipboard.readText()") == shown


def test_a_share_link_from_the_single_file_has_no_path_and_tells_its_reader(new_app, app):
    sender = new_app().open((DIST / "urlcrack.html").as_uri())
    sender.crack("http://a.example/?password=x")
    link = sender.passed_on("Copy share link")
    assert link.startswith("urlcrack.html#v1.")
    panel = app.crack(link)
    expect(app.url).to_have_value("http://a.example/?password=REDACTED")
    expect(app.page.get_by_role("alert")).to_contain_text("masked a password in “password”")
    expect(panel.locator(".findings")).to_contain_text("Danger“password” holds a password.")
    app.tab("Decode")
    expect(app.page.get_by_text("The sender masked")).to_be_hidden()
    app.tab("Crack")
    expect(app.page.get_by_role("alert")).to_contain_text("The sender masked")
    app.button("wrapped email link").click()
    expect(app.page.locator("#banners")).to_be_empty()
