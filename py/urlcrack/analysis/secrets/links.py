"""The secrets of a link, also those in its values and behind its wrappers."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlcrack.analysis.secrets.signs import MASK, RANDOM_LOOKING, SecretKind, kind_of_field, secrets_by_shape
from urlcrack.analysis.unwrapping import follow
from urlcrack.analysis.values import Node, Value, read_values
from urlcrack.catalog.decoders.record import NodeKind
from urlcrack.catalog.sites import site_at
from urlcrack.editing.nested import read_inner
from urlcrack.editing.respell import raw_offsets
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, decode_value, looks_like_link
from urlcrack.syntax.schemes import SCHEMES, SPECIAL_PORTS
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, covered

# user:password@ with no slashes before it, as in sip: and in Go's MySQL strings.
_BARE_CREDENTIALS = re.compile(r"(?:sips?:)?+[^\s:@/]+:(?!//)(\S+)@")
_NODE_KINDS = {NodeKind.TOKEN: SecretKind.TOKEN, NodeKind.LIMIT: SecretKind.UNREAD}


class Secret(NamedTuple):
    kind: SecretKind
    # Where it stands, in words.
    label: str
    span: Span


def _in_userinfo(link: Parsed) -> Iterator[Secret]:
    reference, user = link.reference, link.reference.user or ""
    if spilled := link.spilled_password:
        yield Secret(SecretKind.PASSWORD, "the password", spilled.span)
    if reference.password and reference.password != MASK:
        yield Secret(SecretKind.PASSWORD, "the password", reference.span("password"))
    elif user not in ("", MASK) and reference.password is None and link.scheme in ("redis", "rediss"):
        yield Secret(SecretKind.PASSWORD, "the user name", reference.span("user"))
    # https://<token>@host/ is how many APIs take a key.
    if len(user) >= 20 and RANDOM_LOOKING.match(user) and re.fullmatch(r"[\w-]+", user):
        yield Secret(SecretKind.TOKEN, "the user name", reference.span("user"))
    is_bare = reference.authority is None and (link.scheme in ("sip", "sips") or link.scheme not in SCHEMES)
    if is_bare and (match := _BARE_CREDENTIALS.match(link.text)) and match[1] != MASK:
        yield Secret(SecretKind.PASSWORD, "the link", match.span(1))


def _in_text(link: Parsed) -> list[Secret]:
    found = [Secret(kind, "the link", span) for kind, span in secrets_by_shape(link.text)]
    site = site_at(link.host)
    for pattern in site.secret_paths if site else ():
        match = re.compile(pattern).match(link.text, *link.reference.span("path"))
        found += [Secret(SecretKind.TOKEN, "the path", match.span(1))] if match and match[1] != MASK else []
    return found


def _in_param(link: Parsed, param: Param, has_state: bool) -> list[Secret]:
    key, value, _, raw, _, end = param
    if kind := kind_of_field(key, value, has_state):
        # Drivers take a # in a connection string as part of the value.
        if link.scheme not in SPECIAL_PORTS and kind == SecretKind.PASSWORD and link.text.startswith("#", end):
            end = (link.text + "&").index("&", end)
        return [Secret(kind, f"“{key[:40]}”", (param.value_span[0], end))]
    if value is None or raw is None or "%" not in raw or not (shaped := list(secrets_by_shape(value))):
        return []
    at, start = raw_offsets(raw), param.value_span[0]
    return [Secret(kind, f"“{key[:40]}”", (start + at[a], start + at[b])) for kind, (a, b) in shaped]


def _kinds_inside(node: Node) -> set[SecretKind]:
    kinds: set[SecretKind | None] = set()
    for each in node.walk():
        if each.kind is NodeKind.FIELD:
            kinds.add(kind_of_field((each.name or "").rpartition(".")[2], each.text, "state=" in node.text[:5000]))
        elif each.kind is NodeKind.URL:
            inner = read(each.text)
            kinds.update(secret.kind for secret in (*_in_userinfo(inner), *_in_text(inner)))
        else:
            kinds.add(_NODE_KINDS.get(each.kind))
            kinds.update(kind for kind, _ in secrets_by_shape(each.text))
    return {kind for kind in kinds if kind}


def _in_value(link: Parsed, value: Value, depth: int) -> list[Secret]:
    kinds = _kinds_inside(value.node)
    if not kinds:
        return []
    start, end = value.span
    raw = link.text[start:end]
    text = decode_value(raw, link.plus_is_space) if value.key is not None else unescape(raw)
    is_small = depth < limits.VALUE_DEPTH and len(raw) <= limits.SECRET_LOCATED_LENGTH
    if is_small and looks_like_link(text) and value.node.kind is not NodeKind.LIMIT:
        inner, added = read_inner(text)
        at = [start] * len(added) + [start + offset for offset in raw_offsets(raw)]
        found = secrets_in(inner, read_values(inner), depth + 1)
        return [Secret(kind, value.label, (at[span[0]], at[span[1]])) for kind, _, span in found]
    # Inside base64 or the like no smaller stretch can be named.
    return [Secret(kind, value.label, value.span) for kind in sorted(kinds)]


def secrets_in(link: Parsed, values: Sequence[Value], depth: int = 0) -> list[Secret]:
    """Those with the most telling label come first. Their spans may overlap."""
    found = [] if link.is_canonical else list(_in_userinfo(link))
    has_state = "state=" in link.text
    for param in link.params + link.fragment_params:
        found += _in_param(link, param, has_state)
    for value in values:
        found += _in_value(link, value, depth)
    return found + _in_text(link)


def secret_spans(link: Parsed, only: SecretKind | None = None) -> list[Span]:
    """The stretches to hide, also where a wrapper has packed a secret out of sight."""

    def own(hop: Parsed) -> list[Span]:
        return [secret.span for secret in secrets_in(hop, read_values(hop)) if only in (None, secret.kind)]

    spans = own(link)
    hops = follow(read(covered(link.text, spans, MASK)) if spans else link)
    inner = [target for _, layer in hops if layer for target in layer.targets]
    # Masking may have broken the packing, which hides the rest from us but not from a patient reader.
    before = [target for _, layer in follow(link) if layer for target in layer.targets] if spans else inner
    if any(map(own, inner)) or (len(inner) < len(before) and any(map(own, before))):
        return [*spans, (link.reference.span("path")[0] + 1, len(link.text))]
    return spans
