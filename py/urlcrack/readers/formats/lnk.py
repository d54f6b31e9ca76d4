"""Windows's shortcuts ([MS-SHLLINK]): what one opens, with which arguments, and where its icon is."""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.cursor import Cursor, narrow, number_at, strings_in, wide
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Link, Prose, Role
from urlcrack.readers.format import Format
from urlcrack.readers.scripts.commands import command_events

_NAME = "shortcut"
_SIGNATURE = bytes.fromhex("4c0000000114020000000000c000000000000046")
_HEADER_LENGTH = 76
_HAS_ITEMS, _HAS_LOCATION, _IS_WIDE = 0x1, 0x2, 0x80
_STRINGS = {0x4: "description", 0x8: "target", 0x10: "working folder", 0x20: "arguments", 0x40: "icon"}
_ROLES = {"target": Role.CLICK, "icon": Role.LOAD, "working folder": Role.SCRIPT}
_PATH_BLOCKS = {0xA0000001: "target", 0xA0000007: "icon"}
_ON_NETWORK, _ADDRESS_ITEM, _LONGEST_PATH = 0x2, 0x61, 260
_NETWORK_HEADER, _WIDE_LOCATION_HEADER = 0x14, 0x24
_REMOTE = re.compile(r"\\\\[^\\?.]|[A-Za-z][\w+.-]+://")


def _path_events(path: str, where: str) -> Iterator[Event]:
    role = _ROLES.get(where, Role.TEXT)
    yield (
        Link(path.strip(), where, role=role) if _REMOTE.match(path) else Prose(path, where, has_lines=False, role=role)
    )


def _item_events(items: bytes) -> Iterator[Event]:
    """The steps to the target. One of them may be a web address."""
    cursor = Cursor(items, _NAME)
    while cursor.left >= 2 and (size := cursor.number(2)):
        item = cursor.take(size - 2)
        if number_at(item, 0, 1) == _ADDRESS_ITEM and not number_at(item, 2, 2):
            yield from _path_events((wide if number_at(item, 1, 1) & _IS_WIDE else narrow)(item[6:]), "target")
        else:
            yield from strings_in(item, "target")


def _location_events(location: bytes) -> Iterator[Event]:
    """Its offsets count from its length, which stands before it."""
    if number_at(location, 4) & _ON_NETWORK:
        network = location[number_at(location, 16) - 4 :]
        # A longer header has the offset of a Unicode copy, which keeps the letters that the code page lacks.
        share_at, has_wide_rest = number_at(network, 8), number_at(location, 0) >= _WIDE_LOCATION_HEADER
        share = wide(network[number_at(network, 20) :]) if share_at > _NETWORK_HEADER else narrow(network[share_at:])
        rest_at = number_at(location, 28 if has_wide_rest else 20) - 4
        rest = (wide if has_wide_rest else narrow)(location[rest_at:])
        yield from _path_events(f"{share}\\{rest}" if rest else share, "target")
        # The two copies need not agree, and a program may read either.
        if (other := narrow(network[share_at:])) != share and "?" not in other and other.isascii():
            yield from _path_events(other, "target")


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    cursor, flags = Cursor(data, _NAME), number_at(data, 20)
    cursor.take(_HEADER_LENGTH)
    if flags & _HAS_ITEMS:
        yield from _item_events(cursor.take(cursor.number(2)))
    if flags & _HAS_LOCATION:
        yield from _location_events(cursor.take(cursor.number() - 4))
    for flag, where in _STRINGS.items():
        if flags & flag:
            # Windows reads no more of a path than it can hold, whatever length is declared.
            length = cursor.number(2) if where in ("arguments", "icon") else min(cursor.number(2), _LONGEST_PATH)
            text = wide(cursor.take(2 * length)) if flags & _IS_WIDE else narrow(cursor.take(length))
            yield from command_events(text, where) if where == "arguments" else _path_events(text, where)
    while cursor.left >= 4 and (size := cursor.number()) >= 8:
        block = cursor.take(size - 4)
        if place := _PATH_BLOCKS.get(number_at(block, 0)):
            yield from _path_events(wide(block[4 + _LONGEST_PATH :]) or narrow(block[4:]), place)
        else:
            yield from strings_in(block, "properties")
    # Such a shortcut's command takes a file from its own end.
    if (rest := cursor.take(cursor.left)).strip(b"\0"):
        yield Attachment(rest, "after its end")


FORMAT = Format("lnk", read, ("lnk",), signature=_SIGNATURE)
