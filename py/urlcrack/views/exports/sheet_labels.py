"""Telling a sheet's links from its labels: a heading or a "Source" cell such as Amazon.com only names a site."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from urlcrack.views.exports.sheet_lines import Line

_COLUMN = re.compile(r"([A-Z]+)[0-9]+\Z")


def _column(line: Line) -> str | None:
    return found[1] if (found := _COLUMN.search(line.where)) else None


def _is_link(line: Line) -> bool:
    return line.name is None and line.reason is None


class Labels:
    """In a sheet with nothing but names, they are the links."""

    def __init__(self, by_row: Mapping[int, Sequence[Line]]) -> None:
        self._first = min(by_row, default=0)
        self._columns_with_links: set[str | None] = set()
        self._names_by_column = Counter[str | None]()
        for line in (line for lines in by_row.values() for line in lines):
            if line.name is not None:
                self._names_by_column[_column(line)] += 1
            elif line.reason is None:
                self._columns_with_links.add(_column(line))

    def places_in(self, number: int, lines: Sequence[Line]) -> set[str]:
        """Those of the labels among the lines of one row."""
        if not self._columns_with_links or not self._names_by_column:
            return set()
        has_link = any(map(_is_link, lines))

        def is_label(line: Line, name: str) -> bool:
            has_capital, column = not name.islower(), _column(line)
            if column not in self._columns_with_links:
                return has_link or number == self._first or has_capital
            # In a column of links, only its heading is one.
            return number == self._first and self._names_by_column[column] == 1 and (has_capital or len(lines) > 1)

        return {line.where for line in lines if line.name is not None and is_label(line, line.name)}
