"""Find a Chromium for the tests, or install one; and Firefox and LibreOffice where the system offers them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def _on_path(*names: str) -> str | None:
    return next(filter(None, map(shutil.which, names)), None)


def _install_package(name: str) -> None:
    if shutil.which("apt-get"):
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        for command in (["update"], ["install", "--yes", "--no-install-recommends", name]):
            subprocess.run([*sudo, "apt-get", "-qq", *command], stdout=subprocess.DEVNULL, check=False)


def chromium(python: Path) -> str:
    """The browser's path; empty for Playwright's own."""
    if found := os.environ.get("URLCRACK_CHROMIUM") or _on_path(*_NAMES):
        return found
    print("Installing Chromium…", flush=True)
    if (
        subprocess.run([python, "-m", "playwright", "install", "chromium"], capture_output=True, check=False).returncode
        == 0
    ):
        return ""
    _install_package("chromium")
    return _on_path(*_NAMES) or sys.exit(
        "No Chromium could be installed. Install one, or name it in URLCRACK_CHROMIUM."
    )


def firefox() -> str:
    """Empty where there is none, and its smoke test then skips. Only CI installs one unasked."""
    names = ("firefox-esr", "firefox")
    if not os.environ.get("URLCRACK_FIREFOX") and not _on_path(*names) and os.environ.get("CI"):
        _install_package("firefox-esr")
    return os.environ.get("URLCRACK_FIREFOX") or _on_path(*names) or ""


def libreoffice() -> str:
    """Empty where there is none, and the test that opens the exports then skips. Only CI installs one unasked."""
    if not os.environ.get("URLCRACK_LIBREOFFICE") and not _on_path("soffice") and os.environ.get("CI"):
        _install_package("libreoffice-calc-nogui")
    return os.environ.get("URLCRACK_LIBREOFFICE") or _on_path("soffice") or ""
