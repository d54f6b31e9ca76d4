"""Programs that the tests need, from PATH or else from the system's own packages."""

import os
import shutil
import subprocess
import sys
from functools import cache


def on_path(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _apt(*arguments: str) -> None:
    """What goes wrong is printed. The caller learns it from the program's absence."""
    if shutil.which("apt-get"):
        sudo = ["sudo"] if os.geteuid() != 0 and shutil.which("sudo") else []
        command = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", *arguments]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=False)


@cache
def refresh_packages() -> None:
    _apt("update")


def install(*packages: str) -> None:
    print(f"Installing {', '.join(packages)}…", flush=True)
    refresh_packages()
    _apt("install", "--yes", "--no-install-recommends", *packages)


def require(program: str, *packages: str) -> str:
    """The program's path. It is installed from these packages if it is missing."""
    if not on_path(program):
        install(*packages)
    return on_path(program) or sys.exit(
        f"{program} is not on PATH and could not be installed. On Debian it comes with {', '.join(packages)}."
    )
