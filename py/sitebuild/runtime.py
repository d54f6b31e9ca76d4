"""Python for the page: wheels, installed and compiled inside Pyodide, then packed."""

import shutil
from pathlib import Path

from sitebuild.environment import (
    CACHE,
    PAGE_PLATFORM,
    PAGE_PYTHON,
    REQUIREMENTS,
    ROOT,
    node_packages,
    once,
    python_with,
    run,
)

WHEELS = CACHE / "wheels"
OWN_WHEEL = CACHE / "wheel"
PACKS = CACHE / "packs"
_HERE = Path(__file__).parent


def _download_wheels(python: Path) -> None:
    shutil.rmtree(WHEELS, ignore_errors=True)
    for_the_page = ("--only-binary", ":all:", "--platform", PAGE_PLATFORM, "--python-version", PAGE_PYTHON)
    pinned = ("--require-hashes", "--no-deps", "-r", REQUIREMENTS / "site.txt")
    run(
        python,
        "-m",
        "pip",
        "download",
        "--quiet",
        "--disable-pip-version-check",
        *for_the_page,
        *pinned,
        "--dest",
        WHEELS,
    )


def _pack(python: Path) -> None:
    print("Compiling the package inside Pyodide…", flush=True)
    for folder in (OWN_WHEEL, PACKS):
        shutil.rmtree(folder, ignore_errors=True)
    run(python, "-m", "hatchling", "build", "--target", "wheel", "--directory", OWN_WHEEL)
    PACKS.mkdir()
    run("node", _HERE / "pack.mjs", PACKS, *sorted(WHEELS.glob("*.whl")), *OWN_WHEEL.glob("*.whl"))


def make_packs() -> Path:
    """The folder with core.zip, rest.zip, licenses.txt and, if it could be made, the snapshot."""
    node_packages(development=False)
    python = python_with("build")
    once(WHEELS / ".downloaded", [REQUIREMENTS / "site.txt"], lambda: _download_wheels(python))
    own = sorted(path for path in (ROOT / "py").rglob("*") if path.suffix in (".py", ".txt", ".bin"))
    sources = [*own, _HERE / "pack.mjs", ROOT / "static/python.js"]
    once(
        PACKS / ".packed",
        [*sources, REQUIREMENTS / "site.txt", ROOT / "package-lock.json"],
        lambda: _pack(python),
    )
    return PACKS
