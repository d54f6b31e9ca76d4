"""The tables that `python3 build.py tables` generates, and reading the catalog's text files on first use."""

import pkgutil
from collections.abc import Iterator
from functools import cache


def lines_of(path: str) -> list[str]:
    """Of a file in the catalog, without comments and empty lines."""
    text = (pkgutil.get_data("urlcrack.catalog", path) or b"").decode()
    return [line for line in text.splitlines() if line and line[0] != "#"]


def rows_of(path: str) -> Iterator[tuple[str, list[str]]]:
    """Each row's cells, which `|` divides, with the `[heading]` that it stands under."""
    heading = ""
    for line in lines_of(path):
        if line[0] == "[":
            heading = line[1:-1]
        else:
            yield heading, line.split("|")


@cache
def names_in(table: str) -> frozenset[str]:
    return frozenset(" ".join(lines_of(f"tables/{table}.txt")).split())
