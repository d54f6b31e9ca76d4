"""JSON and JSON Lines: every string, by its path."""

import json
import re
from collections.abc import Iterator

from urlcrack.readers.events import Event, Progress, Prose
from urlcrack.readers.record import Format
from urlcrack.text.errors import URLError

_START = re.compile(r'\{\s*"[^"]*"\s*:|\[\s*[{\["]')
_NOT_BLANK = re.compile(r"\S")
# Members as pairs, so that a repeated name hides nothing; numbers as they are, since they hold no link.
_DECODER = json.JSONDecoder(object_pairs_hook=tuple, parse_int=len, parse_float=len, strict=False)
_PATH_LENGTH = 200


def not_json(error: json.JSONDecodeError) -> URLError:
    return URLError(
        "damaged-file", f"This is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}."
    )


def _strings(document: object, root: str) -> Iterator[Prose]:
    stack = [(root, document)]
    while stack:
        path, value = stack.pop()
        if isinstance(value, str):
            yield Prose(value, path)
        elif isinstance(value, list):
            stack += [(f"{path[-_PATH_LENGTH:]}[{index}]", value[index]) for index in reversed(range(len(value)))]
        elif isinstance(value, tuple):
            for key, member in reversed(value):
                stack.append((f"{path[-_PATH_LENGTH:]}.{key[:60]}", member))
                stack += [(path, key)] if "/" in key else []


def read(text: str) -> Iterator[Event]:
    position = count = 0
    while start := _NOT_BLANK.search(text, position):
        try:
            document, position = _DECODER.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise not_json(error) from error
        except RecursionError as error:
            raise URLError("too-deep", "This JSON is nested too deeply.") from error
        count += 1
        done = start.start()
        for number, prose in enumerate(_strings(document, "$" if count == 1 else f"record {count}: $")):
            done += len(prose.text) + 12
            if "." in prose.text or ":" in prose.text:
                yield prose
            if number % 500 == 0:
                yield Progress(min(done, position) / len(text))


FORMAT = Format(
    "json",
    read,
    ("jsonl", "ndjson"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=2,
    falls_back_to_text=True,
)
