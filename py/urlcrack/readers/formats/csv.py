"""CSV and TSV, with whichever usual separator the rows agree on."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Progress
from urlcrack.readers.format import Format
from urlcrack.readers.logs.sheets import SheetHeader, is_log_header
from urlcrack.readers.sheets import delimited
from urlcrack.readers.sheets.delimited import NO_SEPARATOR, Dialect
from urlcrack.readers.sheets.formulas import calls_hyperlink, hyperlink_events, outside_hyperlinks
from urlcrack.readers.values import SHORTEST_CONTENT, Place, string_events
from urlcrack.readers.visits import Visit
from urlcrack.text import limits

_SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'"?sep=([^"\r\n])"?[\r\n]+')
_STARTS_WITH_LINK = re.compile(r"\s*[a-z]+://", re.IGNORECASE)


def column_name(index: int) -> str:
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _sample(text: str, separator: str) -> list[list[str]]:
    rows = delimited.rows(text[: limits.CSV_SAMPLE_LENGTH], Dialect(separator))
    return list(islice((row for row in rows if "".join(row).strip()), limits.CSV_SAMPLE_ROWS))


def _has_link(cells: list[str]) -> bool:
    return any(map(_STARTS_WITH_LINK.match, cells))


def _usual_rows(rows: list[list[str]]) -> list[list[str]]:
    """Those of the most common width above one."""
    widths = Counter(len(row) for row in rows if len(row) > 1)
    width = max(widths, key=lambda each: (widths[each], each), default=0)
    return [row for row in rows if len(row) == width]


def _is_proven(rows: list[list[str]]) -> bool:
    """A header or a link after the separator shows that it is not just a character of the links."""
    return any(not _has_link(row[:1]) or _has_link(row[1:]) for row in rows)


def _fit(text: str, separator: str) -> tuple[float, int]:
    """How well a separator explains the rows. `csv.Sniffer` is misled by title rows and by links."""
    rows = _sample(text, separator)
    usual, wide = _usual_rows(rows), [row for row in rows if len(row) > 1]
    if not usual or (len(usual) < len(rows) and not _is_proven(wide)):
        return 0, 0
    return (len(usual) + len(wide)) / len(rows), len(usual[0])


def separator_of(text: str) -> str:
    if declared := _SEPARATOR_LINE.match(text):
        return declared[1]
    fit, best = max((_fit(text, separator), -rank) for rank, separator in enumerate(_SEPARATORS))
    return _SEPARATORS[-best] if fit[0] else NO_SEPARATOR


def is_table(text: str) -> bool:
    """Whether unnamed text is plainly a table: mostly rows of one width, with whole links or a log's header."""
    separator = separator_of(text)
    rows = _sample(text, separator)
    usual = _usual_rows(rows)
    is_tight = not any(cell.startswith(" ") for row in usual for cell in row[1:])
    is_regular = len(usual) >= max(2, len(rows) / 3) and any(map(_has_link, usual)) and _is_proven(usual)
    is_log = len(usual) >= max(2, len(rows) / 2) and is_log_header(usual[0])
    return _SEPARATOR_LINE.match(text) is not None or is_log or (separator in ",;" and is_tight and is_regular)


def dialect_of(text: str) -> Dialect:
    start = int(text.startswith("\ufeff"))
    declared = _SEPARATOR_LINE.match(text, start)
    return Dialect(separator_of(text[start : start + limits.CSV_SAMPLE_LENGTH]), declared.end() if declared else start)


def rows_of(text: str) -> Iterator[list[str]]:
    return delimited.rows(text, dialect_of(text))


def _place(number: int, column: int) -> str:
    return f"cell {column_name(column)}{number + 1}"


def _cell_events(
    number: int, line_columns: set[int], column: int, cell: str, visit: Visit | None = None
) -> Iterable[Event]:
    return string_events(cell, Place(_place(number, column), ("", number)), column in line_columns, visit)


def read(text: str, context: ReadContext) -> Iterator[Event]:
    done, header = 0, SheetHeader(text)
    for number, row in enumerate(delimited.rows(text, dialect_of(text), context.rest)):
        for column, cell in enumerate(row):
            if cell.startswith(("=", "+", "-", "@")) and calls_hyperlink(cell):
                # A spreadsheet runs the formulas of a CSV file too.
                yield from hyperlink_events(cell, "", _place(number, column), ("", number))
                row[column] = outside_hyperlinks(cell)
        if record := header.record(number, row):
            yield from record.events(
                partial(_place, number), ("", number), partial(_cell_events, number, header.line_columns)
            )
        else:
            for column, cell in enumerate(row):
                if may_hold_link(cell) or len(cell) >= SHORTEST_CONTENT:
                    yield from _cell_events(number, header.line_columns, column, cell)
        done += sum(map(len, row)) + len(row)
        if number % 200 == 0:
            yield Progress(min(done / len(text), 1))
    if header.notice:
        yield header.notice


FORMAT = Format(
    "csv", read, ("csv", "tsv", "tab"), ("text/csv",), looks_like=is_table, rank=5, streams=lambda start: True
)
