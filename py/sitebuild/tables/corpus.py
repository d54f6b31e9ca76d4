"""The corpus, in two halves: one to tune on and one to report on."""

import hashlib
import os
from enum import Enum
from pathlib import Path

from sitebuild.environment import ROOT
from urlcrack.editing.fang import refang
from urlcrack.syntax.parsed import read

FOLDER = Path(os.environ.get("URLCRACK_DATA", ROOT.parent / "shared")) / "corpus"


class Half(Enum):
    TUNING = 0
    HELD_OUT = 1


def half_of(url: str) -> Half:
    """By a hash of the site, so that no site is in both."""
    host = read(url).host
    return Half(hashlib.sha256((host.site if host else url).encode()).digest()[0] % 2)


def phishing_links(text: str, half: Half) -> list[str]:
    return [url for url in map(refang, text.splitlines()) if half_of(url) is half]


def ordinary_hosts(text: str, half: Half) -> list[str]:
    """Each as the link to its front page."""
    return [url for url in map("https://{}/".format, text.splitlines()) if half_of(url) is half]


def ordinary_urls(text: str, half: Half) -> list[str]:
    return [url for url in text.splitlines() if half_of(url) is half]
