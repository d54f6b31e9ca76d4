"""Logs that are exported as CSV or as a workbook."""

import re

from urlcrack.readers.events import Notice
from urlcrack.readers.logs.fields import is_line_field
from urlcrack.readers.logs.records import Columns, Record, columns_of
from urlcrack.readers.logs.requests import time_in
from urlcrack.readers.logs.sheet_times import SheetTimes
from urlcrack.readers.sheets import delimited

# A report may have a title and its filters above the header.
_ROWS_BEFORE_HEADER = 20
_UNREAD_TIME = (
    "Its time could not be read, or can be read in two ways, so rows like it have none. "
    "Write the dates with the year first, as in 2026-03-04."
)
_is_name = re.compile(r"[A-Za-z_@][\w .()/\[\]@-]{0,80}+|").fullmatch


def _numbered(**numbers: int) -> Columns:
    return tuple((field, (number,)) for field, number in numbers.items())


# Exports that have no header: how a row starts, its columns, and the zone of its time.
_WITHOUT_HEADER = (
    # Palo Alto's URL log.
    (r"[^,]*+,[\d/: -]{19}[^,]*+,[^,]*+,THREAT,url,", _numbered(time=6, client=7, user=12, server_port=25, url=31), ""),
    # Cisco Umbrella's proxy log and its DNS log.
    (
        r"[\d: -]{19},[^,]*+(?:,[\d.:a-f]*+){3},[^,]*+,(?:ALLOW|BLOCK)ED,",
        _numbered(time=0, client=2, url=7, referrer=8, status=10),
        "Z",
    ),
    (r"[\d: -]{19}(?:,[^,]*+){4},(?:Allow|Block|Proxi)ed,[^,]*+,[A-Z]++,", _numbered(time=0, client=3, site=8), "Z"),
)
_STARTS = [(re.compile(start).match, columns, zone) for start, columns, zone in _WITHOUT_HEADER]
_FEWEST_CELLS = 9
SIGNS_OF_ROWS = (",THREAT,url,", 'ED","', 'ed","')


def _without_header(cells: list[str]) -> Record | None:
    start = ",".join(cell.replace(",", "") for cell in cells[:_FEWEST_CELLS])
    for starts, columns, zone in _STARTS:
        if starts(start) and "time" in (record := Record(columns, cells)).values:
            record.values["time"] += zone
            return record
    return None


def record_without_header(line: str) -> Record | None:
    if not any(sign in line for sign in SIGNS_OF_ROWS):
        return None
    return _without_header(next(delimited.rows(line.lstrip(), delimited.Dialect(","))))


def is_log_header(row: list[str]) -> bool:
    return all(_is_name(cell.strip()) for cell in row) and bool(columns_of(tuple(row)))


class SheetHeader:
    """Finds the header among the first rows, and reads the later rows by it."""

    def __init__(self, sample: str = "") -> None:
        self._columns: Columns = ()
        self._times, self._time_columns = SheetTimes(sample), list[int]()
        # For the first row whose time was not read.
        self.notice: Notice | None = None
        self._has_no_header = False
        # Those that hold a whole line of a log.
        self.line_columns: set[int] = set()

    @property
    def is_found(self) -> bool:
        return bool(self._columns) or self._has_no_header

    def may_have_record(self, number: int) -> bool:
        return self.is_found or number <= _ROWS_BEFORE_HEADER

    def _under_header(self, number: int, row: list[str]) -> Record | None:
        cells = row.copy()
        for column in self._time_columns:
            if column < len(cells):
                cells[column] = self._times.plain(column, cells[column])
        record = Record(self._columns, cells)
        if not record.is_of_a_log:
            return None
        if not self.notice and ("time" in record.values or "date" in record.values) and not time_in(record.values):
            self.notice = Notice(f"row {number + 1}", _UNREAD_TIME)
        return record

    def record(self, number: int, row: list[str]) -> Record | None:
        if self._columns:
            return self._under_header(number, row)
        if not self.may_have_record(number):
            return None
        if row[0] == "#fields":
            # Zeek's own header, in a file that is named .tsv.
            self._columns = columns_of(tuple(row[1:]))
            return Record((), row)
        if found := _without_header(row):
            self._has_no_header = True
        elif is_log_header(row):
            self._columns = columns_of(tuple(row))
            self._time_columns = [
                column for field, each in self._columns if field in ("time", "date") for column in each
            ]
        if self._columns or number == 0:
            self.line_columns = {column for column, name in enumerate(row) if is_line_field(name)}
        return found
