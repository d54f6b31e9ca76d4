"""From navigation to the first correct answer, beside a stock Pyodide page with the same wheels."""

import json
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.inputs import generated
from benchmarks.timing import row
from browsing import DIST, ROOT, launch, served, wait_until_stored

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
    with (
        tempfile.TemporaryDirectory() as folder,
        served(Path(folder)) as stock,
        served(DIST) as hosted,
        sync_playwright() as playwright,
    ):
        stock_site(Path(folder))
        browser = launch(playwright)
        rounds = [
            [
                time
                for address in (stock, hosted, (DIST / "urlcrack.html").as_uri())
                for time in visits(browser, address)
            ]
            for _ in range(ROUNDS)
        ]
    stock_first, stock_later, first, later, single, _ = map(statistics.median, zip(*rounds, strict=True))
    row("First visit", "stock page", first, stock_first)
    row("Later visit", "stock page, later visit", later, stock_later)
    row("Single file", "stock page", single, stock_first)
