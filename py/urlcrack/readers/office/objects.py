"""What the binary Office formats hold beside their content: embedded objects, macros and properties."""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.compound import Storage
from urlcrack.readers.binary.cursor import Cursor, narrow, strings_in, wide
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Link, Prose, Role, Unread
from urlcrack.readers.office.hyperlinks import monikers_in
from urlcrack.readers.office.parts import MACROS
from urlcrack.readers.office.targets import link_to
from urlcrack.text.errors import URLError

CUT_SHORT = "The file is damaged or cut short, so links may be missing. Save it again."
MACRO_FOLDERS = frozenset({"macros", "_vba_project_cur", "_vba_project", "vba"})
_IS_EMBEDDED = 3
_PACKAGED = re.compile(rb"\x02\0[^\0]*+\0[^\0]*+\0..[\x01\x03]\0", re.DOTALL)


def encrypted() -> URLError:
    message = "It is encrypted in an old way, which is not read. Save it without a password and scan that."
    return URLError("unsupported-format", message)


def is_packaged(data: bytes) -> bool:
    return _PACKAGED.match(data) is not None


def packaged_events(data: bytes) -> Iterator[Event]:
    """Any file can be put in a document as a "package": a label, the path that it came from, and its bytes."""
    cursor = Cursor(data, "Office", 2)
    label, path = narrow(cursor.until_zero()), narrow(cursor.until_zero())
    cursor.take(2)
    if cursor.number(2) != _IS_EMBEDDED:
        yield from strings_in(data, label)
        return
    saved_as = narrow(cursor.take(cursor.number()))
    content = cursor.take(cursor.number())
    if cursor.left > 4:
        saved_as = wide(cursor.take(min(2 * cursor.number(), cursor.left)))
    # The label may be anything, and the path says what the file is opened as.
    name = (saved_as or path or label).rpartition("\\")[2]
    yield Prose(label, name, has_lines=False)
    if content:
        yield Attachment(content, name, name)


def linked_object_events(storage: Storage) -> Iterator[Link]:
    for target in dict.fromkeys(monikers_in(storage.stream("\x01ole"))):
        yield from link_to(target, "linked object", role=Role.SCRIPT)


def _object_events(storage: Storage, where: str) -> Iterator[Event]:
    if storage.names:
        yield Attachment(storage.as_file(), where)


def side_events(root: Storage) -> Iterator[Event]:
    folders = root.storages()
    if MACRO_FOLDERS & folders.keys():
        yield Unread("macros", MACROS)
    objects = list(folders["objectpool"].storages().values()) if "objectpool" in folders else []
    objects += [folder for name, folder in folders.items() if name.startswith(("mbd", "lnk"))]
    for number, each in enumerate(objects, 1):
        yield from or_unread(f"object {number}", _object_events(each, f"object {number}"))
    yield from or_unread("linked object", linked_object_events(root))
    # The other stream of properties repeats the hyperlinks.
    yield from strings_in(root.stream("\x05summaryinformation"), "properties")
    if not root.is_whole:
        yield Unread("", CUT_SHORT)
