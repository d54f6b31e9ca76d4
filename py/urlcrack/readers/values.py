"""What a JSON document, a cell or a line holds: a log's record, an email, a file, more JSON, or only text."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.email.exports import email_in_object, email_in_text
from urlcrack.readers.events import Event, Progress, Prose, RowId
from urlcrack.readers.logs.fields import is_line_field
from urlcrack.readers.logs.layouts import layout_events, values_in
from urlcrack.readers.logs.pairs import has_pairs, record_of_pairs
from urlcrack.readers.logs.records import IN_LIST, Record, columns_of
from urlcrack.readers.logs.sheets import record_without_header
from urlcrack.readers.visits import Visit
from urlcrack.readers.web.inline_files import base64_file
from urlcrack.text import limits

# An object is its members as pairs, so that a repeated name hides nothing. A number is its digits, as bytes.
type Members = tuple[tuple[str, Any], ...]
DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=str.encode, parse_float=str.encode, strict=False)

# JSON that is a line of its own, or that follows a time stamp and a few words.
_JSON_START = re.compile(r'(?:\s*+|(?:[^{]{0,60}?\d\d:\d\d|<?\d)[^{]{0,300}+)(?=\{\s*+")').match
# Of a file or an email.
SHORTEST_CONTENT = 30
_LINES_IN_LINES = 3
_MOST_FIELDS = 1000
_RECORD_DEPTH = 8
# In characters.
_USUAL_NAME = 12
_PROGRESS_STEP = 20_000


class Place(NamedTuple):
    where: str
    row: RowId | None = None
    # In a line of text, all strings have the line's place, and a name that stands alone is only mentioned.
    is_in_text: bool = False
    # How many strings it lies within.
    depth: int = 0

    def at(self, path: str) -> str:
        return self.where if self.is_in_text or self.depth or self.row else path


def string_events(text: str, place: Place, may_be_line: bool = False, visit: Visit | None = None) -> Iterable[Event]:
    if len(text) >= SHORTEST_CONTENT:
        if file := base64_file(text, place.where) or email_in_text(text, place.where):
            return [file._replace(row=place.row)]
        is_line = (may_be_line or text.startswith('{"')) and place.depth < _LINES_IN_LINES and "\n" not in text.rstrip()
        if is_line and (events := line_events(text.rstrip(), place._replace(depth=place.depth + 1))) is not None:
            return events
    if not may_hold_link(text):
        return []
    is_cell = not place.is_in_text or "\n" in text or "://" in text
    return [Prose(text, place.where, None, place.row, is_cell, has_names=visit is None, visit=visit)]


def _header(value: object) -> tuple[str, object] | None:
    """As in `{"name": "Host", "value": "a.example"}`."""
    if type(value) is tuple and len(value) == 2 and value[1][0] == "value" and isinstance(name := value[0][1], str):
        return (name, value[1][1]) if value[0][0] == "name" and not may_hold_link(name) else None
    return None


def _flatten(value: Any, name: str, path: str, fields: list[tuple[str, str, str]], depth: int) -> bool:
    """Adds each value with its dotted name and its path. False if there is too much for one record."""
    if type(value) is str:
        fields.append((name, path, value))
    elif type(value) is bytes:
        fields.append((name, path, value.decode()))
    elif type(value) is tuple:
        for key, member in value:
            if ("/" in key or len(key) > limits.JSON_NAME_LENGTH) and may_hold_link(key):
                fields.append(("", path, key))
            key = key[: limits.JSON_NAME_LENGTH]
            if not depth or not _flatten(member, f"{name}.{key}", f"{path}.{key}", fields, depth - 1):
                return False
    elif type(value) is list:
        for index, item in enumerate(value):
            key, member = _header(item) or ("", item)
            inner = (
                (f"{name}.{key}", f"{path}[{index}].value")
                if key
                else (name + IN_LIST * (type(item) is tuple), f"{path}[{index}]")
            )
            if not depth or not _flatten(member, *inner, fields, depth - 1):
                return False
    return len(fields) <= _MOST_FIELDS


def _record_events(members: Members, path: str, place: Place) -> Iterator[Event] | None:
    fields: list[tuple[str, str, str]] = []
    if not _flatten(members, "", "", fields, _RECORD_DEPTH) or len(fields) < 2:
        return None
    names, paths, cells = zip(*fields, strict=True)
    columns = columns_of(names)
    if not columns or not (record := Record(columns, cells)).is_of_a_log:
        return None

    def search(number: int, text: str, visit: Visit) -> Iterable[Event]:
        return string_events(
            text, place._replace(where=place.at(path + paths[number])), is_line_field(names[number]), visit
        )

    return record.events(lambda number: place.at(path + paths[number]), place.row, search)


def json_events(document: object, root: str, place: Place, length: int = 0) -> Iterator[Event]:
    """With the `length` of the document as it was written, there is `Progress` among them."""
    done = reported = 0
    # The name is None for the document itself and for the items of a list, each of which may be a record.
    stack: list[tuple[str, str | None, Any]] = [(root, None, document)]
    while stack:
        path, name, value = stack.pop()
        done += len(value) + _USUAL_NAME if isinstance(value, str) else _USUAL_NAME
        if length and done > reported + _PROGRESS_STEP:
            yield Progress(min((reported := done) / length, 1))
        if isinstance(value, str):
            if len(value) >= SHORTEST_CONTENT or may_hold_link(value):
                may_be_line = " " in value and (name is None or is_line_field(name))
                yield from string_events(value, Place(place.at(path), *place[1:]), may_be_line)
        elif isinstance(value, Prose):
            yield value
        elif isinstance(value, list):
            path = path[-limits.JSON_PATH_LENGTH :]
            stack += [(f"{path}[{index}]", None, value[index]) for index in reversed(range(len(value)))]
        elif isinstance(value, tuple):
            if email := email_in_object(value, place.at(path)):
                events, value = email
                yield from (event._replace(row=place.row) for event in events)
            elif name is None and (record := _record_events(value, path, place)):
                yield from record
                done += len(value) * 2 * _USUAL_NAME
                continue
            for key, member in reversed(value):
                stack.append((f"{path[-limits.JSON_PATH_LENGTH :]}.{key[: limits.JSON_NAME_LENGTH]}", key, member))
                if may_hold_link(key):
                    # Names such as user.email are not hosts.
                    stack.append((path, key, Prose(key, place.at(path), None, place.row, "/" in key)))


def _json_in_line(line: str, start: int, place: Place) -> list[Event] | None:
    try:
        document, end = DECODER.raw_decode(line, start)
    except json.JSONDecodeError, RecursionError:
        # The line is then searched as it stands.
        return None
    before, after = (Prose(text, place.where, None, place.row, False) for text in (line[:start], line[end:]))
    events = [before, *json_events(document, "$", place), after]
    return [event for event in events if not isinstance(event, Prose) or may_hold_link(event.text)]


def line_events(line: str, place: Place) -> Iterable[Event] | None:
    """None if the line is in no known form."""
    where, row = place.where, place.row
    if "{" in line and (start := _JSON_START(line)) and (events := _json_in_line(line, start.end(), place)) is not None:
        return events
    if "=" in line and '] "' not in line and has_pairs(line) and (record := record_of_pairs(line)):
        return record.events_in_line(where, row)
    if values := values_in(line):
        return layout_events(values, where, row)
    if "," in line and (record := record_without_header(line)):
        return record.events_in_line(where, row)
    return None
