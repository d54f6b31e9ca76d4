"""Operations of the Build view. Its boxes hold the link itself, so only what it says about the link is masked."""

from typing import TypedDict

from urlcrack.analysis.cleaning import explain_cleaning
from urlcrack.analysis.masked import Masker
from urlcrack.analysis.signing import signature_of
from urlcrack.editing.form import FormRow, apply_form, fields_of, in_box, rows_of, spell_row
from urlcrack.editing.nested import ascend, descend
from urlcrack.editing.normalize import normal_steps
from urlcrack.editing.query_json import pairs_from_json, pairs_to_json
from urlcrack.editing.respell import changes
from urlcrack.editing.snippets import SNIPPETS
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import looks_like_link
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.text import Marked, marked, show


class EditorRow(TypedDict):
    key: str
    value: str | None
    raw: str | None
    on: bool


class EditorForm(TypedDict):
    fields: dict[str, str]
    rows: list[EditorRow]


class RowFacts(TypedDict):
    spelled: str
    opens: bool


class Tidying(TypedDict):
    url: str
    # What it does, each with its result or its reason.
    steps: list[tuple[str, str]]
    note: str | None


class EditorView(TypedDict):
    url: str
    crumbs: list[str]
    # Only when the form was to be loaded.
    form: EditorForm | None
    row_facts: list[RowFacts]
    changes: Marked | None
    signature: str | None
    problem: str | None
    json: str
    normal: Tidying
    clean: Tidying


def _broken_signature(original: str, url: str, trail: list[int]) -> str | None:
    """The signature of the link, or of an opened link inside it, that the edit has voided."""
    for depth in range(len(trail) + 1):
        try:
            before, after = (descend(text, trail[:depth])[0] for text in (original, url))
        except URLError:
            # The opened parameter is new, so nothing signed was in it.
            return None
        signature = signature_of(before)
        if signature and signature.is_broken_by(before, after):
            return f"The signature ({signature.kind}) will no longer hold: a signed part has changed."
    return None


def _normalizing(link: Parsed) -> Tidying:
    steps = normal_steps(link.text)
    shown = [(words, show(Masker().link(result), 200)) for words, result in steps]
    return {"url": steps[-1].result if steps else link.text, "steps": shown, "note": None}


def _cleaning(link: Parsed) -> Tidying:
    url, removed, note = explain_cleaning(link)
    return {"url": url, "steps": [(show(name, 60), why) for name, why in removed], "note": note}


def _switched_on(row: FormRow) -> EditorRow:
    return {"key": row.key, "value": row.value, "raw": row.raw, "on": True}


def _row_facts(row: FormRow, link: Parsed) -> RowFacts:
    return {
        "spelled": show(spell_row(row, link.plus_is_space), 300),
        "opens": looks_like_link(row.value or ""),
    }


def edit_link(url: str, original: str, trail: list[int], form: EditorForm | None = None) -> EditorView:
    """Without a form, load one from `url`. With one, give the URL that it makes of it."""
    limits.check_length(original)
    link, enclosures = descend(url, trail)
    if form is None:
        rows = rows_of(link)
    else:
        rows = [FormRow(row["key"], row["value"], row["raw"]) for row in form["rows"]]
        switched_on = [row for row, given in zip(rows, form["rows"], strict=True) if given["on"]]
        url = ascend(apply_form(link, form["fields"], switched_on), enclosures)
    outer = read(url)
    before, after = map(Masker().link, (original, url)) if original != url else ("", "")
    found = changes(before, after) if original else []
    return {
        "url": url,
        "crumbs": [show(each.param.key, 40) for each in enclosures],
        "form": None if form else {"fields": fields_of(link), "rows": list(map(_switched_on, rows))},
        "row_facts": [_row_facts(row, link) for row in rows],
        "changes": marked(after, [new for _, new in found]) if found else None,
        "signature": _broken_signature(original, url, trail),
        "problem": outer.failure.message if outer.failure else None,
        "json": pairs_to_json((param.key, param.value) for param in descend(url, trail)[0].params),
        "normal": _normalizing(outer),
        "clean": _cleaning(outer),
    }


def rows_from_json(text: str, rows: list[EditorRow]) -> list[EditorRow]:
    """Pairs that are unchanged keep their spelling, and rows that the JSON does not show keep their place."""
    raws: dict[tuple[str, str | None], list[str | None]] = {}
    unshown = []
    for index, row in enumerate(rows):
        if row["on"] and (row["key"] or row["value"] is not None):
            raws.setdefault((row["key"], row["value"]), []).insert(0, row["raw"])
        else:
            unshown.append((index, row))
    pairs = [(in_box(key), value and in_box(value)) for key, value in pairs_from_json(text)]
    result = [_switched_on(FormRow(*pair, (raws.get(pair) or [None]).pop())) for pair in pairs]
    for index, row in unshown:
        result.insert(index, row)
    return result


def snippet(url: str, language: str) -> str:
    return SNIPPETS[language](read(url))


OPERATIONS = (edit_link, rows_from_json, snippet)
