"""The tasks of build.py."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from sitebuild import browsers, site, suites
from sitebuild.environment import NODE_MODULES, ROOT, lock, node_packages, python_with, require_node, run
from sitebuild.server import static_server

_SOURCES = os.pathsep.join(str(ROOT / folder) for folder in ("py", "tests"))


def serve(port: int) -> None:
    site.build()
    try:
        server = static_server(site.DIST, port)
    except OSError as error:
        sys.exit(f"Port {port} cannot be used ({error.strerror}). Choose another with --port.")
    print(f"Serving http://127.0.0.1:{server.server_port}/ (Ctrl-C stops)", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


def lint() -> None:
    node_packages(development=True)
    python = python_with("test")
    run(python, "-m", "ruff", "check", ".")
    run(python, "-m", "ruff", "format", "--check", ".")
    run(python, "-m", "mypy", "--strict")
    run(python.with_name("lint-imports"), PYTHONPATH=_SOURCES)
    run("node", NODE_MODULES / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings", ".")
    run(python, "-m", "sitebuild.declarations", PYTHONPATH=_SOURCES)
    run("node", NODE_MODULES / "typescript/bin/tsc", "--checkJs", "--project", "tsconfig.json")


def _programs_for_tests(python: Path) -> dict[str, str]:
    return {
        "URLCRACK_CHROMIUM": browsers.chromium(python),
        "URLCRACK_FIREFOX": browsers.firefox(),
        "URLCRACK_LIBREOFFICE": browsers.libreoffice(),
    }


def test(pytest_arguments: list[str]) -> None:
    python = python_with("test")
    # Linting and building use one core, so the other installs the programs meanwhile.
    with ThreadPoolExecutor(1) as background:
        found = background.submit(_programs_for_tests, python)
        lint()
        site.build()
    # Many tests start the command. Where Python writes no bytecode by itself, each would compile the package anew.
    run(python, "-m", "compileall", "-q", ROOT / "py")
    options = ("--quiet", "--numprocesses", "2", "--dist", "worksteal", "-m", "not slow")
    run(python, "-m", "pytest", *options, *pytest_arguments, **found.result())


def oracles(arguments: list[str]) -> None:
    run(python_with("test"), "-m", "sitebuild.oracles", *arguments, PYTHONPATH=_SOURCES)


def verify(pytest_arguments: list[str]) -> None:
    """What is too heavy for every commit. It installs what it needs, so that nothing in it is skipped."""
    node_packages(development=True)
    python = python_with("test")
    found = browsers.every_engine() | {"URLCRACK_CHROMIUM": browsers.chromium(python)}
    site.build()
    places = "engines/main_paths.py", "engines/firefox_history.py", "browser", "unit"
    chosen = [ROOT / "tests" / place for place in places]
    wanted = "main_paths or firefox_history or libreoffice or slow"
    run(python, "-m", "pytest", "--quiet", *chosen, "-k", wanted, *pytest_arguments, **found)
    oracles([])


def bench(sections: list[str]) -> None:
    node_packages(development=True)
    site.build()
    python = python_with("bench")
    run(
        python,
        "-m",
        "benchmarks",
        *sections,
        PYTHONPATH=_SOURCES,
        URLCRACK_CHROMIUM=browsers.chromium(python),
    )


def fuzz(pytest_arguments: list[str]) -> None:
    run(
        python_with("test"),
        "-m",
        "pytest",
        "--quiet",
        *(pytest_arguments or ["tests/properties"]),
        HYPOTHESIS_PROFILE="long",
    )


def main(arguments: list[str]) -> int:
    options: argparse.Namespace
    with_arguments = {"test": test, "verify": verify, "oracles": oracles, "bench": bench, "fuzz": fuzz}
    plain = {
        "build": site.build,
        "serve": lambda: serve(options.port),
        "lint": lint,
        "docs": lambda: run(python_with("test"), "-m", "sitebuild.reference", PYTHONPATH=_SOURCES),
        "suites": suites.download,
        "tables": lambda: run(python_with("tables"), "-m", "sitebuild.tables", PYTHONPATH=_SOURCES),
        "lock": lock,
    }
    parser = argparse.ArgumentParser(
        "python3 build.py",
        description="Other arguments go to pytest or name benchmarks. oracles takes --seed, --count and --record.",
    )
    parser.add_argument("task", nargs="?", default="build", choices=(*plain, *with_arguments))
    parser.add_argument("--port", type=int, default=8000, help="for serve; default: %(default)s")
    options, rest = parser.parse_known_args(arguments)
    if rest and options.task in plain:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    require_node()
    if options.task in plain:
        plain[options.task]()
    else:
        with_arguments[options.task](rest)
    return 0
