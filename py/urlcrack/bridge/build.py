"""Operations of the Build view. Its boxes hold the link itself, so only what it says about the link is masked."""

from typing import TypedDict

from urlcrack.analysis.masked import Masker
from urlcrack.analysis.signing.breakage import broken_signatures, signature_values_in
from urlcrack.bridge.build_cleaning import CleaningView, cleaning_view
from urlcrack.bridge.build_form import EditorForm, EditorRow, json_of, loaded_form, plain_row, with_json
from urlcrack.bridge.cleaning_names import CleaningNames, own_names
from urlcrack.editing.boxes import holds_escaped_delimiter
from urlcrack.editing.form import Applied, apply_form, link_typed_in, parts_typed_in
from urlcrack.editing.nested import ascend, descend
from urlcrack.editing.normalize import normal_steps
from urlcrack.editing.respell import changes
from urlcrack.editing.rows import FormRow, read_row, spell_row
from urlcrack.editing.snippets import SNIPPETS
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, looks_like_link
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.text import Marked, first_items, marked, show


class RowFacts(TypedDict):
    spelled: str
    # Its position among the link's parameters, where its value can be opened.
    opens: int | None
    offers_charsets: bool
    refusal: str | None


class Normalizing(TypedDict):
    url: str
    # What it does, each with its result.
    steps: list[tuple[str, str]]
    # What it would break.
    notes: list[str]


class Refusal(TypedDict):
    """Why the link is not what the form shows."""

    message: str
    fields: list[str]
    # The form is only unfinished.
    waits: bool
    revealed_link_typed: str | None
    # What each field gets if a refused one is split.
    revealed_parts_typed: dict[str, str]


class EditorView(TypedDict):
    url: str
    crumbs: list[str]
    # Only when it was loaded, or changed by JSON.
    form: EditorForm | None
    row_facts: list[RowFacts]
    fragment_row_facts: list[RowFacts]
    refusal: Refusal | None
    shows_escapes: bool
    changes: Marked | None
    # The link against which signatures are to be checked from now on.
    signed: str
    is_signed: bool
    broken_signatures: list[str]
    problem: str | None
    json: str
    json_problem: str | None
    normal: Normalizing
    clean: CleaningView


def _shown(sentences: list[str]) -> list[str]:
    return first_items([show(each, 400) for each in sentences])


def _normalizing(link: Parsed) -> Normalizing:
    steps = normal_steps(link.text)
    masker = Masker()
    # A step may take away what shows a password to be one.
    masker.learn(link.text if steps else "")
    shown = [(words, show(masker.link(result), 200)) for words, result in steps]
    url = steps[-1].result if steps else link.text
    return {"url": url, "steps": shown, "notes": _shown(broken_signatures(link.text, url))}


def _spelled(rows: list[EditorRow], link: Parsed) -> tuple[list[FormRow], list[RowFacts]]:
    """The rows for the link, and the facts on all rows. A row that cannot be written stays as it was loaded."""
    used: list[FormRow] = []
    facts: list[RowFacts] = []
    position = 0
    for given in rows:
        row, refusal = plain_row(given), None
        try:
            spelled = spell_row(row, link.plus_is_space)
        except URLError as error:
            spelled, refusal = row.raw or "", show(error.message)
            row = read_row(spelled, link.plus_is_space, row.charset)
        is_param = given["on"] and row.is_in_link and spelled != ""
        opens = position if is_param and looks_like_link(row.value or "") else None
        offers = given["on"] and row.may_have_other_charset
        facts.append({"spelled": show(spelled, 300), "opens": opens, "offers_charsets": offers, "refusal": refusal})
        used += [row] if given["on"] else []
        position += is_param
    return used, facts


def _place(facts: list[RowFacts], rows: list[FormRow], params: tuple[Param, ...], before: int) -> None:
    """Counts positions over the whole link. The rows are the last of `params`, unless the scheme has no parameters."""
    pieces = [row for row in rows if row.is_in_link and not row.is_blank]
    skipped = len(params) - len(pieces)
    for each in facts:
        if (index := each["opens"]) is not None:
            is_param = skipped >= 0 and looks_like_link(params[skipped + index].value or "")
            each["opens"] = before + skipped + index if is_param else None


def _refusal(applied: Applied, form: EditorForm, facts: list[RowFacts]) -> Refusal | None:
    reasons = [*map(show, applied.refusals.values()), *(each["refusal"] for each in facts if each["refusal"])]
    if not reasons and not applied.waits_for_host:
        return None
    return {
        "message": " ".join(first_items(reasons)) or "Add a host to complete the link.",
        "fields": list(applied.refusals),
        "waits": not reasons,
        "revealed_link_typed": link_typed_in(form["fields"], applied.refusals),
        "revealed_parts_typed": parts_typed_in(form["fields"], applied.refusals),
    }


def _as_signed(signed: str, loaded: str | None, url: str | None) -> str:
    """A signature is held against the link in which it first appeared whole, however that link came about."""
    known = signature_values_in(signed)
    if loaded is not None and not known and (known := signature_values_in(loaded)):
        signed = loaded
    if url is None or url == signed or not signature_values_in(url) - known or broken_signatures(signed, url):
        return signed
    # A link that was pasted after https:// is not yet the one that was signed.
    return signed if read(url).reference.port == "" else url


def edit_link(
    url: str,
    original: str,
    trail: list[int],
    form: EditorForm | None = None,
    earlier: EditorForm | None = None,
    json: str | None = None,
    rows_before_json: list[EditorRow] | None = None,
    signed: str | None = None,
    is_keystroke: bool = False,
    names: CleaningNames | None = None,
) -> EditorView:
    """Without a form, load one from `url`. With one, give the URL that it makes of it.

    `json` is a query that is to replace the form's rows. It is read against `rows_before_json`, so that a pair which
    was cut and is pasted again has its old spelling. After a keystroke, a signature may be half typed.
    """
    limits.check_length(original)
    link, enclosures = descend(url, trail)
    new_form, json_problem = None if form else loaded_form(link, earlier), None
    if form and json is not None:
        try:
            new_form = form | {"rows": with_json(rows_before_json or form["rows"], json)}
        except URLError as error:
            json_problem = show(error.message)
    current = new_form or form
    assert current is not None
    rows, row_facts = _spelled(current["rows"], link)
    fragment_rows, fragment_facts = _spelled(current["fragment_rows"], link)
    applied = apply_form(link, current["fields"], rows, fragment_rows) if form else Applied(link.text, {})
    inner = link if applied.text == link.text else read(applied.text)
    _place(row_facts, rows, inner.params, 0)
    _place(fragment_facts, fragment_rows, inner.fragment_params, len(inner.params))
    loaded, url = url, ascend(applied.text, enclosures)
    signed = _as_signed(original if signed is None else signed, loaded if form else None, None if is_keystroke else url)
    outer = read(url) if enclosures else inner
    before, after = map(Masker().link, (original, url)) if original != url else ("", "")
    switched_off = [
        f"{row['key']}={row['value']}" for row in current["rows"] + current["fragment_rows"] if not row["on"]
    ]
    found = changes(before, after) if original else []
    return {
        "url": url,
        "crumbs": [show(each.param.key, 40) for each in enclosures],
        "form": new_form,
        "row_facts": row_facts,
        "fragment_row_facts": fragment_facts,
        "refusal": _refusal(applied, current, row_facts + fragment_facts),
        "shows_escapes": any(holds_escaped_delimiter(*field) for field in current["fields"].items()),
        "changes": marked(after, [new for _, new in found]) if found else None,
        "signed": signed,
        "is_signed": bool(signature_values_in(url)),
        "broken_signatures": _shown(broken_signatures(signed, url)),
        "problem": Masker().parsed(outer).problem(outer.failure)
        if outer.failure and not applied.waits_for_host
        else None,
        "json": json_of(current["rows"]),
        "json_problem": json_problem,
        "normal": _normalizing(outer),
        "clean": cleaning_view(outer, own_names(names), switched_off),
    }


def snippet(url: str, language: str) -> str:
    return SNIPPETS[language](read(url))


OPERATIONS = (edit_link, snippet)
