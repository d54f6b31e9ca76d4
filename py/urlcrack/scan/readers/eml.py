"""Mail in the internet's own format, and mailboxes of it."""

import re
from collections.abc import Iterator
from email import message_from_bytes
from email.header import decode_header, make_header
from email.message import Message

from urlcrack.charsets import charset_named
from urlcrack.errors import URLError
from urlcrack.scan.events import Attachment, Event, Notice, Progress, Prose, inside

_FORMATS = {"text/html": "html", "image/svg+xml": "html", "text/csv": "csv", "message/global": "eml"}
_HEADERS = ("Subject", "List-Unsubscribe")
_NEXT_MAIL = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} )")


def _header_text(value: object) -> str:
    try:
        return str(make_header(decode_header(str(value))))
    except (LookupError, ValueError):
        # An unknown charset: the header is still searched as it stands.
        return str(value)


def _content(part: Message) -> Iterator[Notice | str | bytes]:
    # The mail library takes the name of the encoding only without blanks around it.
    if encoding := part.get("Content-Transfer-Encoding"):
        part.replace_header("Content-Transfer-Encoding", str(encoding).strip())
    data = part.get_payload(decode=True)
    label = part.get_content_charset()
    if not isinstance(data, bytes) or not data:
        return
    if label is None or label == "us-ascii" or part.get_content_maintype() != "text":
        yield data
        return
    try:
        text = charset_named(label).read(data)
    except URLError:
        yield Notice("", f"Its charset, {label}, is not one that browsers know; it was read by its looks.")
        yield data
        return
    if str(part.get_param("format", "")).lower() == "flowed" and str(part.get_param("delsp", "")).lower() == "yes":
        text = re.sub(r" \r?\n>* ?", "", text)
    yield text


def _parts(message: Message) -> Iterator[tuple[Message, str]]:
    stack = [(message, "", "")]
    while stack:
        part, outer, number = stack.pop()
        children = part.get_payload() if part.is_multipart() else []
        name = _header_text(part.get_filename() or "")
        where = inside(outer, f"part {number or 1} ({name or part.get_content_type()})")
        yield part, where if not children else outer
        is_mail = part.get_content_maintype() == "message"
        for index, child in reversed(list(enumerate(children, 1))):
            if isinstance(child, Message):
                stack.append((child, where, "") if is_mail else (child, outer, f"{number}.{index}".lstrip(".")))


def _read_one(content: str | bytes) -> Iterator[Event]:
    data = content.encode("utf-8", "surrogateescape") if isinstance(content, str) else content
    parts = list(_parts(message_from_bytes(data.lstrip())))
    for count, (part, where) in enumerate(parts, 1):
        for header in _HEADERS:
            for value in part.get_all(header, ()):
                yield Prose(_header_text(value), f"{header} header")
        kind, name = part.get_content_type(), _header_text(part.get_filename() or "")
        if part.is_multipart():
            # A mail attached in base64, which the standard forbids and senders do all the same.
            inner = part.get_payload(0) if kind == "message/rfc822" else None
            if isinstance(inner, Message) and str(part.get("Content-Transfer-Encoding", "")).lower() == "base64":
                inner["Content-Transfer-Encoding"] = "base64"
                inner.set_type("message/global")
            continue
        format = _FORMATS.get(kind, "text" if kind == "text/plain" and not name else None)
        for piece in _content(part):
            yield (piece._replace(where=where) if isinstance(piece, Notice) else Attachment(piece, where, name, format))
        yield Progress(count / len(parts))


def read(content: str | bytes) -> Iterator[Event]:
    mails = _NEXT_MAIL.split(content) if isinstance(content, bytes) and content.startswith(b"From ") else []
    if len(mails) < 2:
        yield from _read_one(content)
        return
    for number, mail in enumerate(mails, 1):
        yield Attachment(mail, f"mail {number}", format="eml")
        yield Progress(number / len(mails))
