"""Join ES modules into one script, for the worker and for the single file.

It knows only the forms that static/ uses: `import { a, b } from "./x.js"` and `export` before a declaration.
"""

import re
from pathlib import Path

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(\.[^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)
_UNKNOWN_FORM = re.compile(r"^(?:import .*;$|export .*)", re.MULTILINE)


def link(entry: Path) -> str:
    numbers: dict[Path, int] = {}
    scripts: list[str] = []

    def add(path: Path) -> str:
        if path not in numbers:
            numbers[path] = len(numbers)
            source = path.read_text(encoding="utf-8")
            body = _IMPORT.sub(lambda match: f"const {match[1]} = {add((path.parent / match[2]).resolve())};", source)
            names, body = ", ".join(_EXPORT.findall(body)), _EXPORT.sub("", body)
            if unknown := _UNKNOWN_FORM.search(body):
                raise ValueError(f"{path.name}: cannot link `{unknown[0]}`")
            scripts.append(f"const module{numbers[path]} = (() => {{\n{body}\nreturn {{ {names} }};\n}})();\n")
        return f"module{numbers[path]}"

    add(entry.resolve())
    return "".join(scripts)
