"""The secrets of a link, also those in its values and behind its wrappers.

A secret inside another layer is found there, and its span is then carried outwards. In
`https://a.example/?next=%2Fb%3Ftoken%3Dxyz` the value of `next` is decoded and searched as a link of its own, and
the place of `xyz` is mapped back through the escapes. Through base64 or compression no place can be mapped, so the
span is the whole packed value.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from urlcrack.analysis.link.hops import Hop, hops_of, payload_spans
from urlcrack.analysis.link.values import Node, Value, read_values
from urlcrack.analysis.message import Words, quoted_name
from urlcrack.analysis.secrets.loose import loose_secrets
from urlcrack.analysis.secrets.names import (
    is_chosen_freely,
    is_users_password,
    names_a_secret,
    possible_kind,
    sure_kind,
)
from urlcrack.analysis.secrets.paths import in_secret_paths, named_in_path, random_in_path
from urlcrack.analysis.secrets.public import public_ids
from urlcrack.analysis.secrets.requests import request_secrets
from urlcrack.analysis.secrets.secret import Secret, SecretKind, secret_at
from urlcrack.analysis.secrets.shapes import random_runs
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.editing.nested import read_inner
from urlcrack.editing.respell import raw_offsets
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import could_resolve
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, decode_value, looks_like_link
from urlcrack.syntax.schemes import SCHEMES, SPECIAL_PORTS
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches, overlaps

_USERINFO = t"the text before @"
# user:password@ with no slashes before it, as in sip: and in Go's MySQL strings.
_BARE_CREDENTIALS = re.compile(r"(?:sips?:)?+[^\s:@/]+:(?!//)(\S+)@")
# In \\host@SSL\share, the @ follows no password.
_ESCAPED_WEBDAV = r"(?i)\A[^@]*[:=]%5C%5C[\w.-]{1,253}(?:@ssl|@[0-9]{1,5}){1,2}%5C[^@]*\Z"
# In these schemes, a single word before the @ is the password.
_WITH_PASSWORD_ALONE = ("redis", "rediss", "trojan", "hysteria2", "hy2")
_KEY_AS_USER = re.compile(r"(?=\D*\d)(?=[^A-Za-z]*[A-Za-z])[\w-]{20,}")
# Pieces of a query that have no name, and so may be the rest of the value before them.
_NAMELESS_PIECES = re.compile(r"(?:&[^&=#]++(?!=))*+")
_BASIC_CREDENTIALS = re.compile(r"[^\s:{\"<]{0,200}:(?!//)([^\r\n]+)")
# A whole link or path, percent-encoded up to five times.
_ESCAPED_LINK = re.compile(r"(?i)(?:[a-z][\w+.-]*+%(?:25){0,4}3A|(?:[\w-]++\.)++\w++)?%(?:25){0,4}2F")
_LIKE_A_PATH = re.compile(r"[/.?#]|.*\.[a-z]{1,5}\Z")
_NODE_KINDS = {NodeKind.TOKEN: SecretKind.TOKEN, NodeKind.LIMIT: SecretKind.UNREAD}
# What these hold is searched piece by piece.
_TAKEN_APART = (NodeKind.URL, NodeKind.RELATIVE_URL, NodeKind.QUERY, NodeKind.TIME)


def _carried(found: list[Secret], raw: str, start: int, skipped: int = 0) -> list[Secret]:
    """From the decoded text of `raw`, which has `skipped` characters added in front, to the link that holds it."""
    if not skipped and "%" not in raw:
        return [secret.moved(start) for secret in found]
    at = [start] * skipped + [start + offset for offset in raw_offsets(raw)] if found else []
    return [secret.at((at[secret.span[0]], at[secret.span[1]])) for secret in found]


def _in_userinfo(hop: Hop, widely: bool) -> list[Secret]:
    link, text = hop.link, hop.url
    reference, user = link.reference, link.reference.user or ""
    found = secret_at(SecretKind.PASSWORD, _USERINFO, text, reference.span("password"))
    if spilled := link.spilled_password:
        found += secret_at(SecretKind.PASSWORD, _USERINFO, text, spilled.span)
    if reference.password is None and link.scheme in _WITH_PASSWORD_ALONE:
        found += secret_at(SecretKind.PASSWORD, t"the user name", text, reference.span("user"))
    # https://<token>@host/ is how many APIs take a key.
    if _KEY_AS_USER.fullmatch(user) or (widely and reference.password == "x-oauth-basic"):
        found += secret_at(SecretKind.TOKEN, t"the user name", text, reference.span("user"))
    is_bare = reference.authority is None and (link.scheme in ("sip", "sips") or link.scheme not in SCHEMES)
    match = _BARE_CREDENTIALS.match(text) if is_bare else None
    if match and "\\\\" not in match[1] and not re.search(_ESCAPED_WEBDAV, text):
        found += secret_at(SecretKind.PASSWORD, t"the link", text, match.span(1))
    # user:password, cut off before its @.
    if (
        widely
        and link.port is None
        and "." not in (reference.host or "")
        and any(map(str.isalpha, reference.port or ""))
    ):
        found += secret_at(SecretKind.PASSWORD, t"the port", text, reference.span("port"))
    return found


def _end_of_free_value(link: Parsed, end: int) -> int:
    """A raw & or # in a password makes its rest look like further parameters, or a fragment."""
    rest = _NAMELESS_PIECES.match(link.text, end)
    end = rest.end() if rest else end
    if not link.text.startswith("#", end):
        return end
    # Drivers take a # as part of the value, so there the next & is its end.
    return len(link.text) if link.scheme is None or link.scheme in SPECIAL_PORTS else (link.text + "&").index("&", end)


def _by_name(link: Parsed, param: Param, has_state: bool, widely: bool) -> list[Secret]:
    key, value = param.key, param.value or ""
    start, end = param.value_span
    if widely and param.value is not None and not value and link.text.startswith("#", end):
        value = link.text[end:]
    if kind := (possible_kind if widely else sure_kind)(key, value, has_state):
        end = _end_of_free_value(link, end) if widely and is_chosen_freely(key, kind) else end
        return [Secret(kind, quoted_name(key), (start, end), unescape(link.text[start:end]))]
    if widely or "%" not in (param.raw_value or ""):
        return []
    found = [secret._replace(place=quoted_name(key)) for secret in loose_secrets(value, widely)]
    return _carried(found, param.raw_value or "", start)


def _after_user_names(link: Parsed) -> Iterator[Secret]:
    for before, param in pairwise(link.params):
        if is_users_password(param.key, param.value or "", before.key):
            yield from secret_at(SecretKind.PASSWORD, quoted_name(param.key), link.text, param.value_span)


def _where_random(param: Param, part: Words) -> tuple[Words, Span]:
    """A secret without a name reads as a key and a value if it holds a =, as padded base64 does."""
    if not (param.value or "").strip("=") or (len(param.key) >= 16 and any(random_runs(param.key))):
        return part, param.span
    return quoted_name(param.key), param.value_span


def _is_taken_apart(node: Node) -> bool:
    """Also a link in base64, which is evidence, and is masked only if it holds a secret."""
    if node.kind is NodeKind.ENCODING and len(node.children) == 1:
        return node.children[0].kind is NodeKind.URL
    return node.kind in _TAKEN_APART


def _random_in_params(link: Parsed) -> Iterator[Secret]:
    stretches = [
        _where_random(param, part)
        for part, params in ((t"the query", link.params), (t"the fragment", link.fragment_params))
        for param in params
    ]
    if link.reference.fragment:
        start, end = link.reference.span("fragment")
        stretches.append((t"the fragment", (start, link.fragment_params[0].start if link.fragment_params else end)))
    for place, (start, end) in stretches:
        if end - start >= 16:
            raw = link.text[start:end]
            text = unescape(raw)
            found = [Secret(SecretKind.RANDOM, place, span, text[span[0] : span[1]]) for span in random_runs(text)]
            yield from _carried(found, raw, start)


def _random_values(hop: Hop) -> list[Secret]:
    link = hop.link
    # The path of a wrapper that was decoded holds only its target, and a signature of that.
    found = [*_random_in_params(link), *(random_in_path(link) if hop.is_last else ())]
    if not found:
        return []
    public = public_ids(link)
    taken_apart = Stretches(value.span for value in hop.values if _is_taken_apart(value.node))
    return [each for each in found if not taken_apart.within(each.span) and not public.within(each.span)]


def _without_true_host(link: Parsed, secrets: list[Secret]) -> list[Secret]:
    """`https://password=x@evil.example/` must not get its host masked."""
    host = link.reference.span("host")
    start = host[0]
    if link.host is None or link.reference.user is None or not could_resolve(link.host) or link.spilled_password:
        return secrets
    return [
        each.at((each.span[0], start - 1)) if each.span[0] < start and overlaps(each.span, host) else each
        for each in secrets
    ]


class _Search:
    """The search of one link and all that is in it, with what is left of its limit."""

    def __init__(self, widely: bool, length: int) -> None:
        # A short link may inflate to much more.
        most = max(length, limits.SECRET_LOCATED_LENGTH // 8) * limits.SECRET_SEARCH_LAYERS
        self._widely, self._most, self.searched = widely, min(most, limits.SECRET_SEARCH_LENGTH), 0

    def in_link(self, link: Parsed, depth: int = 0) -> list[Secret]:
        if depth > limits.VALUE_DEPTH or self.searched > self._most:
            return secret_at(SecretKind.UNREAD, t"the link", link.text, (0, len(link.text)))
        *wrappers, last = hops = hops_of(link)
        self.searched += sum(len(hop.url) for hop in hops)
        found = self.in_hop(last, depth)
        for target in last.wrapping.targets if last.wrapping else ():
            known = {secret.value for secret in found}
            rest = last.link.reference.span("path")[0] + 1, len(last.url)
            found += [each.at(rest) for each in self.in_link(target, depth + 1) if each.value not in known]
        for hop in reversed(wrappers):
            found = self._in_wrapper(hop, found, depth)
        return found

    def _in_wrapper(self, hop: Hop, inner: list[Secret], depth: int) -> list[Secret]:
        """Its own secrets, and those of the next hop at their place in its payload."""
        assert hop.wrapping is not None  # It has a next hop.
        target, text, spans = hop.wrapping.targets[0].text, hop.url, payload_spans(hop.link, hop.wrapping)
        after_host = hop.link.reference.span("authority")[1] + 1
        payload = Stretches((max(start, after_host), end) for start, end in spans)
        own = [each for each in self.in_hop(hop, depth) if not payload.within((each.span[0], each.span[0] + 1))]
        if len(payload.spans) == 1 and inner:
            start, end = payload.spans[0]
            if (at := text.find(target, start, end)) >= 0:
                return own + [each.moved(at) for each in inner]
            if unescape(text[start:end]) == target:
                return own + _carried(inner, text[start:end], start)
        whole = (payload.spans[0][0], payload.spans[-1][1]) if payload.spans else (after_host, len(text))
        return own + [each.at(whole) for each in inner]

    def _in_node(self, node: Node, has_state: bool, depth: int) -> Iterator[Secret]:
        """Their spans are not those of the link."""
        if node.kind is NodeKind.URL:
            yield from self.in_link(read(node.text), depth + 1)
            return
        if node.kind is NodeKind.FIELD:
            kind = (possible_kind if self._widely else sure_kind)(
                (node.name or "").rpartition(".")[2], node.text, has_state
            )
        else:
            kind = _NODE_KINDS.get(node.kind)
        if kind:
            yield Secret(kind, t"", (0, 0), node.text if node.kind is NodeKind.FIELD else "")
        if not node.children:
            yield from loose_secrets(node.text, self._widely)
        for child in node.children:
            yield from self._in_node(child, has_state or "state=" in node.text, depth)

    def _in_value(self, link: Parsed, value: Value, depth: int) -> list[Secret]:
        start, end = value.span
        raw = link.text[start:end]
        if value.node.kind in _TAKEN_APART:
            text = decode_value(raw, link.plus_is_space) if value.key is not None else unescape(raw)
            if looks_like_link(text) and len(raw) <= limits.SECRET_LOCATED_LENGTH:
                inner, added = read_inner(text)
                found = _carried(self.in_link(inner, depth + 1), raw, start, len(added))
                return found if self._widely else [secret._replace(place=value.label) for secret in found]
        found = list(self._in_node(value.node, False, depth))
        return [Secret(each.kind, value.label, value.span, each.value or unescape(raw)) for each in found]

    def in_hop(self, hop: Hop, depth: int = 0) -> list[Secret]:
        """Those with the most specific place come first. Their spans may overlap."""
        link, widely = hop.link, self._widely
        found = [] if link.is_canonical and "@" not in hop.url else _in_userinfo(hop, widely)
        has_state = "state=" in link.text
        for param in link.params + link.fragment_params:
            if widely or "%" in (param.raw_value or "") or names_a_secret(param.key):
                found += _by_name(link, param, has_state, widely)
        for value in hop.values:
            found += self._in_value(link, value, depth)
        found += in_secret_paths(link.host, link.text, link.reference.span("path"))
        loose = loose_secrets(hop.url, widely)
        found += _without_true_host(link, loose) if loose else ()
        return [*found, *_after_user_names(link), *named_in_path(link), *_random_values(hop)] if widely else found


def sure_secrets(hop: Hop) -> list[Secret]:
    """Those that are worth a finding."""
    return _Search(False, len(hop.url)).in_hop(hop)


def basic_credentials(node: Node) -> re.Match[str] | None:
    """Where a value decodes as the user and password of Basic authentication do. The group is the password."""
    return _BASIC_CREDENTIALS.fullmatch(node.text) if node.kind is NodeKind.ENCODING and not node.children else None


def _standing_alone(link: Parsed) -> Iterator[Secret]:
    """Nothing says what a value on its own is for, so all of it may be a secret."""
    text, whole = link.text, (0, len(link.text))
    if link.form is Form.VALUE:
        for node in (value.node for value in read_values(link)):
            if basic_credentials(node):
                yield Secret(SecretKind.PASSWORD, t"the value", whole, text)
        yield from secret_at(SecretKind.VALUE, t"the input", text, whole)
    elif link.form is Form.RELATIVE and not _LIKE_A_PATH.match(path := link.reference.path):
        yield from (Secret(SecretKind.RANDOM, t"the text", (a, b), path[a:b]) for a, b in random_runs(path))


def possible_secrets(link: Parsed) -> list[Secret]:
    """All that is to be masked, also where a wrapper has packed it out of sight."""
    return search_of(link)[0]


def search_of(link: Parsed) -> tuple[list[Secret], int]:
    """Those, and how much text was searched for them."""
    if _ESCAPED_LINK.match(link.text):
        inner, searched = search_of(read(unescape(link.text)))
        return _carried(inner, link.text, 0), searched
    search = _Search(True, len(link.text))
    found = search.in_link(link)
    if link.is_canonical:
        return found, search.searched
    # What was found already need not be named to the user a second time.
    spans = {each.span for each in found}
    alone = [each for each in _standing_alone(link) if each.kind is SecretKind.PASSWORD or each.span not in spans]
    return [*found, *alone, *_without_true_host(link, list(request_secrets(link.text)))], search.searched
