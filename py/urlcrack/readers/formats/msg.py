"""Outlook's .msg: a compound file whose streams are named after properties ([MS-OXMSG])."""

import re
import struct
from collections.abc import Iterator

from urlcrack.readers.binary.compound import Storage, open_compound
from urlcrack.readers.containers import OLE
from urlcrack.readers.context import ReadContext
from urlcrack.readers.email import outlook, outlook_headers
from urlcrack.readers.email.forwards import with_forwards
from urlcrack.readers.events import Attachment, EmailHeaders, Event, Progress, Unread
from urlcrack.readers.format import Format

_PROPERTY = re.compile(r"__substg1\.0_([0-9a-f]{4})([0-9a-f]{4})")
_ATTACHMENT_NUMBER = re.compile(r"#([0-9a-f]{8})\Z")
_OBJECT, _LIST_OF_PROPERTIES = "__substg1.0_3701000d", "__properties_version1.0"
_WANTED = outlook.WANTED | outlook_headers.WANTED
_CODE_PAGE = 0x3FFD
_INTEGER, _TIME = 0x3, 0x40
_ENTRY = struct.Struct("<HH4xQ")


def _numbers(email: Storage) -> dict[int, int]:
    """The list starts with 32 bytes, or 24 in an attached email."""
    listed = email.stream(_LIST_OF_PROPERTIES)
    entries = listed[24 if len(listed) % _ENTRY.size else 32 :]
    return {
        tag: value if kind == _TIME else value & 0xFFFFFFFF
        for kind, tag, value in _ENTRY.iter_unpack(entries[: len(entries) - len(entries) % _ENTRY.size])
        if kind in (_INTEGER, _TIME)
    }


def _properties(storage: Storage) -> outlook.Properties:
    """Those that can hold links or stand in for a header."""
    named = (found for name in storage.names if storage.has_stream(name) and (found := _PROPERTY.match(name)))
    return {
        int(each[1], 16): outlook.value_of(storage.stream(each.string), int(each[2], 16))
        for each in named
        if int(each[1], 16) in _WANTED
    }


def _label(folder: str) -> str:
    number = _ATTACHMENT_NUMBER.search(folder)
    return f"attachment {int(number[1], 16) + 1}" if number else "attachment"


def _events(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.objects import CUT_SHORT

    root = open_compound(data, "msg", context.budget)
    properties, numbers = _properties(root), _numbers(root)
    code_page = numbers.get(_CODE_PAGE) or numbers.get(outlook.INTERNET_CODE_PAGE, 0)
    yield EmailHeaders(outlook_headers.headers_of(properties, numbers, code_page))
    yield from outlook.body_events(properties, "", numbers.get(outlook.INTERNET_CODE_PAGE, 0))
    attachments = sorted((name, each) for name, each in root.storages().items() if name.startswith("__attach"))
    for count, (folder, attachment) in enumerate(attachments, 1):
        properties = _properties(attachment)
        name = outlook.name_of(properties, code_page)
        place = outlook.place_of(_label(folder), name)
        yield from outlook.body_events(properties, place)
        yield from outlook.attachment_events(properties, place, name)
        if inner := attachment.storages().get(_OBJECT):
            # An attached email, or an embedded document.
            yield Attachment(inner.as_file(), place)
        elif outlook.ATTACHED_DATA not in properties:
            yield Unread(place, outlook.KEPT_ELSEWHERE)
        yield Progress(count / len(attachments))
    if not root.is_whole:
        yield Unread("", CUT_SHORT)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    return with_forwards(_events(data, context))


FORMAT = Format(
    "msg",
    read,
    ("msg",),
    container=OLE,
    has_members=lambda names: any(name.startswith(("__substg", "__attach", _LIST_OF_PROPERTIES)) for name in names),
    loads=("compressed_rtf", "olefile"),
)
