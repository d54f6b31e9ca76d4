"""Logs whose lines are rows: W3C's extended format, and Zeek's."""

import re
from typing import NamedTuple

from urlcrack.readers.logs.layouts import unescaped
from urlcrack.readers.logs.records import Columns, Record, columns_of
from urlcrack.readers.logs.sheets import is_log_header
from urlcrack.readers.sheets import delimited

_W3C_CELL = re.compile(r'"((?:[^"]++|"")*+)"(?!\S)|(\S++)')
_OFFSET = re.compile(r"#GMT-Offset: *([-+]\d{4})")
_DATE = re.compile(r"#(?:Start-)?Date: *(\d{4}-\d\d-\d\d)")
# In CloudFront's logs, cs(Host) is the distribution, and this is the site that was asked for.
_CLOUDFRONT_HOST = "x-host-header"


class Header(NamedTuple):
    """What the lines that start with # have said so far."""

    columns: Columns = ()
    width: int = 0
    is_zeek: bool = False
    # W3C's times are UTC, and may leave the date to the header.
    zone: str = "Z"
    date: str = ""
    has_local_times: bool = False
    scheme: str = ""
    # Set for a CSV export.
    separator: str = ""

    def after(self, line: str) -> Header:
        if line[:7].lower() == "#fields":
            is_zeek = line.startswith("#fields\t")
            names = line[8:].split()
            if _CLOUDFRONT_HOST in names:
                names = ["" if name == "cs(Host)" else name for name in names]
            columns = columns_of((*names, "agent", "client") if is_zeek else (*names, "useragent", "referer"))
            scheme = "http" if is_zeek and "uri" in names else "https" if is_zeek and "cipher" in names else ""
            is_local = "time-local" in names or "localtime" in names
            columns = tuple(
                (field, kept) for field, each in columns if (kept := tuple(n for n in each if n < len(names)))
            )
            return self._replace(
                columns=columns,
                width=len(names),
                separator="",
                is_zeek=is_zeek,
                has_local_times=is_local,
                scheme=scheme,
            )
        if offset := _OFFSET.match(line):
            return self._replace(zone=offset[1])
        return self._replace(date=date[1]) if (date := _DATE.match(line)) else self

    def _cells(self, line: str) -> list[str]:
        if self.separator:
            return next(delimited.rows(line, delimited.Dialect(self.separator)), [])
        if self.is_zeek:
            return [unescaped(cell) for cell in line.split("\t")] if "\\" in line else line.split("\t")
        if line.count("\t") == self.width - 1:
            return [cell.strip('"') for cell in line.split("\t")]
        if '"' not in line:
            return line.split()
        return [plain or quoted.replace('""', '"') for quoted, plain in _W3C_CELL.findall(line)]

    def record(self, line: str) -> Record | None:
        """None if the line is not a row of this table."""
        cells = self._cells(line)
        if len(cells) != self.width:
            return None
        record = Record(self.columns, cells)
        values = record.values
        if self.scheme:
            values["scheme"] = self.scheme
        if (
            not self.is_zeek
            and not self.separator
            and (time := values.get("time", "")).count(":") == 2
            and time[-1].isdecimal()
        ):
            values["time"] = time if self.has_local_times else time + self.zone
            if self.date:
                values.setdefault("date", self.date)
        return record if "time" in values or record.is_of_a_log else None


def header_of_sheet(line: str) -> Header:
    """For a CSV export that is named .log, and so is read as text."""
    for separator in ",;\t":
        names = next(delimited.rows(line, delimited.Dialect(separator)), []) if separator in line else []
        if names and is_log_header(names):
            return Header(columns_of(tuple(names)), len(names), separator=separator)
    return Header()
