"""Change parts of a URL and no other byte."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from operator import itemgetter

from urlcrack.editing.names import Names, as_names
from urlcrack.editing.nested import ParameterRef, ascend, descend
from urlcrack.editing.spelling import SPELLERS
from urlcrack.editing.splice import Parts, with_address
from urlcrack.editing.tail import cut_tail, with_tail
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import cut_by_form
from urlcrack.syntax.query import Pairs, as_pairs, decode_value, spell_pair, spell_pairs
from urlcrack.syntax.schemes import is_form_encoded
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, too_long


class Keep(Enum):
    KEEP = "keep"


KEEP = Keep.KEEP
NewPart = str | Keep | None
_has_encoded_key = re.compile("&[^&=%+]*+[%+]").search
_key_of = itemgetter(0)
_patterns = lru_cache(maxsize=64)(Names.of)


def _spelled(values: Mapping[str, object]) -> Parts:
    return {
        part: None if value is None else SPELLERS[part](value) for part, value in values.items() if value is not KEEP
    }


def _check_has_query(text: str) -> None:
    form, reference, _ = cut_by_form(text)
    if form is Form.JDBC and ";" in reference.path:
        raise URLError("not-a-query", "These settings are not a query, and each driver escapes them its own way.")


class Edit:
    """Changes that are spelled once, and can then be made to any number of links."""

    __slots__ = ("_appends", "_inside", "_new_query", "_parts", "_removals", "_sets")

    def __init__(
        self,
        parts: Mapping[str, object] | None,
        sets: Pairs = (),
        appends: Pairs = (),
        removals: Iterable[str] = (),
        inside: Sequence[ParameterRef] = (),
    ) -> None:
        self._parts = _spelled(parts) if parts else None
        self._removals = as_names(removals) if removals else ()
        self._inside = inside if inside == () or not isinstance(inside, str | int) else [inside]
        self._sets = added = as_pairs(sets)
        self._appends = as_pairs(appends) if appends else ()
        # What a link without a query gets.
        self._new_query = spell_pairs([*added, *self._appends] if appends else added)

    def _keys_to_remove(self, keys: Collection[str | None]) -> Collection[str]:
        """A name that is a key as it stands means that key alone, also where it holds a star."""
        patterns = _patterns(tuple(name for name in self._removals if name not in keys))
        return {key for key in keys if key is not None and (key in self._removals or key in patterns)}

    def _replaced(self, old: list[str], keys: list[str | None], plus: bool) -> tuple[list[str], str | None]:
        """The pieces after `remove` and `set`, and the query that is still to be added to them."""
        removed = self._keys_to_remove(frozenset(keys)) if self._removals else ()
        pending: dict[str | None, list[str | None]] = {}
        for name, value in self._sets:
            pending.setdefault(name, []).append(value)
        pieces, wanted = [], frozenset(pending)
        for piece, key in zip(old, keys, strict=True):
            if key in removed:
                continue
            if key not in wanted:
                pieces.append(piece)
                continue
            for value in pending.pop(key, ()):
                raw_key, equals, raw_value = piece.partition("=")
                is_same = value == (decode_value(raw_value, plus) if equals else None)
                pieces.append(piece if is_same else raw_key + spell_pair("", value))
        return pieces, spell_pairs([*(pair for pair in self._sets if pair[0] in pending), *self._appends])

    def _query(self, query: str, text: str) -> str | None:
        """The raw query after the changes. Pieces that are not named keep their bytes and their order."""
        pieces, added = query.split("&"), self._new_query
        keys = [piece.partition("=")[0] if piece else None for piece in pieces]
        plus = "+" in query and (text.startswith(("https:", "http:")) or is_form_encoded(cut_by_form(text)[2]))
        if (plus or "%" in query) and _has_encoded_key("&" + query):
            keys = [key and decode_value(key, plus) for key in keys]
        if self._removals or any(map(keys.__contains__, map(_key_of, self._sets))):
            pieces, added = self._replaced(pieces, keys, plus)
        if added is not None:
            # A query that ends in ? or & already has the delimiter.
            pieces[len(pieces) - (pieces[-1:] == [""]) :] = [added]
        return "&".join(pieces) if pieces else None

    def on(self, text: str) -> str:
        if len(text) > URL_LENGTH:
            raise too_long(len(text))
        if self._inside:
            link, enclosures = descend(text, self._inside)
            text = link.text
        if self._parts:
            text = with_address(text, self._parts)
        head, query, fragment, _ = old = cut_tail(text)
        if self._new_query is not None or self._removals:
            if ";" in head:
                _check_has_query(text)
            query = self._new_query if query is None else self._query(query, text)
        text = with_tail(text, old, query, self._parts.get("fragment", fragment) if self._parts else fragment)
        return ascend(text, enclosures) if self._inside else text


def edit(
    url: URLOrText,
    *,
    scheme: NewPart = KEEP,
    user: NewPart = KEEP,
    password: NewPart = KEEP,
    host: NewPart = KEEP,
    port: NewPart | int = KEEP,
    path: NewPart | Sequence[object] = KEEP,
    fragment: NewPart = KEEP,
    set: Pairs = (),
    append: Pairs = (),
    remove: Iterable[str] = (),
    inside: Sequence[ParameterRef] = (),
) -> str:
    """Change parts of a URL and no other byte. Values are plain text; None removes a part.

    `path` may be a list of segments. `set` replaces the first value of a key and drops its repeats. In `remove`, `*`
    stands for any text. With `inside`, the edit applies to the URL or query held in that chain of parameters, such as
    `["redirect_uri", "next"]`.
    """
    parts = None
    if not scheme is user is password is host is port is path is fragment is KEEP:
        parts = dict(zip(SPELLERS, (scheme, user, password, host, port, path, fragment), strict=True))
    return Edit(parts, set, append, remove, inside).on(as_text(url))
