"""Where a link holds passwords and tokens, and the link without them."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from urlcrack import limits
from urlcrack.editing.nested import read_inner
from urlcrack.editing.respell import raw_offsets
from urlcrack.percent import unescape
from urlcrack.spans import Span, covered
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import decode_value, looks_like_link
from urlcrack.unwrap.chain import follow
from urlcrack.values.documents import JWT
from urlcrack.values.signed import SIGNATURE_KEYS
from urlcrack.values.tree import FIELD, LIMIT, Node, Value, read_values

MASK = "REDACTED"
PASSWORD, TOKEN, SIGNATURE, UNREAD = "password", "token", "signature", "unread"

_PASSWORD_KEY = re.compile(r"(?:pass(?:wor)?d|passphrase|pwd|(?:\A|[_.-])pass|\Apw)\Z")
_TOKEN_KEY = re.compile(
    r"(?:token|secret|(?:api|access|secret|private|account|auth|subscription|license|app)[_-]?key)\Z"
    r"|\A(?:jwt|bearer|authorization|code_verifier|client_assertion|assertion|samlresponse|id_token_hint"
    r"|[a-z]*sess(?:ion)?_?id|otp)\Z"
)
_HARMLESS_KEY = re.compile("page|next|cursor|continuation|sync|trace")
# Everyday names, which hold a secret only when the value looks like one.
_WEAK_KEYS = frozenset({"key", "code", "auth", "session", "sid", "ticket", "oobcode"})
_RANDOM_LOOKING = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])\S{16}")
_TOKEN_SHAPES = re.compile(
    rf"{JWT.pattern}|gh[pousr]_\w{{30,}}|github_pat_\w{{30,}}|glpat-[\w-]{{20,}}|xox[abeprs]-[\w-]{{10,}}"
    r"|[sr]k_(?:live|test)_\w{10,}|AIza[\w-]{35}|ya29\.[\w.-]{20,}",
    re.ASCII,
)
_TOKEN_START = re.compile(r"(?<![A-Za-z0-9_-])(?=eyJ|gh[pousr]_|github_pat_|glpat-|xox|[sr]k_|AIza|ya29)")
_has_token_prefix = re.compile(r"eyJ|gh[pousr]_|github_pat_|glpat-|xox|[sr]k_|AIza|ya29").search
_SECRET_PATHS = {
    "slack.com": re.compile(r"/(?:services|workflows|triggers)/T\w+/\w+/([\w/]+)"),
    "discord.com": re.compile(r"/api/(?:v\d+/)?webhooks/\d+/([\w-]+)"),
    "telegram.org": re.compile(r"/(?:file/)?bot\d+:([\w-]+)"),
}
_PATH_PARAMETER = re.compile(r";(?:jsessionid|password|pwd)=([^;/?#]+)", re.IGNORECASE)


class Secret(NamedTuple):
    kind: str
    # Where it stands, in words.
    label: str
    span: Span


@lru_cache(maxsize=4096)
def _kind_by_name(key: str) -> str | None:
    name = key.lower().removeprefix("amp;").rstrip("]")
    if _PASSWORD_KEY.search(name):
        return PASSWORD
    if name in SIGNATURE_KEYS:
        return SIGNATURE
    if _TOKEN_KEY.search(name) and not _HARMLESS_KEY.search(name):
        return TOKEN
    return "weak" if name in _WEAK_KEYS else None


def kind_of_field(key: str, value: str | None, beside_state: bool = False) -> str | None:
    kind = _kind_by_name(key[-64:]) if value and value != MASK else None
    if kind == "weak":
        return TOKEN if _RANDOM_LOOKING.match(value or "") or (key == "code" and beside_state) else None
    return kind


def _in_userinfo(link: Parsed) -> Iterator[Secret]:
    reference = link.reference
    if likely := link.likely:
        yield Secret(PASSWORD, "the password", likely.span)
    if reference.password and reference.password != MASK:
        yield Secret(PASSWORD, "the password", reference.span("password"))
    # https://<token>@host/ is how many APIs take a key.
    user = reference.user or ""
    if len(user) >= 20 and _RANDOM_LOOKING.match(user) and re.fullmatch(r"[\w-]+", user):
        yield Secret(TOKEN, "the user name", reference.span("user"))


def _by_shape(link: Parsed) -> Iterator[Secret]:
    text = link.text
    for start in _TOKEN_START.finditer(text) if _has_token_prefix(text) else ():
        if token := _TOKEN_SHAPES.match(text, start.start()):
            yield Secret(TOKEN, "the link", token.span())
    if link.host and (pattern := _SECRET_PATHS.get(link.host.site)):
        match = pattern.match(text, *link.reference.span("path"))
        if match and match[1] != MASK:
            yield Secret(TOKEN, "the path", match.span(1))
    for match in _PATH_PARAMETER.finditer(text) if ";" in text and link.form != "jdbc" else ():
        if match[1] != MASK:
            yield Secret(TOKEN if match[0][1] in "jJ" else PASSWORD, "the path", match.span(1))


def _kinds_inside(node: Node) -> set[str]:
    kinds: set[str | None] = set()
    for each in node.walk():
        if each.kind == FIELD:
            beside_state = "state=" in node.text
            kinds.add(kind_of_field((each.name or "").rpartition(".")[2], each.text, beside_state))
        elif each.kind == "URL" and each.text.count("/") > 1:
            inner = read(each.text)
            kinds.update(secret.kind for secret in (*_in_userinfo(inner), *_by_shape(inner)))
        else:
            kinds.add({"JWT": TOKEN, "SAML Response": TOKEN, LIMIT: UNREAD}.get(each.kind))
    return {kind for kind in kinds if kind}


def _in_value(link: Parsed, value: Value, depth: int) -> list[Secret]:
    kinds = _kinds_inside(value.node)
    start, end = value.span
    raw = link.text[start:end]
    text = decode_value(raw, link.plus_is_space) if value.key is not None else unescape(raw)
    if kinds and depth < limits.VALUE_DEPTH and looks_like_link(text) and value.node.kind != LIMIT:
        inner, added = read_inner(text)
        at = [start] * len(added) + [start + offset for offset in raw_offsets(raw)]
        found = secrets_in(inner, read_values(inner), depth + 1)
        return [Secret(kind, value.label, (at[span[0]], at[span[1]])) for kind, _, span in found]
    # Inside base64 or the like no smaller stretch can be named.
    return [Secret(kind, value.label, value.span) for kind in sorted(kinds)]


def secrets_in(link: Parsed, values: Sequence[Value], depth: int = 0) -> list[Secret]:
    found = [] if link.form == "canonical" else list(_in_userinfo(link))
    for params in (link.params, link.fragment_params):
        for param in params:
            if kind := kind_of_field(param.key, param.value, param.key == "code" and "state=" in link.text):
                found.append(Secret(kind, f"“{param.key[:40]}”", param.value_span))
    for value in values:
        found += _in_value(link, value, depth)
    return [*found, *_by_shape(link)]


def secret_spans(link: Parsed, only: str | None = None) -> list[Span]:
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


def masked(text: str, only: str | None = None, mask: str = MASK) -> str:
    """The link with its passwords, tokens and signatures replaced; or `only` one kind of them."""
    return covered(text, secret_spans(read(text), only), mask)
