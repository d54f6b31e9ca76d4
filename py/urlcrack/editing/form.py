"""A URL as the fields and rows of a form, and the URL that a changed form stands for."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from urlcrack.editing.respell import respell
from urlcrack.editing.spelling import SPELLERS
from urlcrack.editing.splice import Parts, splice
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.query import decode_value
from urlcrack.text.percent import encode, unescape

_ESCAPED_PARTS = ("user", "password", "path", "fragment")


# Text boxes drop or change line breaks, so in the form their pictures stand for them.
_TO_PICTURES, _FROM_PICTURES = str.maketrans("\n\r", "␊␍"), str.maketrans("␊␍", "\n\r")


def in_box(text: str) -> str:
    return text.translate(_TO_PICTURES)


def _respelled(raw: str, typed: str, spell: Callable[[str], str], plus_is_space: bool = False) -> str:
    if typed == in_box(decode_value(raw, plus_is_space)):
        return raw
    return respell(raw, typed.translate(_FROM_PICTURES), spell, plus_is_space)


class FormRow(NamedTuple):
    key: str
    value: str | None
    # The piece of the query that the row was loaded from; None for a new row.
    raw: str | None = None


def fields_of(link: Parsed) -> dict[str, str]:
    raws = {part: getattr(link.reference, part) or "" for part in SPELLERS}
    return {part: in_box(unescape(raw) if part in _ESCAPED_PARTS else raw) for part, raw in raws.items()}


def rows_of(link: Parsed) -> list[FormRow]:
    """Also the empty pieces of `a&&b`, which an edit of another row must keep."""
    if link.reference.query is None:
        return []
    pieces = [(piece, *piece.partition("=")) for piece in link.reference.query.split("&")]
    plus = link.plus_is_space
    return [
        FormRow(in_box(decode_value(key, plus)), in_box(decode_value(value, plus)) if equals else None, piece)
        for piece, key, equals, value in pieces
    ]


def spell_row(row: FormRow, plus_is_space: bool) -> str:
    raw_key, _, raw_value = (row.raw or "").partition("=")
    key = _respelled(raw_key, row.key, encode, plus_is_space)
    return key if row.value is None else f"{key}={_respelled(raw_value, row.value, encode, plus_is_space)}"


def apply_form(link: Parsed, fields: Mapping[str, str], rows: Iterable[FormRow]) -> str:
    """Only what differs from the link is respelled. An emptied field removes its part."""
    parts: Parts = {}
    for part, old in fields_of(link).items():
        value, spell = fields[part], SPELLERS[part]
        if value != old:
            is_escaped = part in _ESCAPED_PARTS
            raw = (
                _respelled(getattr(link.reference, part) or "", value, spell) if is_escaped else value and spell(value)
            )
            parts[part] = raw or None
    if not link.text and parts.get("host"):
        parts.setdefault("scheme", "https")
    pieces = [spell_row(row, link.plus_is_space) for row in rows if row.raw is not None or row.key or row.value]
    return splice(link, parts | {"query": "&".join(pieces) if pieces else None})
