"""Telling a sheet's links from its labels: a heading or a "Source" cell such as Amazon.com only names a site."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from urlcrack.scan.rows import Row

_NAME = re.compile(r"(?!(?i:www)\.)[\w.-]+\.[^\W\d_]+")
_COLUMN = re.compile(r"([A-Z]+)[0-9]+\Z")


def _is_name(row: Row) -> bool:
    return not row.is_unread and _NAME.fullmatch(row.link.url) is not None


def _column(row: Row) -> str | None:
    return found[1] if (found := _COLUMN.search(row.link.where)) else None


def labels_in(by_row: Mapping[int, Sequence[Row]]) -> set[tuple[int, str]]:
    """Each as its row's index and its place. In a sheet with nothing but names, they are the links."""
    found = [(number, row) for number, rows in by_row.items() for row in rows if not row.is_unread]
    names = [(number, row) for number, row in found if _is_name(row)]
    rows_with_links = {number for number, row in found if not _is_name(row)}
    columns_with_links = {_column(row) for _, row in found if not _is_name(row)}
    if not names or not rows_with_links:
        return set()
    first, names_by_column = min(by_row), Counter(_column(row) for _, row in names)

    def is_label(number: int, row: Row) -> bool:
        has_capital = not row.link.url.islower()
        if _column(row) not in columns_with_links:
            return number in rows_with_links or number == first or has_capital
        # In a column of links, only its heading is one.
        return number == first and names_by_column[_column(row)] == 1 and (has_capital or len(by_row[first]) > 1)

    return {(number, row.link.where) for number, row in names if is_label(number, row)}
