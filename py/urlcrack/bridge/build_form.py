"""The Build view's form as the page holds it: also what is in no link, such as rows that are switched off."""

from collections.abc import Sequence
from typing import TypedDict

from urlcrack.editing.form import fields_of, rows_of
from urlcrack.editing.rows import FormRow, read_row, rows_from_json, rows_to_json
from urlcrack.syntax.parsed import Parsed


class EditorRow(TypedDict):
    key: str
    value: str | None
    raw: str | None
    charset: str
    on: bool
    # The form of the link in its value, as that was when it was last closed.
    inside: EditorForm | None


class EditorForm(TypedDict):
    fields: dict[str, str]
    rows: list[EditorRow]
    fragment_rows: list[EditorRow]
    # Unfinished JSON that was typed for its query, kept while another form is shown.
    draft: str | None


def plain_row(row: EditorRow) -> FormRow:
    return FormRow(row["key"], row["value"], row["raw"], row["charset"])


def _switched_on(row: FormRow, inside: EditorForm | None = None) -> EditorRow:
    return {"key": row.key, "value": row.value, "raw": row.raw, "charset": row.charset, "on": True, "inside": inside}


def _forerunners(rows: Sequence[FormRow], earlier: Sequence[EditorRow]) -> list[EditorRow | None]:
    """Which earlier row each row is: by its place while the keys are the same, else by what it says."""
    if len(rows) == len(earlier) and sum(row.key != old["key"] for row, old in zip(rows, earlier, strict=True)) <= 1:
        return list(earlier)
    by_text: dict[object, list[EditorRow]] = {}
    for old in reversed(earlier):
        by_text.setdefault((old["key"], old["value"]) if old["charset"] == "utf-8" else old["raw"], []).append(old)
    found = (by_text.get((row.key, row.value)) or by_text.get(row.raw) for row in rows)
    return [same.pop() if same else None for same in found]


def _carried_over(rows: Sequence[FormRow], earlier: Sequence[EditorRow], plus_is_space: bool) -> list[EditorRow]:
    earlier = [row for row in earlier if plain_row(row).is_in_link]
    result = []
    for row, old in zip(rows, _forerunners(rows, [row for row in earlier if row["on"]]), strict=True):
        in_charset = (
            read_row(row.raw or "", plus_is_space, old["charset"]) if old and old["charset"] != row.charset else row
        )
        result.append(_switched_on(in_charset, old["inside"] if old else None))
    for index, old in enumerate(earlier):
        if not old["on"]:
            result.insert(index, old)
    return result


def loaded_form(link: Parsed, earlier: EditorForm | None) -> EditorForm:
    """The link's form, with what the earlier form of the same link knew besides."""
    rows, fragment_rows = rows_of(link)
    return {
        "fields": fields_of(link),
        "rows": _carried_over(rows, earlier["rows"] if earlier else [], link.plus_is_space),
        "fragment_rows": _carried_over(fragment_rows, earlier["fragment_rows"] if earlier else [], link.plus_is_space),
        "draft": None,
    }


def _is_in_json(row: EditorRow) -> bool:
    return row["on"] and bool(row["key"] or row["value"] or (row["raw"] is not None and row["value"] is not None))


def json_of(rows: Sequence[EditorRow]) -> str:
    return rows_to_json([plain_row(row) for row in rows if _is_in_json(row)])


def with_json(rows: Sequence[EditorRow], text: str) -> list[EditorRow]:
    """The rows that the JSON says. Those that it does not show keep their places."""
    shown = [row for row in rows if _is_in_json(row)]
    result = [
        _switched_on(row, None if origin is None else shown[origin]["inside"])
        for row, origin in rows_from_json(text if text.strip() else "[]", list(map(plain_row, shown)))
    ]
    for index, row in enumerate(rows):
        if not _is_in_json(row):
            result.insert(index, row)
    return result
