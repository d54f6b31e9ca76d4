"""Decode every value of a link as far as it goes, within the limits."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from urlcrack.analysis.message import Message, quoted_name
from urlcrack.catalog.decoders import decoders_for
from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape
from urlcrack.catalog.decoders.encodings import decompress
from urlcrack.catalog.decoders.messages import protobuf_message
from urlcrack.catalog.decoders.searches import TEXT_DIRECTIVE, text_directives
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches, overlaps

_DIGITS, _WORD_SHAPE, _OTHER = Shape.DIGITS, Shape.WORD, Shape.OTHER
_WORD = re.compile(r"[A-Za-z0-9_-]+")
# Short words, lower-case slugs and plain file names, which no decoder reads. aHR0c starts the base64 of a link.
_SLUG_OR_FILE = r"[A-Z]?[a-z_ .-]*+[0-9]{0,4}+|(?![\w-]*?aHR0c)[\w-]++\.[a-z]{1,5}+"
is_plain_value = re.compile(rf"[\w.,~ +-]{{0,7}}|{_SLUG_OR_FILE}").fullmatch
is_plain_path = re.compile(rf"(?:/(?:[^/]{{0,7}}+|{_SLUG_OR_FILE})(?![^/]))*+").fullmatch
_WEB_LINK = re.compile("https?://", re.IGNORECASE)
_OWN_SYNTAX = frozenset({"blob", "data", "javascript", "vbscript", "mailto"})
# Of the segment before a value, this much is enough to tell what it names.
_NAME_LENGTH = 24
_LONG_SEGMENT = re.compile(r"[^/]{8,}")
# The part, the name, the place and the text of a value.
_Candidate = tuple[str, str | None, Span, str]


class Node(NamedTuple):
    """One result of decoding, with what was found inside it."""

    kind: NodeKind
    label: str
    text: str
    name: str | None = None
    children: tuple[Node, ...] = ()
    moment: float | None = None
    # Its moment is when the page itself was made.
    dates_page: bool = False

    def walk(self) -> Iterator[Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def to_dict(self) -> dict[str, Any]:
        children = [child.to_dict() for child in self.children]
        return {"kind": self.label, "name": self.name, "text": self.text, "children": children}


class Value(NamedTuple):
    """A stretch of the link that decodes to something."""

    part: str
    key: str | None
    span: Span
    node: Node

    @property
    def label(self) -> Message:
        return place_of_value(self.part, self.key)


def place_of_value(part: str, key: str | None) -> Message:
    return Message.of(t"the {part}") if key is None else quoted_name(key)


def _limit(note: str) -> Node:
    return Node(NodeKind.LIMIT, "limit", note)


class _Decoding:
    """The work on one link, with what is left of its limits."""

    def __init__(self) -> None:
        self.nodes_left = limits.VALUE_NODES
        self.bytes_left = limits.INFLATED_SIZE

    def read(self, value: str | bytes, hints: Hints, depth: int = 0) -> Node | None:
        if isinstance(value, bytes):
            if node := self._inflated(value, hints, depth):
                return node
            message = protobuf_message(value)
            return message and self._grow(message, hints, depth)
        if is_plain_value(value):
            return None
        shape = _DIGITS if value.isdigit() else _WORD_SHAPE if _WORD.fullmatch(value) else _OTHER
        for decode in decoders_for(shape, len(value), hints.key):
            if (decoded := decode(value, hints)) and (node := self._grow(decoded, hints, depth)):
                return node
        return None

    def _inflated(self, data: bytes, hints: Hints, depth: int) -> Node | None:
        found = decompress(data, max(self.bytes_left, 1000))
        if found is None:
            return None
        compression, inflated = found
        self.bytes_left -= len(inflated)
        if self.bytes_left < 0:
            note = f"Decompressing stops at {limits.INFLATED_SIZE // limits.MB} MB."
            return Node(NodeKind.COMPRESSION, compression.label, "too large to show", children=(_limit(note),))
        return self._grow(compression.decoded(inflated), hints, depth)

    def _grow(self, decoded: Decoded, hints: Hints, depth: int) -> Node | None:
        children = []
        has_decoded = False
        for name, value in decoded.inner:
            if depth == limits.VALUE_DEPTH or self.nodes_left <= 0:
                cause = f"{limits.VALUE_DEPTH} layers" if self.nodes_left > 0 else f"{limits.VALUE_NODES:,} results"
                children.append(_limit(f"Decoding stops after {cause}."))
                has_decoded = has_decoded or depth == limits.VALUE_DEPTH
                break
            child = self.read(value, hints if name is None else Hints(name), depth + 1)
            has_decoded = has_decoded or child is not None
            if name is not None:
                self.nodes_left -= 1
                children.append(Node(NodeKind.FIELD, "field", str(value), name, (child,) if child else ()))
            elif child:
                children.append(child)
        if not (decoded.convincing or has_decoded):
            return None
        self.nodes_left -= 1
        return Node(decoded.kind, decoded.label, decoded.text, None, tuple(children), decoded.moment)


def _in_fragment(link: Parsed) -> Iterator[_Candidate]:
    start, end = link.reference.span("fragment")
    own_end, directives = text_directives(link.text, start, end)
    if own_end > start:
        yield "fragment", None, (start, own_end), unescape(link.text[start:own_end]).lstrip("/!#")
    for span in directives:
        # Its commas and dashes divide it only where they are not escaped.
        yield "fragment", TEXT_DIRECTIVE, span, link.text[slice(*span)]


def _candidates(link: Parsed) -> list[_Candidate]:
    reference = link.reference
    found: list[_Candidate] = []
    if link.is_canonical or (link.host and link.form is not Form.JDBC):
        for segment in (
            () if is_plain_path(reference.path) else _LONG_SEGMENT.finditer(link.text, *reference.span("path"))
        ):
            if not is_plain_value(segment[0]):
                found.append(("path", None, segment.span(), unescape(segment[0])))
    elif link.form is Form.VALUE:
        return [("value", None, (0, len(link.text)), link.text)]
    elif (
        link.form == Form.ABSOLUTE
        and reference.authority is None
        and link.scheme not in _OWN_SYNTAX
        and (inner := _WEB_LINK.search(reference.path))
    ):
        # view-source:, microsoft-edge: and ms-word:ofe|u| hand a whole link to a program.
        start = reference.span("path")[0] + inner.start()
        return [("path", None, (start, len(link.text)), link.text[start:])]
    for part, params in (("query", link.params), ("fragment", link.fragment_params)):
        for key, value, _, raw_value, start, end in params:
            # Padded base64 without a name reads as a key whose value is the padding.
            if value is None or (len(key) > 7 and value in ("", "=")):
                found.append((part, None, (start, end), unescape(link.text[start:end])))
            elif not is_plain_value(value):
                found.append((part, key, (end - len(raw_value or ""), end), value))
    if reference.fragment and not link.fragment_params:
        found += _in_fragment(link)
    spilled = link.spilled_password if found else None
    return [each for each in found if not overlaps(each[2], spilled.span)] if spilled else found


def _hints(link: Parsed, part: str, key: str | None, start: int) -> Hints:
    if part != "path":
        return Hints(key or "", False, part == "value")
    before = link.text[max(link.reference.span("path")[0], start - _NAME_LENGTH) : start - 1]
    return Hints(before.rpartition("/")[2], True)


def read_values(link: Parsed, skipped: Sequence[Span] = ()) -> tuple[Value, ...]:
    candidates = _candidates(link)
    if skipped and candidates:
        stretches = Stretches(skipped)
        candidates = [each for each in candidates if not stretches.within(each[2])]
    if not candidates:
        return ()
    decoding, values = _Decoding(), []
    for count, (part, key, span, text) in enumerate(candidates):
        if count == limits.VALUES_READ or decoding.nodes_left <= 0:
            note = f"Decoding stops after {count:,} values."
            values.append(Value(part, key, (span[0], candidates[-1][2][1]), _limit(note)))
            break
        if node := decoding.read(text, _hints(link, part, key, span[0])):
            values.append(Value(part, key, span, node))
    return tuple(values)
