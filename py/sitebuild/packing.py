"""Runs inside Pyodide: install the wheels with micropip, compile everything, and split it into packs.

core.zip has what every view but Scan needs; rest.zip has the readers' libraries, but for the large ones, which each
have a pack that is fetched when a file needs it.
"""

import json
import marshal
import site
import sys
import zipfile
from collections.abc import Iterator
from importlib import import_module, invalidate_caches
from importlib.metadata import distributions
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_OUTPUT = Path("/out")
_SITE_PACKAGES = Path(site.getsitepackages()[0])
# Loaded by name at run time, where no trace of imports sees them.
_ALSO_IN_CORE = {"encodings", "confusable_homoglyphs", "stringprep", "_strptime", "calendar"}
_NEVER_NEEDED = {
    "_pyrepl",
    "pdb",
    "doctest",
    "pydoc",
    "pydoc_data",
    "unittest",
    "xmlrpc",
    "wsgiref",
    "multiprocessing",
}
_SKIPPED_PATHS = (
    "urlcrack/cli/",
    "urlcrack/__main__",
    "pypdfium2_cli/",
    "publicsuffixlist/test",
    "chardet/models/training",
    "olefile/olefile2",
)
# By the top-level module, its late pack.
_LATE = dict.fromkeys(("pypdfium2", "pypdfium2_cfg", "pypdfium2_raw"), "pdfium")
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


def _write_pack(name: str, files: dict[str, bytes]) -> None:
    """Not compressed: gzip over the whole does better, and imports then only copy."""
    with zipfile.ZipFile(_OUTPUT / name, "w") as pack:
        for path, data in sorted(files.items()):
            if path.endswith(".py"):
                code = compile(data, path, "exec", dont_inherit=True, optimize=1 if "pyodide" in path else 2)
                path, data = path + "c", _UNCHECKED_HASH + marshal.dumps(code)
            pack.writestr(zipfile.ZipInfo(path), data)


def _licenses() -> str:
    sections = []
    for package in sorted(distributions(path=[str(_SITE_PACKAGES)]), key=lambda each: each.name):
        files = sorted(file for file in package.files or () if file.name.upper().startswith(("LICEN", "COPYING")))
        named = str(package.metadata.json.get("license_expression") or package.metadata.json.get("license", ""))
        sections.append(
            "\n\n".join([f"===== {package.name} {package.version}", named, *(file.read_text() for file in files)])
        )
    return "\n\n".join(sections)


async def main() -> None:
    before = set(sys.modules)
    await _install()
    # Forget what only the installer needed, so that the trace is of the page's own imports.
    for name in set(sys.modules) - before:
        del sys.modules[name]
    import_module("warm_up").warm_up()
    core = {name.partition(".")[0] for name in sys.modules} | _ALSO_IN_CORE
    for format in import_module("urlcrack.readers.formats").all_formats().values():
        for library in format.loads:
            import_module(library)
    packs: dict[str, dict[str, bytes]] = {"rest.zip": {"late.json": json.dumps(_LATE).encode()}}
    for path, data in _files():
        top = path.partition("/")[0].removesuffix(".py")
        if (top in sys.modules or top not in _NEVER_NEEDED) and not path.startswith(_SKIPPED_PATHS):
            pack = "core" if top in core else f"late-{_LATE[top]}" if top in _LATE else "rest"
            packs.setdefault(f"{pack}.zip", {})[path] = data
    _OUTPUT.mkdir()
    for name, files in packs.items():
        _write_pack(name, files)
    (_OUTPUT / "licenses.txt").write_text(_licenses())
