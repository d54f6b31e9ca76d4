"""What wrappers share: ways to find the packed target in a link, and ways to unpack it.

A finder gives every candidate that it sees. A step raises ValueError on data that does not fit.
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

_RAW_URL = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:/")
_PROOFPOINT_TOKEN = re.compile(rb"\*(?:\*([A-Za-z0-9_-]))?")
_RUN_LENGTHS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"


class Wrapped(NamedTuple):
    link: Parsed
    path: str
    # The path with the query and fragment, for wrappers that embed raw text across the `?`.
    tail: str


Finder = Callable[[Wrapped], list[str]]
Step = Callable[[Any], Any]


def param(*names: str) -> Finder:
    def find(wrapped: Wrapped) -> list[str]:
        params = wrapped.link.params
        if not any(each.key in names for each in params):
            return []
        # Some servers ignore the case of names, so `URL=` beside `url=` is a rival.
        lowered = [name.lower() for name in names]
        return [each.raw_value for each in params if each.raw_value and each.key.lower() in lowered]

    return find


def google_target(wrapped: Wrapped) -> list[str]:
    """`q` or `url`; in a search result `q` holds the search terms instead."""
    values = param("q", "url")(wrapped)
    return [value for value in values if read(unescape(value)).form != "relative"] or values


def pct_or_raw(name: str, until: str | None = None) -> Finder:
    """A parameter that is either percent-encoded, or a raw URL that runs to the parameter `until`."""

    def find(wrapped: Wrapped) -> list[str]:
        link = wrapped.link
        values = [unescape(raw) for raw in param(name)(wrapped)]
        first = next((each for each in link.params if each.key == name), None)
        if first is None or not _RAW_URL.match(first.raw_value or ""):
            return values
        start = first.value_span[0]
        ends = [each.start - 1 for each in link.params if each.key == until and each.start > start]
        raw = link.text[start : ends[-1] if ends else None]
        own = unescape(first.raw_value or "")
        rivals = [value for value in values if _RAW_URL.match(value) and value != own]
        # Whether the service decodes raw text is not known, which matters where it would change the host.
        if read(unescape(raw)).host != read(raw).host:
            rivals.append(unescape(raw))
        return [raw, *rivals]

    return find


def in_path(pattern: str) -> Finder:
    return lambda wrapped: re.findall(pattern, wrapped.path)


def in_tail(pattern: str) -> Finder:
    return lambda wrapped: [match[1]] if (match := re.match(pattern, wrapped.tail, re.DOTALL)) else []


def translate_proxy(wrapped: Wrapped) -> list[str]:
    link = wrapped.link
    reference, own = link.reference, {each.key: each.value or "" for each in link.params}
    label = own.get("_x_tr_hp", "") + (link.host.name if link.host else "").removesuffix(".translate.goog")
    encodings = own.get("_x_tr_enc", "").split(",")
    label = label.removeprefix("1-") if "1" in encodings else label
    prefix = "xn--" if "0" in encodings and label.startswith("0-") else ""
    host = prefix + "-".join(piece.replace("-", ".") for piece in label[2 if prefix else 0 :].split("--"))
    is_ambiguous = any(own[each.key] != (each.value or "") for each in link.params if each.key.startswith("_x_tr_"))
    if is_ambiguous or not re.fullmatch(r"[\w.-]+", host):
        return []
    pieces = [] if reference.query is None else reference.query.split("&")
    kept = [piece for piece in pieces if not piece.startswith("_x_tr_")]
    query = "?" + "&".join(kept) if kept else ""
    fragment = "" if reference.fragment is None else "#" + reference.fragment
    return [f"{'http' if own.get('_x_tr_sch') == 'http' else 'https'}://{host}{wrapped.path}{query}{fragment}"]


pct = unescape
base64 = from_base64


def text(data: bytes) -> str:
    return data.decode()


def zlib(data: bytes) -> bytes:
    inflated = inflate(data, ZLIB, limits.URL_LENGTH)
    if len(inflated) > limits.URL_LENGTH:
        raise ValueError("it unpacks to more than the longest URL")
    return inflated


def drop(count: int) -> Step:
    return lambda data: data[count:]


def pct_if_encoded(value: str) -> str:
    return value if _RAW_URL.match(value) else unescape(value)


def _only(values: list[Any]) -> str:
    if not values or not isinstance(values[0], str) or any(value != values[0] for value in values):
        raise ValueError("it does not hold exactly one target")
    return values[0]


def json_key(name: str) -> Step:
    def step(data: str | bytes) -> str:
        try:
            members = json.loads(data, object_pairs_hook=tuple)
        except RecursionError as error:
            raise ValueError("its JSON is nested too deeply") from error
        return _only([value for key, value in members if key == name] if isinstance(members, tuple) else [])

    return step


def form_key(name: str) -> Step:
    return lambda data: _only([value for key, value in decode_pairs(data.decode()) if key == name])


def dotted_field(index: int) -> Step:
    return lambda value: _only(value.split(".")[index : index + 1])


def url_field(data: bytes) -> str:
    """The one URL among fields that NULs divide."""
    return _only([field.decode() for field in re.findall(rb"(?i)(?:https?|ftp)://[^\0]+", data)])


def two_slashes(url: str) -> str:
    return re.sub(r"\A([A-Za-z][A-Za-z0-9+.-]*:/)(?!/)", r"\1/", url) if url[:5].lower() != "file:" else url


def amp_scheme(rest: str) -> str:
    return "https://" + rest[2:] if rest.startswith("s/") else "http://" + rest


def postmark_scheme(rest: str) -> str:
    kind, _, target = rest.partition("/")
    return target if _RAW_URL.match(target) else f"http{'s' if 's' in kind else ''}://{target}"


def proofpoint_v2(value: str) -> str:
    return value.replace("-", "%").replace("_", "/")


def proofpoint_v3(value: str) -> str:
    """Put the characters of the trailer back where the stars stand."""
    body, _, trailer = value.rpartition("__;")
    removed, position = from_base64(trailer), 0

    def restore(token: re.Match[bytes]) -> bytes:
        nonlocal position
        start = position
        position += _RUN_LENGTHS.index(token[1]) + 2 if token[1] else 1
        while not token[1] and position < len(removed) and removed[position] & 0xC0 == 0x80:
            position += 1
        if position > len(removed):
            raise ValueError("its trailer is too short")
        return removed[start:position]

    return _PROOFPOINT_TOKEN.sub(restore, body.encode()).decode()
