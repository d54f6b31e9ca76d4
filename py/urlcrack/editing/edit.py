"""`edit` and `build`. Building is editing the empty text."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache

from urlcrack.editing.names import Names, as_names
from urlcrack.editing.nested import ParameterRef, ascend, descend
from urlcrack.editing.spelling import SPELLERS
from urlcrack.editing.splice import Parts, splice, splice_canonical
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import Pairs, as_pairs, build_query, decode_value, spell_pair
from urlcrack.text.errors import URLError
from urlcrack.text.percent import encode


class Keep(Enum):
    KEEP = "keep"


KEEP = Keep.KEEP
NewPart = str | Keep | None
_patterns = lru_cache(maxsize=64)(Names.of)


def _spelled(values: Mapping[str, NewPart | int]) -> Parts:
    return {
        part: None if value is None else SPELLERS[part](str(value))
        for part, value in values.items()
        if value is not KEEP
    }


class Edit:
    """Changes that are spelled once, and can then be made to any number of links."""

    def __init__(
        self,
        parts: Mapping[str, NewPart | int],
        sets: Pairs = (),
        appends: Pairs = (),
        removals: Iterable[str] = (),
        inside: Sequence[ParameterRef] = (),
    ) -> None:
        self._parts, self._removals = _spelled(parts), as_names(removals)
        self._inside = [inside] if isinstance(inside, str | int) else inside
        # By key, each value as it is given, and as it follows a raw key.
        self._wanted: dict[str | None, list[tuple[str | None, str]]] = {}
        for name, value in as_pairs(sets):
            self._wanted.setdefault(name, []).append((value, spell_pair("", value)))
        self._as_added = {
            key: [spell_pair(key or "", value) for value, _ in values] for key, values in self._wanted.items()
        }
        self._appended = [spell_pair(*pair) for pair in as_pairs(appends)]
        self._changes_query = bool(self._removals or self._wanted or self._appended)
        # What a link without a query gets.
        self._new_query = "&".join(added) if (added := self._added(self._wanted)) else None

    def _keys_to_remove(self, keys: Collection[str | None]) -> Collection[str]:
        """A name that is a key as it stands means that key alone, also where it holds a star."""
        patterns = _patterns(tuple(name for name in self._removals if name not in keys))
        return {key for key in keys if key is not None and (key in self._removals or key in patterns)}

    def _added(self, keys: Iterable[str | None]) -> list[str]:
        return [piece for key in keys for piece in self._as_added[key]] + self._appended

    def _edited_pieces(self, old: list[str], keys: list[str | None], plus: bool) -> str | None:
        removed = self._keys_to_remove(frozenset(keys)) if self._removals else ()
        if not removed and self._new_query and old[-1] and self._wanted.keys().isdisjoint(keys):
            return "&".join([*old, self._new_query])
        pieces, pending = [], dict(self._wanted)
        for piece, key in zip(old, keys, strict=True):
            if key in removed:
                continue
            if key not in self._wanted:
                pieces.append(piece)
            for value, spelled in pending.pop(key, ()):
                raw_key, equals, raw_value = piece.partition("=")
                is_same = value == (decode_value(raw_value, plus) if equals else None)
                pieces.append(piece if is_same else raw_key + spelled)
        added = self._added(pending)
        if added and pieces[-1:] == [""]:
            # The query ends in ? or &, which already is the delimiter.
            pieces.pop()
        pieces += added
        return "&".join(pieces) if pieces else None

    def _query(self, query: str | None, plus: bool) -> str | None:
        """The raw query after the changes. Pieces that are not named keep their bytes and their order."""
        if query is None or not self._changes_query:
            return self._new_query if query is None else query
        pieces = query.split("&")
        keys = [piece.partition("=")[0] if piece else None for piece in pieces]
        if "%" in query or "+" in query:
            keys = [key and decode_value(key, plus) for key in keys]
        return self._edited_pieces(pieces, keys, plus)

    def on(self, url: str) -> str:
        link, enclosures = descend(url, self._inside)
        if link.form == Form.JDBC and ";" in link.reference.path and self._changes_query:
            raise URLError("not-a-query", "These settings are not a query, and each driver escapes them its own way.")
        query = self._query(link.reference.query, link.plus_is_space)
        return ascend(splice(link, self._parts | {"query": query}), enclosures)

    def on_canonical(self, match: re.Match[str]) -> str | None:
        """`on`, for a match of `match_canonical`. None where it takes more than putting the parts together."""
        return None if self._inside else splice_canonical(match, self._parts, self._query(match[7], True))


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
    names = ("scheme", "user", "password", "host", "port", "path", "fragment")
    parts = dict(zip(names, (scheme, user, password, host, port, path, fragment), strict=True))
    return Edit(parts, set, append, remove, inside).on(url)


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
