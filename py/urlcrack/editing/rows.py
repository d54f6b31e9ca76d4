"""Parameters as the rows of a form."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from urlcrack.editing.boxes import in_box, out_of_box, value_notation
from urlcrack.editing.query_json import pairs_from_json, pairs_to_json
from urlcrack.editing.respell import respell
from urlcrack.text.percent import has_invalid_bytes


class FormRow(NamedTuple):
    key: str
    value: str | None
    # The piece of the link that the row was loaded from; None for a new row.
    raw: str | None = None
    charset: str = "utf-8"

    @property
    def is_blank(self) -> bool:
        return not self.key and self.value is None

    @property
    def is_in_link(self) -> bool:
        """A new row is left out until something is typed in it."""
        return self.raw is not None or bool(self.key or self.value)

    @property
    def may_have_other_charset(self) -> bool:
        raw = self.raw or ""
        # ISO-2022-JP is valid as UTF-8, and gives itself away by its escape character.
        return self.charset != "utf-8" or ("%" in raw and (has_invalid_bytes(raw) or "%1b" in raw.lower()))


def read_row(piece: str, plus_is_space: bool, charset: str = "utf-8") -> FormRow:
    key, equals, value = piece.partition("=")
    read = value_notation(charset, plus_is_space).read
    return FormRow(read(key), read(value) if equals else None, piece, charset)


def rows_in(text: str, plus_is_space: bool) -> list[FormRow]:
    """Also the empty pieces of `a&&b`, which an edit of another row must keep."""
    return [read_row(piece, plus_is_space) for piece in text.split("&")] if text else []


def spell_row(row: FormRow, plus_is_space: bool) -> str:
    raw_key, _, raw_value = (row.raw or "").partition("=")
    notation = value_notation(row.charset, plus_is_space)
    key = respell(raw_key, row.key, notation)
    return key if row.value is None else f"{key}={respell(raw_value, row.value, notation)}"


def rows_to_json(rows: Sequence[FormRow]) -> str:
    return pairs_to_json((out_of_box(row.key), row.value and out_of_box(row.value)) for row in rows)


# From the surest sign that a pair is a row of old to the weakest. None is no sign.
_LIKENESSES: tuple[Callable[[FormRow], Hashable | None], ...] = (
    lambda row: (row.key, row.value),
    lambda row: row.key,
    lambda row: row.value,
    lambda row: True,
)


def rows_from_json(text: str, rows: Sequence[FormRow]) -> list[tuple[FormRow, int | None]]:
    """A row for each pair, and which of `rows` it comes from. It keeps that row's spelling and charset."""
    pairs = [FormRow(in_box(key), value and in_box(value)) for key, value in pairs_from_json(text)]
    origins: dict[int, int] = {}
    for likeness in _LIKENESSES:
        free: dict[Hashable, list[int]] = {}
        for index in sorted(set(range(len(rows))) - set(origins.values()), reverse=True):
            # A pair that is new in key and value must not inherit an unusual charset.
            if (sign := likeness(rows[index])) is not None and (sign is not True or rows[index].charset == "utf-8"):
                free.setdefault(sign, []).append(index)
        for place, pair in enumerate(pairs):
            if place not in origins and (candidates := free.get(likeness(pair))):
                # A copy of a pair is spelled like it, so an exact match stays free for the next.
                is_kept = likeness is _LIKENESSES[0] and len(candidates) == 1
                origins[place] = candidates[0] if is_kept else candidates.pop()
    return [
        (rows[origins[place]]._replace(key=pair.key, value=pair.value), origins[place])
        if place in origins
        else (pair, None)
        for place, pair in enumerate(pairs)
    ]
