"""`URL` inside Pyodide, beside jsdom's whatwg-url in the same JavaScript engine."""

from benchmarks.inputs import ordinary
from benchmarks.timing import row
from helpers.browsing import ROOT, in_pyodide

SCRIPT = """
import json
from pyodide.code import run_js
from urlcrack import URL

def read(text):
    try:
        url = URL(text)
        return url.hostname, url.pathname
    except ValueError as error:
        return error

theirs = run_js('''({ URL }, list) => Math.min(...[0, 1, 2, 3, 4].map((start) => {
    const share = JSON.parse(list).filter((_, index) => index % 5 === start);
    const began = performance.now();
    let length = 0;
    for (const text of share) {
        const url = URL.parse(text);
        if (url) length += url.hostname.length + url.pathname.length;
    }
    return length && (performance.now() - began) / 1000 / share.length;
}))''')((await import_js("whatwg-url")).default, json.dumps(urls))
f"{seconds_each(read, urls)} {theirs}"
"""


def main():
    timing = (ROOT / "tests/benchmarks/timing.py").read_text()
    row(
        "`URL` in Pyodide, ordinary",
        "whatwg-url",
        *map(float, in_pyodide(f"{timing}\nurls = {ordinary()!a}\n{SCRIPT}").split()),
    )
