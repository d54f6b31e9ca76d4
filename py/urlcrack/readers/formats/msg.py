"""Outlook's .msg: a compound file whose streams are named after properties ([MS-OXMSG])."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urlcrack.readers.allowance import Allowance
from urlcrack.readers.containers import OLE
from urlcrack.readers.events import Attachment, Event, Progress, Unread, inside
from urlcrack.readers.mail import outlook
from urlcrack.readers.record import Format

if TYPE_CHECKING:
    from urlcrack.readers.packing.compound import Storage

_PROPERTY = re.compile(r"__substg1\.0_([0-9a-f]{4})([0-9a-f]{4})")
_ATTACHMENT_NUMBER = re.compile(r"#([0-9a-f]{8})\Z")
_OBJECT, _LIST_OF_PROPERTIES = "__substg1.0_3701000d", "__properties_version1.0"


def _properties(storage: "Storage") -> outlook.Properties:
    """Those that can hold links."""
    named = (found for name in storage.names if storage.has_stream(name) and (found := _PROPERTY.match(name)))
    return {
        int(each[1], 16): outlook.value_of(storage.stream(each.string), int(each[2], 16))
        for each in named
        if int(each[1], 16) in outlook.WANTED
    }


def _is_mail(storage: "Storage") -> bool:
    return any(name.startswith(("__substg", "__attach", _LIST_OF_PROPERTIES)) for name in storage.names)


def _label(folder: str) -> str:
    number = _ATTACHMENT_NUMBER.search(folder)
    return f"attachment {int(number[1], 16) + 1}" if number else "attachment"


def _mail_events(mail: "Storage", where: str) -> Iterator[Event]:
    yield from outlook.body_events(_properties(mail), where)
    attachments = sorted((name, each) for name, each in mail.storages().items() if name.startswith("__attach"))
    for count, (name, attachment) in enumerate(attachments, 1):
        properties = _properties(attachment)
        place = inside(where, outlook.place_of(_label(name), properties))
        yield from outlook.body_events(properties, place)
        yield from outlook.attachment_events(properties, place)
        if inner := attachment.storages().get(_OBJECT):
            yield from _mail_events(inner, place) if _is_mail(inner) else [Attachment(inner.as_file(), place)]
        elif outlook.ATTACHED_DATA not in properties:
            yield Unread(place, "It is a file that is kept elsewhere. Save it and scan it.")
        if not where:
            yield Progress(count / len(attachments))


def read(data: bytes, allowance: Allowance) -> Iterator[Event]:
    from urlcrack.readers.office.objects import CUT_SHORT
    from urlcrack.readers.packing.compound import open_compound

    root = open_compound(data, "msg", allowance)
    yield from _mail_events(root, "")
    if not root.is_whole:
        yield Unread("", CUT_SHORT)


FORMAT = Format(
    "msg",
    read,
    ("msg",),
    container=OLE,
    has_members=lambda names: _LIST_OF_PROPERTIES in names or any(name.startswith("__substg1.0_") for name in names),
    takes_allowance=True,
    loads=("compressed_rtf", "olefile"),
)
