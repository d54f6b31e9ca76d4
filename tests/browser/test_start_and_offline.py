import json
import os
import re
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from helpers.browsing import DIST, ROOT, in_pyodide, served, wait_until_stored
from helpers.documents import workbook
from helpers.samples import TRICKY, WRAPPED
from sitebuild.pages import digest
from sitebuild.server import QuietHandler


def uses_every_feature(app):
    app.crack(TRICKY["homograph"])
    expect(app.page.locator("[data-code=lookalike-host]")).to_be_visible()
    app.drop(**{"a.xlsx": workbook()})
    expect(app.scanned()).to_contain_text("evil.example")
    app.button("Licences").click()
    expect(app.page.locator("#viewer-text")).to_have_value(re.compile("Pyodide.*urllib3.*Open Font", re.DOTALL))


def test_text_typed_during_the_start_is_answered_within_the_download_budget(new_app):
    sizes = []

    class Counter(QuietHandler):
        def copyfile(self, source, output):
            sizes.append(os.fstat(source.fileno()).st_size)
            super().copyfile(source, output)

    with served(DIST, Counter) as address:
        app = new_app(service_workers="allow").open(address)
        app.url.fill(WRAPPED["nested"])
        expect(app.page.get_by_role("progressbar")).to_be_visible()
        expect(app.destination).to_contain_text("evil.example")
        assert 5e6 < sum(sizes) <= 7.6e6


@pytest.mark.parametrize("fault", ["abort", "garbage"])
def test_a_failed_start_offers_a_retry(new_app, site, fault):
    app = new_app()
    size = next(DIST.glob("*/wasm.bin")).stat().st_size
    app.page.route("**/wasm.bin", lambda route: route.abort() if fault == "abort" else route.fulfill(body=bytes(size)))
    app.open(site).url.fill("https://kept.example/")
    expect(app.page.get_by_role("alert")).to_contain_text("could not start")
    app.page.unroute("**/wasm.bin")
    app.button("Retry").click()
    expect(app.destination).to_contain_text("kept.example")


@pytest.mark.parametrize("death", ["close()", "self.onmessage = () => postMessage({ crash: 'MemoryError' })"])
def test_the_page_survives_its_worker(app, death):
    app.crack("https://before.example/")
    app.page.workers[0].evaluate(f"setTimeout(() => {{ {death}; }})")
    app.page.wait_for_timeout(100)
    app.url.fill("https://after.example/")
    expect(app.destination).to_contain_text("after.example")
    expect(app.page.get_by_role("alert")).to_contain_text("restarted")


def test_every_feature_works_with_the_server_gone(new_app):
    app = new_app(service_workers="allow")
    with served(DIST) as address:
        wait_until_stored(app.open(address).page)
    notes = []
    app.page.on("console", lambda message: notes.append(message.text))
    uses_every_feature(app.open(address))
    assert not any("snapshot" in note for note in notes)


COUNT_CALLS_THROUGH_JAVASCRIPT = """() => {
    const { get } = WebAssembly.Table.prototype;
    self.calls = 0;
    WebAssembly.Table.prototype.get = function (index) { self.calls += 1; return get.call(this, index); };
}"""


def test_a_python_from_the_snapshot_calls_c_as_directly_as_a_fresh_one(new_app, site):
    app, calls = new_app(service_workers="allow"), []
    for _ in ("first visit", "later visit"):
        app.open(site).crack("https://first.example/")
        wait_until_stored(app.page)
        worker = app.page.workers[0]
        worker.evaluate(COUNT_CALLS_THROUGH_JAVASCRIPT)
        app.crack("https://second.example/?q=caf%C3%A9")
        expect(app.destination).to_contain_text("second.example")
        calls.append(worker.evaluate("self.calls"))
    assert calls[1] <= calls[0] + 10


@pytest.mark.parametrize("damage", ["delete(name)", "put(name, new Response(new Uint8Array(1 << 25)))"])
def test_a_missing_or_bad_snapshot_falls_back(new_app, site, damage):
    app = new_app(service_workers="allow").open(site)
    wait_until_stored(app.page)
    app.page.evaluate(f"""async () => {{
        const cache = await caches.open((await caches.keys())[0]);
        const name = (await cache.keys()).find(({{ url }}) => url.endsWith("/snapshot")).url;
        await cache.{damage};
    }}""")
    app.open(site).crack("https://fallback.example/")
    expect(app.destination).to_contain_text("fallback.example")


def release_again(folder):
    """Make the site a new release, with another heading."""
    worker = (folder / "service-worker.js").read_text()
    first, _, rest = worker.partition("\n")
    old = json.loads(first.removeprefix("self.RELEASE = ").rstrip(";"))
    (folder / old["folder"]).rename(folder / "r2")
    index = folder / "index.html"
    index.write_text(index.read_text().replace(old["folder"], "r2").replace("<h1>urlcrack", "<h1>urlcrack 2"))
    names = [name.replace(old["folder"], "r2") for name in old["files"]]
    release = {"folder": "r2", "files": {name: digest((folder / name).read_bytes()) for name in names}}
    (folder / "service-worker.js").write_text(f"self.RELEASE = {json.dumps(release)};\n{rest}")


UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise((done) => setTimeout(done, 50));
    return worker.state;
}"""


def test_an_update_is_whole_or_nothing_and_keeps_the_input(new_app, tmp_path):
    folder = shutil.copytree(DIST, tmp_path / "site")
    app = new_app(service_workers="allow")
    with served(folder) as address:
        wait_until_stored(app.open(address).page)
        release_again(folder)
        (folder / "r2/rest.bin").rename(folder / "held back")
        assert app.page.evaluate(UPDATE) == "redundant"
        app.open(address).crack("https://typed.example/")
        expect(app.page.locator("h1")).to_have_text("urlcrack")

        (folder / "held back").rename(folder / "r2/rest.bin")
        assert app.page.evaluate(UPDATE) == "activated"
        expect(app.page.get_by_role("alert")).to_contain_text("new version")
        # The old page still finds the files of its own release, which the server no longer has.
        app.tab("Build")
        app.box("Link").fill("https://a.example/?off=1&on=2")
        app.page.get_by_label("Use parameter 1").uncheck()
        app.drop(**{"a.xlsx": workbook()})
        app.scanned()
        app.button("Update now").click()
        expect(app.page.locator("h1")).to_have_text("urlcrack 2")
        expect(app.scanned()).to_contain_text("evil.example")
        app.tab("Crack")
        expect(app.url).to_have_value("https://typed.example/")
        app.tab("Build").get_by_label("Use parameter 1").check()
        expect(app.box("Link")).to_have_value("https://a.example/?off=1&on=2")
        assert len(app.page.evaluate("caches.keys()")) == 1


def test_the_single_file_needs_no_network(new_app, tmp_path):
    file = shutil.copy(DIST / "urlcrack.html", tmp_path / "urlcrack.html")
    assert file.stat().st_size <= 17e6
    uses_every_feature(new_app(offline=True).open(file.as_uri()))


def test_the_hosted_page_offers_the_single_file(app):
    with app.page.expect_download() as download:
        app.page.get_by_role("link", name="Download as one file").click()
    assert download.value.path().read_bytes() == (DIST / "urlcrack.html").read_bytes()


def test_the_unbuilt_page_and_an_old_browser_say_what_to_do(new_app, site):
    app = new_app().open((ROOT / "index.html").as_uri())
    expect(app.page.get_by_text("python3 build.py serve")).to_be_visible()
    app.page.add_init_script("delete window.DecompressionStream")
    expect(app.open(site).page.get_by_role("alert")).to_contain_text("too old")


def test_both_builds_in_firefox(site):
    if not os.environ.get("URLCRACK_FIREFOX"):
        pytest.skip("no Firefox on PATH or in URLCRACK_FIREFOX")
    script = ROOT / "tests/browser/firefox.mjs"
    done = subprocess.run(
        ["node", script, WRAPPED["nested"], site, (DIST / "urlcrack.html").as_uri()],
        capture_output=True,
        text=True,
        timeout=150,
        check=False,
    )
    assert done.stdout.split() == ["evil.example"] * 4, done.stderr


@pytest.mark.parametrize("storing", ["allow", "block"])
def test_it_claims_to_work_offline_only_once_it_is_stored(new_app, site, storing):
    status = new_app(service_workers=storing).open(site).page.locator("#status")
    expect(status).to_have_text("Nothing you paste leaves this page.")
    if storing == "block":
        status.page.wait_for_timeout(3000)
    expect(status).to_have_text("Works offline. " * (storing == "allow") + "Nothing you paste leaves this page.")


def test_the_shortcuts_of_the_start_change_nothing():
    script = """
import re, sitecustomize, urlcrack.text.spans as module
keys = sitecustomize.COMPILED
facts = lambda compiled: (compiled, compiled.groups, dict(compiled.groupindex))
same = [facts(re.compile(*key)) == facts(sitecustomize.compile_anew(*key)) for key in keys]
f"{len(same) > 100} {all(same)} {module.__file__.partition('.zip')[2]} {__import__('urlcrack').__path__[0][-13:]}"
"""
    assert in_pyodide(script).split() == ["True", "True", "/urlcrack/text/spans.pyc", ".zip/urlcrack"]
