"""The rows of CSV and TSV text, each with its place and its cells as they are written.

The `csv` module gives neither, and lets a quote that was never meant to open a cell swallow the rows after it.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.text import limits

# Stands for the separator of a file with a single column.
NO_SEPARATOR = "\x1f"
# Converting line ends twice leaves more than one CR before the LF.
_LINE = re.compile(r"([^\r\n]*+)(?:\r{0,3}\n|\r)?")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')


class Dialect(NamedTuple):
    separator: str
    # Of the first row, after a byte order mark and a `sep=` line.
    start: int = 0


class Record(NamedTuple):
    start: int
    # Before its line end.
    end: int
    # With their quotes.
    cells: list[str]


def is_quoted(cell: str) -> bool:
    return _QUOTED.fullmatch(cell) is not None


def value_of(cell: str) -> str:
    if cell.count('"') == 2 and cell[0] == cell[-1] == '"':
        return cell[1:-1]
    quoted = _QUOTED.match(cell)
    return quoted[1].replace('""', '"') + cell[quoted.end() :] if quoted else cell


def _line_at(text: str, position: int) -> re.Match[str]:
    line = _LINE.match(text, position)
    assert line is not None  # It matches the empty text too.
    return line


def _is_lone_quote(cell: re.Match[str], separator: str, before: int, width: int) -> bool:
    """Whether the quote that seems to close this cell belongs to another. `width` is that of the row above."""
    inside, closes_cell = cell["inside"], not cell["rest"].strip(" ")
    first_line = _line_at(inside, 0)[1]
    if len(first_line) == len(inside):
        # Most programs write TSV with no quoting, and hardly any cell holds a tab.
        return separator == "\t" and separator in inside and not closes_cell
    last_line = inside[max(map(inside.rfind, "\r\n")) :] + _line_at(cell.string, cell.end("inside"))[1]
    first_width = before + first_line.count(separator) + 1
    are_whole_rows = first_width == last_line.count(separator) + 1 == (width or first_width)
    if separator == "\t":
        return not closes_cell or (are_whole_rows and separator in inside)
    return not closes_cell and first_width == width


def records(text: str, dialect: Dialect, rest: Iterator[str] | None = None) -> Iterator[Record]:
    """With the `rest` of a streamed file, a record's place is not one in the file."""
    separator, position = dialect
    plain = rf"[^{re.escape(separator)}\r\n]*+"
    any_cell = re.compile(rf'(?:"(?P<inside>(?:[^"]++|"")*+)")?+(?P<rest>{plain})').match
    plain_cell, width = re.compile(plain).match, 0
    # Most rows with quotes close each of them at the end of its cell, and in the same line.
    closed = rf'(?:"(?:[^"]++|"")*+"|(?!"){plain})'
    is_tidy = re.compile(rf"{closed}(?:{re.escape(separator)}{closed})*+").fullmatch
    tidy_cells = re.compile(rf"({closed}){re.escape(separator)}").findall
    while True:
        # A quoted cell may run on into the next block.
        while rest and len(text) - position < limits.BLOCK_SIZE and (block := next(rest, None)) is not None:
            text, position = text[position:] + block, 0
        if position >= len(text):
            return
        start, line = position, _line_at(text, position)
        if '"' not in line[1]:
            cells = line[1].split(separator)
        elif is_tidy(line[1]):
            cells = tidy_cells(line[1] + separator)
        else:
            cells = []
            while cell := any_cell(text, position):
                if cell["inside"] and _is_lone_quote(cell, separator, len(cells), width):
                    cell = plain_cell(text, position) or cell
                cells.append(cell[0])
                position = cell.end() + 1
                if not text.startswith(separator, cell.end()):
                    line = _line_at(text, cell.end())
                    break
        position, width = line.end(), len(cells) if len(cells) > 1 else width
        yield Record(start, line.end(1), cells)


def rows(text: str, dialect: Dialect, rest: Iterator[str] | None = None) -> Iterator[list[str]]:
    for record in records(text, dialect, rest):
        yield [value_of(cell) if '"' in cell else cell for cell in record.cells]
