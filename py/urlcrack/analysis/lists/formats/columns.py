"""Which columns of a table hold entries, by their headings or else by their cells, and what a row then becomes."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from urlcrack.analysis.lists.entries import Effect, Entry, entry_of
from urlcrack.analysis.lists.formats import misp
from urlcrack.analysis.lists.formats.indicator_types import (
    NETWORK_WORDS,
    OTHER_TYPE,
    is_network_type,
    is_type,
    read_typed,
)
from urlcrack.analysis.lists.formats.plain import LIKE_AN_ENTRY, read_value
from urlcrack.analysis.lists.lines import Line, joined, not_read
from urlcrack.editing.fang import refang
from urlcrack.text.identifiers import words_of

type Row = Sequence[str]

_SAMPLE_ROWS = 1000
_ANY_VALUE = frozenset({"ioc", "iocs", "indicator", "indicators", "value", "data", "observable", "entry"})
_ENTRY_WORDS = (
    NETWORK_WORDS | _ANY_VALUE | {"site", "sites", "website", "link", "links", "network", "range", "prefix", "c"}
)
# A column with one of these tells about an entry: who reported it, or whom it imitates.
_CONTEXT_WORDS = frozenset(
    {"source", "sources", "feed", "reporter", "reported", "report", "reference", "references", "ref", "referrer"}
    | {"referer", "detail", "details", "info", "urlhaus", "screenshot", "evidence", "ticket", "seen", "by", "email"}
    | {"target", "targeted", "brand", "legitimate", "legit", "official", "original", "impersonated", "spoofed", "real"}
    | {"victim", "client", "registrar", "nameserver", "ns", "mx", "whois", "mac", "file", "filename", "reason"}
    | {"comment", "comments", "note", "notes", "description", "parent", "root", "registered", "apex"}
)
_FIRST, _LAST = frozenset({"start", "first", "from", "begin"}), frozenset({"end", "last", "to"})
_ALLOWING = re.compile(r"allow|permit|whitelist|pass|exempt", re.IGNORECASE)
_BLOCKING = re.compile(r"block|deny|drop|reject|blacklist", re.IGNORECASE)


class Columns(NamedTuple):
    """Their positions."""

    values: Sequence[int]
    # They look as if they hold entries too, but nothing says so.
    left_out: Sequence[int] = ()
    # Most of their cells are no entries.
    remarks: Sequence[int] = ()
    range: tuple[int, int] | None = None
    mask: int | None = None
    port: int | None = None
    type: int | None = None
    action: int | None = None
    to_ids: int | None = None
    has_headings: bool = False


def is_like_an_entry(cell: str) -> bool:
    return LIKE_AN_ENTRY.search(refang(cell)) is not None


def names_entries(heading: str) -> bool:
    words = words_of(re.sub(r"\(.*", "", heading))
    words = words[:-1] if len(words) > 1 and words[-1] in ("name", "names", "list", "v") else words
    is_context = not _CONTEXT_WORDS.isdisjoint(words) and words[:2] != ["source", "ip"]
    return 0 < len(words) <= 4 and words[-1] in _ENTRY_WORDS and not is_context


def is_heading(row: Row) -> bool:
    """Whether the row names a column of entries. `domain,` before a value is a row's type instead."""
    is_range = all(any(words.intersection(words_of(cell)) for cell in row) for words in (_FIRST, _LAST))
    is_typed_value = any(re.search(r"[\\/@]|\w{32}", cell) and not names_entries(cell) for cell in row[1:2])
    return not is_typed_value and not any(map(is_like_an_entry, row)) and (is_range or any(map(names_entries, row)))


def _share(column: Row) -> float:
    """Of the filled cells, those that start like an entry. A remark may mention one."""
    return sum(is_like_an_entry(refang(cell).partition(" ")[0]) for cell in column) / (sum(map(bool, column)) or 1)


def _sample(rows: Sequence[Row], width: int) -> list[Row]:
    sample = rows[:: len(rows) // _SAMPLE_ROWS + 1]
    return [[_cell(row, at) for row in sample] for at in range(width)]


def _cell(row: Row, at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def _type_share(column: Row) -> float:
    return sum(map(is_type, column)) / (len(column) or 1)


def _is_network(first: str, last: str) -> bool:
    entry = entry_of(f"{first}-{last}")
    return entry is not None and len(entry.networks) == 1 and first != last


def _guessed(columns: Sequence[Row], shares: Sequence[float]) -> Columns:
    has_other_facts = any(not share and any(column) for share, column in zip(shares, columns, strict=True))
    for at, (firsts, lasts) in enumerate(pairwise(columns)):
        if has_other_facts and shares[at] and all(map(_is_network, firsts, lasts, strict=True)):
            return Columns((), range=(at, at + 1))
        if shares[at + 1] and _type_share(firsts) >= 0.5:
            return Columns([at + 1], type=at)
    # A feed's own name stands in every row.
    is_constant = [len(column) > 1 and len(set(column)) == 1 and bool(column[0]) for column in columns]
    if not (most := max(shares)):
        return Columns([0])
    if not (has_other_facts or any(is_constant)):
        return Columns(range(len(columns)))
    likely = [at for at, share in enumerate(shares) if share >= most / 2]
    varied = [at for at in likely if not is_constant[at]] or likely[:1]
    return Columns(varied[:1], left_out=varied[1:])


def guess_columns(rows: Sequence[Row]) -> Columns:
    """For rows of one length, without headings."""
    columns = _sample(rows, len(rows[0]))
    return _guessed(columns, list(map(_share, columns)))


def _range_columns(words: Sequence[list[str]], columns: Sequence[Row]) -> tuple[int, int] | None:
    def is_of_addresses(column: Row) -> bool:
        return any(re.fullmatch(r"[\d.]+|[\da-f:]+", cell) and is_like_an_entry(cell) for cell in column)

    first, last = (
        next((at for at, each in enumerate(words) if names.intersection(each) and is_of_addresses(columns[at])), None)
        for names in (_FIRST, _LAST)
    )
    return None if first is None or last is None else (first, last)


def _is_mask_column(words: list[str], column: Row) -> bool:
    is_named = not {"mask", "netmask", "netblock", "prefix", "cidr", "subnet"}.isdisjoint(words)
    return is_named and all(re.fullmatch(r"/?\d{0,3}|255\.[\d.]+", each) for each in column)


def columns_under(headings: Row, rows: Sequence[Row]) -> Columns:
    words, columns = [words_of(each) for each in headings], _sample(rows, len(headings))
    shares, places = list(map(_share, columns)), range(len(headings))

    def headed(*last_words: str) -> list[int]:
        return [at for at in places if words[at] and words[at][-1] in last_words]

    ends = _range_columns(words, columns)
    mask = next((at for at in places if _is_mask_column(words[at], columns[at])), None)
    # A column such as "Indicator" may hold the types, and "Data" the values.
    kinds = [at for at in headed("type") if any(is_type(_cell(row, at)) for row in rows)]
    kinds += [at for at in headed(*_ANY_VALUE) if _type_share(columns[at]) > max(shares[at], 0.2)]
    taken = {*(ends or ()), mask, *kinds}
    named = [at for at in places if names_entries(headings[at]) and at not in taken]
    unnamed = [at for at in places if shares[at] > 0.5 and at not in taken and _CONTEXT_WORDS.isdisjoint(words[at])]
    values = [at for at in named if any(is_like_an_entry(_cell(row, at)) for row in rows)]
    # Without a type or such a heading, plain words are no host names.
    values = values or [at for at in named if kinds or not NETWORK_WORDS.isdisjoint(words[at])][:1]
    if not values and not ends:
        values = unnamed[:1]
    is_typed = len(values) == 1 and NETWORK_WORDS.isdisjoint(words[values[0]])
    return Columns(
        values,
        left_out=sorted(set(unnamed).difference(values)),
        remarks=[at for at in places if shares[at] <= 0.5 and at not in values],
        range=ends,
        mask=mask,
        port=next(iter(headed("port")), None),
        type=kinds[0] if kinds and is_typed else None,
        action=next(iter(headed("action", "policy")), None),
        to_ids=next(iter(headed("ids")), None),
        has_headings=True,
    )


def _read_values(row: Row, columns: Columns) -> Iterator[Line]:
    if columns.range and any(ends := [_cell(row, at) for at in columns.range]):
        yield read_value("-".join(filter(None, ends)))
    mask = _cell(row, columns.mask).removeprefix("/")
    for value in filter(None, (_cell(row, at) for at in columns.values)):
        value = f"{value}/{mask}" if mask and re.fullmatch(r"[\d.]+|[\da-f]*:[\da-f:]+", value) else value
        kind = _cell(row, columns.type)
        line = read_typed(kind, value) if kind else read_value(value)
        # Such as "none" and "unknown".
        is_remark = len(columns.values) > 1 and (
            value in ("-", "N/A", "n/a") or any(each.is_word for each in line.entries)
        )
        if not is_remark:
            yield line


def _is_host_of(entry: Entry, url: Entry) -> bool:
    is_same = f".{url.name}".endswith(f".{entry.name}") if entry.name else entry.networks == url.networks
    return entry.is_host and is_same


def is_one_entry(cell: str) -> bool:
    return is_like_an_entry(cell) and not re.search(r"[\s\\]", cell) and entry_of(refang(cell)) is not None


def _of_other_type(kind: str, row: Row, columns: Columns) -> Line:
    """A feed may have a word of its own for hosts, such as C2."""
    value = _cell(row, columns.values[0])
    if is_type(kind) or not is_one_entry(value) or not misp.is_set(_cell(row, columns.to_ids)):
        return OTHER_TYPE
    return not_read(f"{kind}, {value}", "has a type that urlcrack does not know. To use it, write domain, IP or URL")


def read_row(row: Row, columns: Columns) -> Line:
    if (kind := _cell(row, columns.type)) and not is_network_type(kind):
        return _of_other_type(kind, row, columns)
    if not (parts := list(_read_values(row, columns))):
        return not_read(", ".join(filter(None, row)), "has no entry in the columns that hold them")
    line = joined(parts)
    if line.entries and columns.to_ids is not None and not misp.is_set(_cell(row, columns.to_ids)):
        return misp.NOT_FOR_DETECTION
    entries = line.entries
    # Beside a URL, its own host only repeats a part of it. That host may be a shared one.
    if len(parts) > 1 and columns.has_headings and (url := next((each for each in entries if each.path), None)):
        entries = [entry for entry in entries if not _is_host_of(entry, url)]
    if re.fullmatch("[0-9]{1,5}", port := _cell(row, columns.port)):
        entries = [entry._replace(port=int(port)) if entry.is_host else entry for entry in entries]
    return with_action(line._replace(entries=entries), _cell(row, columns.action))


def with_action(line: Line, action: str) -> Line:
    """`action` is the list's own word for what happens to these entries."""
    if not (_ALLOWING.match(action) or _BLOCKING.match(action)):
        return line
    effect = Effect.EXEMPTS_FROM_WIDER if _ALLOWING.match(action) else Effect.BLOCKS
    return line._replace(entries=[entry._replace(effect=effect) for entry in line.entries])


def left_out_columns(row: Row, columns: Columns) -> Line:
    """Said once for a table, with this row's cells as examples."""
    why = "is in a column that was left out. To use that column, give it a heading such as Domain, IP or URL"
    return joined(not_read(_cell(row, at), why) for at in columns.left_out)
