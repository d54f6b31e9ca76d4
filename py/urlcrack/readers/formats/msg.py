"""Outlook's .msg: a compound file whose streams are named after properties ([MS-OXMSG])."""

import io
import re
from collections.abc import Iterator

from urlcrack.readers.containers import OLE
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.events import Attachment, Event, Progress, Prose, Surroundings, Unread, inside
from urlcrack.readers.formats.rtf import body_of
from urlcrack.readers.record import Format, blaming_the_file
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_SUBJECT, _BODY, _HTML, _RTF = "0037", "1000", "1013", "1009"
_ATTACHED_DATA, _LONG_NAME, _SHORT_NAME, _ATTACHED_PATH = "3701", "3707", "3704", "370D"
_WANTED = (_SUBJECT, _BODY, _HTML, _RTF, _ATTACHED_DATA, _LONG_NAME, _SHORT_NAME, _ATTACHED_PATH)
_UNICODE, _EIGHT_BIT = "001F", "001E"
_PROPERTY = re.compile(r"__SUBSTG1\.0_(....)(....)")
_ATTACHMENT_NUMBER = re.compile(r"#([0-9A-Fa-f]{8})\Z")
_IN_MAIL = Surroundings(in_mail=True)

_Path = tuple[str, ...]
_Properties = dict[str, str | bytes]


def _value(data: bytes, kind: str) -> str | bytes:
    if kind == _UNICODE:
        return data.decode("utf-16-le", "replace").rstrip("\0")
    return data.rstrip(b"\0") if kind == _EIGHT_BIT else data


def _is_attachment(storage: str) -> bool:
    return storage.lower().startswith("__attach")


def _storages(data: bytes) -> tuple[dict[_Path, _Properties], bool]:
    """For each mail and attachment, the properties that can hold links; and whether the file is whole."""
    import olefile

    with blaming_the_file("msg"):
        file = olefile.OleFileIO(io.BytesIO(data))
        paths = file.listdir()
    storages: dict[_Path, _Properties] = {}
    size = 0
    for *folders, name in paths:
        for depth, storage in enumerate(folders, 1):
            if _is_attachment(storage):
                storages.setdefault(tuple(folders[:depth]), {})
        named = _PROPERTY.match(name.upper())
        if named and named[1] in _WANTED and not (folders and folders[0].startswith("__nameid")):
            with blaming_the_file("msg"):
                stream = file.openstream([*folders, name]).read()
            # Many streams can claim the same sectors.
            if (size := size + len(stream)) > limits.UNPACKED_SIZE:
                raise limits.too_large("It unpacks to", size, limits.UNPACKED_SIZE)
            storages.setdefault(tuple(folders), {})[named[1]] = _value(stream, named[2])
    return storages, not file.parsing_issues  # type: ignore[attr-defined]


def _name(properties: _Properties) -> str:
    name = properties.get(_LONG_NAME) or properties.get(_SHORT_NAME) or ""
    return name if isinstance(name, str) else name.decode("cp1252", "replace")


def _place(path: _Path, storages: dict[_Path, _Properties]) -> str:
    where = ""
    for depth, storage in enumerate(path, 1):
        if _is_attachment(storage):
            number, name = _ATTACHMENT_NUMBER.search(storage), _name(storages[path[:depth]])
            label = f"attachment {int(number[1], 16) + 1}" if number else "attachment"
            where = inside(where, f"{label} ({name})" if name else label)
    return where


def _rtf_body(packed: bytes, html: str, where: str) -> Iterator[Event]:
    import compressed_rtf

    try:
        with blaming_the_file("msg"):
            rtf = compressed_rtf.decompress(packed)
    except URLError as error:
        yield Unread(where, error.message)
        return
    # Mostly it is a copy of the HTML body, but nothing makes it so.
    if not html or body_of(rtf).split() != html.split():
        yield Attachment(rtf, where, surroundings=_IN_MAIL)


def _bodies(properties: _Properties, where: str) -> Iterator[Event]:
    texts = {tag: as_shown(properties.get(tag) or "") for tag in (_SUBJECT, _BODY, _HTML)}
    for tag, label, format in (
        (_SUBJECT, "subject", "text"),
        (_BODY, "text body", "text"),
        (_HTML, "HTML body", "html"),
    ):
        if tag == _BODY and texts[_HTML]:
            # Outlook makes this from the HTML body, so a name on a line of its own is a link's text.
            yield Prose(texts[tag], inside(where, label), line=1, has_lines=False)
        elif texts[tag]:
            yield Attachment(texts[tag], inside(where, label), "", format, _IN_MAIL)
    if isinstance(packed := properties.get(_RTF), bytes) and packed:
        yield from _rtf_body(packed, texts[_HTML], inside(where, "RTF body"))


def read(data: bytes) -> Iterator[Event]:
    storages, is_whole = _storages(data)
    if not is_whole:
        yield Unread("", "The file is damaged or cut short, so links may be missing. Save it again.")
    holding_a_mail = {path[:-1] for path in storages}
    for count, (path, properties) in enumerate(sorted(storages.items()), 1):
        where = _place(path, storages)
        yield from _bodies(properties, where)
        if address := properties.get(_ATTACHED_PATH):
            yield Prose(as_shown(address), where)
        if content := properties.get(_ATTACHED_DATA):
            yield Attachment(content, where, _name(properties))
        elif content is None and path and _is_attachment(path[-1]) and path not in holding_a_mail:
            yield Unread(where, "It is an embedded object, or a file that is kept elsewhere. Save it and scan it.")
        yield Progress(count / len(storages))


FORMAT = Format(
    "msg",
    read,
    ("msg",),
    container=OLE,
    has_members=lambda names: "__properties_version1.0" in names,
    loads=("compressed_rtf", "olefile"),
)
