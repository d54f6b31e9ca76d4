"""winmail.dat, in which Outlook packs an email's body and attachments ([MS-OXTNEF])."""

from collections.abc import Iterator

from urlcrack.readers.binary.cursor import Cursor, number_at
from urlcrack.readers.context import ReadContext
from urlcrack.readers.email import outlook
from urlcrack.readers.errors import damaged
from urlcrack.readers.events import Event, Progress, Unread
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

_NAME = "winmail.dat"
_NEXT_ATTACHMENT, _EMAIL_PROPERTIES, _ATTACHMENT_PROPERTIES, _CODE_PAGE = 0x9002, 0x9003, 0x9005, 0x9007
# The older attributes, as the properties that replaced them.
_ATTRIBUTES = {0x8004: outlook.SUBJECT, 0x800C: outlook.BODY, 0x8010: outlook.SHORT_NAME, 0x800F: outlook.ATTACHED_DATA}
_OF_EMAIL, _SHORTEST_ATTRIBUTE = 1, 11
_NUMBER, _OBJECT, _BINARY, _IS_LIST, _FIRST_NAMED = 3, 0x0D, 0x102, 0x1000, 0x8000
_FIXED_SIZES = {1: 4, 2: 4, 3: 4, 4: 4, 5: 8, 6: 8, 7: 8, 0xA: 4, 0xB: 4, 0x14: 8, 0x40: 8, 0x48: 16}


def _padded(cursor: Cursor) -> bytes:
    data = cursor.take(cursor.number())
    cursor.take(min(-len(data) % 4, cursor.left))
    return data


def _skip_name(cursor: Cursor) -> None:
    """The id of a set of properties, and then a text or a number."""
    cursor.take(16)
    if cursor.number():
        _padded(cursor)
    else:
        cursor.take(4)


def _properties(data: bytes) -> Iterator[tuple[int, str | bytes]]:
    cursor = Cursor(data, _NAME)
    for _ in range(cursor.number()):
        written_kind, tag = cursor.number(2), cursor.number(2)
        if tag >= _FIRST_NAMED:
            _skip_name(cursor)
        kind = written_kind & ~_IS_LIST
        if (tag, written_kind) == (outlook.INTERNET_CODE_PAGE, _NUMBER):
            yield tag, cursor.take(4)
        elif kind in _FIXED_SIZES:
            cursor.take(_FIXED_SIZES[kind] * (cursor.number() if written_kind & _IS_LIST else 1))
        elif kind in (outlook.UNICODE, outlook.EIGHT_BIT, _BINARY, _OBJECT):
            for value in [_padded(cursor) for _ in range(cursor.number())]:
                # An object, which is an email or a compound file, starts with the id of its kind.
                yield tag, value[16:] if kind == _OBJECT else outlook.value_of(value, kind)
        else:
            raise damaged(_NAME, "a property is of no known type")


def _fill(data: bytes, email: outlook.Properties, attachments: list[outlook.Properties]) -> Iterator[Unread]:
    cursor = Cursor(data, _NAME, 6)
    while cursor.left >= _SHORTEST_ATTRIBUTE:
        level, attribute = cursor.number(1), cursor.number() & 0xFFFF
        content = cursor.take(cursor.number())
        cursor.take(2)
        if level != _OF_EMAIL and (attribute == _NEXT_ATTACHMENT or not attachments):
            attachments.append({})
        properties = email if level == _OF_EMAIL else attachments[-1]
        if tag := _ATTRIBUTES.get(attribute):
            properties[tag] = content if tag == outlook.ATTACHED_DATA else content.rstrip(b"\0")
        elif attribute == _CODE_PAGE:
            email[_CODE_PAGE] = content
        elif attribute in (_EMAIL_PROPERTIES, _ATTACHMENT_PROPERTIES):
            try:
                properties.update(_properties(content))
            except URLError as error:
                yield Unread("properties", error.message)


def _code_page(email: outlook.Properties, tag: int) -> int:
    return number_at(value, 0) if isinstance(value := email.get(tag), bytes) else 0


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    email: outlook.Properties = {}
    attachments: list[outlook.Properties] = []
    try:
        yield from _fill(data, email, attachments)
    except URLError as error:
        # What came before the damage is still read.
        yield Unread("", error.message)
    yield from outlook.body_events(email, "", _code_page(email, outlook.INTERNET_CODE_PAGE))
    for number, properties in enumerate(attachments, 1):
        name = outlook.name_of(properties, _code_page(email, _CODE_PAGE))
        place = outlook.place_of(f"attachment {number}", name)
        yield from outlook.attachment_events(properties, place, name)
        if outlook.ATTACHED_DATA not in properties:
            yield Unread(place, outlook.KEPT_ELSEWHERE)
        yield Progress(number / len(attachments))


FORMAT = Format("tnef", read, ("tnef",), signature=b"\x78\x9f\x3e\x22", loads=("compressed_rtf",))
