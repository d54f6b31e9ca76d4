"""PHP's `parse_url`."""

import re

from urlcrack.catalog.parsers.oddity import has_odd_authority
from urlcrack.catalog.parsers.parser import REFUSED, Fields, Model, Outcome
from urlcrack.syntax.split import split

_CONTROL = re.compile(r"[\x00-\x1f\x7f]")
# A scheme may start with any of its characters.
_SCHEME = re.compile(r"[A-Za-z0-9+.-]+:")
# Before anything else, what stands at the first colon may be a port.
_BARE_PORT = re.compile(r"[^:]*:([0-9]{1,5})(?:/|\Z)")
# A port is read as C reads a number, and what follows its digits is ignored.
_PORT = re.compile(r"[\t-\r ]*([+-]?[0-9]+)")


def _with_authority(text: str, port: int | None = None) -> Fields | Outcome:
    reference = split("//" + text)
    host = (reference.authority or "").rpartition("@")[2]
    if ":" in host and not (host.startswith("[") and host.endswith("]")):
        host, _, written = host.rpartition(":")
        if written and port is None:
            digits = _PORT.match(written) if len(written.encode(errors="replace")) <= 5 else None
            port = int(digits[1]) if digits else -1
    if not host or not 0 <= (port or 0) <= 65535:
        return REFUSED
    host, user, path = (_CONTROL.sub("_", part) for part in (host, reference.user or "", reference.path))
    return Fields(host, port, user, path)


def _path_only(text: str) -> Fields:
    return Fields(path=_CONTROL.sub("_", text.partition("#")[0].partition("?")[0]))


def _predict(text: str) -> Fields | Outcome:
    scheme, port = _SCHEME.match(text), _BARE_PORT.match(text)
    front = text.partition(":")[0]
    if port and "?" not in front and "#" not in front:
        return _with_authority(text.removeprefix("//"), int(port[1]))
    if text == ":":
        return REFUSED
    if scheme is None:
        return _with_authority(text[2:]) if text.startswith("//") else _path_only(text)
    rest = text[scheme.end() :]
    if front.lower() == "file" and rest.startswith("///"):
        return _path_only(rest[3 if rest[4:5] == ":" else 2 :])
    return _with_authority(rest[2:]) if rest.startswith("//") else _path_only(rest)


PARSER = Model("PHP parse_url", "PHP", "8.4.27", _predict, "Returns false.", has_odd_authority, rank=8)
