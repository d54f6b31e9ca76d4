"""Speed on the .eml files in the folder that URLCRACK_EMAILS names, beside eml_parser and 0.2.0."""

import logging
import os
import tempfile
import warnings
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median

from playwright.sync_api import sync_playwright

from benchmarks import released
from benchmarks.command import URLCRACK, timed
from benchmarks.library import with_eml_parser
from benchmarks.page import scan_once
from benchmarks.timing import row, seconds_each
from helpers.browsing import DIST, ROOT, served
from urlcrack import extract

FOLDER_SIZE = 2000


def real_emails():
    folder = os.environ.get("URLCRACK_EMAILS")
    return [path.read_bytes() for path in sorted(Path(folder).rglob("*.eml"))] if folder else []


def links_in(email):
    return list(extract(email, "eml"))


def eml_parser_reads(email):
    try:
        with_eml_parser(email)
    except Exception as error:  # noqa: BLE001
        print(f"(An email is left out, since eml_parser raises {type(error).__name__}.)")
        return False
    return True


def beside_eml_parser(emails):
    logging.disable()
    warnings.simplefilter("ignore")
    # Every tenth email loads the libraries. The others are timed once, so that no cache has seen them.
    timed_ones = [email for number, email in enumerate(emails) if number % 10 and eml_parser_reads(email)]
    for email in emails[::10]:
        links_in(email)
    times = [[seconds_each(work, [email], 1) for email in timed_ones] for work in (links_in, with_eml_parser)]
    for average in (mean, median):
        row(f"`extract`, {len(timed_ones)} real emails, {average.__name__}", "eml_parser", *map(average, times))


def main():
    if not (emails := real_emails()):
        print("(Set URLCRACK_EMAILS to a folder of real emails.)")
        return
    beside_eml_parser(emails)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        paths = [Path(folder, f"{number:04}.eml") for number in range(FOLDER_SIZE)]
        for path, email in zip(paths, islice(cycle(emails), FOLDER_SIZE), strict=True):
            path.write_bytes(email)
        command = [*URLCRACK, "scan", "--json", folder]
        ours, theirs = (timed(command, paths[0], tree)[0] for tree in (ROOT, released.tree()))
        row(f"The command, {FOLDER_SIZE:,} emails", "0.2.0", ours, theirs)
        with served(DIST) as address, served(released.site()) as old_address:
            ours, theirs = (scan_once(playwright, each, paths) for each in (address, old_address))
        row(f"The page, {FOLDER_SIZE:,} emails ({ours[2]}; 0.2.0 {theirs[2]})", "0.2.0", ours[0], theirs[0])
