"""A long history in Chromium's own tables, through the command and the page, and beside Hindsight.

URLCRACK_HINDSIGHT is the command that starts Hindsight. It needs a library that PyPI does not have.
"""

import os
import random
import re
import shlex
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from benchmarks import released
from benchmarks.command import URLCRACK
from benchmarks.inputs import WORDS, mixed, ordinary
from benchmarks.page import scan_once
from benchmarks.timing import duration
from helpers.browsing import DIST, ROOT, launch, served
from helpers.histories import CHROMIUM_NOON

VISITS, PAGES, SITES = 500_000, 150_000, 5000
MADE_UP_HOST = re.compile(r"\Ahttps://[a-z.]+[0-9]+\.(?:com|org|co\.uk|de)(?=/)")


def fill(path):
    """Each page is visited once, and a few of them very often. A few sites have most of the pages."""
    chance = random.Random(1)
    sites = chance.sample(sorted({f"https://{urlsplit(url).hostname}" for url in ordinary()}), SITES)
    urls = (MADE_UP_HOST.sub(sites[int(SITES * chance.random() ** 4)], url) for url in mixed(PAGES))
    pages = [*range(1, PAGES + 1), *(int(PAGES * chance.random() ** 4) + 1 for _ in range(VISITS - PAGES))]
    chance.shuffle(pages)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executescript("DELETE FROM urls; DELETE FROM visits")
        connection.executemany(
            "INSERT INTO urls(id, url, title, last_visit_time) VALUES (?, ?, ?, ?)",
            ((n, url, " ".join(chance.sample(WORDS, 6)), CHROMIUM_NOON) for n, url in enumerate(urls, 1)),
        )
        connection.executemany(
            "INSERT INTO visits(id, url, visit_time, from_visit, transition) VALUES (?, ?, ?, ?, 0x30000000)",
            ((n, page, CHROMIUM_NOON + n * 15_000_001, (n - 1) * (n % 3 > 0)) for n, page in enumerate(pages, 1)),
        )


def measure(name, command, folder):
    """The memory is that of the largest process."""
    began, quiet = time.perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(command, cwd=folder, env=released.environment(ROOT), stdout=quiet, stderr=quiet) as process:
        _, status, used = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{name} ended with the status {status}.")
    times = f"{duration(time.perf_counter() - began)} | {duration(used.ru_utime + used.ru_stime)}"
    print(f"| {name} | {times} | {used.ru_maxrss / 1024:.0f} MB |", flush=True)


def main():
    with tempfile.TemporaryDirectory() as root, sync_playwright() as playwright:
        with launch(playwright, profile=Path(root, "profile")) as context:
            context.pages[0].goto("chrome://history")
        (folder := Path(root, "in")).mkdir()
        fill(path := Path(root, "profile/Default/History").move_into(folder))
        print(f"{VISITS:,} visits to {PAGES:,} URLs, {path.stat().st_size / 2**20:.0f} MB")
        print("| Job | Time | Processor time | Memory |\n| --- | --- | --- | --- |")
        for options in ("--json", "--timeline --json"):
            measure(f"scan {options}", [*URLCRACK, "scan", *options.split(), path], root)
        if hindsight := shlex.split(os.environ.get("URLCRACK_HINDSIGHT", "")):
            measure("Hindsight", [*hindsight, "-i", folder, "-o", "out", "-f", "jsonl", "-l", "log"], root)
        with served(DIST) as address:
            seconds, first, memory = scan_once(playwright, address, path)
        print(f"| The page | {duration(seconds)}, first rows {duration(first)} | | {memory} |")
