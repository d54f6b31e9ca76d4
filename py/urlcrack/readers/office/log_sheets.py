"""A sheet of a workbook that holds the export of a log."""

from collections.abc import Callable, Iterable
from functools import cached_property, partial

from urlcrack.readers.events import Event
from urlcrack.readers.logs.requests import visit_of
from urlcrack.readers.logs.sheets import SheetHeader
from urlcrack.readers.office.cell_text import CellText
from urlcrack.readers.sheets.formulas import calls_hyperlink
from urlcrack.readers.sheets.hyperlinks import Linked
from urlcrack.readers.sheets.workbooks import Cell, Workbook
from urlcrack.readers.values import Place, string_events
from urlcrack.readers.visits import Visit
from urlcrack.text.errors import URLError

# A row costs time for its empty cells too.
_MOST_COLUMNS = 300


def _is_plain(cell: Cell, targets: list[str]) -> bool:
    """Whether its text is all that there is to it. Excel links a typed address to itself."""
    formula, text = cell.formula or "", str(cell.value).removesuffix("/")
    if isinstance(cell.value, URLError) or cell.column >= _MOST_COLUMNS or "://" in formula or calls_hyperlink(formula):
        return False
    return all(target.removesuffix("/") == text for target in targets)


class LogSheet:
    def __init__(self, book: Workbook) -> None:
        self._book, self.header = book, SheetHeader()

    @cached_property
    def _shown(self) -> CellText:
        return CellText(self._book)

    def _text(self, cell: Cell) -> str:
        if isinstance(cell.value, str):
            return cell.value
        # The styles, which tell a date from a number, are read only for a log.
        return self._shown.of(cell.value) if self.header.is_found else ""

    def read(
        self, row: list[Linked], title: str, place: Callable[[int, int], str]
    ) -> tuple[Iterable[Event], list[Linked], Visit | None]:
        """The events of the row as a record, the cells that they leave out, and the record's visit."""
        if not row or not self.header.may_have_record(number := row[0][0].row):
            return (), row, None
        texts: dict[int, str] = {}
        rest: list[Linked] = []
        for cell, targets in row:
            if _is_plain(cell, targets) and cell.column not in texts and cell.row == number:
                texts[cell.column] = self._text(cell)
            else:
                rest.append((cell, targets))
        record = self.header.record(number, [texts.get(column, "") for column in range(max(texts, default=0) + 1)])
        if record is None:
            return (), row, None

        def search(column: int, text: str, visit: Visit) -> Iterable[Event]:
            where = Place(place(number, column), (title, number))
            return string_events(text, where, column in self.header.line_columns, visit)

        return record.events(partial(place, number), (title, number), search), rest, visit_of(record.values)
