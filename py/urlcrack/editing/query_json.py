"""A query as JSON and back, keeping order and duplicates."""

import json
import re
from collections.abc import Iterable

from urlcrack.syntax.query import Pair, params_in, query_in
from urlcrack.text.arguments import URLOrText
from urlcrack.text.errors import URLError
from urlcrack.text.percent import COMPONENT, decode_bytes, escape, escape_bytes

# A byte that is not UTF-8, as `surrogateescape` writes it. As `%E9`, it could not be told from that text.
_RAW_BYTE = re.compile(r"([\udc80-\udcff])")


class _Members(list[object]):
    """An object's members in order, with repeated names kept."""


def pairs_to_json(pairs: Iterable[Pair]) -> str:
    rows = ",\n".join(f"  {json.dumps(pair, ensure_ascii=False)}" for pair in pairs)
    return f"[\n{rows}\n]" if rows else "[]"


def _decoded(raw: str) -> str:
    return decode_bytes(raw.replace("+", " ")).decode(errors="surrogateescape")


def _encoded(text: str) -> str:
    return "".join(
        escape_bytes(piece.encode(errors="surrogateescape"), COMPONENT) if index % 2 else escape(piece, COMPONENT)
        for index, piece in enumerate(_RAW_BYTE.split(text))
    )


def query_to_json(query: URLOrText) -> str:
    """A list of `[key, value]` pairs, since an object would lose duplicates.

    A byte that is not UTF-8, such as `%E9`, is written as `\\udce9`, which `query_from_json` reads back.
    """
    params = params_in(query_in(query))
    text = pairs_to_json((_decoded(each.raw_key), each.raw_value and _decoded(each.raw_value)) for each in params)
    return _RAW_BYTE.sub(lambda byte: f"\\u{ord(byte[0]):x}", text)


def _scalar(key: str, value: object) -> str | None:
    if isinstance(value, list):
        raise URLError("invalid-json", f"The value of {key!r} is nested, and a query has no nesting.")
    return json.dumps(value) if isinstance(value, bool) else None if value is None else str(value)


def pairs_from_json(text: str) -> list[Pair]:
    try:
        # Numbers stay as they were written: 1.10 is not 1.1.
        data = json.loads(text, object_pairs_hook=_Members, parse_int=str, parse_float=str)
    except json.JSONDecodeError as error:
        message = f"This is not JSON: {error.msg} at line {error.lineno}, column {error.colno}."
        raise URLError("invalid-json", message, (error.pos, error.pos + 1)) from error
    except RecursionError as error:
        raise URLError("invalid-json", "The JSON is nested too deeply.") from error
    pairs: list[Pair] = []
    for member in data if isinstance(data, list) else [data]:
        match member:
            case [str(key), value] if not isinstance(member, _Members):
                pairs += [(key, _scalar(key, each)) for each in (value if type(value) is list else [value])]
            case _:
                raise URLError("invalid-json", "Give an object, or a list of [key, value] pairs.")
    return pairs


def query_from_json(text: str) -> str:
    """From a list of pairs, or from an object in which a list repeats its key."""
    pairs = pairs_from_json(text)
    return "&".join(_encoded(key) if value is None else f"{_encoded(key)}={_encoded(value)}" for key, value in pairs)
