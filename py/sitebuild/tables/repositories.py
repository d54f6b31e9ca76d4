"""Names to learn from that lie in public repositories, at fixed commits."""

import csv
import re
from collections.abc import Iterator
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from sitebuild.environment import CACHE, run


class Source(NamedTuple):
    repository: str
    commit: str
    paths: str

    def lines(self) -> Iterator[str]:
        """Of all its files, which are downloaded on first use."""
        archive = CACHE / "training" / f"{self.commit}.zip"
        if not archive.exists():
            archive.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory() as clone:
                git = ("git", "-C", clone)
                run(*git, "init", "--quiet", "--bare")
                run(*git, "fetch", "--quiet", "--depth=1", f"https://github.com/{self.repository}", self.commit)
                run(*git, "archive", f"--output={archive}", self.commit, *self.paths.split())
        with ZipFile(archive) as files:
            for name in sorted(files.namelist()):
                yield from files.read(name).decode(errors="replace").splitlines()


class PhishingReport(NamedTuple):
    year: int
    reporter: str
    link: str


_TWEETFEED = Source(
    "0xDanielLopez/TweetFeed", "7fef7d8e2dcfdc667496aa3951c4e6bf46e592a8", "2021 2022 2023 2024 2025 2026"
)
_SERVICE_DOMAINS = Source("v2fly/domain-list-community", "c975ccef9c19f005a3bfa7a33255d1b406deea64", "data")
_CHINESE_BLOGS = Source(
    "timqian/chinese-independent-blogs", "1f87c3844d8b3d200f06e69043eee2b0d1b491aa", "blogs-original.csv"
)
# These accounts repeat feeds that have terms of their own.
_RELAYS = {"PhishStats", "phishunt_io", "MalwarePatrol"}
# No report of this year or later is learned from, which leaves a test of how the model ages.
TEST_YEAR = 2026


def phishing_reports() -> Iterator[PhishingReport]:
    """What people who track phishing posted, as TweetFeed gathered it."""
    for time, reporter, kind, link, tags, *_ in (row for row in csv.reader(_TWEETFEED.lines()) if len(row) > 4):
        if kind == "url" and "#phishing" in tags.lower() and reporter not in _RELAYS:
            yield PhishingReport(int(time[:4]), reporter, link)


def service_links() -> list[str]:
    """The domains of companies and their networks. Few people type them, so no list of visited sites has them."""
    found = (re.match(r"(?:full:|domain:)?([a-z0-9.-]+\.[a-z]+)(?!\S)", line) for line in _SERVICE_DOMAINS.lines())
    return [f"https://{name[1]}/" for name in found if name]


def chinese_blog_links() -> list[str]:
    """Chrome reports little from China, so without these, an honest name in pinyin would be new to the model."""
    return [found[0] for line in _CHINESE_BLOGS.lines() if (found := re.search(r"https?://[^\s,]+", line))]
