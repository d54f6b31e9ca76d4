"""Runs first in the page's Python, and takes two costs out of the 300 imports before its first answer.

Both rest on Python's internals. That holds, because the pack is made by the very Python that runs it.
"""

import _sre  # type: ignore[import-not-found, unused-ignore]
import marshal
import re
import sys
from re import _compiler  # type: ignore[attr-defined]
from zipimport import zipimporter

_PACK = zipimporter(next(path for path in sys.path if path.endswith(".zip")))
# By pattern and flags, what packing.py saw them compile to.
COMPILED: dict[tuple[str | bytes, int], bytes] = marshal.loads(_PACK.get_data("compiled-patterns"))
compile_anew = _compiler.compile


def _compile(pattern: str | bytes, flags: int = 0) -> re.Pattern[str]:
    known = COMPILED.get((pattern, flags))
    compiled: re.Pattern[str] = _sre.compile(pattern, *marshal.loads(known)) if known else compile_anew(pattern, flags)
    return compiled


def _file_of(importer: zipimporter, module: str) -> str:
    """zipimport's own loads the whole module to learn this, and then loads it again. The pack holds only bytecode."""
    name = module.rpartition(".")[2] + "/__init__" * importer.is_package(module)
    return f"{importer.archive}/{importer.prefix}{name}.pyc"


zipimporter.get_filename = _file_of  # type: ignore[assignment, method-assign]
_compiler.compile = _compile
