"""A query as JSON and back, keeping order and duplicates."""

import json
from collections.abc import Iterable

from urlcrack.syntax.query import Pair, build_query, parse_query
from urlcrack.text.arguments import URLOrText
from urlcrack.text.errors import URLError


class _Members(list[object]):
    """An object's members in order, with repeated names kept."""


def pairs_to_json(pairs: Iterable[Pair]) -> str:
    rows = ",\n".join(f"  {json.dumps(pair, ensure_ascii=False)}" for pair in pairs)
    return f"[\n{rows}\n]" if rows else "[]"


def query_to_json(query: URLOrText) -> str:
    """A list of `[key, value]` pairs, since an object would lose duplicates."""
    return pairs_to_json(parse_query(query))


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
    return build_query(pairs_from_json(text))
