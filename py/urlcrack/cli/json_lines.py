"""A record as one line of JSON."""

import json
import re

import orjson

_BEYOND_ASCII = re.compile("[^\0-\x7f]+")


def json_line(record: object) -> str:
    """All of it is printable ASCII, so that no text can act on a terminal."""
    try:
        text = orjson.dumps(record).decode()
    except orjson.JSONEncodeError:
        # orjson is nine times as fast, but refuses half a surrogate pair.
        return json.dumps(record, separators=(",", ":"))
    text = text if text.isascii() else _BEYOND_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)
    return text.replace("\x7f", "\\u007f")
