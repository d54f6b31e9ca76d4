"""The page under a user's hands: keystrokes, large input and large scans."""

import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import released
from benchmarks.inputs import generated, mixed, prose
from benchmarks.timing import duration
from helpers.browsing import DIST, launch, served, wait_until_stored
from helpers.wrapping import MAKERS

# From the input event until the answer is in the page and laid out, and until the frame that shows it is done.
TYPE = """async ([box, output, texts]) => {
    const times = [];
    for (const text of texts) {
        await new Promise((pause) => setTimeout(pause, 20 + Math.random() * 17));
        const began = performance.now();
        document.querySelector(box).value = text;
        await new Promise((answered) => {
            const watcher = new MutationObserver(() => document.querySelector(output).hasAttribute("aria-busy") || answered(watcher.disconnect()));
            watcher.observe(document.querySelector(output), { attributeFilter: ["aria-busy"] });
            document.querySelector(box).dispatchEvent(new Event("input", { bubbles: true }));
        });
        document.body.offsetHeight;
        const laidOut = performance.now() - began;
        await new Promise((painted) => requestAnimationFrame(() => { const channel = new MessageChannel(); channel.port1.onmessage = painted; channel.port2.postMessage(0); }));
        times.push([laidOut / 1000, (performance.now() - began) / 1000]);
    }
    return times;
}"""


def typing(page, name, tab, box, texts):
    page.get_by_role("tab", name=tab).click()
    laid_out, painted = (
        sorted(times)[int(len(texts) * 0.95)]
        for times in zip(*page.evaluate(TYPE, [box, f"#{tab.lower()}-output", texts]), strict=True)
    )
    page.evaluate(TYPE, [box, f"#{tab.lower()}-output", [""]])
    print(f"| {name} | {duration(laid_out)} to layout | {duration(painted)} to paint |", flush=True)


def peak_memory(browser):
    """Of the largest renderer process, where the system tells."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{each['id']}/status") for each in processes if each["type"] == "renderer"]
    peaks = [int(file.read_text().partition("VmHWM:")[2].split()[0]) for file in files if file.exists()]
    return f"{max(peaks) / 1024:.0f} MB" if peaks else "unknown"


def scan_once(playwright, address, file):
    """In a browser of its own, so that the peak of memory is this scan's."""
    with launch(playwright) as browser:
        page = browser.new_page()
        page.goto(address)
        wait_until_stored(page)
        page.get_by_role("tab", name="Scan").click()
        # The time that it takes to choose a file.
        page.wait_for_timeout(2500)
        began = time.perf_counter()
        page.locator("#scan-files").set_input_files(file)
        page.wait_for_function("() => document.querySelector('.window .line')", timeout=300_000, polling=20)
        first = time.perf_counter() - began
        page.wait_for_function("() => document.querySelector('#scan-running').hidden", timeout=300_000, polling=100)
        return time.perf_counter() - began, first, peak_memory(browser)


def scan(playwright, address, name, file):
    """The median of three."""
    seconds, first, memory = sorted(scan_once(playwright, address, file) for _ in range(3))[1]
    print(f"| Scan, {name} | first rows {duration(first)} | all {duration(seconds)} | {memory} |", flush=True)


def main():
    stacked = [
        MAKERS["Microsoft Safe Links"](MAKERS["Proofpoint v2"](MAKERS["Google redirect"](url))) for url in mixed(200)
    ]
    huge = ["https://a.example/?q=".ljust(2**21 - 9, letter) for letter in "xyz"]
    many = ["https://a.example/?" + "&".join(f"k{key}={letter}" for key in range(5000)) for letter in "xyz"]
    with served(DIST) as address, sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        page = browser.new_page()
        page.goto(address)
        wait_until_stored(page)
        page.reload()
        page.locator("[data-state=ready]").wait_for()
        # The browser goes on optimizing the Wasm in the background for a few seconds.
        typing(page, "Crack, just after the start", "Crack", "#crack-url", mixed(100))
        typing(
            page,
            "Crack, a usual link",
            "Crack",
            "#crack-url",
            [f"{url}?id=7&lang=en" for url in generated("plain", 200)],
        )
        typing(page, "Crack, three wrappers", "Crack", "#crack-url", stacked)
        typing(page, "Crack, 5,000 parameters", "Crack", "#crack-url", many)
        typing(page, "Crack, 2 MB", "Crack", "#crack-url", huge)
        for tab, box in (("Encode", "#encode-text"), ("Decode", "#decode-text"), ("Build", "#build-url")):
            typing(page, f"{tab}, a usual link", tab, box, mixed(60))
        typing(page, "Build, 5,000 parameters", "Build", "#build-url", many)
        page.locator("#compare-first").evaluate("(box, text) => { box.value = text; }", stacked[0])
        typing(page, "Compare, wrapped links", "Compare", "#compare-second", stacked[1:61])
        browser.close()
        files = {
            "100,000 plain links": ("plain.txt", "\n".join(generated("plain", 100_000))),
            "100,000 mixed links in CSV": (
                "mixed.csv",
                "id,link\n" + "".join(f"{number},{url}\n" for number, url in enumerate(mixed(100_000))),
            ),
            "50 MB of prose": ("prose.txt", prose(50 * 2**20, 100)),
        }
        for name, (file_name, text) in files.items():
            (Path(folder) / file_name).write_text(text)
            scan(playwright, address, name, Path(folder) / file_name)
        if old := released.site():
            with served(old) as old_address:
                scan(playwright, old_address, "100,000 mixed links in CSV, 0.2.0", Path(folder) / "mixed.csv")
