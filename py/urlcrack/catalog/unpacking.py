"""What wrappers share: ways to find the packed target in a link, and ways to unpack it.

A finder gives every candidate that it sees. An unpacker raises ValueError on data that does not fit.
"""

import json
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from urlcrack.syntax.packing import ZLIB, from_base64, inflate
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import decode_pairs
from urlcrack.text import limits
from urlcrack.text.percent import unescape

RAW_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:/")
_CHARACTER_REFERENCE = re.compile(r"&(#[0-9]{1,8};|#[xX][0-9A-Fa-f]{1,8};|\w{2,32};)")


class Wrapped(NamedTuple):
    link: Parsed
    path: str
    # The path with the query, for wrappers that embed raw text across the `?`. No browser sends the fragment.
    tail: str
    # With its #, or empty. A browser keeps it over a redirect.
    fragment: str


Finder = Callable[[Wrapped], list[str]]
Unpacker = Callable[[Any], Any]


def param(*names: str) -> Finder:
    lowered = [name.lower() for name in names]

    def find(wrapped: Wrapped) -> list[str]:
        values, is_named = [], False
        for key, _, _, raw_value, _, _ in wrapped.link.params:
            # Some servers ignore the case of names, so `URL=` beside `url=` is a rival.
            if key.lower() in lowered:
                is_named = is_named or key in names
                values += [raw_value] if raw_value else []
        return values if is_named else []

    return find


def first_value(link: Parsed, name: str) -> str:
    return next((each.value or "" for each in link.params if each.key.removeprefix("amp;") == name), "")


def pct_or_raw(name: str, until: str | None = None, unescape_raw: Callable[[str], str] = str) -> Finder:
    """A parameter that is either percent-encoded, or a raw URL that runs to the parameter `until`."""
    find_raw = param(name)

    def find(wrapped: Wrapped) -> list[str]:
        link = wrapped.link
        values = [unescape(raw) for raw in find_raw(wrapped)]
        first = next((each for each in link.params if each.key == name), None)
        if first is None or not RAW_URL.match(first.raw_value or ""):
            return values
        start = first.value_span[0]
        ends = [each.start - 1 for each in link.params if each.key.removeprefix("amp;") == until and each.start > start]
        raw = link.text[start : ends[-1] if ends else None]
        own = unescape(first.raw_value or "")
        rivals = [value for value in values if RAW_URL.match(value) and value != own]
        # Whether the service decodes raw text is not known, which matters where it would change the host.
        if read(unescape(raw)).host != read(raw).host:
            return [raw, unescape(raw), *rivals]
        return [unescape_raw(raw), *rivals]

    return find


def in_path(pattern: str) -> Finder:
    return lambda wrapped: re.findall(pattern, wrapped.path)


def in_tail(pattern: str) -> Finder:
    return lambda wrapped: [match[1]] if (match := re.match(pattern, wrapped.tail, re.DOTALL)) else []


def either(*finders: Finder) -> Finder:
    """For a service with several forms. A link in two of them at once has rival targets."""
    return lambda wrapped: [value for find in finders for value in find(wrapped)]


def to_the_end(start: str) -> Finder:
    """All that follows the regex `start`, for a target that stands raw at the end of the link."""
    return lambda wrapped: [rest + wrapped.fragment for rest in in_tail(start + "(.+)")(wrapped)]


pct = unescape
base64 = from_base64


def text(data: bytes) -> str:
    return data.decode()


def zlib(data: bytes) -> bytes:
    inflated = inflate(data, ZLIB, limits.URL_LENGTH)
    if len(inflated) > limits.URL_LENGTH:
        raise ValueError("it unpacks to more than the longest URL")
    return inflated


def drop(count: int) -> Unpacker:
    return lambda data: data[count:]


def pct_if_encoded(value: str) -> str:
    return value if RAW_URL.match(value) else unescape(value)


def only(values: list[Any]) -> str:
    if not values or not isinstance(values[0], str) or any(value != values[0] for value in values):
        raise ValueError("it does not hold exactly one target")
    return values[0]


def json_key(name: str) -> Unpacker:
    def unpacker(data: str | bytes) -> str:
        try:
            members = json.loads(data, object_pairs_hook=tuple)
        except RecursionError as error:
            raise ValueError("its JSON is nested too deeply") from error
        return only([value for key, value in members if key == name] if isinstance(members, tuple) else [])

    return unpacker


def form_key(name: str) -> Unpacker:
    return lambda data: only([value for key, value in decode_pairs(data.decode()) if key == name])


def dotted_field(index: int) -> Unpacker:
    return lambda value: only(value.split(".")[index : index + 1])


def entities(url: str) -> str:
    """Undo HTML's character references. Only those with a semicolon count, so `&region=` and `&copy=` stay."""

    def character(reference: re.Match[str]) -> str:
        import html.entities

        return (
            html.unescape(reference[0])
            if reference[1][0] == "#"
            else html.entities.html5.get(reference[1], reference[0])
        )

    return _CHARACTER_REFERENCE.sub(character, url)


def two_slashes(url: str) -> str:
    return re.sub(r"\A([A-Za-z][A-Za-z0-9+.-]*:/)(?!/)", r"\1/", url) if url[:5].lower() != "file:" else url


def its_host(url: str) -> str:
    host = read(url).host
    if host is None:
        raise ValueError("it names no host")
    return host.ascii


def on_site(origin: str) -> Unpacker:
    """For a service whose links to its own pages are relative."""
    return lambda target: origin + target if re.match("/[A-Za-z]", target) else target


def with_https(rest: str) -> str:
    return rest if RAW_URL.match(rest) else "https://" + rest


def under_scheme(scheme: str, rest: str) -> str:
    """For a service that leaves the scheme out. What it does with a whole URL in that place is not known."""
    if RAW_URL.match(rest):
        raise ValueError("it has a whole URL where a host belongs")
    return f"{scheme}://{rest}"
