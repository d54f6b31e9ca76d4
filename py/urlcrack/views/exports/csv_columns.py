"""Adding columns to a CSV file. Nothing is written anew: the added text is spliced into the file's own bytes."""

import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from urlcrack.readers.decoding import EncodedText
from urlcrack.readers.sheets.delimited import NO_SEPARATOR, Dialect, Record, is_quoted, records, value_of
from urlcrack.text import limits
from urlcrack.text.charsets import well_formed
from urlcrack.text.percent import encode
from urlcrack.views.exports.by_row import ByRow
from urlcrack.views.exports.safe_csv import guarded, guarded_inside, may_need_guard, would_run
from urlcrack.views.exports.sheet_results import Filling

# From the rows that are filled, the cells to add to each row. They are all of one length.
# Gives the added cells by row, all of one length.
type CellsFor = Callable[[Mapping[int, Filling]], Mapping[int, Sequence[str]]]

_LINE_END = re.compile(r"\r\n?|\n")
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


# Most rows are filled alike.
_shared_filling = lru_cache(maxsize=1024)(Filling)


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def _quoted(text: str, separator: str) -> str:
    return '"' + text.replace('"', '""') + '"' if any(mark in text for mark in (separator, *'"\r\n')) else text


def _guarded_as_written(cell: str) -> str:
    """Quotes keep a cell together, so inside them only its start can run."""
    if would_run(value_of(cell)):
        cell = f"\"'{cell[1:]}" if cell.startswith('"') else f"'{cell}"
    return cell if is_quoted(cell) else guarded_inside(cell)


def _filling(cells: Sequence[str]) -> Filling:
    filled = [column for column, cell in enumerate(cells, 1) if cell.strip('" ')]
    return _shared_filling(len(filled), filled[-1] if filled else 0)


class _Columns:
    """The splices for one file, which count the cells that they guard."""

    def __init__(self, source: EncodedText, dialect: Dialect, for_one_column: str) -> None:
        self._source, self._dialect, self._has_one_column = source, dialect, dialect.separator == NO_SEPARATOR
        self._separator = for_one_column if self._has_one_column else dialect.separator
        self._known = set() if source.is_unicode else set(source.text)
        self.guarded = 0

    def _records(self) -> Iterator[tuple[int, Record]]:
        return enumerate(records(self._source.text, self._dialect))

    def _in_charset(self, text: str) -> str:
        """A legacy charset is only a guess, so a character that the file does not have is percent-encoded."""
        if self._source.is_unicode:
            return well_formed(text)
        return _BEYOND_ASCII.sub(lambda found: found[0] if found[0] in self._known else encode(found[0]), text)

    def _written(self, cells: Sequence[str]) -> str:
        safe = list(map(guarded, cells))
        self.guarded += sum(map(str.__ne__, cells, safe, strict=False))
        return "".join([self._separator + _quoted(self._in_charset(cell), self._separator) for cell in safe])

    def _own_cells(self, record: Record) -> Iterator[_Splice]:
        start = record.start
        for cell in record.cells:
            # The only column of a file may hold the separator that it now gets.
            is_cut = self._has_one_column and self._separator in cell and not is_quoted(cell)
            whole = _quoted(value_of(cell), self._separator) if is_cut else cell
            safe = _guarded_as_written(whole) if may_need_guard(whole) else whole
            self.guarded += safe != whole
            if safe != cell:
                yield _Splice(start, start + len(cell), safe)
            start += len(cell) + 1

    def splices(self, cells_for: CellsFor) -> Iterator[_Splice]:
        filled, widths, text = ByRow[Filling](), [], self._source.text
        for number, record in self._records():
            widths.append(len(record.cells))
            if (filling := _filling(record.cells)).cells:
                filled[number] = filling
        added, width = cells_for(filled), max(widths, default=1)
        if (padding := sum(width - widths[number] for number in filled)) > limits.FILE_SIZE:
            raise limits.too_large("Filling up its short rows takes", padding, limits.FILE_SIZE)
        empty = [""] * len(next(iter(added.values()), ()))
        for number, record in self._records():
            yield from self._own_cells(record)
            if number in added or number in filled or len(record.cells) == width > 1:
                cells = self._separator * (width - len(record.cells)) + self._written(added.get(number, empty))
                yield _Splice(record.end, record.end, cells)
        if below := sorted(number for number in added if number >= len(widths)):
            line_end = found[0] if (found := _LINE_END.search(text)) else "\r\n"
            lines = [self._separator * (width - 1) + self._written(added[number]) + line_end for number in below]
            yield _Splice(len(text), len(text), line_end * (not text.endswith(("\r", "\n"))) + "".join(lines))


def with_columns(
    source: EncodedText, dialect: Dialect, cells_for: CellsFor, for_one_column: str = ","
) -> tuple[bytes, int]:
    """The file with the added cells, and how many cells were guarded."""
    columns, output = _Columns(source, dialect, for_one_column), io.BytesIO()
    position = offset = 0
    for start, end, text in columns.splices(cells_for):
        kept = len(source.encode(source.text[position:start]))
        output.write(source.data[offset : offset + kept] + source.encode(text))
        position, offset = end, offset + kept + len(source.encode(source.text[start:end]))
    output.write(source.data[offset:])
    return output.getvalue(), columns.guarded
