"""The project's own Python environments and Node packages, installed from the lock files."""

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".cache"
NODE_MODULES = ROOT / "node_modules"
REQUIREMENTS = ROOT / "requirements"
# The Python of the pinned Pyodide.
PAGE_PYTHON = "3.14"
PAGE_PLATFORM = "pyemscripten_2026_0_wasm32"


def run(*command: str | Path, **environment: str) -> None:
    """Stops the build with the command's own status."""
    status = subprocess.run(command, cwd=ROOT, env=os.environ | environment, check=False).returncode
    if status:
        print(f"Failed: {' '.join(map(str, command))[:200]}", file=sys.stderr)
        sys.exit(status)


def once(stamp: Path, inputs: list[Path], step: Callable[[], None]) -> None:
    """Run the step unless it has already run on the same inputs."""
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        step()
        stamp.write_text(digest)


def require_node() -> None:
    if not shutil.which("node") or not shutil.which("npm"):
        sys.exit("Building the page needs Node 26 or later with npm, and PATH does not have both.")
    version = subprocess.run(["node", "--version"], capture_output=True, text=True, check=True).stdout.strip()
    if int(version[1:].partition(".")[0]) < 26:
        sys.exit(f"Building the page needs Node 26 or later; this is {version}.")


def node_packages(development: bool) -> None:
    def install() -> None:
        run(
            shutil.which("npm") or "npm",
            "ci",
            "--ignore-scripts",
            f"--{'include' if development else 'omit'}=dev",
        )

    require_node()
    is_full = (NODE_MODULES / ".installed-dev").exists()
    development = development or is_full
    once(
        NODE_MODULES / (".installed-dev" if development else ".installed"),
        [ROOT / "package-lock.json"],
        install,
    )


def python_with(group: str) -> Path:
    """The interpreter of an environment that holds requirements/<group>.txt."""
    folder = ROOT / ".venv" if group == "test" else CACHE / f"venv-{group}"
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    lock = REQUIREMENTS / f"{group}.txt"

    def install() -> None:
        print(f"Installing the {group} tools…", flush=True)
        run(sys.executable, "-m", "venv", "--clear", folder)
        run(
            python,
            "-m",
            "pip",
            "install",
            "--quiet",
            "--disable-pip-version-check",
            "--require-hashes",
            "--no-deps",
            "-r",
            lock,
        )

    once(folder / ".installed", [lock], install)
    return python


def lock() -> None:
    """Pin the latest releases of the dependency groups in pyproject.toml, by version and hash, without addresses."""
    compile_ = (
        python_with("test"),
        "-m",
        "uv",
        "pip",
        "compile",
        "--quiet",
        "--upgrade",
        "--generate-hashes",
        "--no-header",
        "--no-annotate",
    )
    everywhere = ("--universal", "--python-version", PAGE_PYTHON)
    run(*compile_, *everywhere, "--group", "build", "-o", REQUIREMENTS / "build.txt")
    run(
        *compile_,
        "--python-version",
        PAGE_PYTHON,
        "pyproject.toml",
        "--group",
        "site",
        # In the page, the browser, zxing-wasm and JustHTML stand in for these. Only the command uses orjson.
        *(f"--no-emit-package={name}" for name in ("pillow", "zxing-cpp", "orjson", "turbohtml")),
        "-o",
        REQUIREMENTS / "site.txt",
    )
    run(*compile_, *everywhere, "pyproject.toml", "--group", "tables", "-o", REQUIREMENTS / "tables.txt")
    for group in ("test", "bench"):
        groups = ("--group", group, "--group", "build")
        run(*compile_, *everywhere, "pyproject.toml", *groups, "-o", REQUIREMENTS / f"{group}.txt")
