"""What the browser tests and the benchmarks share."""

import os
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path

from sitebuild.server import QuietHandler, static_server

ROOT = Path(__file__).parent.parent
DIST = ROOT / "dist"


@contextmanager
def served(folder, handler=QuietHandler):
    with static_server(folder, 0, handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def launch(playwright):
    return playwright.chromium.launch(executable_path=os.environ.get("URLCRACK_CHROMIUM") or None)


def wait_until_stored(page):
    page.evaluate("""async () => {
        await navigator.serviceWorker.ready;
        while (!navigator.serviceWorker.controller) await new Promise((done) => setTimeout(done, 50));
    }""")


def in_pyodide(script):
    return subprocess.run(
        ["node", ROOT / "tests/in_pyodide.mjs"], input=script, stdout=subprocess.PIPE, text=True, check=True
    ).stdout
