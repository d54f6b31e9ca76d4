"""Email in the internet's own format, and mailboxes of it. Where email clients differ, each reading is searched."""

import codecs
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from urlcrack.readers.context import ReadContext
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.email import mime
from urlcrack.readers.email.forwards import with_forwards
from urlcrack.readers.email.mailboxes import EMAIL_FIELD, EMPTY_LINE, emails_in, is_mailbox
from urlcrack.readers.events import (
    Attachment,
    EmailHeaders,
    Embedding,
    Event,
    Notice,
    Part,
    Progress,
    Prose,
    Unread,
    inside,
)
from urlcrack.readers.format import Format
from urlcrack.readers.recognition import format_of_file_name, format_of_media_type, has_signature
from urlcrack.text import limits
from urlcrack.text.charsets import charset_named
from urlcrack.text.errors import URLError
from urlcrack.text.patterns import lazy_pattern

_MIME_FIELDS = frozenset({b"mime-version", b"content-transfer-encoding"})
_ANY_FIELD = lazy_pattern(rb"(?:From\b.*\n)?[!-9;-~]+:(?!//)")
# Their host names are those of mail servers.
_ROUTING_HEADER = lazy_pattern(
    "received|authentication|arc-|dkim|message-id|references|in-reply|content-|x-", re.IGNORECASE
)
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)
_BASE64 = lazy_pattern(r"base[ _-]?64")
_QUOTED_PRINTABLE = lazy_pattern(r"quoted[ _-]?printable")
_NOT_ENCODED = lazy_pattern(r"\W*+(?:[78][ _-]?bit|binary|none|plain|text|utf-?8|us-ascii|\Z)")
_NOT_BASE64_LINE = lazy_pattern(rb"^[^\n:.<]*+[:.<].*\n?", re.MULTILINE)
# The name of an encoding, a line of base64, an escape of quoted-printable, or another boundary.
_SIGN_OF_ENCODING = lazy_pattern(
    rb"(?i:base[ _-]?64|quoted[ _-]?printable|uuencode)|^[ \t]*+[A-Za-z0-9+/]{16,}+=*+\r?$|=(?:\r?$|[0-9A-F]{2})"
    rb"|^--[-=_]*+[A-Za-z0-9]\S*+\r?$",
    re.MULTILINE,
)
_ENRICHED_COMMAND = lazy_pattern(r"</?(?:bold|italic|underline|fixed|smaller|bigger)>", re.IGNORECASE)
_LIST_ADDRESS = lazy_pattern(r"<[^<>]*+>")
_EMPTY = "The file is empty. Save the email again."
_NO_EMAIL = "It has none of an email's headers, so it is damaged or no email. It was searched as plain text."


class _Part(NamedTuple):
    """One reading of a part that has no parts of its own."""

    entity: mime.Entity
    kind: str
    parameters: dict[str, str]
    number: str


def _with_line_feeds(data: bytes) -> bytes:
    """Where the headers end in CRs alone, so do all lines. Elsewhere a lone CR is content."""
    first_line = data.lstrip().partition(b"\n")[0].rstrip(b"\r")
    has_cr_ends = b"\n" not in data or len(EMAIL_FIELD.findall(first_line.replace(b"\r", b"\n"))) > 1
    return re.sub(rb"\r\n?", b"\n", data) if has_cr_ends else data


def _depth(number: str) -> int:
    return number.count(".") + bool(number)


def _parts(entity: mime.Entity, number: str, default: str) -> Iterator[_Part | Event]:
    types = [(mime.media_type(each) or default, mime.parameters(each)) for each in entity.values("content-type")]
    boundaries = [parameters.get("boundary", "") for kind, parameters in types if kind.startswith("multipart/")]
    for kind, parameters in types:
        if not kind.startswith("multipart/"):
            yield _Part(entity, kind, parameters, number)
        elif boundaries:
            yield from _inner_parts(entity, kind, boundaries, number)
            boundaries = []


def _inner_parts(entity: mime.Entity, kind: str, boundaries: list[str], number: str) -> Iterator[_Part | Event]:
    where = f"part {number or 1} ({kind})"
    divisions = [division for each in boundaries if (division := mime.split_parts(entity.body, each))[0]]
    parts, outside = divisions[0] if divisions else ([], [entity.body])
    if len(set(boundaries)) > 1 and len(divisions) > 1:
        # Reading both ways at every level would take exponential time.
        yield Unread(where, "It declares two ways to divide it into parts, and only the first was followed.")
    yield Part("", kind, None, _depth(number))
    if _depth(number) >= limits.PART_DEPTH:
        yield Unread(
            where, f"Parts are opened {limits.PART_DEPTH} levels deep, so encoded parts below this were not read."
        )
        parts, outside = [], [entity.body]
    elif not parts and entity.body.strip():
        # A bounce quotes an email's headers without its parts, and then nothing is missed.
        if _SIGN_OF_ENCODING.search(entity.body):
            yield Unread(where, "Its parts are not divided as it declares, so encoded parts were not read.")
        yield _Part(entity, kind, {}, number)
        return
    if text := b"\n".join([entity.stray, *outside]).strip():
        yield Attachment(text.decode("utf-8", "replace"), inside(where, "outside its parts"), format="text")
    default = "message/rfc822" if kind == "multipart/digest" else "text/plain"
    for index, part in enumerate(parts, 1):
        yield from _parts(mime.entity_of(part), f"{number}.{index}".lstrip("."), default)


def _decodings(data: bytes, encoding: str) -> Iterator[tuple[bytes, bool]]:
    """Each way to take the body, and whether it was encoded."""
    if _BASE64.search(encoding):
        yield mime.from_email_base64(data), True
        # A footer that a mailing list added, or a body that is not what it says.
        yield b"".join(_NOT_BASE64_LINE.findall(data)) if b"." in data or b":" in data else b"", False
    elif _QUOTED_PRINTABLE.search(encoding):
        yield mime.from_quoted_printable(data), True
    else:
        yield data, False


def _is_attached(entity: mime.Entity) -> bool:
    return entity.values("content-disposition")[0].lower().startswith("attachment")


def _contents(part: _Part, data: bytes, is_utf8: bool, where: str, name: str) -> Iterator[Event]:
    """The body as its declared type, and also as the file that saving it would give, if that is something else."""
    label = "".join(part.parameters.get("charset", "").lower().split()[:1]).strip("'")
    declared = "text" if part.kind == "text/plain" else format_of_media_type(part.kind)
    saved = format_of_file_name(name)
    looks_binary = has_signature(data) or (b"\0" in data and "utf-16" not in label and not data.startswith(_MARKS))
    if declared in (None, "eml") and (looks_binary or not part.kind.startswith("text/")):
        yield Attachment(data.decode("utf-8", "replace") if is_utf8 else data, where, name, declared)
        return
    if declared == "calendar" and label in ("", "us-ascii", "utf-8") and not (saved and saved.name != declared):
        # Its lines are joined before they become text.
        yield Attachment(data, where, name, declared)
        return
    text = None
    if is_utf8 or label == "utf-7":
        text = data.decode("utf-8" if is_utf8 else label, "replace")
    elif label not in ("", "us-ascii") and not data.startswith(_MARKS):
        try:
            # RFC 2781 makes UTF-16 without a byte order mark big-endian, but Windows writes the other order.
            is_big_endian = label == "utf-16" and data[::2].count(0) > data[1::2].count(0)
            text = charset_named("utf-16be" if is_big_endian else label).read(data)
        except URLError:
            yield Notice(where, f"Its charset, {label}, is unknown, so the charset was guessed from its content.")
    text = as_shown(data) if text is None else text
    flow = [part.parameters.get(each, "").lower() for each in ("format", "delsp")]
    if part.kind == "text/plain" and flow == ["flowed", "yes"]:
        text = mime.unflowed(text)
    elif part.kind == "text/enriched":
        text = _ENRICHED_COMMAND.sub("", text)
    is_attached = _is_attached(part.entity)
    base = part.entity.values("content-base")[0] or part.entity.values("content-location")[0]
    embedding = Embedding(not is_attached, "".join(base.strip('"').split()) or None)
    # A named file of plain text is whatever its name or its content says, once it is saved.
    is_file = declared == "text" and part.kind == "text/plain" and bool(name)
    if not is_file or not is_attached or looks_binary:
        yield Attachment(text, where, name, declared, embedding)
    if looks_binary and (name or declared != "html"):
        yield Attachment(data, where, name)
    elif (is_file and is_attached) or (saved and declared and saved.name != declared):
        yield Attachment(text, where, name)


def _body(part: _Part, was_text: bool) -> Iterator[Event]:
    entity = part.entity
    disposition = mime.parameters(entity.values("content-disposition")[0])
    name = mime.header_text(disposition.get("filename") or part.parameters.get("name", ""))
    where = f"part {part.number or 1} ({name or part.kind})"
    if part.kind == "message/external-body":
        yield Prose("".join(part.parameters.get("url", "").split()), where)
        yield Unread(where, "This part only refers to content outside the email, which was not read.")
    elif part.kind == "message/partial":
        yield Unread(where, "It is one piece of an email that was split. Join the pieces in an email client.")
    is_named = False
    for written in entity.values("content-transfer-encoding"):
        encoding = mime.without_comments(written).lower()
        if not (_BASE64.search(encoding) or _QUOTED_PRINTABLE.search(encoding) or _NOT_ENCODED.match(encoding)):
            yield Unread(where, f"Its transfer encoding, {encoding[:40]}, is not supported. Save the part and scan it.")
        for data, was_encoded in _decodings(entity.body if entity.body.strip() else entity.stray, encoding):
            if not is_named:
                is_named = True
                yield Part(name or "unnamed" * _is_attached(entity), part.kind, data, _depth(part.number), where)
            if data:
                yield from _contents(part, data, was_text and not was_encoded, where, name)
        if entity.body.strip() and entity.stray.strip():
            # These are the start of the body to a program that ends the headers early.
            for data, _ in _decodings(entity.stray, encoding):
                format = "html" if part.kind == "text/html" else "text"
                text = data.decode("utf-8", "replace")
                yield Attachment(text, inside(where, "among its headers"), "", format, Embedding(in_email=True))


def _start_of_headers(data: bytes) -> int:
    """That of the first paragraph with an email's header in it."""
    first = EMAIL_FIELD.search(data)
    return (
        max((empty_line.end() for empty_line in EMPTY_LINE.finditer(data, 0, first.start())), default=0) if first else 0
    )


def _has_headers_in_body(email: mime.Entity) -> bool:
    """As it has when an empty line strayed in above those that say how the body is encoded."""
    names = ("content-type", "content-transfer-encoding")
    if any(email.values(name)[0] for name in names) or not _ANY_FIELD.match(email.body):
        return False
    rest = mime.entity_of(email.body)
    return any(rest.values(name)[0] for name in names)


def _read_one(data: bytes, was_text: bool) -> Iterator[Event]:
    start = _start_of_headers(data)
    email = written = mime.entity_of(data[start:])
    if _has_headers_in_body(email):
        rest = mime.entity_of(email.body)
        email = mime.Entity(email.fields + rest.fields, email.stray + rest.stray, rest.body)
    if EMAIL_FIELD.search(data, start) and email.fields:
        yield EmailHeaders(tuple((header.lower(), value) for header, value in email.fields))
    else:
        yield Unread("", _NO_EMAIL if data else _EMPTY)
    if start:
        yield Attachment(data[:start].decode("utf-8", "replace"), "before the headers", format="text")
    if email is not written:
        # An email client would show the rest as it stands.
        yield Prose(written.body.decode("utf-8", "replace"), "body as plain text", line=1)
    for header, value in email.fields:
        if header.lower().startswith("list-"):
            # RFC 2369 §2: whitespace inside the angle brackets is left over from folding.
            value = _LIST_ADDRESS.sub(lambda address: "".join(address[0].split()), value)
        if not _ROUTING_HEADER.match(header):
            is_subject = header.lower() == "subject"
            yield Prose(mime.header_text(value), f"{header} header", has_lines=is_subject, has_names=is_subject)
    parts = list(_parts(email, "", "text/plain"))
    for count, part in enumerate(parts, 1):
        yield from _body(part, was_text) if isinstance(part, _Part) else [part]
        yield Progress(count / len(parts))


def read(content: str | bytes, context: ReadContext) -> Iterator[Event]:
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    data = _with_line_feeds(data.removeprefix(codecs.BOM_UTF8)).lstrip()
    emails = emails_in(context.blocks(data)) if is_mailbox(data) else iter([(data, 1.0)])
    first_two = list(islice(emails, 2))
    if len(first_two) == 1:
        events = _read_one(first_two[0][0].lstrip(), was_text=isinstance(content, str))
        yield from events if context.wants_only_links else with_forwards(events)
        return
    for number, (email, fraction) in enumerate(chain(first_two, emails), 1):
        yield Attachment(email.decode() if isinstance(content, str) else email, f"mail {number}", format="eml")
        yield Progress(fraction)


def _streams(start: str | bytes) -> bool:
    return isinstance(start, bytes) and is_mailbox(start.removeprefix(codecs.BOM_UTF8).lstrip())


def _is_email(head: str) -> bool:
    """Two of an email's headers at the start, or three, with one of MIME's, after stray lines."""
    data = _with_line_feeds(head.removeprefix("ï»¿").encode("utf-8", "replace"))
    for number, paragraph in enumerate(EMPTY_LINE.split(data, limits.STRAY_PARAGRAPHS)[: limits.STRAY_PARAGRAPHS]):
        fields = {field.lower() for field in EMAIL_FIELD.findall(paragraph)}
        if (len(fields) >= 2 and number == 0 and _ANY_FIELD.match(paragraph)) or (
            len(fields) >= 3 and fields & _MIME_FIELDS
        ):
            return True
    return False


FORMAT = Format(
    "eml",
    read,
    ("eml", "mht", "mhtml", "mbox", "mbx"),
    ("message/rfc822", "message/global"),
    looks_like=_is_email,
    rank=4,
    decodes_itself=True,
    streams=_streams,
)
