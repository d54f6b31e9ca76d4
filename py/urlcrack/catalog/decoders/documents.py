"""Decoders for values with a structure of their own: URLs, queries, JSON, JWT and SAML."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.syntax.packing import from_base64
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import decode_pairs, looks_like_link, looks_like_pairs
from urlcrack.syntax.split import C0_OR_SPACE, without_breaks
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text import limits

JWT = re.compile(r"eyJ[\w-]{4,}+\.[\w-]*+\.[\w-]*+(?:\.[\w-]++\.[\w-]++)?", re.ASCII)
_OPAQUE_URL = re.compile(r"(?:javascript|vbscript|data|mailto|https?):\S|www\.[\w-]+\.\w|\\[/\\]\w", re.IGNORECASE)
_SAML_ATTRIBUTES = frozenset(
    {"ID", "IssueInstant", "Destination", "AssertionConsumerServiceURL", "InResponseTo", "NotBefore"}
    | {"NotOnOrAfter", "Recipient", "ForceAuthn", "ProtocolBinding", "Name", "Value"}
)
_SAML_ELEMENTS = frozenset({"Issuer", "NameID", "Audience", "AttributeValue", "StatusMessage", "SessionIndex"})


def _leaves(data: object, path: str = "") -> Iterator[tuple[str, str]]:
    # An empty list or object inside a document is a value of its own.
    if isinstance(data, dict | list) and (data or not path):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            yield from _leaves(value, f"{path[-100:]}.{key}" if path else str(key))
    else:
        yield path, data if isinstance(data, str) else json.dumps(data)


def _members(text: str | bytes) -> list[tuple[str, str]] | None:
    try:
        return list(islice(_leaves(json.loads(text)), limits.VALUE_NODES + 1))
    except ValueError, RecursionError:
        return None


@decoder(Shape.OTHER)
def json_document(value: str, hints: Hints) -> Decoded | None:
    members = _members(value) if value[0] in "{[" and value.rstrip()[-1:] in "}]" else None
    return Decoded(NodeKind.JSON, "JSON", value, members) if members else None


@decoder(Shape.OTHER)
def jwt(value: str, hints: Hints) -> Decoded | None:
    token = value.removeprefix("Bearer ")
    if not token.startswith("eyJ") or not JWT.fullmatch(token):
        return None
    pieces = token.split(".")
    try:
        header = _members(from_base64(pieces[0])) or []
        claims = _members(from_base64(pieces[1])) or [] if len(pieces) == 3 else []
    except ValueError:
        return None
    if "alg" not in dict(header):
        return None
    state = "encrypted" if len(pieces) == 5 else "signature not verified"
    state += "; alg none means that it is unsigned" if dict(header)["alg"].lower() == "none" else ""
    return Decoded(NodeKind.TOKEN, "JWT", state, [*((f"header.{name}", inner) for name, inner in header), *claims])


@decoder(Shape.OTHER)
def saml(value: str, hints: Hints) -> Decoded | None:
    if (
        not value.lstrip().startswith("<")
        or "saml" not in value[: limits.RECOGNISED_LENGTH].lower()
        or "<!DOCTYPE" in value
    ):
        return None
    from pyexpat import ExpatError, ParserCreate

    elements: list[str] = []
    fields: list[tuple[str, str]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        elements.append(tag.rpartition(":")[2])
        fields.extend(item for item in attributes.items() if item[0] in _SAML_ATTRIBUTES)

    def characters(text: str) -> None:
        if elements[-1] in _SAML_ELEMENTS and text.strip():
            fields.append((elements[-1], text.strip()))

    parser = ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, characters
    try:
        parser.Parse(value.strip(), True)
    except ExpatError, ValueError:
        return None
    kind = NodeKind.TOKEN if elements[0] == "Response" else NodeKind.DOCUMENT
    return Decoded(kind, f"SAML {elements[0][:40]}", value, fields)


@decoder(Shape.OTHER)
def url(value: str, hints: Hints) -> Decoded | None:
    start = without_breaks(value[: limits.RECOGNISED_LENGTH].lstrip(C0_OR_SPACE))
    if not (looks_like_link(start) or _OPAQUE_URL.match(start)):
        return None
    if looks_like_pairs(value):
        pairs = decode_pairs(value)
        is_clear = len(pairs) > 1 and all(inner is not None for _, inner in pairs[:2])
        inner = [(key, inner or "") for key, inner in pairs[: limits.VALUE_NODES + 1]]
        return Decoded(NodeKind.QUERY, "query", value, inner, convincing=is_clear)
    link = read(value)
    params = (link.params + link.fragment_params)[: limits.VALUE_NODES + 1]
    if not params and (link.url is None or (link.form == Form.BARE_HOST and not link.host)):
        return None
    named: list[tuple[str | None, str]] = [(param.key, param.value or "") for param in params]
    if link.reference.fragment and not link.fragment_params:
        named.append((None, link.reference.fragment))
    kind = NodeKind.URL if link.url else NodeKind.RELATIVE_URL
    return Decoded(kind, str(kind), value, named)


@decoder(Shape.OTHER)
def email(value: str, hints: Hints) -> Decoded | None:
    if "@" not in value or not EMAIL.fullmatch(value) or not is_known_tld(value.rpartition(".")[2].lower()):
        return None
    return Decoded(NodeKind.EMAIL, "email address", value)
