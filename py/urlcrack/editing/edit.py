"""`edit` and `build`. Building is editing the empty text."""

from collections.abc import Iterable, Mapping, Sequence
from enum import Enum

from urlcrack.editing.names import Names, as_names
from urlcrack.editing.nested import ParameterRef, ascend, descend
from urlcrack.editing.spelling import SPELLERS
from urlcrack.editing.splice import Parts, splice
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Pairs, as_pairs, build_query, decode_value, spell_pair
from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode


class Keep(Enum):
    KEEP = "keep"


KEEP = Keep.KEEP
NewPart = str | Keep | None


def _spelled(values: Mapping[str, NewPart | int]) -> Parts:
    return {
        part: None if value is None else SPELLERS[part](str(value))
        for part, value in values.items()
        if value is not KEEP
    }


def _keys_to_remove(link: Parsed, removals: list[str]) -> set[str]:
    """A name that is a key as it stands means that key alone, also where it holds a star."""
    keys = {param.key for param in link.params}
    patterns = Names.of(name for name in removals if name not in keys)
    return {key for key in keys if key in removals or key in patterns}


def edited_query(link: Parsed, sets: Pairs = (), appends: Pairs = (), removals: Iterable[str] = ()) -> str | None:
    """The raw query after the changes. Pieces that are not named keep their bytes and their order."""
    query, plus = link.reference.query, link.plus_is_space
    removals = as_names(removals)
    removed = _keys_to_remove(link, removals) if removals else set()
    wanted: dict[str | None, list[str | None]] = {}
    for name, value in as_pairs(sets):
        wanted.setdefault(name, []).append(value)
    pending, added = dict(wanted), [spell_pair(*pair) for pair in as_pairs(appends)]
    if link.form == Form.JDBC and ";" in link.reference.path and (removals or wanted or added):
        raise URLError("not-a-query", "These settings are not a query, and each driver escapes them its own way.")
    pieces = []
    for piece in [] if query is None else query.split("&"):
        raw_key, equals, raw_value = piece.partition("=")
        key = decode_value(raw_key, plus) if piece else None
        if key in removed:
            continue
        if key not in wanted:
            pieces.append(piece)
        for value in pending.pop(key, ()):
            is_same = value == (decode_value(raw_value, plus) if equals else None)
            pieces.append(piece if is_same else raw_key + spell_pair("", value))
    added = [spell_pair(key or "", value) for key, values in pending.items() for value in values] + added
    if added and pieces[-1:] == [""]:
        # The query ends in ? or &, which already is the delimiter.
        pieces.pop()
    pieces += added
    return "&".join(pieces) if pieces else None


def edit(
    url: str,
    *,
    scheme: NewPart = KEEP,
    user: NewPart = KEEP,
    password: NewPart = KEEP,
    host: NewPart = KEEP,
    port: NewPart | int = KEEP,
    path: NewPart = KEEP,
    fragment: NewPart = KEEP,
    set: Pairs = (),
    append: Pairs = (),
    remove: Iterable[str] = (),
    inside: Sequence[ParameterRef] = (),
) -> str:
    """Change parts of a URL and no other byte. Values are plain text; None removes a part.

    `set` replaces the first value of a key and drops its repeats. In `remove`, `*` stands for any text.
    With `inside`, the edit applies to the URL or query held in that chain of parameters, such as
    `["redirect_uri", "next"]`.
    """
    link, enclosures = descend(url, [inside] if isinstance(inside, str | int) else inside)
    names = ("scheme", "user", "password", "host", "port", "path", "fragment")
    parts = _spelled(dict(zip(names, (scheme, user, password, host, port, path, fragment), strict=True)))
    return ascend(splice(link, parts | {"query": edited_query(link, set, append, remove)}), enclosures)


def build(
    *,
    scheme: str | None = None,
    user: str | None = None,
    password: str | None = None,
    host: str | None = None,
    port: int | str | None = None,
    path: str | None = None,
    query: Pairs | str | None = None,
    fragment: str | None = None,
) -> str:
    """A URL from plain-text parts. `query` is pairs, a mapping, or text in which `&` and `=` divide."""
    parts = _spelled(
        {"scheme": scheme or None, "user": user, "password": password, "host": host, "port": port}
        | {"path": path or "", "fragment": fragment}
    )
    raw_query = encode(query, safe="&=") if isinstance(query, str) else build_query(query or ()) or None
    return splice(read(""), parts | {"query": raw_query})
