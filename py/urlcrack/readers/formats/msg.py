"""Outlook's .msg: a compound file whose streams are named after properties ([MS-OXMSG])."""

import io
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urlcrack.readers.containers import OLE
from urlcrack.readers.events import Attachment, Event, Progress, Unread, inside
from urlcrack.readers.record import Format, blaming_the_file
from urlcrack.text import limits

if TYPE_CHECKING:
    import olefile

_SUBJECT, _BODY, _HTML, _RTF = "0037", "1000", "1013", "1009"
_ATTACHED_DATA, _LONG_NAME, _SHORT_NAME = "3701", "3707", "3704"
_UNICODE = "001F"
_PREFIX = "__SUBSTG1.0_"


def _properties(file: "olefile.OleFileIO[str]") -> dict[tuple[str, ...], dict[str, str | bytes]]:
    """For each storage, which is a mail or an attachment, the properties that can hold links."""
    storages: dict[tuple[str, ...], dict[str, str | bytes]] = {}
    size = 0
    for path in file.listdir():
        name = path[-1].upper()
        tag, kind = name[len(_PREFIX) :][:4], name[-4:]
        is_wanted = tag in (_SUBJECT, _BODY, _HTML, _RTF, _ATTACHED_DATA, _LONG_NAME, _SHORT_NAME)
        if name.startswith(_PREFIX) and is_wanted and not path[0].startswith("__nameid"):
            data = file.openstream(path).read()
            # Many streams can claim the same sectors.
            if (size := size + len(data)) > limits.UNPACKED_SIZE:
                raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
            value = data.decode("utf-16-le", "replace").rstrip("\0") if kind == _UNICODE else data
            storages.setdefault(tuple(path[:-1]), {})[tag] = (
                value.rstrip(b"\0") if kind == "001E" and isinstance(value, bytes) else value
            )
    return storages


def _name(properties: dict[str, str | bytes]) -> str:
    name = properties.get(_LONG_NAME) or properties.get(_SHORT_NAME) or ""
    return name if isinstance(name, str) else name.decode("cp1252", "replace")


def read(data: bytes) -> Iterator[Event]:
    import compressed_rtf
    import olefile

    with blaming_the_file("msg"), olefile.OleFileIO(io.BytesIO(data)) as file:
        storages = _properties(file)
    if file.parsing_issues:  # type: ignore[attr-defined]
        yield Unread("", "The file is damaged or cut short, so links may be missing. Save it again.")
    for count, (path, properties) in enumerate(sorted(storages.items()), 1):
        where = ""
        for depth, storage in enumerate(path, 1):
            if storage.startswith("__attach"):
                name = _name(storages.get(path[:depth], {}))
                where = inside(where, f"attachment {int(storage[-8:], 16) + 1}" + (f" ({name})" if name else ""))
        for tag, label, format in (
            (_SUBJECT, "subject", "text"),
            (_BODY, "text body", "text"),
            (_HTML, "HTML body", "html"),
        ):
            if content := properties.get(tag):
                yield Attachment(content, inside(where, label), format=format)
        if _HTML not in properties and isinstance(packed := properties.get(_RTF), bytes):
            with blaming_the_file("msg"):
                rtf = compressed_rtf.decompress(packed)
            yield Attachment(rtf, inside(where, "RTF body"))
        if content := properties.get(_ATTACHED_DATA):
            yield Attachment(content, where, _name(properties))
        yield Progress(count / len(storages))


FORMAT = Format(
    "msg",
    read,
    ("msg",),
    container=OLE,
    has_members=lambda names: "__properties_version1.0" in names,
    loads=("compressed_rtf", "olefile"),
)
