"""Word's binary format ([MS-DOC]).

Theory of operation. A header in the stream `WordDocument` points to a table of pieces in another stream. Joined, the
pieces are all the text: the body, then the footnotes, the headers and so on, each as long as the header says. Control
characters in the text mark where a field, such as a hyperlink, starts, shows its result and ends.
"""

import re
import struct
from collections.abc import Iterator

from urlcrack.readers.binary.compound import Storage, open_compound
from urlcrack.readers.binary.cursor import Cursor, number_at, strings_in, wide
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.containers import OLE
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import damaged, or_unread, password_needed
from urlcrack.readers.events import Event, Link, Progress, Role, Unread
from urlcrack.readers.format import Format

_NAME = "Word"
_WORD_97 = 0x6A
_IS_ENCRYPTED, _USES_SECOND_TABLE, _IS_OBFUSCATED = 0x100, 0x200, 0x8000
_ENCRYPTED_BLOCK = 512
_LENGTHS, _ASSOCIATED_NAMES, _PIECE_TABLE = 0x4C, 0x19A, 0x1A2
_IS_NARROW = 0x40000000
_STORIES = ("", "footnotes", "header or footer", "macros", "comments", "endnotes", "text box", "text box in a header")
_MARK = re.compile("([\x07\x0c\r\x13\x14\x15])")
# Anchors of images and notes, and the optional hyphen, show nothing.
_CHARACTERS = {**dict.fromkeys([*range(7), 8, 0x1F]), 0x0B: "\n", 0x0E: "\n", 0x1E: "-"}


def _text_as_utf16(main: bytes, table: bytes, budget: SizeBudget) -> bytes:
    """Lengths are counted in units of UTF-16."""
    cursor = Cursor(table, _NAME, number_at(main, _PIECE_TABLE))
    while (kind := cursor.number(1)) == 1:
        cursor.take(cursor.number(2))
    if kind != 2:
        raise damaged(_NAME, "its table of text is missing")
    count = (cursor.number() - 4) // 12
    edges = [edge for (edge,) in struct.iter_unpack("<I", cursor.take(4 * count + 4))]
    pieces = []
    for index, (start,) in enumerate(struct.iter_unpack("<2xI2x", cursor.take(8 * count))):
        length = max(edges[index + 1] - edges[index], 0)
        # Many pieces can claim the same bytes.
        budget.take(min(length, len(main)))
        if start & _IS_NARROW:
            piece = Cursor(main, _NAME, (start - _IS_NARROW) // 2).take(length)
            pieces.append(piece.decode("cp1252", "replace").encode("utf-16-le"))
        else:
            pieces.append(Cursor(main, _NAME, start).take(2 * length))
    return b"".join(pieces)


def _stories(main: bytes, table: bytes, budget: SizeBudget) -> Iterator[tuple[str, str]]:
    text, start = _text_as_utf16(main, table, budget), 0
    for index, story in enumerate(_STORIES):
        end = start + 2 * number_at(main, _LENGTHS + 4 * index) if story != _STORIES[-1] else len(text)
        yield story, text[start:end].decode("utf-16-le", "replace")
        start = end


def _story_events(story: str, text: str) -> Iterator[Event]:
    from urlcrack.readers.office.flow import Flow

    flow, paragraph = Flow(story or "paragraph 1"), 1
    marks = {"\x13": flow.open_field, "\x14": flow.start_result, "\x15": flow.close}
    for piece in _MARK.split(text):
        if piece in marks:
            marks[piece]()
        elif _MARK.match(piece):
            flow.end_paragraph()
            paragraph += 1
            flow.where = story or f"paragraph {paragraph}"
            yield from flow.drain()
        elif piece:
            flow.write(piece.translate(_CHARACTERS))
    flow.end()
    yield from flow.drain()


def _template(main: bytes, table: bytes) -> Iterator[Event]:
    """The second of the names that are associated with the document."""
    from urlcrack.readers.office.targets import link_to

    if number_at(main, _ASSOCIATED_NAMES + 4):
        cursor = Cursor(table, _NAME, number_at(main, _ASSOCIATED_NAMES) + 6)
        cursor.take(2 * cursor.number(2))
        template = wide(cursor.take(2 * cursor.number(2)))
        yield from link_to(template, "attached template", role=Role.SCRIPT)


def _content_events(root: Storage, passwords: tuple[str, ...], budget: SizeBudget) -> Iterator[Event]:
    from urlcrack.readers.encryption.office_rc4 import key_of
    from urlcrack.readers.office.drawings import image_events, shape_links
    from urlcrack.readers.office.objects import encrypted

    main = root.stream("worddocument")
    if len(main) < _LENGTHS:
        raise damaged(_NAME, "its header is cut short")
    flags = number_at(main, 0xA, 2)
    is_old = number_at(main, 2, 2) < _WORD_97
    if flags & _IS_ENCRYPTED and (is_old or flags & _IS_OBFUSCATED):
        raise encrypted()
    if is_old:
        # Word 95 and earlier keep their text as plain bytes.
        yield from strings_in(main, "")
        return
    table, data = root.stream("1table" if flags & _USES_SECOND_TABLE else "0table"), root.stream("data")
    if flags & _IS_ENCRYPTED:
        if (key := key_of(table, passwords)) is None:
            yield password_needed("", passwords)
            return
        main, table, data = (key.decrypted(stream, _ENCRYPTED_BLOCK) for stream in (main, table, data))
        if OLE.signature in data:
            yield Unread(
                "objects", "Objects in an encrypted .doc are not read. Save it without a password and scan that."
            )
    seen = set()
    for count, (story, text) in enumerate(_stories(main, table, budget), 1):
        for event in or_unread(story, _story_events(story, text)):
            seen.add(event.url if isinstance(event, Link) else "")
            yield event
        yield Progress(count / (len(_STORIES) + 1))
    # Each hyperlink is kept a second time, with an empty path made "/", and nothing makes the two agree.
    seen |= {url + "/" for url in seen}
    for stream in (table, data):
        events = or_unread("shapes", shape_links(stream, ""))
        yield from (event for event in events if not (isinstance(event, Link) and event.url in seen))
    yield from or_unread("attached template", _template(main, table))
    yield from image_events([data, main], budget)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.objects import side_events

    root = open_compound(data, _NAME, context.budget)
    yield from _content_events(root, context.passwords, context.budget)
    yield from side_events(root)


FORMAT = Format(
    "doc",
    read,
    ("doc", "dot"),
    container=OLE,
    has_members=lambda names: "worddocument" in names,
    loads=("olefile",),
)
