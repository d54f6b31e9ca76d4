"""JSON and JSON Lines: every string, by its path. `values.py` finds the records of logs and the emails among them."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Notice, Progress, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.values import DECODER, Place, json_events, line_events
from urlcrack.text.errors import URLError
from urlcrack.text.spans import Span

_START = re.compile(r'\{\s*"[^"]*"\s*:|\[\s*[{\["]')
_NOT_SPACE = re.compile(r"\S")
_BROKEN_RECORD = "The record at line {} is not valid JSON. Lines that are not JSON were searched as plain text."


@contextmanager
def json_errors() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        message = (
            f"This is not valid JSON: {error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}."
        )
        raise URLError("damaged-file", message) from error
    except RecursionError as error:
        raise URLError("too-deep", "This JSON is nested too deeply.") from error


def _document_at(text: str, start: int) -> tuple[object, int]:
    with json_errors():
        return DECODER.raw_decode(text, start)


def _line_by_line(text: str, first_line: int) -> Iterator[Event]:
    """JSON Lines after a broken record, which must not cost the records that follow it."""
    for number, line in enumerate(text.split("\n"), first_line):
        try:
            document, end = _document_at(line, len(line) - len(line.lstrip()))
        except URLError:
            record = line_events(line.rstrip(), Place(f"line {number}", is_in_text=True))
            yield from [Prose(line, line=number)] if record is None else record
        else:
            yield from json_events(document, f"line {number}: $", Place(""))
            yield Prose(line[end:], line=number)


def _events(document: object, count: int, span: Span, length: int) -> Iterator[Event]:
    start, end = span
    for event in json_events(document, "$" if count == 1 else f"record {count}: $", Place(""), end - start):
        yield Progress((start + event.fraction * (end - start)) / length) if isinstance(event, Progress) else event
    if count % 100 == 0:
        yield Progress(end / length)


def read(content: str, context: ReadContext) -> Iterator[Event]:
    count, lines_before, is_broken = 0, 0, False
    for text in context.blocks(content):
        position = 0
        while not is_broken and (start := _NOT_SPACE.search(text, position)):
            try:
                document, position = _document_at(text, start.start())
            except URLError:
                if not count:
                    raise
                position, is_broken = start.start(), True
                # The decoder may fail only in a later line, which is sound.
                line = lines_before + text.count("\n", 0, position) + 1
                yield Notice("", _BROKEN_RECORD.format(line))
            else:
                count += 1
                yield from _events(document, count, (start.start(), position), len(text))
        if is_broken:
            yield from _line_by_line(text[position:], lines_before + text.count("\n", 0, position) + 1)
        lines_before += text.count("\n")


def _is_json_lines(start: str) -> bool:
    first, _, rest = start.lstrip().partition("\n")
    try:
        return bool(rest) and not first[_document_at(first, 0)[1] :].strip()
    except URLError:
        return False


FORMAT = Format(
    "json",
    read,
    ("jsonl", "ndjson"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=2,
    falls_back_to_text=True,
    streams=_is_json_lines,
)
