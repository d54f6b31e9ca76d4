"""Calendar invitations (RFC 5545) and contact cards (RFC 6350)."""

import binascii
import re
from collections.abc import Iterator
from urllib.parse import unquote

from urlcrack.editing.prose.whole import may_hold_link
from urlcrack.readers.context import ReadContext
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.email import mime
from urlcrack.readers.events import Attachment, Embedding, Event, Progress, Prose, Role, inside
from urlcrack.readers.format import Format
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.text.patterns import lazy_pattern

_START = lazy_pattern(r"(?:ï»¿)?\s*BEGIN:V(?:CALENDAR|CARD)", re.IGNORECASE)
# A line goes on after a line break and one space. The oldest edition also breaks quoted-printable in its own way.
_LINE = lazy_pattern(rb"[^\n:]*?(?i:quoted-printable)(?:[^\n]++|(?<==)\n|\n[ \t])*+|(?:[^\n]++|\n[ \t])++")
_FOLD = lazy_pattern(rb"\n[ \t]")
# line = name *(";" parameter) ":" value
_PROPERTY = lazy_pattern(r'([\w.-]++)((?:;(?:[^":]|"[^"]*+")*+)?):(?!//)(.*)', re.DOTALL)
_ESCAPE = lazy_pattern(r"\\([\\,;:nN])")
# A URI has no escapes, so \\host\new is a network path. Some programs escape its punctuation all the same.
_ESCAPE_IN_URI = lazy_pattern(r"\\([,;:])")
_IS_BASE64 = lazy_pattern(r";(?:ENCODING=)?(?:B|BASE64)(?:;|\Z)", re.IGNORECASE)
_FILE_NAME = lazy_pattern(r'(?:FILENAME|X-LABEL)="?([^";]*)', re.IGNORECASE)
_MARKUP = lazy_pattern(r"<(?:a|img)\s[^<>]*(?:href|src)", re.IGNORECASE)
# Thunderbird keeps a description's formatting in this way.
_INLINE_HTML = lazy_pattern(r'ALTREP="data:text/html,([^"]*+)"', re.IGNORECASE)
# Their values look like hosts and are none.
_IDENTIFIERS = frozenset({"UID", "PRODID", "RELATED-TO", "TZID"})
_MAY_BE_ONE_LINK = frozenset({"URL", "ATTACH", "LOCATION", "DESCRIPTION", "SUMMARY", "CONFERENCE", "COMMENT", "NOTE"})
_ROLES = {
    **dict.fromkeys(("URL", "ATTACH", "CONFERENCE"), Role.CLICK),
    **dict.fromkeys(("IMAGE", "PHOTO", "LOGO", "SOUND"), Role.LOAD),
}


def _property_events(name: str, parameters: str, value: str, where: str) -> Iterator[Event]:
    for inline in _INLINE_HTML.findall(parameters):
        yield Attachment(unquote(inline), where, "", "html", Embedding(in_email=True))
    yield Prose(_INLINE_HTML.sub("", parameters), where, has_lines=False)
    if _IS_BASE64.search(parameters):
        file_name = named[1] if (named := _FILE_NAME.search(parameters)) else ""
        yield Attachment(mime.from_email_base64(value.encode()), inside(where, file_name), file_name)
        return
    if "QUOTED-PRINTABLE" in parameters.upper():
        value = as_shown(binascii.a2b_qp(value.encode()))
    # A card may put a group's name before that of the property.
    kind = name.rpartition(".")[2]
    is_uri = (kind in _ROLES or "VALUE=URI" in parameters.upper()) and not value.startswith("\\" * 4)
    value = (_ESCAPE_IN_URI if is_uri else _ESCAPE).sub(lambda escape: "\n" if escape[1] in "nN" else escape[1], value)
    if image := inline_file(value, where):
        yield image
    elif "text/html" in parameters.lower() or _MARKUP.search(value):
        yield Attachment(value, where, "", "html", Embedding(in_email=True))
    elif name not in _IDENTIFIERS:
        yield Prose(value, where, has_lines=kind in _MAY_BE_ONE_LINK, role=_ROLES.get(kind, Role.TEXT))


def calendar_events(content: str | bytes) -> Iterator[Event]:
    # A fold may fall inside a character, so lines are joined before they become text.
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    lines = _LINE.findall(re.sub(rb"\r+\n?", b"\n", data) if b"\r" in data else data)
    joined = [_FOLD.sub(b"", line).replace(b"=\n", b"") for line in lines]
    texts = (bytes.decode if isinstance(content, str) else as_shown)(b"\n".join(joined)).split("\n")
    number = 1
    for count, (line, text) in enumerate(zip(lines, texts, strict=False), 1):
        if found := _PROPERTY.match(text) if may_hold_link(text) else None:
            yield from _property_events(found[1].upper(), found[2], found[3], f"line {number}, {found[1].upper()}")
        else:
            yield Prose(text, line=number)
        number += line.count(b"\n") + 1
        if count % 2000 == 0:
            yield Progress(count / len(lines))


def read(content: str | bytes, context: ReadContext) -> Iterator[Event]:
    return calendar_events(content)


FORMAT = Format(
    "calendar",
    read,
    ("ics", "ical", "vcs", "vcf"),
    ("text/calendar", "application/ics", "text/vcard", "text/x-vcard", "text/x-vcalendar"),
    looks_like=lambda start: bool(_START.match(start)),
    rank=1,
    decodes_itself=True,
)
