"""A record as one line of JSON."""

import codecs
import json

import orjson


def _escaped(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("urlcrack-json", _escaped)


def json_line(record: object) -> str:
    """All of it is printable ASCII, so that no text can act on a terminal."""
    try:
        text = orjson.dumps(record).decode()
    except orjson.JSONEncodeError:
        # orjson is nine times as fast, but refuses half a surrogate pair.
        return json.dumps(record, separators=(",", ":"))
    return (text if text.isascii() else text.encode("ascii", "urlcrack-json").decode()).replace("\x7f", "\\u007f")
