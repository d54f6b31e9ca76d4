"""What other apps hand to the installed page."""

import json
from base64 import b64encode
from urllib.parse import urljoin

from playwright.sync_api import expect

from helpers.browsing import DIST, served, wait_until_stored
from sitebuild.server import QuietHandler

# What a browser does with a share: it posts the form that the manifest describes.
SHARE = """({ action, method, enctype, params, text, files }) => {
    const form = Object.assign(document.createElement("form"), { action, method, enctype });
    const data = new DataTransfer();
    for (const [name, type, content] of files) data.items.add(new File([Uint8Array.fromBase64(content)], name, { type }));
    form.append(
        Object.assign(document.createElement("textarea"), { name: params.text, value: text }),
        Object.assign(document.createElement("input"), { name: params.files[0].name, type: "file", files: data.files }),
    );
    document.body.appendChild(form).submit();
}"""
STORED = """async () => {
    const requests = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return [requests.flat().map(({ url }) => url), { ...localStorage }, { ...sessionStorage }, await indexedDB.databases()];
}"""


def test_a_share_reaches_the_page_and_nothing_else(new_app):
    requests = []

    class Recorder(QuietHandler):
        def parse_request(self):
            requests.append(self.raw_requestline.decode())
            return super().parse_request()

    target = json.loads((DIST / "manifest.webmanifest").read_bytes())["share_target"]
    with served(DIST.parent, Recorder) as address:
        site = address + "dist/"
        app = new_app(service_workers="allow").open(site)
        page = app.page
        # Until the service worker runs, a share would go to the server.
        expect(page.locator("link[rel=manifest]")).to_have_count(0)
        wait_until_stored(page)
        expect(page.locator("link[rel=manifest]")).to_have_count(1)
        stored = page.evaluate(STORED)
        requests.clear()

        def share(text="", files=()):
            page.goto("about:blank")
            page.evaluate(SHARE, target | {"action": urljoin(site, target["action"]), "text": text, "files": files})
            page.wait_for_url(site)

        share("https://toll.example/pay")
        expect(app.destination.locator(".headline")).to_have_text("toll.example")
        page.reload()
        expect(app.destination).to_contain_text("Paste a link")
        email = b"From: a@b.example\nSubject: Toll\n\nhttps://toll.example/\n"
        share(files=[["toll.eml", "message/rfc822", b64encode(email).decode()]])
        expect(app.scanned()).to_contain_text("toll.example")
        assert page.evaluate(STORED) == stored
    assert set(requests) <= {"GET /dist/service-worker.js HTTP/1.1\r\n"}
