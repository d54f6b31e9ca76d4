"""A URL from its parts, or from a t-string."""

from collections.abc import Sequence
from string.templatelib import Template

from urlcrack.editing.spelling import spell_fragment, spell_host, spell_path, spell_port, spell_scheme, spell_userinfo
from urlcrack.editing.splice import new_address
from urlcrack.editing.tail import joined
from urlcrack.editing.templates.tstrings import fill
from urlcrack.syntax.query import Pairs, build_query
from urlcrack.text.percent import encode


def build(
    template: Template | None = None,
    /,
    *,
    scheme: str | None = None,
    user: str | None = None,
    password: str | None = None,
    host: str | None = None,
    port: int | str | None = None,
    path: str | Sequence[object] | None = None,
    query: Pairs | str | None = None,
    fragment: str | None = None,
) -> str:
    """A URL from a t-string, whose values are each encoded for their place, or from plain-text parts.

    `path` is a list of segments, or text in which `/` divides. `query` is pairs, a mapping, or text in which `&` and
    `=` divide.
    """
    if template is not None:
        if not isinstance(template, Template):
            raise TypeError(f'Expected a t-string such as t"/users/{{name}}", not {type(template).__name__}.')
        if not (scheme is user is password is host is port is path is query is fragment is None):
            raise TypeError("Give either a t-string or parts.")
        return fill(template)
    address = new_address(
        spell_scheme(scheme) if scheme else None,
        None if user is None else spell_userinfo(user),
        None if password is None else spell_userinfo(password),
        None if host is None else spell_host(host),
        None if port is None else spell_port(port),
        "" if path is None else spell_path(path),
    )
    if query is not None:
        query = encode(query, safe="&=") if isinstance(query, str) else build_query(query) or None
    return joined(address, query, None if fragment is None else spell_fragment(fragment))
