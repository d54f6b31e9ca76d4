"""A workbook's sheets as the text of a host list."""

import csv
import io
from collections.abc import Iterable
from typing import NamedTuple

from urlcrack.analysis.lists.formats.columns import is_heading, is_like_an_entry
from urlcrack.analysis.lists.formats.table import TABLE_END
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_TITLE_ROWS = 5


class ListFile(NamedTuple):
    text: str
    # The titles of a workbook's sheets that are not empty.
    sheets: tuple[str, ...] = ()


def _filled_rows(sheet: Iterable[list[str]]) -> list[list[str]]:
    """Without the columns that are empty."""
    rows = [cells for row in sheet if (cells := {at: text.strip() for at, text in enumerate(row) if text.strip()})]
    columns = sorted({column for cells in rows for column in cells})
    if len(rows) * len(columns) > limits.LIST_SHEET_CELLS:
        raise URLError(
            "too-large", f"A list's sheet may have {limits.LIST_SHEET_CELLS:,} cells. Keep only its entries."
        )
    return [[cells.get(column, "") for column in columns] for cells in rows]


def _is_title(row: list[str]) -> bool:
    return sum(map(bool, row)) == 1 and " " in max(row) and not is_like_an_entry(max(row))


def _as_text(rows: list[list[str]]) -> str:
    rows = rows[next((at for at, row in enumerate(rows[:_TITLE_ROWS]) if not _is_title(row)), 0) :]
    if len(rows[0]) == 1:
        return "".join(f"{cell}\n" for (cell,) in rows[is_heading(rows[0]) :])
    csv.writer(text := io.StringIO(), delimiter="\t", lineterminator="\n").writerows(rows)
    return text.getvalue()


def list_in_sheets(sheets: Iterable[tuple[str, Iterable[list[str]]]]) -> ListFile:
    """Each sheet is a title and its rows."""
    filled = {title: rows for title, sheet in sheets if (rows := _filled_rows(sheet))}
    return ListFile(f"{TABLE_END}\n".join(map(_as_text, filled.values())), tuple(filled))
