"""Find the browsers and LibreOffice for the tests, or install them."""

import os
import subprocess
import sys
from pathlib import Path

from sitebuild.packages import install, on_path, require

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
_START_CHROMIUM = "import playwright.sync_api as api\nwith api.sync_playwright() as own: own.chromium.launch()"
_OFFICE = ("libreoffice-calc-nogui", "libreoffice-impress-nogui", "libreoffice-writer-nogui")
_FOR_ENGINES = {"WebKitWebDriver": "webkit2gtk-driver", "Xvfb": "xvfb", "xclip": "xclip", "xdotool": "xdotool"}


def _succeeds(*command: str | Path) -> bool:
    return subprocess.run(command, capture_output=True, check=False).returncode == 0


def chromium(python: Path) -> str:
    """The browser's path; empty for Playwright's own."""
    if found := os.environ.get("URLCRACK_CHROMIUM") or on_path(*_NAMES):
        return found
    print("Installing Playwright's Chromium…", flush=True)
    # It comes without the system's libraries, so on a bare machine it may arrive and still not start.
    if _succeeds(python, "-m", "playwright", "install", "chromium") and _succeeds(python, "-c", _START_CHROMIUM):
        return ""
    # Playwright's driver needs libatomic, which a bare system lacks.
    install("chromium", "libatomic1")
    return on_path(*_NAMES) or sys.exit("No Chromium could be installed. Install one, or name it in URLCRACK_CHROMIUM.")


def firefox() -> str:
    """Empty where there is none, and its smoke test then skips. Only CI installs one unasked."""
    names = ("firefox-esr", "firefox")
    if not os.environ.get("URLCRACK_FIREFOX") and not on_path(*names) and os.environ.get("CI"):
        install("firefox-esr")
    return os.environ.get("URLCRACK_FIREFOX") or on_path(*names) or ""


def libreoffice() -> str:
    """Empty where there is none, and the test that opens the exports then skips. Only CI installs one unasked."""
    if not os.environ.get("URLCRACK_LIBREOFFICE") and not on_path("soffice") and os.environ.get("CI"):
        install(*_OFFICE)
    return os.environ.get("URLCRACK_LIBREOFFICE") or on_path("soffice") or ""


def every_engine() -> dict[str, str]:
    """Installs what the tests of tests/engines and those with LibreOffice need, and gives their settings."""
    for program, package in _FOR_ENGINES.items():
        require(program, package)
    return {
        "URLCRACK_FIREFOX": firefox() or require("firefox-esr", "firefox-esr"),
        "URLCRACK_LIBREOFFICE": libreoffice() or require("soffice", *_OFFICE),
    }
