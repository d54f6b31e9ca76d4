"""Lines of `name=value` pairs: logfmt, the syslog of most firewalls, CEF and LEEF."""

import re

from urlcrack.readers.logs.records import Record, columns_of
from urlcrack.readers.logs.times import TIME

# The end of one pair and the start of the next.
has_pairs = re.compile(r"""=(?:"[^"\n]{0,300}+"|[^\s=]{0,300}+)[ \t][\w.()-]{1,60}+=""").search

_NAME = r"[A-Za-z_@][\w.()-]{0,60}+"
# A value without quotes runs to the next name, since CEF and LEEF allow spaces in it.
_PAIR = re.compile(
    rf"""(?<![^\s|>,;\[])({_NAME})=(?:"((?:[^"\\]++|\\.)*+)"|'([^']*+)'(?!\w)|((?:\S++|\s++(?!{_NAME}=))*+))"""
)
_ESCAPE = re.compile(r'\\([="\\])')
_find_time = re.compile(TIME).search
_FEWEST_PAIRS = 3


def record_of_pairs(line: str) -> Record | None:
    names: list[str] = []
    cells: list[str] = []
    between: list[str] = []
    position = 0
    for pair in _PAIR.finditer(line):
        value = pair[2] or pair[3] or (pair[4] or "").removesuffix(",")
        names.append(pair[1])
        cells.append(_ESCAPE.sub(r"\1", value) if "\\" in value else value)
        between.append(line[position : pair.start()])
        position = pair.end()
    if len(names) < _FEWEST_PAIRS:
        return None
    # The time at the start of the line has the lowest rank.
    time = _find_time(between[0])
    columns = columns_of((*names, "linetime" if time else ""))
    record = Record(columns, [*cells, time[0] if time else "", " ".join([*between, line[position:]])])
    return record if record.is_of_a_log else None
