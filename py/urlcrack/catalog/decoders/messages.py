"""Decoders for binary messages: protobuf without a schema, DNS, and the click ids of Google and Meta."""

import re
from collections.abc import Iterator
from itertools import islice

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.catalog.decoders.encodings import as_text
from urlcrack.catalog.moments import is_past, moment_text
from urlcrack.catalog.protobuf import Field, fields_of, number_at
from urlcrack.syntax.packing import from_base64
from urlcrack.text import limits

# Real messages start with a low field that is a number or has a length.
_FIRST_BYTES = frozenset(number << 3 | kind for number in range(1, 16) for kind in (0, 2))
_HIGHEST_FIELD = 2047
# Random bytes make a message with this much readable text about once in a million times.
_TEXT_BEYOND_CHANCE = 8
_RECORD_TYPES = {1: "A", 2: "NS", 5: "CNAME", 6: "SOA", 12: "PTR", 15: "MX", 16: "TXT", 28: "AAAA", 33: "SRV"}
_RECORD_TYPES |= {43: "DS", 48: "DNSKEY", 64: "SVCB", 65: "HTTPS", 255: "ANY", 257: "CAA"}
# A query's header: any id, flags, and one question without answers.
_DNS_HEADER = rb"(?s)..[\x00-\x01].\x00\x01\x00{5}[\x00-\x01]"
# Where each form keeps its time, and its ticks in a second. The third form has only the day.
_CLICK_TIMES = (((1,), 10**6), ((3, 1, 1, 1), 10**6), ((1, 1, 1), 1))
_META_APPS = {
    "350685531728": "Facebook for Android",
    "6628568379": "Facebook for iPhone",
    "2220391788200892": "Facebook's website",
    "256281040558": "Facebook's website",
    "124024574287414": "Instagram",
    "567067343352427": "Instagram for Android",
    "437626316973788": "Messenger for iOS",
}


def _bytes_of(value: str) -> bytes:
    """Empty where it is not base64, which then fits no message."""
    try:
        return from_base64(value)
    except ValueError:
        return b""


def _message_in(data: bytes) -> list[Field]:
    """No fields where it is no message."""
    try:
        fields = fields_of(data) if data and data[0] in _FIRST_BYTES else []
    except ValueError:
        return []
    return fields if all(number <= _HIGHEST_FIELD for number, _ in fields) else []


def _leaves(fields: list[Field], path: str = "") -> Iterator[tuple[str, int | str | bytes]]:
    for number, value in fields:
        name = f"{path}{number}"
        if isinstance(value, int):
            yield name, value
        # A message whose first field is number 1 with a length starts with a line feed, and may pass for text.
        elif (text := as_text(value)) is not None and not text.startswith("\n"):
            yield name, text
        elif path.count(".") < limits.VALUE_DEPTH and (inner := _message_in(value)):
            yield from _leaves(inner, name + ".")
        else:
            yield name, value if text is None else text


def _is_convincing(leaf: int | str | bytes, count: int) -> bool:
    if isinstance(leaf, int):
        return count > 2 and (is_past(leaf / 1e3, 2010) or is_past(leaf / 1e6, 2010))
    return isinstance(leaf, str) and len(leaf) >= (_TEXT_BEYOND_CHANCE if count < 3 else _TEXT_BEYOND_CHANCE // 2)


def protobuf_message(data: bytes) -> Decoded | None:
    """One random value in a hundred parses, so it must also hold a text or a time, and a short one more fields."""
    fields = _message_in(data)
    leaves = list(islice(_leaves(fields), limits.VALUE_NODES + 1)) if fields else []
    if not any(_is_convincing(leaf, len(leaves)) for _, leaf in leaves):
        return None
    inner = [(name, f"{len(leaf):,} bytes" if isinstance(leaf, bytes) else str(leaf)) for name, leaf in leaves]
    return Decoded(NodeKind.ENCODING, "protobuf", "without its schema, fields have only numbers", inner)


@decoder(Shape.WORD, Shape.OTHER, keys=("dns",))
def dns_query(value: str, hints: Hints) -> Decoded | None:
    """RFC 8484, section 4.1."""
    data = _bytes_of(value)
    if not re.match(_DNS_HEADER, data):
        return None
    labels, at = [], 12
    while at < len(data) and 0 < data[at] < 64:
        labels.append(data[at + 1 : at + 1 + data[at]].decode("ascii", "backslashreplace"))
        at += 1 + data[at]
    if len(data) < at + 5 or data[at]:
        return None
    kind = int.from_bytes(data[at + 1 : at + 3])
    inner = [("name", ".".join(labels) or "."), ("type", _RECORD_TYPES.get(kind, f"TYPE{kind}"))]
    return Decoded(NodeKind.ENCODING, "DNS query", "as sent over HTTPS", inner)


@decoder(Shape.WORD, keys=("gclid", "dclid"))
def google_click_id(value: str, hints: Hints) -> Decoded | None:
    data = _bytes_of(value)
    for path, per_second in _CLICK_TIMES:
        try:
            seconds = number_at(data, *path) / per_second
        except ValueError:
            continue
        if is_past(seconds, 2005):
            about = "within about a day of " if per_second == 1 else ""
            label = "Google click id, to the day" if about else "Google click id"
            return Decoded(NodeKind.ID, label, f"made {about}{moment_text(seconds)}", moment=seconds)
    return None


@decoder(Shape.WORD, keys=("fbclid",))
def meta_click_id(value: str, hints: Hints) -> Decoded | None:
    """After two letters, names that are each followed by a length and a value."""
    match = re.search(rb"(?s)app_id(.)([0-9]{1,20})", _bytes_of(value[2:].partition("_aem_")[0]))
    if match is None or len(match[2]) < match[1][0]:
        return None
    app = match[2][: match[1][0]].decode()
    return Decoded(NodeKind.ID, "Meta click id", f"clicked in {_META_APPS.get(app, f'the app {app}')}")
