"""The lines of a host list: plain entries, hosts files, and feeds with one column of entries among others."""

import csv
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from urlcrack.analysis.lists.entries import Entry, entry_of
from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts_in_text import IPV4
from urlcrack.text.identifiers import words_of

_COMMENT = re.compile(r"(?:\A|\s)(?:[!;#]|//\s).*")
_BEFORE_MASK = re.compile(rf"(?<![\w.])({IPV4})\s++(?:(?:net)?mask\s++)?(?=255\.|0\.0\.[0-9.]*[1-9])")
_RANGE_DASH = re.compile(rf"(?<![\w.])({IPV4})\s*+(?:[-‐-―−]|to\b|\.\.)\s*+(?={IPV4}|[0-9]{{1,3}}(?:[\s,;]|\Z))")
# Only these start a hosts-file line. After any other address, the words are a comment.
_SINKHOLE = re.compile(r"0\.0\.0\.0|0|127\.0\.[01]\.1|255\.255\.255\.255|::1?|f[ef][08][02]::[0-3]?(?:%\w+)?")
# The names that every hosts file starts with, which block nothing.
_OWN_NAME = re.compile(r"localhost(?:\.localdomain)?|local|broadcasthost|0\.0\.0\.0|ip6-.*")
_SEPARATOR = re.compile(r"[,;\t]|(?<!\|)\|(?!\|)")
_HEADINGS = frozenset(
    {"domain", "domains", "host", "hostname", "fqdn", "url", "ioc", "indicator", "ip", "address", "cidr"}
)
# A cell with this was meant as an entry, whether or not it is one.
_LIKE_AN_ENTRY = re.compile(r"\w\.+[^\W\d]|\d\.\d+\.[\d*]|::|://")


class Line(NamedTuple):
    number: int
    entries: list[Entry]
    # The pieces that were not understood, and those that look like entries but stand in a comment's place.
    unread: list[str]
    left_out: list[str]


class Cells(NamedTuple):
    number: int
    text: str
    separator: str | None
    cells: list[str]


def _cells(number: int, line: str) -> Cells:
    text = _COMMENT.sub("", line).strip()
    text = refang(_RANGE_DASH.sub(r"\1-", _BEFORE_MASK.sub(r"\1/", text) if not text.startswith("0.0.0.0") else text))
    separator = _SEPARATOR.search(text)
    if separator is None or _SINKHOLE.fullmatch(text.split()[0]):
        return Cells(number, text, None, [text])
    cells = (
        next(csv.reader([text], delimiter=separator[0], skipinitialspace=True))
        if '"' in text
        else text.split(separator[0])
    )
    return Cells(number, text, separator[0], [cell.strip(" \"'") for cell in cells])


def _words(number: int, text: str) -> Line:
    """Entries, up to the first plain word after one: there a comment starts."""
    words = [word.strip("\"'") for word in re.split(r"[\s,;]+" if " " in text else r"\s", text) if word.strip("\"'")]
    is_hosts_line = (
        len(words) > 1 and _SINKHOLE.fullmatch(words[0]) and (words[0] == "0.0.0.0" or not re.match(IPV4, words[1]))
    )
    line = Line(number, [], [], [])
    is_comment = False
    for word in words[1:] if is_hosts_line else words:
        entry = entry_of(word)
        if is_hosts_line and _OWN_NAME.fullmatch(word):
            continue
        if (
            len(words) > 1
            and not is_hosts_line
            and not _LIKE_AN_ENTRY.search(word)
            and (entry is None or entry.is_word)
        ):
            is_comment = True
        elif is_comment:
            line.left_out.append(word)
        elif entry:
            line.entries.append(entry)
        else:
            line.unread.append(word)
    return line if line.entries or line.unread or is_hosts_line else Line(number, [], [text], [])


def entry_column(rows: list[Cells]) -> int | None:
    """None where the rows are not a feed, but entries one after another."""
    columns = [[row.cells[at] for row in rows] for at in range(len(rows[0].cells))]
    shares = [sum(bool(_LIKE_AN_ENTRY.search(cell)) for cell in column) / len(rows) for column in columns]
    named = [at for at, cell in enumerate(rows[0].cells) if not _HEADINGS.isdisjoint(words_of(cell)[-1:])]
    if named and is_heading(rows[0]) and (with_entries := [at for at in named if shares[at] or len(rows) == 1]):
        return with_entries[0]
    has_other_facts = any(not share and any(column) for share, column in zip(shares, columns, strict=True))
    names_its_source = len(rows) > 1 and any(len(set(column)) == 1 and column[0] for column in columns)
    if not any(shares) or not (has_other_facts or names_its_source or is_heading(rows[0])):
        return None
    most = max(shares)
    varied = [at for at, share in enumerate(shares) if share >= most / 2 and len(set(columns[at])) > 1]
    return varied[0] if varied else shares.index(most)


def is_heading(row: Cells) -> bool:
    return not any(map(_LIKE_AN_ENTRY.search, row.cells))


def _table(rows: list[Cells]) -> Iterator[Line]:
    column = entry_column(rows)
    for row in rows:
        if column is None:
            line = Line(row.number, [], [], [])
            for each in (_words(row.number, cell) for cell in row.cells if cell):
                line.entries.extend(each.entries)
                line.unread.extend(each.unread)
                line.left_out.extend(each.left_out)
            yield line
        elif row is not rows[0] or not is_heading(row):
            line = _words(row.number, row.cells[column]) if row.cells[column] else Line(row.number, [], [row.text], [])
            # The separator may be a character of the URL.
            if column == 0 and line.entries and line.entries[0].path and (whole := entry_of(row.text)):
                line.entries.append(whole)
            # A single row proves no columns.
            others = [cell for cell in row.cells[column + 1 :] if len(rows) == 1 and _LIKE_AN_ENTRY.search(cell)]
            yield line._replace(left_out=line.left_out + others)


def lines_of(text: str) -> Iterator[Line]:
    """Every line but comments, empty ones and a feed's headings."""
    rows = (_cells(number, line) for number, line in enumerate(text.removeprefix("\ufeff").splitlines(), 1))
    for (separator, _), group in groupby(
        (row for row in rows if any(row.cells)), lambda row: (row.separator, len(row.cells))
    ):
        alike = list(group)
        yield from _table(alike) if separator else (_words(row.number, row.text) for row in alike)
