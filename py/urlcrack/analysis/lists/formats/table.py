"""Tables in text: CSV, TSV and the like. `columns.py` decides which cells are entries."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from urlcrack.analysis.lists.entries import Effect
from urlcrack.analysis.lists.formats import plain
from urlcrack.analysis.lists.formats.columns import (
    Columns,
    Row,
    columns_under,
    guess_columns,
    is_heading,
    is_like_an_entry,
    is_one_entry,
    left_out_columns,
    read_row,
)
from urlcrack.analysis.lists.lines import Line, NumberedLine, joined, not_read
from urlcrack.editing.fang import refang

NAME = "a table"
# A line with only this ends a table, as between the sheets of a workbook.
TABLE_END = "\f"
_SEPARATORS = "\t,;|"
_QUOTED = re.compile(r'"[^"]*"')
_COMMENT_MARK = re.compile(r"\s*(?:#fields\s|[#;]+\s*|//\s*)")
# Such a cell follows a URL in a feed: a word, a number, an address, a time or another URL.
_FACT = re.compile(r"[\w .:+-]*|[\d/ :]+|https?://.*")


class _Record(NamedTuple):
    number: int
    text: str
    cells: list[str]


# Each with the place after it.
type Records = Iterator[tuple[_Record, int]]
# Gives the other format that a line is in, or None.
type FormatOf = Callable[[str], object]


class Table(NamedTuple):
    lines: Iterable[NumberedLine]
    # Where the text goes on.
    end: int


def _cell(separator: str) -> str:
    """A quote that is not closed at the end of a cell is an ordinary character, and hides no later rows."""
    return rf'(?: *+"((?:[^"]++|"")*+)" *+(?![^{separator}\n])|([^{separator}\n]*+))'


@cache
def _record_pattern(separator: str) -> re.Pattern[str]:
    return re.compile(rf"{_cell(separator)}(?:[{separator}]{_cell(separator)})*+")


@cache
def _cell_pattern(separator: str) -> re.Pattern[str]:
    return re.compile(f"[{separator}]{_cell(separator)}")


def _cells(text: str, separator: str) -> list[str]:
    if '"' in text:
        found = _cell_pattern(separator).findall(separator + text)
        cells = [quoted.replace('""', '"') or other.strip(' "') for quoted, other in found]
    else:
        cells = text.split(separator)
    return [cell.strip().removeprefix("'").removesuffix("'" if cell.lstrip()[:1] == "'" else "") for cell in cells]


def _separator(line: str) -> str | None:
    unquoted = _QUOTED.sub("", line)
    separator = "\t" if "\t" in unquoted else max(_SEPARATORS, key=unquoted.count)
    return separator if separator in unquoted else None


def _records(text: str, start: int, number: int, separator: str, format_of: FormatOf) -> Records:
    """Up to a line in another format. A row with tabs may only look like a hosts line or a DNS record."""
    first = start
    while start < len(text) and (found := _record_pattern(separator).match(text, start)):
        is_row = start == first or (separator == "\t" and separator in found[0])
        if found[0] == TABLE_END or (not is_row and format_of(found[0])):
            return
        start = found.end() + 1
        yield _Record(number, found[0], _cells(found[0], separator)), start
        number += found[0].count("\n") + 1


def _headings_in(line: str, separator: str) -> Row | None:
    """Feeds often write their headings as a comment."""
    mark = _COMMENT_MARK.match(line)
    cells = _cells(line[mark.end() if mark else 0 :], separator)
    return cells if len(cells) > 1 and is_heading(cells) else None


def has_headings(line: str) -> bool:
    separator = _separator(line)
    return separator is not None and _headings_in(line, separator) is not None


def _is_filler(record: _Record, separator: str) -> bool:
    """An empty row, a comment, or the rule under a Markdown table's headings."""
    is_comment = record.text.lstrip(' "').startswith(("#", "// ") if separator == ";" else ("#", "// ", ";"))
    return is_comment or not "".join(record.cells).strip("-: ")


def _read_record(record: _Record, columns: Columns, width: int, separator: str) -> Line:
    """In a row that is too long, the surplus may be the rest of a URL whose commas nobody quoted."""
    surplus = len(record.cells) - width
    at = next((at for at in columns.values if surplus > 0 and plain.URL_START.match(refang(record.cells[at]))), None)
    if at is None or not any(record.cells[width:]):
        return read_row(record.cells, columns)
    cells, end = record.cells, at + surplus + 1
    whole = read_row([*cells[:at], separator.join(cells[at:end]), *cells[end:]], columns)
    return joined([whole, _only_blocking(plain.read_value(cells[at]))]) if whole.entries else whole


def _only_blocking(line: Line) -> Line:
    """A URL that may have been cut at a comma must allow nothing."""
    return line._replace(entries=[entry._replace(effect=Effect.BLOCKS) for entry in line.entries])


def _under_headings(headings: Row, separator: str, records: Records, start: int) -> Table:
    rows, end = [], start
    for record, after in records:
        if record.cells != headings and not _is_filler(record, separator) and _has_new_headings(record):
            break
        end = after
        if not _is_filler(record, separator) and record.cells != headings:
            rows.append(record)
    columns = columns_under(headings, [row.cells for row in rows if len(row.cells) > 1])
    return Table(_read_rows(rows, columns, len(headings), separator), end)


def _read_names(record: _Record, first: _Record, columns: Columns, width: int, separator: str) -> Line | None:
    """Nothing but entries may be a row, or a line of a plain list that was pasted under the table."""
    used = {*columns.values, *columns.left_out, *(columns.range or ()), columns.mask}
    unused = {at: cell for at, cell in enumerate(record.cells) if at not in used}
    fits = len(record.cells) == width and unused.keys().isdisjoint(columns.remarks)
    is_spaced_alike = (f"{separator} " in record.text) == (f"{separator} " in first.text)
    if not fits and not is_spaced_alike:
        return plain.read(record.text)
    line = _read_record(record, columns, width, separator)
    if (fits and is_spaced_alike) or _may_be_one_url(record, separator):
        return line
    why = "is not in a column of entries, so it was left out. To use it, give it a line of its own"
    return joined([line, *(not_read(cell, why) for cell in unused.values())])


def _read_rows(rows: list[_Record], columns: Columns, width: int, separator: str) -> Iterator[NumberedLine]:
    if columns.left_out:
        yield rows[0].number, left_out_columns(rows[0].cells, columns)
    for row in rows:
        if len(row.cells) == 1:
            line = plain.read(row.text)
        elif all("." in cell or ":" in cell for cell in row.cells) and all(map(is_one_entry, row.cells)):
            line = _read_names(row, rows[0], columns, width, separator)
        else:
            line = _read_record(row, columns, width, separator)
        if line:
            yield row.number, line


def _has_new_headings(record: _Record) -> bool:
    """A row such as `url,,none yet` only looks like headings."""
    is_short_words = all(record.cells) and not re.search(r"[\d.]|[^\t,;|]{25}", record.text)
    return is_short_words and has_headings(record.text)


def _may_be_one_url(record: _Record, separator: str) -> bool:
    is_url = plain.URL_START.match(refang(record.text))
    return bool(is_url) and separator != "\t" and not re.search(rf'[{separator}] *"', record.text)


def _is_one_url(record: _Record, separator: str) -> bool:
    later = record.cells[1:]
    are_names = all(re.fullmatch(r"[\w.-]+\.[a-z]+", cell) for cell in later)
    return _may_be_one_url(record, separator) and (are_names or not all(map(_FACT.fullmatch, later)))


def _without_headings(separator: str, records: Records, start: int) -> Table:
    """Rows of one length that follow each other."""
    rows: list[_Record] = []
    end = start
    for record, after in records:
        if '"' not in record.text and (text := plain.without_comment(record.text)) != record.text.strip():
            record = _Record(record.number, text, _cells(text, separator))
        if rows and (len(record.cells) != len(rows[0].cells) or _headings_in(record.text, separator)):
            break
        rows.append(record)
        end = after
    # They are headings too, though none is known.
    headings = rows.pop(0).cells if len(rows) > 1 and not is_like_an_entry(rows[0].text) else None
    are_urls = len(rows) == 1 or any(_is_one_url(row, separator) for row in rows)
    cells = [row.cells for row in rows]
    columns = columns_under(headings, cells) if headings else guess_columns(cells)
    lines = []
    for row in rows:
        if not _may_be_one_url(row, separator):
            line = joined(
                [read_row(row.cells, columns), left_out_columns(row.cells, columns) if row is rows[0] else Line()]
            )
        elif are_urls:
            line = plain.read(row.text) or Line()
        else:
            line = joined([plain.read_value(row.text), _only_blocking(read_row(row.cells, columns))])
        lines += [(row.number, line)] if any(row.cells) else []
    return Table(lines, end)


def read(text: str, start: int, number: int, comment: str, format_of: FormatOf) -> Table | None:
    """The table that starts at this line, if one does. `comment` is the last comment before it."""
    line = text[start : text.index("\n", start)]
    separator = _separator(line if '"' in line or has_headings(line) else plain.without_comment(line))
    if separator is None:
        return None
    records = _records(text, start, number, separator, format_of)
    if headings := _headings_in(line, separator):
        return _under_headings(headings, separator, records, next(records)[1])
    first = _Record(number, line, _cells(line, separator))
    headings = _headings_in(comment, separator)
    if headings and len(headings) == len(first.cells) and not _is_one_url(first, separator):
        return _under_headings(headings, separator, records, start)
    return _without_headings(separator, records, start)
