"""The tables that `python3 build.py tables` generates, and reading the catalog's files on first use."""

import pkgutil
from functools import cache


def _read(path: str) -> bytes:
    return pkgutil.get_data("urlcrack.catalog", path) or b""


def binary_table(table: str) -> tuple[list[str], bytes]:
    """The fields of its first line, and the bytes after that line."""
    fields, _, content = _read(f"tables/{table}.bin").partition(b"\n")
    return fields.decode().split(), content


def lines_of(path: str) -> list[str]:
    """Of a file in the catalog, after the comment at its top, which an empty line ends."""
    lines = _read(path).decode().splitlines()
    return lines[lines.index("") + 1 :]


def sections_of(path: str) -> dict[str, list[list[str]]]:
    """Under each `[heading]`, the cells of its rows, which `|` divides."""
    sections: dict[str, list[list[str]]] = {}
    for line in filter(None, lines_of(path)):
        if line[0] == "[":
            rows = sections[line[1:-1]] = []
        else:
            rows.append(line.split("|"))
    return sections


@cache
def names_in(table: str) -> frozenset[str]:
    return frozenset(lines_of(f"tables/{table}.txt"))
