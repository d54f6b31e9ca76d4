"""Whole jobs on files, small and large, through the library, the command and the page. These have no peer."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import urlcrack
from benchmarks.command import URLCRACK, timed
from benchmarks.inputs import WORDS, generated, newsletter
from benchmarks.timing import duration, seconds_each
from helpers import pdfs
from helpers.browsing import DIST, launch, served, wait_until_stored
from helpers.images import code, saved, screenshot

PROTECTED = "\n".join(
    f"{first}{second}{third}.com" for first in WORDS[:10] for second in WORDS[9:] for third in WORDS[:10]
)


def pdf(count):
    text = " ".join(WORDS[:14])
    return pdfs.drawn(*(pdfs.lines(*[text] * 30, f"See {url} today.") for url in generated("plain", count)))


def through_the_library(contents, protect):
    hosts = urlcrack.HostList(protect) if protect else None
    for content in contents:
        for link in urlcrack.extract(content):
            urlcrack.crack(link.url, link_text=link.text, protect=hosts)


def through_the_page(browser, address, paths, protect):
    """From picking the files, so with the loading of any library that they need."""
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(address)
        wait_until_stored(page)
        page.get_by_role("tab", name="Scan").click()
        if protect:
            page.get_by_role("button", name="Host lists").click()
            page.locator("#list-protect").fill(protect)
            page.keyboard.press("Escape")
        page.wait_for_timeout(2500)
        page.evaluate(
            "document.querySelector('#scan-files').addEventListener('input', () => { window.began = performance.now(); })"
        )
        page.locator("#scan-files").set_input_files(paths)
        done = "() => document.querySelector('.window .line') && document.querySelector('#scan-running').hidden && performance.now() - began"
        return page.wait_for_function(done, timeout=300_000, polling=20).json_value() / 1000


def main():
    links = "\n".join(generated("plain", 10_000)).encode()
    jobs = {
        "A mail": ([newsletter(0)], ""),
        "A folder of 2,000 mails": (list(map(newsletter, range(2000))), ""),
        "A PDF of 1 page": ([pdf(1)], ""),
        "A PDF of 200 pages": ([pdf(200)], ""),
        "A phone's screenshot": ([saved(screenshot(code("https://example.com/pay")))], ""),
        "10,000 links": ([links], ""),
        "The same, with 1,000 protected names": ([links.replace(b"0.", b"00.")], PROTECTED),
    }
    # The first reports load the tables.
    through_the_library([newsletter(2000)], "")
    print("| Job | Library | Command | Page |\n| --- | --- | --- | --- |")
    with served(DIST) as address, sync_playwright() as playwright, launch(playwright) as browser:
        for name, (contents, protect) in jobs.items():
            with tempfile.TemporaryDirectory() as root:
                (folder := Path(root, "in")).mkdir()
                paths = [folder / str(number) for number in range(len(contents))]
                for path, content in zip(paths, contents, strict=True):
                    path.write_bytes(content)
                (listed := Path(root, "protect.txt")).write_text(protect)
                # The first use of a format loads its libraries.
                list(urlcrack.extract(contents[0]))
                times = [
                    seconds_each(lambda job: through_the_library(*job), [(map(Path.read_bytes, paths), protect)], 1),
                    timed([*URLCRACK, "scan", "--json", *["--protect", listed] * bool(protect), folder], listed)[0],
                    through_the_page(browser, address, paths, protect),
                ]
            print(f"| {name} | {' | '.join(map(duration, times))} |", flush=True)
