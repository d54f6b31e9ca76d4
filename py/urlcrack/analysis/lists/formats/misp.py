"""MISP's events and attributes in JSON: https://www.misp-standard.org/rfc/misp-standard-core.html."""

from collections.abc import Iterator
from typing import Any

from urlcrack.analysis.lists.formats.indicator_types import read_typed
from urlcrack.analysis.lists.lines import Line

NAME = "a MISP event"
# Related events and proposed attributes are not the event's own.
_HOLDERS = ("response", "Event", "Object", "Attribute")
NOT_FOR_DETECTION = Line(skipped="an indicator that is not marked for detection (to_ids)")


def recognises(document: Any) -> bool:
    first = document[0] if isinstance(document, list) and document else document
    if isinstance(first, dict) and "response" in first:
        return recognises(first["response"])
    return isinstance(first, dict) and any(key in first for key in ("Event", "Attribute", "Object"))


def is_set(flag: object) -> bool:
    return str(flag).lower() not in ("0", "false", "no", "none")


def read(node: Any) -> Iterator[Line]:
    match node:
        case list():
            for each in node:
                yield from read(each)
        case {"deleted": deleted} if is_set(deleted):
            yield Line(skipped="a deleted indicator")
        case {"type": str(kind), "value": str(value)}:
            line = read_typed(kind, value)
            yield line if line.skipped or is_set(node.get("to_ids", True)) else NOT_FOR_DETECTION
        case dict():
            for key in _HOLDERS:
                yield from read(node.get(key))
