"""A record as one line of JSON."""

import codecs
import json
from json.encoder import encode_basestring_ascii

import orjson


def _as_escapes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)  # It is only used to encode.
    return encode_basestring_ascii(error.object[error.start : error.end])[1:-1], error.end


# The codec finds what is beyond ASCII several times as fast as a regex does.
codecs.register_error("json-escapes", _as_escapes)


def json_line(record: object) -> str:
    """All of it is printable ASCII, so that no text can act on a terminal."""
    try:
        text = orjson.dumps(record).decode()
    except orjson.JSONEncodeError:
        # orjson is nine times as fast, but refuses half a surrogate pair.
        return json.dumps(record, separators=(",", ":"))
    text = text if text.isascii() else text.encode("ascii", "json-escapes").decode()
    return text.replace("\x7f", "\\u007f")
