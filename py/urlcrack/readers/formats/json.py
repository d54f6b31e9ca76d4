"""JSON and JSON Lines: every string, by its path."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Event, Notice, Progress, Prose
from urlcrack.readers.format import Format
from urlcrack.readers.web.inline_files import base64_file
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.spans import Span

_START = re.compile(r'\{\s*"[^"]*"\s*:|\[\s*[{\["]')
_NOT_SPACE = re.compile(r"\S")
# Members as pairs, so that a repeated name hides nothing; numbers as they are, since they hold no link.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=len, parse_float=len, strict=False)


@contextmanager
def json_errors(lines_before: int = 0) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        message = f"This is not valid JSON: {error.msg} at line {lines_before + error.lineno}, column {error.colno}."
        raise URLError("damaged-file", message) from error
    except RecursionError as error:
        raise URLError("too-deep", "This JSON is nested too deeply.") from error


def _strings(document: object, root: str) -> Iterator[Prose]:
    stack = [(root, document)]
    while stack:
        path, value = stack.pop()
        if isinstance(value, str):
            yield Prose(value, path)
        elif isinstance(value, Prose):
            yield value
        elif isinstance(value, list):
            stack += [
                (f"{path[-limits.JSON_PATH_LENGTH :]}[{index}]", value[index]) for index in reversed(range(len(value)))
            ]
        elif isinstance(value, tuple):
            for key, member in reversed(value):
                stack.append((f"{path[-limits.JSON_PATH_LENGTH :]}.{key[: limits.JSON_NAME_LENGTH]}", member))
                if may_hold_link(key):
                    # Names such as user.email are not hosts.
                    stack.append((path, Prose(key, path, has_lines="/" in key)))


def _file_or_prose(prose: Prose) -> Event:
    return base64_file(prose.text, prose.where) or prose


def _document_at(text: str, start: int, lines_before: int = 0) -> tuple[object, int]:
    with json_errors(lines_before):
        return _DECODER.raw_decode(text, start)


def _line_by_line(text: str, first_line: int) -> Iterator[Event]:
    """JSON Lines after a broken record, which must not cost the records that follow it."""
    for number, line in enumerate(text.split("\n"), first_line):
        try:
            document, end = _document_at(line, len(line) - len(line.lstrip()))
        except URLError:
            yield Prose(line, line=number)
        else:
            yield from map(_file_or_prose, _strings(document, f"line {number}: $"))
            yield Prose(line[end:], line=number)


def _events(document: object, count: int, span: Span, length: int) -> Iterator[Event]:
    done, end = span
    for number, prose in enumerate(_strings(document, "$" if count == 1 else f"record {count}: $")):
        done += len(prose.text) + 12
        if (event := _file_or_prose(prose)) is not prose or may_hold_link(prose.text):
            yield event
        if number % 500 == 0:
            yield Progress(min(done, end) / length)


def read(content: str, context: ReadContext) -> Iterator[Event]:
    count, lines_before, is_broken = 0, 0, False
    for text in context.blocks(content):
        position = 0
        while not is_broken and (start := _NOT_SPACE.search(text, position)):
            try:
                document, position = _document_at(text, start.start(), lines_before)
            except URLError as error:
                if not count:
                    raise
                yield Notice("", f"{error.message} Lines that are not JSON were searched as plain text.")
                position, is_broken = start.start(), True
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
