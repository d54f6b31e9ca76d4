"""Runs inside Pyodide: install the wheels with micropip, compile everything, and split it into packs.

core.zip has what Scan's workers and every other view need: what `warm_up` loads, and whatever the import statements
of those modules of ours name. rest.zip has Scan, the readers and their libraries, but for the large ones, which each
have a pack that is fetched when a file needs it.
"""

import ast
import json
import marshal
import re
import site
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from importlib.metadata import PackagePath, distributions
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from re import _compiler  # type: ignore[attr-defined]
from types import SimpleNamespace
from typing import Any

_OUTPUT = Path("/out")
_SITE_PACKAGES = Path(site.getsitepackages()[0])
# Loaded by name at run time, where no trace of imports sees them.
_ALSO_IN_CORE = {"encodings", "confusable_homoglyphs", "stringprep", "_strptime", "calendar"}
_LAYERS_IN_CORE = tuple(f"urlcrack/{layer}/" for layer in ("analysis", "catalog", "editing", "syntax", "text"))
# Parts of those layers that no view needs at its start.
_NOT_IN_CORE = (
    *("urlcrack/analysis/guards/", "urlcrack/catalog/local_names"),
    *("urlcrack/editing/build.", "urlcrack/editing/templates/"),
)
_ONLY_FOR_SCAN = ("urlcrack.readers", "urlcrack.scan", "urlcrack.bridge.scan")
# The core has only the modules of these that are used. Any other package stays whole.
_SPLIT = {"urlcrack", "asyncio", "concurrent", "email", "html", "http", "importlib", "logging", "urllib", "urllib3"}
# Developers' tools, servers and network clients, and the Python twins of modules that Pyodide has in C.
_NEVER_NEEDED = {
    *("_pyrepl", "bdb", "cProfile", "cmd", "compileall", "doctest", "modulefinder", "pdb", "pickletools", "profile"),
    *("pstats", "py_compile", "pyclbr", "pydoc", "pydoc_data", "rlcompleter", "symtable", "tabnanny", "timeit"),
    *("trace", "unittest", "zipapp", "argparse", "configparser", "getopt", "optparse", "tomllib"),
    *("ftplib", "imaplib", "poplib", "smtplib", "socketserver", "wsgiref", "xmlrpc", "multiprocessing"),
    *("filecmp", "fileinput", "mailbox", "pty", "sched", "shelve", "wave", "_pydatetime", "_pyio"),
}
_SKIPPED_PATHS = (
    "urlcrack/cli/",
    "urlcrack/__main__",
    "pypdfium2_cli/",
    "publicsuffixlist/test",
    "chardet/cli/",
    "chardet/models/training",
    "concurrent/interpreters/",
    "http/cookie",
    "http/server",
    "logging/config",
    "logging/handlers",
    "olefile/olefile2",
)
# By the top-level module, its late pack.
_LATE = dict.fromkeys(("pypdfium2", "pypdfium2_cfg", "pypdfium2_raw"), "pdfium")
# pypdfium2 also carries the licences of parts that only its builds for other systems have.
_OTHER_BUILDS = {"android", "cibw_musl", "pbin_musl", "v8_xfa"}
# A header that tells Python not to look for the source.
_UNCHECKED_HASH = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


async def _install() -> None:
    wheels = sorted(Path("/wheels").iterdir())
    installer = next(wheel for wheel in wheels if wheel.name.startswith("micropip"))
    zipfile.ZipFile(installer).extractall("/installer")
    sys.path.append("/installer")
    await import_module("micropip").install([f"emfs:{wheel}" for wheel in wheels if wheel != installer], deps=False)
    invalidate_caches()


def _files() -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        yield from ((name, library.read(name)) for name in library.namelist() if not name.endswith("/"))
    for path in _SITE_PACKAGES.rglob("*"):
        name = path.relative_to(_SITE_PACKAGES).as_posix()
        if path.is_file() and ".dist-info/" not in name and "__pycache__" not in name:
            yield name, path.read_bytes()


def _module_of(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _named_in(source: bytes) -> Iterator[str]:
    """Also inside functions, where a rare link may be the first to get."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (str(node.module), *(f"{node.module}.{each.name}" for each in node.names))


def _noting_patterns() -> dict[tuple[str | bytes, int], bytes]:
    """Fills up with each regex that is compiled from now on, in the form that sitecustomize.py reads."""
    noted: dict[tuple[str | bytes, int], bytes] = {}
    compile_, engine = _compiler.compile, _compiler._sre

    def noting(pattern: str | bytes, flags: int = 0) -> Any:
        def build(source: object, all_flags: int, code: list[int], *groups: Any) -> Any:
            # marshal takes no enum, of text or of numbers.
            key = str(pattern) if isinstance(pattern, str) else pattern, int(flags)
            noted[key] = marshal.dumps((all_flags, list(map(int, code)), *groups))
            return engine.compile(source, all_flags, code, *groups)

        _compiler._sre = SimpleNamespace(**vars(engine) | {"compile": build})
        return compile_(pattern, flags)

    re.purge()
    _compiler.compile = noting
    return noted


def _is_in_core_layer(path: str) -> bool:
    return path.startswith(_LAYERS_IN_CORE) and not path.startswith(_NOT_IN_CORE)


def _core_modules(files: dict[str, bytes]) -> set[str]:
    paths = {_module_of(path): path for path in files if path.endswith(".py")}
    waiting = [name for name, path in paths.items() if _is_in_core_layer(path)]
    waiting += [name for name in sys.modules if name.startswith("urlcrack.")]
    followed = set()
    while waiting:
        if (name := waiting.pop()) in paths and name not in followed and not name.startswith(_ONLY_FOR_SCAN):
            followed.add(name)
            import_module(name)
            waiting += _named_in(files[paths[name]]) if name.startswith("urlcrack.") else ()
    return set(sys.modules) | _ALSO_IN_CORE


def _pack_of(path: str, core: set[str]) -> str:
    top = path.partition("/")[0].removesuffix(".py")
    if _is_in_core_layer(path) or (_module_of(path) if top in _SPLIT else top) in core:
        return "core.zip"
    return f"late-{_LATE[top]}.zip" if top in _LATE else "rest.zip"


def _write_pack(name: str, files: dict[str, bytes]) -> None:
    """Not compressed: gzip over the whole does better, and imports then only copy."""
    with zipfile.ZipFile(_OUTPUT / name, "w") as pack:
        for path, data in sorted(files.items()):
            if path.endswith(".py"):
                code = compile(data, path, "exec", dont_inherit=True, optimize=1 if "pyodide" in path else 2)
                path, data = path + "c", _UNCHECKED_HASH + marshal.dumps(code)
            pack.writestr(zipfile.ZipInfo(path), data)


def _is_license(file: PackagePath) -> bool:
    if not _OTHER_BUILDS.isdisjoint(file.parts):
        return False
    return "licenses" in file.parts or file.name.upper().startswith(("LICEN", "COPYING"))


def _licenses() -> str:
    sections = []
    for package in sorted(distributions(path=[str(_SITE_PACKAGES)]), key=lambda each: each.name):
        files = sorted(filter(_is_license, package.files or ()))
        texts = [f"----- {file.name}\n\n{file.read_binary().decode(errors='replace')}" for file in files]
        named = str(package.metadata.json.get("license_expression") or package.metadata.json.get("license", ""))
        sections.append("\n\n".join([f"===== {package.name} {package.version}", named, *texts]))
    return "\n\n".join(sections)


async def main(at_start: set[str]) -> None:
    await _install()
    files, licenses = dict(_files()), _licenses()
    # Forget what only the build needed, so that the trace is of the page's own imports.
    for name in set(sys.modules) - at_start:
        del sys.modules[name]
    noted = _noting_patterns()
    import_module("warm_up").warm_up()
    patterns, core = marshal.dumps(noted), _core_modules(files)
    for format in import_module("urlcrack.readers.formats").all_formats().values():
        for library in format.loads:
            import_module(library)
    packs = {
        "core.zip": {"sitecustomize.py": Path("sitecustomize.py").read_bytes(), "compiled-patterns": patterns},
        "rest.zip": {"late.json": json.dumps(_LATE).encode()},
    }
    for path, data in files.items():
        top = path.partition("/")[0].removesuffix(".py")
        if (top in sys.modules or top not in _NEVER_NEEDED) and not path.startswith(_SKIPPED_PATHS):
            packs.setdefault(_pack_of(path, core), {})[path] = data
    _OUTPUT.mkdir()
    for name, members in packs.items():
        _write_pack(name, members)
    (_OUTPUT / "licenses.txt").write_text(licenses)
