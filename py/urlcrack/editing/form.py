"""A URL as the fields and rows of a form, and the URL that a changed form stands for.

A change that cannot be made is left out as a whole, so the link never holds the first letters of a refused word.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from urlcrack.editing.boxes import shown_part, typed_part
from urlcrack.editing.rows import FormRow, rows_in, spell_row
from urlcrack.editing.spelling import SPELLERS
from urlcrack.editing.splice import Parts, splice
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import fragment_query_start, looks_like_pairs
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.text.errors import URLError

_BEFORE_PATH = ("scheme", "user", "password", "host", "port")
# These can hold no space, so one around them comes from copying.
_TRIMMED = ("scheme", "host", "port")


class _Fragment(NamedTuple):
    """`/login?next=a` is a route, a mark and parameters."""

    route: str
    mark: str = ""
    params: str = ""


class Applied(NamedTuple):
    text: str
    # Why the link is not what the form shows, by the field at fault; "" for the parts as a whole.
    refusals: dict[str, str]
    # Nothing is wrong, but what stands before the path cannot be written until there is a host.
    waits_for_host: bool = False


def _fragment_of(link: Parsed) -> _Fragment:
    fragment = link.reference.fragment or ""
    if not link.fragment_params:
        return _Fragment(fragment)
    start = fragment_query_start(fragment) or 0
    route = fragment[:start].removesuffix("?")
    return _Fragment(route, fragment[len(route) : start], fragment[start:])


def _raw_fields(link: Parsed) -> dict[str, str]:
    return {part: getattr(link.reference, part) or "" for part in SPELLERS} | {"fragment": _fragment_of(link).route}


def fields_of(link: Parsed) -> dict[str, str]:
    """The fragment's field holds what stands before its parameters."""
    return {part: shown_part(part, raw) for part, raw in _raw_fields(link).items()}


def rows_of(link: Parsed) -> tuple[list[FormRow], list[FormRow]]:
    """Those of the query, and those of the fragment."""
    plus = link.plus_is_space
    return rows_in(link.reference.query or "", plus), rows_in(_fragment_of(link).params, plus)


def _joined(rows: Sequence[FormRow], old: str, plus_is_space: bool) -> str | None:
    rows = [row for row in rows if row.is_in_link]
    last_old = max((index for index, row in enumerate(rows) if row.raw is not None), default=len(rows))
    if old.endswith("&") and last_old < len(rows) - 1 and rows[last_old].is_blank:
        # The closing & already is the delimiter of the first new row.
        del rows[last_old]
    return "&".join(spell_row(row, plus_is_space) for row in rows) if rows else None


def _new_fragment(link: Parsed, route: str, rows: Sequence[FormRow]) -> str | None:
    old = _fragment_of(link)
    params = _joined(rows, old.params, link.plus_is_space)
    if route == old.route and (params or "") == old.params:
        return link.reference.fragment
    if params is None:
        return route or None
    if route == old.route and old.mark:
        return route + old.mark + params
    if "?" in route or looks_like_pairs(route):
        return route + ("" if route[-1] in "?&" else "&") + params
    # Without a mark, the parameters must show by their own shape that they are such.
    needs_no_mark = (not route or (route == old.route and old.params)) and looks_like_pairs(params)
    return route + ("" if needs_no_mark else "?") + params


def _waits_for_host(link: Parsed, fields: Mapping[str, str], parts: Parts) -> bool:
    if link.reference.host or fields["host"] or not parts.keys() & {*_BEFORE_PATH, "path"}:
        return False
    scheme = parts.get("scheme", link.reference.scheme) or ""
    return bool(SPECIAL_PORTS.get(scheme.lower()) or fields["user"] or fields["password"] or fields["port"])


def _without_host(link: Parsed, parts: Parts) -> str:
    """`https://` may stand alone, but a browser would take a path after it for the host."""
    scheme = parts.get("scheme", link.reference.scheme)
    rest = {part: parts.get(part, getattr(link.reference, part)) for part in ("path", "query", "fragment")}
    text = splice("", rest)
    return f"{scheme}://{text}" if scheme and not rest["path"] else text


def apply_form(
    link: Parsed, fields: Mapping[str, str], rows: Sequence[FormRow], fragment_rows: Sequence[FormRow]
) -> Applied:
    """Only what differs from the link is respelled. An emptied field removes its part."""
    parts: Parts = {}
    refusals, raws = {}, _raw_fields(link)
    changed = [part for part, raw in raws.items() if fields[part] != shown_part(part, raw)]
    fields = {part: typed.strip() if part in _TRIMMED else typed for part, typed in fields.items()}
    for part in changed:
        try:
            parts[part] = typed_part(part, raws[part], fields[part]) or None
        except URLError as error:
            refusals[part] = error.message
    old = link.reference
    query = _joined(rows, old.query or "", link.plus_is_space)
    tail = {
        "query": old.query if query is None and not old.query else query,
        "fragment": _new_fragment(link, parts.get("fragment", raws["fragment"]) or "", fragment_rows),
    }
    if not old.scheme and old.host is None and parts.get("host") and "scheme" not in refusals:
        parts.setdefault("scheme", "https")
    if _waits_for_host(link, fields, parts):
        return Applied(_without_host(link, parts | tail), refusals, waits_for_host=True)
    try:
        return Applied(splice(link.text, parts | tail), refusals)
    except URLError as error:
        # A refused field is the likelier cause of what follows from leaving it out.
        refusals = refusals or {"": error.message}
        if link.is_broken_by_password:
            return Applied(link.text, refusals)
        return Applied(splice(link.text, tail), refusals)


def link_typed_in(fields: Mapping[str, str], refusals: Mapping[str, str]) -> str | None:
    """A whole link that was pasted where only its scheme or its host belongs. A host with a port is none."""
    for part in ("host", "scheme"):
        link = read(fields[part].strip()) if part in refusals else None
        if link and link.host and (link.url or link.form is Form.HOST_LIST) and link.text != link.reference.authority:
            return link.text
    return None


def parts_typed_in(fields: Mapping[str, str], refusals: Mapping[str, str]) -> dict[str, str]:
    """What each field gets of several parts that were typed into the host's or the scheme's, unless some has none."""
    for part in ("host", "scheme"):
        typed = fields[part].strip() if part in refusals else ""
        link = read(typed if "://" in typed or part == "scheme" else "https://" + typed)
        if link.url and link.reference.host and link.reference.query is link.reference.fragment is None:
            # An origin says its port also by having none.
            kept = {"scheme", "port"} if "://" in typed else set()
            parts = {
                name: shown
                for name, shown in fields_of(link).items()
                if name in kept or (name != "scheme" and shown not in ("", "/"))
            }
            if (len(parts) > 1 or typed.endswith("/")) and (part == "host" or kept):
                return parts
    return {}
