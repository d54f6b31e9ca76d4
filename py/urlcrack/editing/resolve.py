"""Resolve a reference against a base: as a browser does for its special schemes, else by RFC 3986 §5."""

import re
from typing import NamedTuple

from urlcrack.syntax.paths import directory_of, remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import Reference, scheme_of, split, split_as_browser
from urlcrack.syntax.url import URL, base_fields, fields_of, href_of
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import check_length

_LEADING_DOTS = re.compile(r"(?:\.\.?(?:/|\Z))*")


class Resolution(NamedTuple):
    url: str
    standard: str
    # The path before its dot segments were applied, and each of them with the segment that it removed.
    merged_path: str
    dot_segments: tuple[tuple[str, str | None], ...]


def _merge(base_path: str, base_has_authority: bool, reference: Reference) -> str:
    """RFC 3986 §5.2.3"""
    path = reference.path
    if reference.scheme or reference.authority is not None or path.startswith("/"):
        return path
    if not path:
        return base_path
    return f"{directory_of(base_path)}/{path}" if base_has_authority or "/" in base_path else path


def _without_dots(path: str) -> str:
    """RFC 3986 §5.2.4, which also takes paths that do not start with a slash."""
    path = _LEADING_DOTS.sub("", path, count=1)
    if path.startswith("/") or not path:
        return remove_dot_segments(path, escaped=False)
    removed: list[tuple[str, str | None]] = []
    rest = path.partition("/")
    tail = remove_dot_segments(rest[1] + rest[2], escaped=False, removed=removed)
    return tail if ("..", None) in removed else rest[0] + tail


def _by_rfc(base: Reference, reference: Reference) -> str:
    """RFC 3986 §5.2.2 and §5.3"""
    inherits = reference.scheme is None and reference.authority is None
    authority = base.authority if inherits else reference.authority
    path, query = base.path, reference.query
    if inherits and not reference.path:
        query = base.query if query is None else query
    else:
        path = _without_dots(_merge(base.path, base.authority is not None, reference))
    if authority is None and path.startswith("//"):
        # Without the dot, the path would be read back as a host.
        path = "/." + path
    tail = (("//", authority), ("", path), ("?", query), ("#", reference.fragment))
    return f"{reference.scheme or base.scheme}:" + "".join(mark + raw for mark, raw in tail if raw is not None)


def resolve(base: URLOrText, reference: URLOrText) -> str:
    """The absolute URL that `reference` stands for in a document at `base`."""
    if not type(base) is type(reference) is str:
        base, reference = as_text(base), as_text(reference)
    if base.startswith(("https:", "http:")) or scheme_of(base) in SPECIAL_PORTS:
        return href_of(fields_of(reference, base_fields(base)))
    check_length(base)
    check_length(reference)
    parent = split(base)
    if parent.scheme is None:
        raise URLError("base-not-absolute", "The base needs a scheme, such as https:.")
    return _by_rfc(parent, split(reference))


def explain_resolution(base: str, reference: str) -> Resolution:
    url, scheme = resolve(base, reference), scheme_of(base)
    is_special = scheme in SPECIAL_PORTS
    if is_special:
        own = scheme_of(reference)
        cut = split_as_browser(reference, own, scheme)
        cut = cut._replace(path=cut.path.replace("\\", "/"), scheme=None if own == scheme else own)
        merged = _merge(URL(base).pathname, True, cut)
    else:
        parent = split(base)
        merged = _merge(parent.path, parent.authority is not None, split(reference))
    removed: list[tuple[str, str | None]] = []
    remove_dot_segments("/" + merged.removeprefix("/"), escaped=is_special, removed=removed)
    return Resolution(url, "the URL Standard" if is_special else "RFC 3986", merged, tuple(removed))
