"""The text of a host list that comes as a file."""

from typing import NamedTuple

from urlcrack.analysis.lists.lines import entries_in_sheet
from urlcrack.readers.containers import CONTAINERS
from urlcrack.readers.decoding import as_text
from urlcrack.text import limits
from urlcrack.text.errors import URLError


class ListFile(NamedTuple):
    text: str
    # The titles of a workbook's sheets that are not empty.
    sheets: tuple[str, ...] = ()


def _filled_rows(data: bytes, title: str) -> dict[int, list[str]]:
    """By their numbers, and without the columns that are empty."""
    from urlcrack.readers.formats.xlsx import rows_of

    rows = {
        number: cells
        for number, row in enumerate(rows_of(data, title), 1)
        if (cells := {column: text.strip() for column, text in enumerate(row) if text.strip()})
    }
    columns = sorted({column for cells in rows.values() for column in cells})
    if len(rows) * len(columns) > limits.LIST_SHEET_CELLS:
        raise URLError(
            "too-large", f"A list's sheet may have {limits.LIST_SHEET_CELLS:,} cells. Keep only its entries."
        )
    return {number: [cells.get(column, "") for column in columns] for number, cells in rows.items()}


def _from_workbook(data: bytes) -> ListFile:
    from urlcrack.readers.events import Attachment
    from urlcrack.readers.recognition import recognised
    from urlcrack.readers.sheets.workbooks import Workbook

    if (name := recognised(Attachment(data, ""))[0].name) != "xlsx":
        raise URLError("unsupported-format", f"A list is read from text, CSV or .xlsx, and this file is {name}.")
    sheets = {title: rows for title, _ in Workbook(data).sheets if (rows := _filled_rows(data, title))}
    lines = []
    for title, rows in sheets.items():
        lines += [f"# {' '.join(title.split())}"] if len(sheets) > 1 else []
        lines += entries_in_sheet(rows)
    return ListFile("\n".join(lines), tuple(sheets))


def read_list_file(data: bytes) -> ListFile:
    limits.check_file_size(len(data))
    is_packed = data.startswith(tuple(container.signature for container in CONTAINERS))
    return _from_workbook(data) if is_packed else ListFile(as_text(data))
