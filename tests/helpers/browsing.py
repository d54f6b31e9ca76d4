"""What the browser tests and the benchmarks share."""

import os
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sitebuild.server import QuietHandler, static_server

ROOT = Path(__file__).parents[2]
DIST = ROOT / "dist"
OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
# The controls that the tab key reaches by going up or to the left, and not to the top of the next column.
# Those in a part that scrolls or sticks are left out.
OUT_OF_TAB_ORDER = """() => {
    const scope = document.querySelector("dialog[open]") ?? document;
    const controls = [...scope.querySelectorAll("a, button, input, select, textarea, summary")]
        .filter((each) => each.tabIndex >= 0 && !each.closest(".anatomy-card, .scroller"))
        .filter((each) => each.checkVisibility({ visibilityProperty: true, contentVisibilityAuto: true }));
    return controls.slice(1).filter((each, index) => {
        const [before, box] = [controls[index], each].map((control) => control.getBoundingClientRect());
        return box.top < before.bottom - 4 && box.left < before.right - 4;
    }).map((each) => each.outerHTML.slice(0, 200));
}"""


@contextmanager
def served(folder, handler=QuietHandler):
    with static_server(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def launch(playwright, *flags, profile=None):
    """With the folder of a profile, this gives a context, whose history is kept there."""
    # This replaces Playwright's own list. The first four would start renderers that nobody sees.
    unused = (
        "WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,SpareRendererForSitePerProcess,"
        "PaintHolding,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,AimEnabled,PreconnectToSearch"
    )
    path = os.environ.get("URLCRACK_CHROMIUM") or None
    start = partial(playwright.chromium.launch_persistent_context, profile) if profile else playwright.chromium.launch
    return start(executable_path=path, args=[f"--disable-features={unused}", *flags])


def wait_until_stored(page):
    page.evaluate("""async () => {
        await navigator.serviceWorker.ready;
        while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
    }""")


def assert_accessible(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())
    found = page.evaluate("axe.run({ rules: { 'target-size': { enabled: true } }, preload: false })")["violations"]
    assert [(each["id"], each["nodes"][0]["html"][:200]) for each in found] == []
    assert page.evaluate(OVERFLOW) <= 0
    assert not (misplaced := page.evaluate(OUT_OF_TAB_ORDER)), misplaced


def in_pyodide(script):
    return subprocess.run(
        ["node", ROOT / "tests/helpers/in_pyodide.mjs"], input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
