"""Records whose fields have names: rows under a header, JSON objects, and lines of pairs."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.events import Event, RowId
from urlcrack.readers.logs.fields import meanings_of
from urlcrack.readers.logs.requests import (
    ADDRESS,
    IN_UTC,
    MISSING,
    mention_at,
    other_text,
    request_events,
    server_address,
    visit_of,
)
from urlcrack.readers.visits import Visit

_LINK_FIELDS = frozenset({"url", "request", "path", "site", "host", "query"})
# A list of links may have a time or a status beside each. A log has two of these, one being the time or the client.
_SIGNS_OF_A_LOG = frozenset({"client", "user", "method", "status", "referrer", "agent"})
_WITH_PORT = rf"(?:{ADDRESS})(?::[0-9]{{1,5}})?"
_are_addresses = re.compile(rf"{_WITH_PORT}(?:, ?{_WITH_PORT})*+").fullmatch
_is_number_or_time = re.compile(r"[0-9]++\.[0-9]++|[0-9-]++[T ][0-9:.+Z-]++").fullmatch
_WORD = re.compile(r'[^\s"]++')
_HOST_OF_LINK = re.compile(r"(?:\w++://)?+(([^/?#:]++)(?::[0-9]++)?)").match
_SHORTEST_LINK = len("t.co")
# In base64.
_SHORTEST_FILE = 72
_FITS: dict[str, Callable[[str], object]] = {
    "status": re.compile(r"[0-9]{1,3}(?:\.0)?").fullmatch,
    "port": re.compile(r"[1-9][0-9]{0,4}").fullmatch,
    "method": re.compile(r"[A-Z_-]{3,20}").fullmatch,
    "client": re.compile(r"[\w.:%\[\]-]{1,255}").fullmatch,
    "address": _are_addresses,
    "user": re.compile(r"[^/:]{1,255}").fullmatch,
    "time": re.compile(r".{0,30}[0-9]:[0-9].{0,30}|[0-9]{9,19}(?:\.[0-9]++)?").fullmatch,
    "zone": re.compile(r"UTC|GMT|[-+](?:0[0-9]|1[0-4]):?[0-5][0-9]").fullmatch,
    "scheme": re.compile(r"(?i:https?|ssl|tls|ftp|wss?)").fullmatch,
}

# In the name of a field that belongs to an object in a list.
IN_LIST = "[]"

# For each field, the numbers of the columns that may hold it, the likeliest first.
type Columns = tuple[tuple[str, tuple[int, ...]], ...]


# The records of one log have few shapes.
@lru_cache(maxsize=256)
def columns_of(names: tuple[str, ...]) -> Columns:
    """Empty unless these are the names of a log's fields."""
    ranked: dict[str, list[tuple[int, int]]] = {}
    for number, meaning in enumerate(meanings_of(names)):
        if meaning:
            ranked.setdefault(meaning.field, []).append((meaning.rank, number))
            if meaning.is_utc:
                ranked.setdefault(IN_UTC, []).append((meaning.rank, number))
    # The fields of the records in a list must not be taken for those of the object around it.
    listed = {field for field, each in ranked.items() if any(IN_LIST in names[number] for _, number in each)}
    own = {field for field, each in ranked.items() if any(IN_LIST not in names[number] for _, number in each)}
    if not _is_of_a_log(set(ranked)) or _is_of_a_log(listed) or len(own) < 2:
        return ()
    return tuple((field, tuple(number for _, number in sorted(each))) for field, each in ranked.items())


def _is_of_a_log(fields: set[str]) -> bool:
    has_time = "time" in fields or "date" in fields
    signs = len(fields & _SIGNS_OF_A_LOG) + has_time + (has_time and "address" in fields)
    return signs >= 2 and ("client" in fields or (has_time and not fields.isdisjoint(_LINK_FIELDS)))


class Record:
    """`cells` are all its values, in the order of the names that gave `columns`."""

    def __init__(self, columns: Columns, cells: Sequence[str]) -> None:
        self._cells = cells = [*map(str.strip, cells)]
        self.numbers: dict[str, int] = {}
        self.values: dict[str, str] = {}
        for field, numbers in columns:
            fits = _FITS.get(field)
            for number in numbers:
                if number < len(cells) and (cell := cells[number]) not in MISSING and (not fits or fits(cell)):
                    self.numbers[field], self.values[field] = number, cell
                    break
        if "time" not in self.values and ":" not in self.values.get("date", ":"):
            # A day alone is what a list of campaigns or of threats has.
            del self.values["date"], self.numbers["date"]

    @property
    def is_of_a_log(self) -> bool:
        return _is_of_a_log(set(self.values))

    def events(
        self, place: Callable[[int], str], row: RowId | None, search: Callable[[int, str, Visit], Iterable[Event]]
    ) -> Iterator[Event]:
        """`search` is given each cell that is not part of the request, with its number."""
        numbers, visit = self.numbers, visit_of(self.values)
        events, used = request_events(self.values, visit, lambda field: place(numbers[field]), row)
        yield from events
        # Exports repeat a value under several names, and give the host again beside the URL.
        seen = {self.values[field] for field in (*used, "client", "address") if field in numbers}
        if events and (host := _HOST_OF_LINK(events[0][0])):
            seen.update(host.groups())
        mention, line = mention_at(visit), numbers.get("line") if events else None
        others = [each for each in enumerate(self._cells) if len(each[1]) >= _SHORTEST_LINK and each[1] not in seen]
        for number, cell in others:
            if len(cell) < _SHORTEST_FILE and (not may_hold_link(cell) or _is_number_or_time(cell)):
                continue
            if _are_addresses(cell):
                for address in cell.split(","):
                    yield server_address(address.strip(), place(number), row, visit)
            elif number == line:
                # The line from which the other fields were taken.
                rest = " ".join(word for word in _WORD.findall(cell) if word not in seen)
                yield other_text(rest, place(number), row, mention)
            else:
                yield from search(number, cell, mention)

    def events_in_line(self, where: str, row: RowId | None = None) -> Iterator[Event]:
        return self.events(lambda _: where, row, lambda _, text, visit: [other_text(text, where, row, visit)])
