"""From navigation to the first correct answer, beside a stock Pyodide page with the same wheels, and 0.2.0."""

import json
import shutil
import statistics
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import released
from benchmarks.inputs import generated
from benchmarks.timing import row
from helpers.browsing import DIST, ROOT, launch, served, wait_until_stored

LINK = generated("wrapped", 1)[0]
ROUNDS = 5
STOCK_PAGE = """<!doctype html><script type="module">
new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => { window.answered = [performance.now(), data]; };
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide/pyodide.mjs";
const wheels = WHEELS;
const [pyodide, ...files] = await Promise.all([loadPyodide(), ...wheels.map(async (name) => (await fetch(name)).arrayBuffer())]);
wheels.forEach((name, at) => name.startsWith("micropip") ? pyodide.unpackArchive(files[at], "wheel") : pyodide.FS.writeFile(`/${name}`, new Uint8Array(files[at])));
await pyodide.pyimport("micropip").install.callKwargs(pyodide.toPy(wheels.filter((name) => !name.startsWith("micropip")).map((name) => `emfs:/${name}`)), { deps: false });
postMessage(pyodide.runPython(`import urlcrack; urlcrack.crack(LINK).to_dict()["destination"]["host"]`));
"""
# Types as soon as the box exists, and notes when the answer is in the page.
WATCHER = """addEventListener("DOMContentLoaded", () => {
    const box = document.querySelector("#crack-url");
    if (!box) return;
    new MutationObserver(() => {
        const headline = document.querySelector(".headline");
        if (headline) window.answered ??= [performance.now(), headline.textContent];
    }).observe(document.querySelector("#crack-destination"), { childList: true });
    box.value = LINK;
    box.dispatchEvent(new Event("input"));
});"""


def stock_site(folder):
    wheels = [*(ROOT / ".cache/wheels").glob("*.whl"), *(ROOT / ".cache/wheel").glob("*.whl")]
    # Neither page needs PDFium for its first answer.
    wheels = [wheel for wheel in wheels if not wheel.name.startswith("pypdfium2")]
    for wheel in wheels:
        shutil.copy(wheel, folder)
    shutil.copytree(ROOT / "node_modules/pyodide", folder / "pyodide")
    (folder / "index.html").write_text(STOCK_PAGE)
    (folder / "worker.js").write_text(
        STOCK_WORKER.replace("WHEELS", json.dumps([wheel.name for wheel in wheels])).replace("LINK", json.dumps(LINK))
    )


def visit(page, address):
    from urlcrack import crack

    page.goto("about:blank")
    page.goto(address)
    milliseconds, host = page.wait_for_function("() => window.answered", polling=200, timeout=60_000).json_value()
    assert host == crack(LINK).destination.host
    return milliseconds / 1000


def visits(browser, address):
    """A first visit and a later one, in a new profile."""
    with browser.new_context() as context:
        context.add_init_script(WATCHER.replace("LINK", json.dumps(LINK)))
        page = context.new_page()
        first = visit(page, address)
        if page.locator("#download:visible").count():
            wait_until_stored(page)
        return first, visit(page, address)


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stock_site(folder)
        sites = {"stock page": folder, "ours": DIST, "0.2.0": released.site()}
        addresses = {name: stack.enter_context(served(site)) for name, site in sites.items() if site}
        addresses["single file"] = (DIST / "urlcrack.html").as_uri()
        browser = launch(stack.enter_context(sync_playwright()))
        rounds = [{name: visits(browser, address) for name, address in addresses.items()} for _ in range(ROUNDS)]
    first, later = (
        {name: statistics.median(each[name][visit] for each in rounds) for name in addresses} for visit in (0, 1)
    )
    for peer in filter(addresses.__contains__, ("stock page", "0.2.0")):
        row("First visit", peer, first["ours"], first[peer])
        row("Later visit", f"{peer}, later visit", later["ours"], later[peer])
    row("Single file", "stock page", first["single file"], first["stock page"])
