"""The operation of the Compare view."""

from urlcrack.analysis.secrets.signs import PASSWORD, kind_of_field
from urlcrack.editing.compare import VERDICTS, Difference, compare
from urlcrack.editing.respell import changes
from urlcrack.views.text import BULLETS, Json, marked, show, show_link

_ROWS = 300


def _row(difference: Difference) -> Json:
    where, a, b, code, message = difference
    is_password = where[-1] == "password" or kind_of_field(where[-1], "x") == PASSWORD
    texts = [text and (BULLETS if is_password else show_link(text)) for text in (a, b)]
    found = changes(texts[0], texts[1]) if texts[0] and texts[1] else []
    sides = [None if text is None else marked(text, [pair[side] for pair in found]) for side, text in enumerate(texts)]
    message = "They differ." if is_password and a and b else show(message)
    return {"where": show(" › ".join(where), 200), "sides": sides, "code": code, "message": message}


def compare_links(first: str, second: str) -> Json | None:
    if not first or not second:
        return None
    verdict, differences = compare(first, second)
    rows = [_row(difference) for difference in differences[:_ROWS]]
    return {"verdict": verdict, "meaning": VERDICTS[verdict], "rows": rows, "total": len(differences)}
