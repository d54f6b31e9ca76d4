"""The lines of a text that are records of a log. All other lines are handed on together, as prose."""

import re
from collections.abc import Iterable, Iterator

from urlcrack.readers.events import Event, Prose
from urlcrack.readers.logs.pairs import has_pairs
from urlcrack.readers.logs.sheets import SIGNS_OF_ROWS
from urlcrack.readers.logs.tables import Header, header_of_sheet
from urlcrack.readers.values import Place, line_events

# A text that has none of these is not looked at line by line.
_SIGNS = (
    " HTTP/",
    '] "',
    "CONNECT ",
    "T http",
    "#Fields",
    "#fields",
    "#Date",
    '{"',
    '{ "',
    " query",
    " Accessed URL ",
    " IN",
    *SIGNS_OF_ROWS,
)
_has_squid_result = re.compile(r"/\d{3} \d++ [A-Z]").search
_has_link_after_time = re.compile(r":\d\d:\d\d\S{0,20}+(?:[ \t]++\S{1,64}+){1,3}?[ \t]++https?://").search
_LONGEST_HEADER = 10_000


def _may_hold_records(text: str) -> bool:
    has_sign = any(sign in text for sign in _SIGNS)
    return has_sign or any(search(text) for search in (_has_squid_result, has_pairs, _has_link_after_time))


class LogLines:
    """Takes a text piece by piece, and keeps only its last header."""

    def __init__(self) -> None:
        self._header = Header()

    def events(self, text: str, first_line: int) -> Iterator[Event]:
        if first_line == 1:
            self._header = header_of_sheet(text[:_LONGEST_HEADER].partition("\n")[0])
        if not (self._header.columns or _may_hold_records(text)):
            yield Prose(text, line=first_line)
            return
        lines, prose_start = text.split("\n"), 0
        for index, line in enumerate(lines):
            # A log that was truncated while it was open starts with NULs.
            record = line.rstrip().lstrip("\0")
            if record and (events := self._events_of(record, f"line {first_line + index}")) is not None:
                if prose_start < index:
                    yield Prose("\n".join(lines[prose_start:index]), line=first_line + prose_start)
                yield from events
                prose_start = index + 1
        if rest := "\n".join(lines[prose_start:]):
            yield Prose(rest, line=first_line + prose_start)

    def _events_of(self, line: str, where: str) -> Iterable[Event] | None:
        if line.startswith("#"):
            self._header = self._header.after(line)
            # The names of Zeek's fields, such as id.orig_h, are no links.
            return [Prose(line, where, has_lines=False, has_names=False)] if line[1:7].lower() == "fields" else None
        if self._header.columns and (record := self._header.record(line)):
            return record.events_in_line(where)
        return line_events(line, Place(where, is_in_text=True))
