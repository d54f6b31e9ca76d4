"""RFC 3986 §6.2.2 and §6.2.3: only the steps that cannot change what a URL means."""

import re
from collections.abc import Callable
from typing import NamedTuple

from urlcrack.editing.splice import EDITABLE, Parts, splice
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.paths import remove_dot_segments
from urlcrack.syntax.schemes import SPECIAL_PORTS, default_port
from urlcrack.syntax.shorthand import port_number
from urlcrack.syntax.split import C0_OR_SPACE, without_breaks
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.limits import check_length
from urlcrack.text.percent import ESCAPE, UNRESERVED

# An escape right after a stray % stays: decoded, it could complete a new escape.
_DECODABLE = re.compile("%[0-9A-Fa-f]?%[0-9A-Fa-f]{2}|%([0-9A-Fa-f]{2})")
_ESCAPED_DRIVE = re.compile("%(?:[46][1-9A-F]|[57][0-9A])[:|]", re.IGNORECASE)
_UPPER_CASE = re.compile("%[0-9A-Fa-f]{2}|([A-Z]+)")
# What follows these schemes is a bucket and a key, which the stores' tools take letter for letter.
_OBJECT_STORES = frozenset(
    {"s3", "s3a", "s3n", "gs", "gcs", "az", "azure", "abfs", "abfss", "wasb", "wasbs", "adl", "oss", "cos", "cosn"}
    | {"obs", "oci", "r2", "b2", "swift", "minio", "lakefs"}
)


class Normalization(NamedTuple):
    description: str
    result: str


def _each_part(link: Parsed, change: Callable[[str], str]) -> Parts:
    raws = {name: getattr(link.reference, name) for name in EDITABLE if name not in ("scheme", "port")}
    if (raws["host"] or "").startswith("["):
        del raws["host"]
    return {name: change(raw) for name, raw in raws.items() if raw and "%" in raw}


def _decode_unreserved(match: re.Match[str]) -> str:
    return character if match[1] and (character := chr(int(match[1], 16))) in UNRESERVED else match[0]


def _unreserved(link: Parsed) -> Parts:
    # In these schemes the escapes of letters are read as written.
    # In a file URL, %41| would turn into a drive letter.
    is_near_drive = link.scheme == "file" and _ESCAPED_DRIVE.search(link.reference.path)
    if link.scheme in ("data", "blob", "urn") or link.form == Form.JDBC or is_near_drive:
        return {}
    return _each_part(link, lambda raw: _DECODABLE.sub(_decode_unreserved, raw))


def _escape_case(link: Parsed) -> Parts:
    return _each_part(link, lambda raw: ESCAPE.sub(lambda escape: escape[0].upper(), raw))


def _scheme_case(link: Parsed) -> Parts:
    return {"scheme": link.reference.scheme and link.reference.scheme.lower()}


def _host_case(link: Parsed) -> Parts:
    # name:text@Host may as well be a scheme with a path, whose case matters.
    is_unsure = link.scheme_is_assumed and link.reference.password is not None
    host = "" if is_unsure else link.reference.host or ""
    # A zone names an interface, whose case matters.
    name, sign, zone = host.partition("%") if host.startswith("[") else (host, "", "")
    lowered = _UPPER_CASE.sub(lambda match: match[0].lower() if match[1] else match[0], name)
    # An escaped slash makes the host the path of a socket.
    return {"host": lowered + sign + zone} if host and "%2f" not in host.lower() else {}


def _port(link: Parsed) -> Parts:
    raw = link.reference.port
    is_default = raw and port_number(raw) == (default_port(link.scheme) or -1) and not link.scheme_is_assumed
    return {"port": None} if link.reference.host and (raw == "" or is_default) else {}


def _dot_segments(link: Parsed) -> Parts:
    path, is_special = link.reference.path, link.scheme in SPECIAL_PORTS
    # Only browsers read a backslash as a slash, so no result would be right for every reader.
    if not link.reference.scheme or link.form == Form.JDBC or not path.startswith("/") or (is_special and "\\" in path):
        return {}
    path = remove_dot_segments(path, drives=link.scheme == "file")
    return {"path": "/." + path if link.reference.host is None and path.startswith("//") else path}


def _empty_path(link: Parsed) -> Parts:
    needs_slash = (
        link.scheme in SPECIAL_PORTS and link.reference.scheme and link.reference.host and not link.reference.path
    )
    return {"path": "/"} if needs_slash else {}


_Step = tuple[str, Callable[[Parsed], Parts]]
_SCHEME_STEP = ("Wrote the scheme in lower case", _scheme_case)
_STEPS: tuple[_Step, ...] = (
    _SCHEME_STEP,
    ("Decoded escapes of letters, digits and - . _ ~", _unreserved),
    ("Wrote the host in lower case", _host_case),
    ("Wrote escapes in upper case", _escape_case),
    ("Removed the default port", _port),
    ("Applied the dot segments", _dot_segments),
    ("Wrote the empty path as /", _empty_path),
)


def _steps_for(link: Parsed) -> tuple[_Step, ...]:
    lacks_host = link.reference.host == "" and link.reference.user is not None
    if link.is_broken_by_password or link.form == Form.HOST_LIST or lacks_host:
        return ()
    return (_SCHEME_STEP,) if link.scheme in _OBJECT_STORES else _STEPS


def normal_steps(url: str) -> list[Normalization]:
    """The steps that change `url`, each with the text after it."""
    check_length(url)
    text = without_breaks(url.strip(C0_OR_SPACE))
    steps = [Normalization("Removed the spaces and line breaks that browsers skip", text)] if text != url else []
    link = read(text)
    for description, step in _steps_for(link):
        if (text := splice(link.text, step(link))) != link.text:
            steps.append(Normalization(description, text))
            link = read(text)
    return steps


def normalize(url: URLOrText) -> str:
    """The normal spelling of a URL. Reserved characters stay escaped and parameters stay in order."""
    url = as_text(url)
    steps = normal_steps(url)
    return steps[-1].result if steps else url
