"""One hop for a view: its parts, parameters, values and facts, each with the secrets masked."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple

from urlcrack.analysis.anatomy import part_value, path_facts, sent_parts, standards_facts
from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.values import Node, Value
from urlcrack.analysis.masked.masker import Masker, Masking
from urlcrack.analysis.masked.readings import MaskedReadings
from urlcrack.analysis.masked.text import STAND_IN, MaskedText
from urlcrack.analysis.parsers.readings import BrowserReading, cause_of_disagreement
from urlcrack.analysis.rules.authority import decoy_name
from urlcrack.analysis.rules.spelling import script_danger
from urlcrack.analysis.secrets.links import basic_credentials
from urlcrack.analysis.secrets.names import possible_kind
from urlcrack.analysis.secrets.secret import SecretKind
from urlcrack.analysis.signing.detection import signature_of
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.catalog.meanings import meanings_of
from urlcrack.syntax.details import details_of
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param, decode_value
from urlcrack.syntax.schemes import SPECIAL_PORTS, scheme_named
from urlcrack.syntax.shorthand import hosts_in_list
from urlcrack.syntax.split import PARTS
from urlcrack.syntax.url import URL, try_url
from urlcrack.text.errors import Problem
from urlcrack.text.percent import decode, has_invalid_bytes, unescape
from urlcrack.text.spans import Span

Facts = dict[str, Any]


class MaskedPart(NamedTuple):
    name: str
    span: Span
    raw: str
    value: str
    revealed: str
    # None where the link makes no web request.
    is_sent: bool | None


class MaskedNode(NamedTuple):
    kind: NodeKind
    label: str
    name: str | None
    # Empty where it holds a secret that only its children can show apart.
    text: str
    revealed: str
    children: tuple[MaskedNode, ...] = ()


class MaskedParam(NamedTuple):
    key: str
    value: str | None
    span: Span
    meaning: str | None
    decoded: MaskedNode | None
    # The value, or the key where there is none.
    revealed: str


class MaskedValue(NamedTuple):
    part: str
    raw: str
    revealed: str
    span: Span
    decoded: MaskedNode


class MaskedHop:
    def __init__(self, hop: Hop, masker: Masker, base: URL | None = None) -> None:
        self._hop, self._link, self._masker = hop, hop.written, masker
        self._base = base and try_url(masker.parsed(read(base.href)).parseable())
        self.form, self.scheme, self.scheme_is_assumed = hop.link.form, hop.link.scheme, hop.link.scheme_is_assumed
        self.known_scheme = scheme_named(self.scheme or "")
        self.is_for_browsers, self.is_valid = self.scheme in SPECIAL_PORTS, hop.written.url is not None
        self.certainty, self.wrapping, self.reveals = hop.certainty, None, hop.reveals
        if wrapping := hop.known_wrapping:
            self.wrapping = wrapping._replace(targets=())

    @property
    def host(self) -> Host | None:
        """None also where it may be a piece of a password."""
        host = self._link.host
        is_secret = self._hop.is_broken_by_password or (
            host and "=" in host.ascii and self.text.hides(self._link.reference.span("host"))
        )
        return None if is_secret else host

    @cached_property
    def text(self) -> MaskedText:
        return self._masker.parsed(self._link)

    @cached_property
    def _values(self) -> tuple[Value, ...]:
        return self._hop.all_values()

    @cached_property
    def _reread(self) -> Parsed:
        return read(self.text.parseable(), self._base) if self.text.hidden or self._base else self._link

    @property
    def has_password(self) -> bool:
        return bool((Masker().parsed(self._link) if self._masker.masking is Masking.NOTHING else self.text).hidden)

    @property
    def failure(self) -> Problem | None:
        failure = self._link.failure
        return failure and failure._replace(message=self.text.problem(failure))

    @property
    def port(self) -> int | None:
        return None if self.text.hides(self._link.reference.span("port")) else self._link.port

    @property
    def host_count(self) -> int:
        return len(hosts_in_list(self._link.reference)) if self.form is Form.HOST_LIST else 1

    @property
    def decoy(self) -> str | None:
        name = decoy_name(self._link)
        return "the name before the @" if name and self.text.shares_text_with(name) else name

    @property
    def script_danger(self) -> str | None:
        danger = script_danger(self._link)
        return None if danger is None else self.text.render(danger)

    @property
    def disputed_span(self) -> Span | None:
        """What parsers might read differently."""
        return None if self._link.is_canonical else cause_of_disagreement(self._link)

    def _decoded(self, span: Span, plus_is_space: bool = False) -> str:
        return decode_value(self.text.at(span), plus_is_space)

    def parts(self) -> list[MaskedPart]:
        link, sent, parts = self._link, sent_parts(self._link), []
        for name in PARTS:
            raw, span = getattr(link.reference, name), link.reference.span(name)
            if raw is not None:
                value = part_value(link, name, raw)
                revealed = "" if value is None else str(value)
                shown = self._decoded(span) if self.text.hides(span) else revealed
                parts.append(
                    MaskedPart(name, span, self.text.at(span), shown, revealed, name in sent if sent else None)
                )
        return parts

    def _node(self, node: Node, holds_secret: bool) -> MaskedNode:
        text, children = node.text, node.children
        if holds_secret and node.kind is NodeKind.FIELD and possible_kind(node.name or "", text) is SecretKind.PASSWORD:
            text, children = self._masker.mask, ()
        elif holds_secret and (pair := basic_credentials(node)):
            text = text[: pair.start(1)] + self._masker.mask
        elif holds_secret:
            text = "" if children and node.kind is not NodeKind.URL else self._masker.link(text)
        inner = tuple(self._node(child, holds_secret) for child in children)
        if holds_secret and node.kind is NodeKind.URL:
            inner = self._as_in_link(inner, read(node.text))
        # A link that stands alone in a query is the name of a field.
        name = self._masker.link(node.name) if holds_secret and node.name else node.name
        return MaskedNode(node.kind, node.label, name, text, node.text, inner)

    def _as_in_link(self, fields: tuple[MaskedNode, ...], link: Parsed) -> tuple[MaskedNode, ...]:
        """A wrapper may spell its payload in its own way, so that only the whole link tells of the secret in it."""
        text, covered = self._masker.parsed(link), list(fields)
        for at, (field, param) in enumerate(zip(fields, link.params + link.fragment_params, strict=False)):
            if field.kind is NodeKind.FIELD and text.hides(param.span):
                key_span = param.start, param.start + len(param.raw_key)
                key, value = (decode_value(text.at(span), link.plus_is_space) for span in (key_span, param.value_span))
                is_leaf = value == self._masker.mask or not field.children
                covered[at] = field._replace(name=key, text=value, children=()) if is_leaf else field._replace(name=key)
        return tuple(covered)

    def _param(self, param: Param, node: Node | None, meaning: str | None) -> MaskedParam:
        plus, raw, hides = self._link.plus_is_space, self.text.at(param.value_span), self.text.hides(param.span)
        is_whole = raw != self._masker.mask and not self.text.straddles(param.span)
        decoded = self._node(node, hides) if node and is_whole else None
        if node is None and "%" in raw and has_invalid_bytes(raw):
            text = decode(raw, charset="windows-1252")
            decoded = MaskedNode(NodeKind.ESCAPES, "not UTF-8; as windows-1252", None, text, text)
        key = self._decoded((param.start, param.start + len(param.raw_key)), plus)
        value = decode_value(raw, plus) if hides and param.value is not None else param.value
        revealed = param.key if param.value is None else param.value
        return MaskedParam(key, value, param.span, meaning, decoded, revealed)

    def params(self, part: Literal["query", "fragment"], count: int) -> tuple[Sequence[MaskedParam], int]:
        """The first `count` of them, and how many there are."""
        params = self._link.params if part == "query" else self._link.fragment_params
        meanings = meanings_of({param.key for param in params}, self._link)
        nodes = {value.span[1]: value.node for value in reversed(self._values)}
        return [self._param(each, nodes.get(each.end), meanings.get(each.key)) for each in params[:count]], len(params)

    def loose_values(self) -> list[MaskedValue]:
        """What path segments and a fragment without parameters decode to, or a text that is all one value.

        A piece of a secret cannot be told from the value alone, so a value with such a piece is not shown decoded.
        """
        ends = {param.end for param in self._link.params + self._link.fragment_params}
        return [
            MaskedValue(
                part, raw, unescape(self._link.text[slice(*span)]), span, self._node(node, self.text.hides(span))
            )
            for part, _, span, node in self._values
            if span[1] not in ends and not self.text.straddles(span)
            if (raw := self.text.at(span)) != self._masker.mask or self.form is Form.VALUE
        ]

    def _masked(self, facts: Any) -> Any:
        """Facts of the text that was parsed again, with the mask for each stand-in."""
        if not self.text.hidden and not self._base:
            return facts
        if isinstance(facts, dict):
            return {name: self._masked(fact) for name, fact in facts.items()}
        if isinstance(facts, list):
            return list(map(self._masked, facts))
        return facts.replace(STAND_IN, self._masker.mask) if isinstance(facts, str) else facts

    def facts(self) -> Facts:
        """Under the keys that `Report.to_dict()` has for them."""
        link, url = self._reread, self._link.url
        signature, spilled = signature_of(link), self._link.spilled_password
        facts = {
            "path": path_facts(link),
            "details": details_of(link),
            "signature": signature and signature.to_dict(),
            "href": link.url.href if link.url and link.url.href != link.text else None,
            "valid": link.url is not None,
            **standards_facts(link, self._base),
        }
        meant = spilled and {
            "user": spilled.user,
            "password": self.text.at(spilled.span),
            "host": spilled.host,
            "port": spilled.port,
        }
        origin = (
            url.origin if url and self.host and not (spilled and self.text.hidden) and url.origin != "null" else None
        )
        return {**self._masked(facts), "likely": meant, "origin": origin}

    def readings(self, browser: BrowserReading | Literal[False] | None = None) -> MaskedReadings:
        return MaskedReadings(self._link, self._reread, self.text, self._masker.mask, browser)
