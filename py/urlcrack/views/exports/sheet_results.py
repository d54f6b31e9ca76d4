"""The cells that are added to a sheet, whatever its format."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from urlcrack.views.exports.by_row import ByRow
from urlcrack.views.exports.sheet_labels import Labels
from urlcrack.views.exports.sheet_lines import Line

HEADINGS = ("destination", "clean link", "findings", "may lead to")
_NOT_SCANNED = ("not scanned",) * len(HEADINGS)


class Filling(NamedTuple):
    """Of a row of the source."""

    cells: int
    # The columns up to its last filled cell.
    extent: int


class Results(NamedTuple):
    # By the index of their row.
    by_row: Mapping[int, Sequence[Line]]
    # What was found, or not read, outside the cells.
    elsewhere: Sequence[Line]
    # The row from which on the scan was not finished.
    unfinished_from: int | None = None

    @property
    def is_empty(self) -> bool:
        return not self.by_row and not self.elsewhere and self.unfinished_from is None

    @property
    def everything(self) -> list[Line]:
        return [*(line for lines in self.by_row.values() for line in lines), *self.elsewhere]


def _header(filled: Mapping[int, Filling], found: Mapping[int, object]) -> int | None:
    """The first row above the data that is as wide and about as full. A title is emptier, and may hold a link."""
    start = min((row for row in found if row in filled and filled[row].cells > 1), default=min(found, default=0))
    data = filled.get(start, Filling(1, 1))
    above = sorted(row for row in filled if row < start and row not in found)
    fitting = (row for row in above if filled[row].extent >= data.extent and 2 * filled[row].cells > data.cells)
    return next(fitting, max(above, key=lambda row: filled[row].cells, default=None))


class AddedCells(Mapping[int, list[str]]):
    """By row, all of one length. A row with several links has a line for each in every cell.

    `headers` are the header rows that the sheet declares. Without any, the cells decide. A row's cells are made only
    when they are asked for, since those of all rows would take several times the file's memory.
    """

    def __init__(self, results: Results, filled: Mapping[int, Filling], headers: Collection[int] = ()) -> None:
        self._results, self._filled, self._labels = results, filled, Labels(results.by_row)
        self._with_links, elsewhere, has_guesses = ByRow[bool](), list(results.elsewhere), False
        for number, lines in results.by_row.items():
            labels = self._labels.places_in(number, lines)
            for line in lines:
                if line.where not in labels and number not in headers:
                    self._with_links[number], has_guesses = True, has_guesses or bool(line.guesses)
                elif line.where not in labels or line.has_warning:
                    # A label with a warning or a danger is listed below the rows, and so is a link in a header row.
                    elsewhere.append(line)
        below = max(chain(filled, self._with_links, headers), default=-2) + 2
        self._fixed = {number: line.cells(with_place=True) for number, line in enumerate(elsewhere, below)}
        header_rows: list[int | None] = [*headers] if headers else [_header(filled, self._with_links)]
        self._fixed |= {number: HEADINGS for number in header_rows if number is not None}
        # Most sheets have no guesses, and get no column for them.
        self._width = len(HEADINGS) - (not has_guesses and not any(line.guesses for line in elsewhere))
        self._rows = ByRow[bool]()
        for number in chain(self._with_links, self._fixed, filter(self._is_unscanned, filled)):
            self._rows[number] = True

    def _is_unscanned(self, number: int) -> bool:
        first = self._results.unfinished_from
        return first is not None and number >= first and number in self._filled

    def __getitem__(self, number: int) -> list[str]:
        if number not in self._rows:
            raise KeyError(number)
        if number in self._fixed:
            return list(self._fixed[number][: self._width])
        lines = self._results.by_row[number] if number in self._with_links else ()
        labels = self._labels.places_in(number, lines)
        rows = [line.cells() for line in lines if line.where not in labels]
        rows += [_NOT_SCANNED] * self._is_unscanned(number)
        return ["\n".join(column) if any(column) else "" for column in zip(*rows, strict=True)][: self._width]

    def __contains__(self, number: object) -> bool:
        return number in self._rows

    def __iter__(self) -> Iterator[int]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
