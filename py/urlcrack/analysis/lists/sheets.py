"""A workbook's sheets as the text of a host list."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urlcrack.analysis.lists.lines import Cells, entry_column, is_heading
from urlcrack.editing.fang import refang
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_TITLE_ROWS = 5


class ListFile(NamedTuple):
    text: str
    # The titles of a workbook's sheets that are not empty.
    sheets: tuple[str, ...] = ()


def _filled_rows(sheet: Iterable[list[str]]) -> dict[int, list[str]]:
    """By their numbers, and without the columns that are empty."""
    rows = {
        number: cells
        for number, row in enumerate(sheet, 1)
        if (cells := {column: text.strip() for column, text in enumerate(row) if text.strip()})
    }
    columns = sorted({column for cells in rows.values() for column in cells})
    if len(rows) * len(columns) > limits.LIST_SHEET_CELLS:
        raise URLError(
            "too-large", f"A list's sheet may have {limits.LIST_SHEET_CELLS:,} cells. Keep only its entries."
        )
    return {number: [cells.get(column, "") for column in columns] for number, cells in rows.items()}


def _is_title(row: Cells) -> bool:
    return len(row.cells) > 1 and sum(map(bool, row.cells)) == 1 and is_heading(row) and " " in max(row.cells)


def _entries(numbered: dict[int, list[str]]) -> Iterator[str]:
    """The cells that a list would take from rows of equal length, whose columns need no guessing."""
    rows = [Cells(number, "", None, [refang(cell) for cell in cells]) for number, cells in numbered.items()]
    # A title may stand above the headings.
    while len(rows) > 1 and len(numbered) - len(rows) < _TITLE_ROWS and _is_title(rows[0]):
        del rows[0]
    column = entry_column(rows)
    for row in rows[column is not None and is_heading(rows[0]) :]:
        # The remark is no entry, so it is reported.
        yield from (
            filter(None, row.cells) if column is None else [row.cells[column] or f"(row {row.number} has no entry)"]
        )


def list_in_sheets(sheets: Iterable[tuple[str, Iterable[list[str]]]]) -> ListFile:
    """Each sheet is a title and its rows."""
    filled = {title: rows for title, sheet in sheets if (rows := _filled_rows(sheet))}
    lines = []
    for title, rows in filled.items():
        lines += [f"# {' '.join(title.split())}"] if len(filled) > 1 else []
        lines += _entries(rows)
    return ListFile("\n".join(lines), tuple(filled))
