"""PowerPoint's binary format ([MS-PPT]).

Theory of operation. One stream holds nested records. The targets of all hyperlinks stand in one list, each with an id.
Where a link is used, a record names that id, and for a link on text the next record says which stretch of the last text
it covers. A directory gives the position of each slide's record, and the list of slides gives their order.
"""

import struct
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urlcrack.readers.binary.compound import open_compound
from urlcrack.readers.binary.cursor import number_at, strings_in, wide
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.containers import OLE
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Progress, Prose, Unread, detailed, inside
from urlcrack.readers.format import Format
from urlcrack.readers.office.flow import Flow
from urlcrack.readers.office.hyperlinks import Hyperlink, listed_hyperlinks
from urlcrack.readers.office.targets import link_to

_NAME, _STREAM = "PowerPoint", "powerpoint document"
_HEADER = struct.Struct("<HHI")
_SLIDE, _NOTES, _NOTES_ATOM, _SLIDE_ENTRY, _MASTER, _DIRECTORY = 0x3EE, 0x3F0, 0x3F1, 0x3F3, 0x3F8, 0x1772
_WIDE_TEXT, _NARROW_TEXT, _STRING, _SLIDE_LIST = 0xFA0, 0xFA8, 0xFBA, 0xFF0
_LINK_ID, _LINK, _LINK_RANGE, _LINK_USE = 0xFD3, 0xFD7, 0xFDF, 0xFF3
_OBJECT, _TAG_DATA, _COMMENT = 0x1011, 0x138B, 0x2EE0
_TARGET, _PLACE_IN_TARGET = 1, 3
_IS_ENCRYPTED = b"\xdf\xc4\xd1\xf3"


class _Record(NamedTuple):
    kind: int
    instance: int
    data: bytes
    parent_kind: int
    parent_instance: int
    # The kind and position of the outermost record around it.
    top_kind: int
    top: int


def _records(stream: bytes) -> Iterator[_Record]:
    """Those without records inside them. One that overruns its parent ends with it."""
    around: list[tuple[int, int, int]] = [(len(stream), 0, 0)]
    position = top = top_kind = 0
    while around:
        limit, parent_kind, parent_instance = around[-1]
        if position + _HEADER.size > limit:
            position = around.pop()[0]
            continue
        version, kind, length = _HEADER.unpack_from(stream, position)
        top, top_kind = (position, kind) if len(around) == 1 else (top, top_kind)
        position += _HEADER.size
        end = min(position + length, limit)
        if version & 0xF == 0xF or kind == _TAG_DATA:
            around.append((end, kind, version >> 4))
        else:
            yield _Record(kind, version >> 4, stream[position:end], parent_kind, parent_instance, top_kind, top)
            position = end


class _Index:
    """What the first pass over the records learns."""

    def __init__(self, stream: bytes, listed: list[Hyperlink]) -> None:
        self.links: dict[int, dict[int, str]] = {}
        self.slide_numbers: dict[int, int] = {}
        positions: dict[int, int] = {}
        slides: dict[int, int] = {}
        notes: dict[int, int] = {}
        link: dict[int, str] = {}
        last_list = None
        by_save: dict[int, list[dict[int, str]]] = {}
        for record in _records(stream):
            if record.kind == _DIRECTORY:
                positions.update(_directory(record.data))
            elif record.kind == _SLIDE_ENTRY and (record.parent_kind, record.parent_instance) == (_SLIDE_LIST, 0):
                # A quick save adds a new list after the old one.
                slides, last_list = slides if record.top == last_list else {}, record.top
                slides[number_at(record.data, 12)] = number_at(record.data, 0)
            elif record.kind == _NOTES_ATOM:
                notes[record.top] = number_at(record.data, 0)
            elif record.kind == _LINK_ID and record.parent_kind == _LINK:
                link, key = {}, number_at(record.data, 0)
                # One that is replaced stays, under an id that nothing uses.
                if key in self.links:
                    self.links[-len(self.links)] = self.links[key]
                self.links[key] = link
                by_save.setdefault(record.top, []).append(link)
            elif record.kind == _STRING and record.parent_kind == _LINK:
                link[record.instance] = wide(record.data)
        self._complete(by_save.values(), listed)
        self.slide_numbers = {slide: number for number, slide in enumerate(slides, 1)}
        self._places = {positions.get(slides[slide]): f"slide {number}" for slide, number in self.slide_numbers.items()}
        for top, slide in notes.items():
            if slide in self.slide_numbers:
                self._places[top] = inside(f"slide {self.slide_numbers[slide]}", "notes")

    def _complete(self, lists: Iterable[list[dict[int, str]]], listed: list[Hyperlink]) -> None:
        """PowerPoint 97 keeps the targets only in the file's properties, in the order of its list."""
        for links in lists:
            for link, (target, place) in zip(links, listed, strict=True) if len(links) == len(listed) else ():
                if _TARGET not in link:
                    link |= {_TARGET: target, _PLACE_IN_TARGET: place}
        # Later editions add a slash to the copy.
        known = {link.get(_TARGET, "").removesuffix("/") for link in self.links.values()}
        for target, place in listed:
            if target.removesuffix("/") not in known:
                self.links[-len(self.links) - 1] = {_TARGET: target, _PLACE_IN_TARGET: place}

    def place(self, record: _Record) -> str:
        others = {_SLIDE: "an earlier slide", _NOTES: "notes", _MASTER: "master slide"}
        return self._places.get(record.top) or others.get(record.top_kind, "")

    def link_events(self, key: int, where: str) -> Iterator[Event]:
        link = self.links.get(key, {})
        return link_to(link.get(_TARGET, ""), where, "", link.get(_PLACE_IN_TARGET, ""))


def _directory(data: bytes) -> Iterator[tuple[int, int]]:
    """Runs of positions, each after its first id and its length."""
    numbers = (number for (number,) in struct.iter_unpack("<I", data[: len(data) // 4 * 4]))
    for run in numbers:
        yield from zip(range(run & 0xFFFFF, (run & 0xFFFFF) + (run >> 20)), numbers, strict=False)


def _write(flow: Flow, units: bytes) -> None:
    *paragraphs, rest = units.decode("utf-16-le", "replace").replace("\v", "\n").split("\r")
    for paragraph in paragraphs:
        flow.write(paragraph)
        flow.end_paragraph()
    flow.write(rest)


class _Text(NamedTuple):
    where: str
    # In UTF-16, whose units the stretches count.
    units: bytes
    # The start, end and id of each link.
    stretches: list[tuple[int, int, int]]

    def events(self, index: _Index) -> Iterator[Event]:
        flow, done = Flow(self.where), 0
        for start, end, key in sorted(self.stretches):
            link, start = index.links.get(key, {}), max(start, done)
            _write(flow, self.units[done:start])
            flow.open_link(link.get(_TARGET, ""), link.get(_PLACE_IN_TARGET, ""))
            _write(flow, self.units[start:end])
            flow.close()
            done = max(start, end)
            yield from flow.drain()
        _write(flow, self.units[done:])
        flow.end()
        yield from flow.drain()


def _text_events(stream: bytes, index: _Index) -> Iterator[Event]:
    text, listed, used = _Text("", b"", []), "", set()
    # The id and place of a link that is a shape's, unless a stretch follows.
    pending: tuple[int, str] | None = None
    for record in _records(stream):
        if pending and record.kind == _LINK_RANGE:
            text.stretches.append((2 * number_at(record.data, 0), 2 * number_at(record.data, 4), pending[0]))
        elif pending:
            yield from index.link_events(pending[0], detailed(pending[1], "shape"))
        pending = None
        if record.kind == _SLIDE_ENTRY:
            number = index.slide_numbers.get(number_at(record.data, 12)) if record.parent_instance == 0 else None
            listed = f"slide {number}" if number else ""
        elif record.kind in (_WIDE_TEXT, _NARROW_TEXT):
            yield from text.events(index)
            units = record.data if record.kind == _WIDE_TEXT else record.data.decode("latin-1").encode("utf-16-le")
            text = _Text(index.place(record) or listed, units, [])
        elif record.kind == _LINK_USE:
            pending = number_at(record.data, 4), index.place(record) or listed
            used.add(pending[0])
        elif record.kind == _STRING and record.parent_kind != _LINK:
            # A comment, a footer, or the path of a program, a film or a linked object.
            where = inside(index.place(record), "comments" if record.parent_kind == _COMMENT else "")
            yield Prose(wide(record.data), where, has_lines=record.parent_kind == _COMMENT)
    yield from text.events(index)
    used_links = {tuple(index.links[key].items()) for key in used if key in index.links}
    used_links -= {tuple(index.links.get(pending[0], {}).items())} if pending else set()
    for key, link in index.links.items():
        if tuple(link.items()) not in used_links:
            yield from index.link_events(key, "list of links")


def _object_events(record: _Record, where: str, budget: SizeBudget) -> Iterator[Event]:
    yield Attachment(budget.inflated(record.data[4:], _NAME) if record.instance else record.data, where)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.drawings import image_events, shape_links
    from urlcrack.readers.office.objects import CUT_SHORT, encrypted, side_events

    root = open_compound(data, _NAME, context.budget)
    if newer := root.storages().get("pp97_dualstorage"):
        # It was saved for PowerPoint 95 as well, and later editions show this copy.
        yield Attachment(newer.as_file(), "")
        return
    if root.has_stream("persistentstorage directory"):
        yield from strings_in(root.stream("text_content") + root.stream(_STREAM), "")
        yield Unread("", "It is from PowerPoint 95, so only its plain text was searched. Save it as .pptx.")
        return
    if root.stream("current user").startswith(_IS_ENCRYPTED, 12) or root.has_stream("encryptedsummary"):
        raise encrypted()
    stream = root.stream(_STREAM)
    index = _Index(stream, list(listed_hyperlinks(root.stream("\x05documentsummaryinformation"))))
    yield Progress(1 / 3)
    if not index.slide_numbers and not any(record.kind == _DIRECTORY for record in _records(stream)):
        yield Unread("", CUT_SHORT)
    yield from context.budget.charged(_text_events(stream, index))
    yield Progress(2 / 3)
    for number, record in enumerate((each for each in _records(stream) if each.kind == _OBJECT), 1):
        yield from or_unread(f"object {number}", _object_events(record, f"object {number}", context.budget))
    yield from or_unread("shapes", shape_links(stream, ""))
    yield from image_events([root.stream("pictures")], context.budget)
    yield from side_events(root)


FORMAT = Format(
    "ppt",
    read,
    ("ppt", "pps", "pot"),
    container=OLE,
    has_members=lambda names: _STREAM in names,
    loads=("olefile",),
)
