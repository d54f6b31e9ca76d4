"""Operations of the Build view."""

from urlcrack.analysis.cleaning import explain_cleaning
from urlcrack.analysis.secrets.links import masked
from urlcrack.analysis.secrets.signs import PASSWORD
from urlcrack.catalog.signatures import signature_of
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
from urlcrack.views.text import BULLETS, Json, marked, show, show_link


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


def _tidying(link: Parsed) -> Json:
    steps, cleaning = normal_steps(link.text), explain_cleaning(link)
    return {
        "normal": {
            "url": steps[-1].result,
            "steps": [(words, show_link(result, length=200)) for words, result in steps],
        }
        if steps
        else None,
        "clean": {
            "url": cleaning.url,
            "note": cleaning.note,
            "removed": [(show(name, 60), why) for name, why in cleaning.removed[:50]],
        },
    }


def _row_facts(row: FormRow, link: Parsed) -> Json:
    return {
        "spelled": show(spell_row(row, link.plus_is_space), 300),
        "opens": looks_like_link(row.value or ""),
    }


def edit_link(
    url: str,
    original: str,
    trail: list[int],
    fields: dict[str, str] | None = None,
    rows: list[Json] | None = None,
) -> Json:
    """Without `fields`, load the form from `url`. With them, give the URL that they make of it."""
    limits.check_length(original)
    link, layers = descend(url, trail)
    view: Json = {"crumbs": [show(layer.param.key, 40) for layer in layers]}
    if fields is None or rows is None:
        form_rows = rows_of(link)
        view |= {"fields": fields_of(link), "rows": [row._asdict() for row in form_rows]}
    else:
        form_rows = [FormRow(row["key"], row["value"], row["raw"]) for row in rows]
        switched_on = [form_row for form_row, row in zip(form_rows, rows, strict=True) if row["on"]]
        url = ascend(apply_form(link, fields, switched_on), layers)
    outer = read(url)
    before, after = (masked(text, PASSWORD, BULLETS) for text in (original, url)) if original != url else ("", "")
    found = changes(before, after) if original else []
    return view | {
        "url": url,
        "row_facts": [_row_facts(row, link) for row in form_rows],
        "changes": marked(after, [new for _, new in found]) if found else None,
        "signature": _broken_signature(original, url, trail),
        "problem": outer.error.message if outer.error and outer.form not in ("relative", "host-list") else None,
        "json": pairs_to_json((param.key, param.value) for param in descend(url, trail)[0].params),
        **_tidying(outer),
    }


def rows_from_json(text: str, rows: list[Json]) -> list[Json]:
    """Pairs that are unchanged keep their spelling, and rows that the JSON does not show keep their place."""
    raws: dict[tuple[str, str | None], list[str | None]] = {}
    unshown = []
    for index, row in enumerate(rows):
        if row["on"] and (row["key"] or row["value"] is not None):
            raws.setdefault((row["key"], row["value"]), []).insert(0, row["raw"])
        else:
            unshown.append((index, row))
    pairs = [(in_box(key), value and in_box(value)) for key, value in pairs_from_json(text)]
    result = [FormRow(*pair, (raws.get(pair) or [None]).pop())._asdict() | {"on": True} for pair in pairs]
    for index, row in unshown:
        result.insert(index, row)
    return result


def snippet(url: str, language: str) -> str:
    return SNIPPETS[language](read(url))
