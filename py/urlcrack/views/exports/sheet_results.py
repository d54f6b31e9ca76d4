"""The cells that are added to a sheet, whatever its format."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from urlcrack.scan.rows import Row
from urlcrack.views.exports.sheet_labels import labels_in

HEADINGS = ("destination", "clean link", "findings", "may lead to")
_NOT_SCANNED = ("not scanned",) * len(HEADINGS)
_Line = tuple[str, ...]


class Filling(NamedTuple):
    """Of a row of the source."""

    cells: int
    # The columns up to its last filled cell.
    extent: int


class Results(NamedTuple):
    # By the index of their row.
    by_row: Mapping[int, Sequence[Row]]
    # What was found, or not read, outside the cells.
    elsewhere: Sequence[Row]
    # The row from which on the scan was not finished.
    unfinished_from: int | None = None

    @property
    def everything(self) -> list[Row]:
        return [*(row for rows in self.by_row.values() for row in rows), *self.elsewhere]


NO_RESULTS = Results({}, [])


def _line(row: Row, place: str = "") -> _Line:
    found = row.assessment
    findings = f"{found.severity}: {' '.join(found.codes)}" if found.codes else ""
    remarks = "; ".join(filter(None, (place and f"in {place}", found.findings[0].detail if row.is_unread else "")))
    findings = f"{findings} ({remarks})".lstrip() if remarks else findings
    if row.is_unread:
        return "not read", "", findings, ""
    destination = found.destination or (f"unknown (said to be on {found.host})" if found.host else "unknown")
    return destination, row.clean or row.link.url, findings, " ".join(guess.url for guess in found.guesses)


def _header(filled: Mapping[int, Filling], found: Mapping[int, object]) -> int | None:
    """The first row above the data that is as wide and about as full. A title is emptier, and may hold a link."""
    start = min((row for row in found if row in filled and filled[row].cells > 1), default=min(found, default=0))
    data = filled.get(start, Filling(1, 1))
    above = sorted(row for row in filled if row < start and row not in found)
    fitting = (row for row in above if filled[row].extent >= data.extent and 2 * filled[row].cells > data.cells)
    return next(fitting, max(above, key=lambda row: filled[row].cells, default=None))


def _without_labels(results: Results, headers: Collection[int]) -> Results:
    """A label with a warning or a danger is listed below the rows, and so is a link in a header row."""
    labels, elsewhere = labels_in(results.by_row), list(results.elsewhere)
    by_row: dict[int, list[Row]] = {}
    for number, rows in results.by_row.items():
        for row in rows:
            is_label = (number, row.link.where) in labels
            if not is_label and number not in headers:
                by_row.setdefault(number, []).append(row)
            elif not is_label or row.assessment.severity in ("warning", "danger"):
                elsewhere.append(row)
    return results._replace(by_row=by_row, elsewhere=elsewhere)


def added_cells(results: Results, filled: Mapping[int, Filling], headers: Collection[int] = ()) -> dict[int, list[str]]:
    """By row, all of one length. A row with several links has a line for each in every cell.

    `headers` are the header rows that the sheet declares. Without any, the cells decide.
    """
    results = _without_labels(results, headers)
    lines = {number: [_line(row) for row in rows] for number, rows in results.by_row.items()}
    below = max([*filled, *lines, *headers], default=-2) + 2
    lines |= {number: [_line(row, row.link.where)] for number, row in enumerate(results.elsewhere, below)}
    has_guesses = any(line[-1] for each in lines.values() for line in each)
    if results.unfinished_from is not None:
        for number in filled:
            if number >= results.unfinished_from:
                lines.setdefault(number, []).append(_NOT_SCANNED)
    header_rows: list[int | None] = [*headers] if headers else [_header(filled, results.by_row)]
    lines |= {number: [HEADINGS] for number in header_rows if number is not None}
    # Most sheets have no guesses, and get no column for them.
    width = len(HEADINGS) if has_guesses else len(HEADINGS) - 1
    return {
        number: ["\n".join(column) if any(column) else "" for column in zip(*each, strict=True)][:width]
        for number, each in lines.items()
    }
