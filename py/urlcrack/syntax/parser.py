"""The URL Standard's basic URL parser, one function a component, on top of the splitter.

https://url.spec.whatwg.org/#concept-basic-url-parser, at revision 6ae84860d128 (2 July 2026).
"""

import re
from typing import NamedTuple

from urlcrack.syntax.encode_sets import C0_CONTROL, FRAGMENT, PATH, QUERY, SPECIAL_QUERY, USERINFO
from urlcrack.syntax.host_parser import parse_host
from urlcrack.syntax.paths import STARTS_WITH_DRIVE, directory_of, remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.split import Reference, without_breaks
from urlcrack.syntax.validation_errors import failure
from urlcrack.text.charsets import charset_named, well_formed
from urlcrack.text.errors import URLError
from urlcrack.text.percent import escape_bytes

_Authority = tuple[str, str, str | None, str | None]
# A Record's fields in a plain tuple. Making a Record would add a sixth to the time of parsing.
Fields = tuple[str, str, str, str | None, str | None, str, str | None, str | None]
MAX_PORT = 65535


class Record(NamedTuple):
    """The standard's URL record, with every component serialized."""

    scheme: str
    user: str
    password: str
    host: str | None
    port: str | None
    path: str
    query: str | None
    fragment: str | None


def has_opaque_path(fields: Fields) -> bool:
    _, _, _, host, _, path, _, _ = fields
    return host is None and not path.startswith("/")


def parse_port(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise failure("port-invalid")
    port = int(text.lstrip("0")[:6] or "0")
    if port > MAX_PORT:
        raise failure("port-out-of-range")
    return port


def _authority(reference: Reference, scheme: str) -> _Authority:
    special = scheme in SPECIAL_PORTS
    host = without_breaks(reference.host or "")
    part, port = "host", None
    try:
        if host:
            host = parse_host(host, special, [])
        elif scheme != "file" and (special or reference.user is not None or reference.port is not None):
            raise failure("host-missing")
        if reference.port and (digits := without_breaks(reference.port)):
            part = "port"
            number = parse_port(digits)
            port = None if number == SPECIAL_PORTS.get(scheme) else str(number)
    except URLError as error:
        error.span = reference.span(part)
        raise
    return (
        USERINFO.encode(without_breaks(reference.user)) if reference.user else "",
        USERINFO.encode(without_breaks(reference.password)) if reference.password else "",
        "" if host == "localhost" and scheme == "file" else host,
        port,
    )


def _opaque_path(path: str, reference: Reference) -> str:
    path = C0_CONTROL.encode(path)
    is_followed = reference.query is not None or reference.fragment is not None
    return path[:-1] + "%20" if is_followed and path.endswith(" ") else path


def _merged_path(path: str, base_path: str, is_file: bool) -> str:
    if is_file and STARTS_WITH_DRIVE.match(path.removeprefix("/")):
        return "/" + path.removeprefix("/")
    if not path.startswith("/"):
        return f"{directory_of(base_path, drives=is_file)}/{path}"
    return base_path[:3] + path if is_file and STARTS_WITH_DRIVE.match(base_path, 1) else path


def _query(text: str, scheme: str, charset: str) -> str:
    if scheme not in SPECIAL_PORTS:
        return QUERY.encode(text)
    if charset == "utf-8" or scheme in ("ws", "wss"):
        return SPECIAL_QUERY.encode(text)
    codec = charset_named(charset)
    if codec.name.startswith("utf-"):
        return SPECIAL_QUERY.encode(text)
    text = well_formed(text)
    missing = re.escape("".join(codec.missing(text)))
    pieces = re.split(f"([{missing}])", text) if missing else [text]
    pieces[::2] = [escape_bytes(codec.write(piece), SPECIAL_QUERY.table) for piece in pieces[::2]]
    # The shift characters of ISO-2022-JP are reported as U+FFFD.
    pieces[1::2] = [f"%26%23{0xFFFD if piece.isascii() else ord(piece)}%3B" for piece in pieces[1::2]]
    return "".join(pieces)


def on_base(base: Fields, path: str, query: str | None, fragment: str | None) -> Fields:
    """The encoded parts of a reference that has no authority, with what they take from the base."""
    scheme, user, password, host, port, base_path, base_query, _ = base
    if not path:
        return scheme, user, password, host, port, base_path, base_query if query is None else query, fragment
    is_file = scheme == "file"
    path = remove_dot_segments(_merged_path(path, base_path, is_file), drives=is_file)
    return scheme, user, password, host, port, path, query, fragment


def parse(reference: Reference, scheme: str | None, base: Fields | None, charset: str = "utf-8") -> Fields:
    """Parse what `split_as_browser` cut, given the same `scheme`."""
    path = without_breaks(reference.path)
    query, fragment = reference.query, reference.fragment
    if scheme is None:
        is_fragment_only = reference.authority is None and not path and query is None and fragment is not None
        if base is None or (has_opaque_path(base) and not is_fragment_only):
            raise failure("missing-scheme-non-relative-URL", (0, len(reference.text)))
        scheme = base[0]
    elif base and (base[0] != scheme or scheme not in SPECIAL_PORTS):
        base = None
    if query is not None:
        query = _query(without_breaks(query), scheme, charset)
    if fragment is not None:
        fragment = FRAGMENT.encode(without_breaks(fragment))

    special, is_file = scheme in SPECIAL_PORTS, scheme == "file"
    if special:
        path = path.replace("\\", "/")
    authority: _Authority
    if reference.authority is not None:
        authority = _authority(reference, scheme)
    elif base:
        return on_base(base, PATH.encode(path), query, fragment)
    elif special or path.startswith("/"):
        authority = ("", "", "" if is_file else None, None)
    else:
        return scheme, "", "", None, None, _opaque_path(path, reference), query, fragment

    if special and not path.startswith("/"):
        path = "/" + path
    return scheme, *authority, remove_dot_segments(PATH.encode(path), drives=is_file), query, fragment
