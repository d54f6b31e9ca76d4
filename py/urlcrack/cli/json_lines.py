"""A record as one line of JSON."""

import json

import orjson


def json_line(record: object) -> str:
    """All of it is printable ASCII, so that no text can act on a terminal."""
    # orjson is nine times as fast, but writes no escapes for other characters, and refuses half a surrogate pair.
    try:
        return orjson.dumps(record).decode("ascii").replace("\x7f", "\\u007f")
    except (orjson.JSONEncodeError, UnicodeDecodeError):
        return json.dumps(record, separators=(",", ":"))
