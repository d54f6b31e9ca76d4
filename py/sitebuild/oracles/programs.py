"""Installing the real parsers in a small Debian under .cache/, and asking them.

A driver prints its parser's version. Then it takes a link a line, as UTF-8 in hexadecimal, and answers `!` for a
refusal, or else host, port, user and path, each in hexadecimal, between commas.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from sitebuild.environment import CACHE, run
from sitebuild.packages import refresh_packages, require
from urlcrack.catalog.parsers.parser import Fields

_DRIVERS = Path(__file__).with_name("drivers")
_DEBIAN = CACHE / "oracles"
# Each package comes from whichever has the newest.
_SUITES = ("forky", "trixie-backports", "trixie")
_ALL_SUITES_ALIKE = (
    r'printf "Package: *\nPin: release o=Debian Backports\nPin-Priority: 500\n" > "$1/etc/apt/preferences.d/newest"'
)
_PACKAGES = (
    *("libcurl4t64", "golang-go", "openjdk-26-jdk-headless", "php-cli", "ruby", "nodejs", "mono-devel"),
    *("node-express", "python3-django", "libtomcat11-embed-java"),
)
_ANSWER = re.compile("!|(?:[0-9A-Fa-f]*,){3}[0-9A-Fa-f]*")
_MOST_STARTS = 50


def in_debian(command: str) -> list[str]:
    """A shell command among the drivers. It has no network, so nothing that it reads can be requested."""
    apart = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", f"--root={_DEBIAN}"]
    return [*apart, "--wd=/drivers", "env", "-i", "PATH=/usr/bin", "HOME=/tmp", "LANG=C.UTF-8", "sh", "-c", command]


_COMMANDS = {
    "curl": "python3 read_curl.py",
    "Go net/url": "go run read.go",
    "Java URL": "java -XX:-UsePerfData Read.java URL",
    "Java URI": "java -XX:-UsePerfData Read.java URI",
    "PHP parse_url": "php read.php",
    "Ruby URI": "ruby read.rb",
    "Node url.parse": "node --no-deprecation read.mjs",
    ".NET Uri (Mono)": "mcs Read.cs && mono Read.exe",
}


def _debian_mirror() -> str:
    """The one that this system's own packages come from."""
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(command, text=True).split()
    return mirrors[0] if mirrors else sys.exit("apt knows no Debian mirror. Run `apt-get update` on Debian.")


def _own_apt_options() -> list[str]:
    """How this system's apt reaches that mirror, which may be a dated snapshot or lie behind a proxy."""
    names = ("Acquire::Check-Valid-Until", "Acquire::Check-Date", "Acquire::http::Proxy", "Acquire::https::Proxy")
    return [
        f"--aptopt={line}" for line in subprocess.check_output(["apt-config", "dump", *names], text=True).splitlines()
    ]


def _bootstrap() -> None:
    if not shutil.which("apt-get") or os.geteuid() != 0:
        sys.exit("Installing the real parsers needs root on Debian 12 or later, as in a debian:stable container.")
    require("mmdebstrap", "mmdebstrap")
    print("Installing the real parsers, which take 2 GB…", flush=True)
    refresh_packages()
    sources = [f"deb {_debian_mirror()} {suite} main" for suite in _SUITES]
    options = ["--variant=apt", f"--setup-hook={_ALL_SUITES_ALIKE}", f"--include={','.join(_PACKAGES)}"]
    CACHE.mkdir(exist_ok=True)
    run("mmdebstrap", *options, *_own_apt_options(), "", _DEBIAN, *sources)


def install() -> None:
    # The drivers are copied last, so a tree without them is unfinished.
    if not (_DEBIAN / "drivers").exists():
        if _DEBIAN.exists():
            sys.exit(f"{_DEBIAN} holds an unfinished installation. Delete it and try again.")
        _bootstrap()
    shutil.copytree(_DRIVERS, _DEBIAN / "drivers", dirs_exist_ok=True)


def _fields(line: str) -> Fields | None:
    if line == "!":
        return None
    host, port, user, path = (bytes.fromhex(field).decode(errors="replace") for field in line.split(","))
    return Fields(host or None, int(port) if port else None, user or None, path)


def ask(parser: str, links: Sequence[str]) -> tuple[str, list[Fields | None]]:
    """The real parser's version, and what it reads in each link; None for a refusal.

    Mono dies on a few malformed addresses. That stops a caller too, so it counts as a refusal, and is printed.
    """
    answers: list[Fields | None] = []
    for _ in range(_MOST_STARTS):
        lines = "".join(f"{link.encode().hex()}\n" for link in links[len(answers) :])
        done = subprocess.run(in_debian(_COMMANDS[parser]), input=lines, capture_output=True, text=True, check=False)
        version, *rows = done.stdout.splitlines() or [""]
        answers += map(_fields, takewhile(_ANSWER.fullmatch, rows))
        if len(answers) == len(links):
            return version, answers
        if done.returncode != 128 + signal.SIGABRT:
            break
        print(f"{parser} dies on {links[len(answers)]!a}.", file=sys.stderr)
        answers.append(None)
    sys.exit(f"{parser} gave {len(answers):,} answers for {len(links):,} links.\n{done.stderr}")
