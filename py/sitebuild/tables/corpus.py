"""The corpus, and the split of all sites into those to learn from, to set thresholds on, and to report on."""

import hashlib
import os
import sys
from enum import Enum
from pathlib import Path

from sitebuild.environment import ROOT
from urlcrack.catalog.known_sites import listed_name
from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import read

FOLDER = Path(os.environ.get("URLCRACK_DATA", ROOT.parent / "shared")) / "corpus"
_HASHES = {
    "phishing-links.txt": "c22c72861598fa6f229c78f4b5a306b5076ada21ba4551b394ecb915ea157f83",
    "small-sites.txt": "d0b9e58079e6d7592931d3979dab6d1ffa901ade57e9ff56f243f7b32287491d",
}


class Split(Enum):
    """Each value is the tenths of all sites that it gets."""

    HELD_OUT = range(3)
    THRESHOLDS = range(3, 5)
    TRAINING = range(5, 10)


def split_of(host: Host) -> Split:
    """By a hash of the site, so that a site is in the same split whatever list it comes from."""
    tenth = hashlib.sha256((listed_name(host) or host.name).encode()).digest()[0] * 10 // 256
    return next(split for split in Split if tenth in split.value)


def pinned(name: str) -> str:
    path = FOLDER / name
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != _HASHES[name]:
        sys.exit(f"{path} is absent, or is not the pinned file. docs/development.md says where it comes from.")
    return path.read_text(encoding="utf-8")


def links_in(text: str) -> list[str]:
    """Of a corpus file. A host stands for its front page."""
    return [line if "://" in line else f"https://{line}/" for line in map(refang, text.splitlines())]


def held_out(links: list[str]) -> list[str]:
    return [link for link in links if (host := read(link).host) and split_of(host) is Split.HELD_OUT]
