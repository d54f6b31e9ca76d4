"""Installing the real parsers under .cache/, and asking them.

A driver prints its parser's version. Then it takes a link a line, as UTF-8 in hexadecimal, and answers `!` for a
refusal, or else host, port, user and path, each in hexadecimal, between commas.
"""

import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from sitebuild.environment import CACHE, run
from urlcrack.catalog.parsers.record import Fields

_DRIVERS = Path(__file__).with_name("drivers")
_DEBIAN, _CONDA = CACHE / "oracles/debian", CACHE / "oracles/conda"
_SUITE = "trixie"
_PACKAGES = (
    *("golang-go", "openjdk-25-jdk-headless", "php-cli", "ruby", "nodejs", "mono-mcs"),
    *("node-express", "python3-django", "libtomcat11-embed-java", "libmono-system-web4.0-cil"),
)


def in_debian(command: str) -> list[str]:
    """A shell command among the drivers. It has no network, so nothing that it reads can be requested."""
    apart = ["unshare", "--map-root-user", "--net", "--pid", "--fork", "--mount-proc", f"--root={_DEBIAN}"]
    return [*apart, "--wd=/drivers", "env", "-i", "PATH=/usr/bin", "HOME=/tmp", "LANG=C.UTF-8", "sh", "-c", command]


COMMANDS = {
    "curl": [sys.executable, str(_DRIVERS / "read_curl.py"), str(_CONDA / "lib/libcurl.so.4")],
    "Go net/url": in_debian("go run read.go"),
    "Java URL": in_debian("java -XX:-UsePerfData Read.java URL"),
    "Java URI": in_debian("java -XX:-UsePerfData Read.java URI"),
    "PHP parse_url": in_debian("php read.php"),
    "Ruby URI": in_debian("ruby read.rb"),
    "Node url.parse": in_debian("node --no-deprecation read.mjs"),
    ".NET Uri (Mono)": in_debian("mcs Read.cs && mono Read.exe"),
}


def _debian_mirror() -> str:
    """The one that this system's own packages come from."""
    command = ["apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian"]
    mirrors = subprocess.check_output(command, text=True).split()
    return mirrors[0] if mirrors else sys.exit("apt knows no Debian mirror. Run `apt-get update` on Debian.")


def install() -> None:
    if missing := [name for name in ("mmdebstrap", "micromamba", "unshare") if not shutil.which(name)]:
        sys.exit(f"The real parsers need Debian, as root, with {' and '.join(missing)} on PATH.")
    _DEBIAN.parent.mkdir(parents=True, exist_ok=True)
    if not (_CONDA / "lib/libcurl.so.4").exists():
        run("micromamba", "create", "--quiet", "--yes", "--prefix", _CONDA, "--channel", "conda-forge", "libcurl")
    # The drivers are copied last, so a tree without them is unfinished.
    if not (_DEBIAN / "drivers").exists():
        run("mmdebstrap", "--variant=apt", f"--include={','.join(_PACKAGES)}", _SUITE, _DEBIAN, _debian_mirror())
    shutil.copytree(_DRIVERS, _DEBIAN / "drivers", dirs_exist_ok=True)


def _fields(line: str) -> Fields | None:
    if line == "!":
        return None
    host, port, user, path = (bytes.fromhex(field).decode(errors="replace") for field in line.split(","))
    return Fields(host or None, int(port) if port else None, user or None, path)


def ask(parser: str, links: Sequence[str]) -> tuple[str, list[Fields | None]]:
    """The real parser's version, and what it reads in each link; None for a refusal."""
    lines = "".join(f"{link.encode().hex()}\n" for link in links)
    version, *answers = subprocess.check_output(COMMANDS[parser], input=lines, text=True).splitlines()
    return version, list(map(_fields, answers))
