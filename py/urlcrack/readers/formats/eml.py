"""Mail in the internet's own format, and mailboxes of it."""

import codecs
import quopri
import re
from collections.abc import Iterator
from email import message_from_bytes
from email.header import decode_header, make_header
from email.message import Message

from urlcrack.readers.events import Attachment, Event, Notice, Progress, Prose, Unread
from urlcrack.readers.recognition import format_of_media_type
from urlcrack.readers.record import Format
from urlcrack.syntax.packing import from_base64
from urlcrack.text.charsets import charset_named
from urlcrack.text.errors import URLError

_HEADER = re.compile(r"(?:From \S+ .*\n)?(?:[!-9;-~]+:(?!//).*\n(?:[ \t].*\n)*)+")
_MAIL_FIELD = re.compile(
    r"^(?:from|to|subject|received|mime-version|content-type|message-id):", re.IGNORECASE | re.MULTILINE
)
# Their host names are those of mail servers.
_ROUTING_HEADER = re.compile(
    "received|authentication|arc-|dkim|message-id|references|in-reply|content-|x-", re.IGNORECASE
)
_NEXT_MAIL = re.compile(rb"\n(?=From \S+ +\w{3} \w{3} )")
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_BE, codecs.BOM_UTF16_LE)


class _Part(Message):
    def get_content_maintype(self) -> str:
        # The parser would descend into an attached mail without undoing its transfer encoding.
        return super().get_content_maintype().replace("message", "application")


def _header_text(value: object) -> str:
    try:
        return str(make_header(decode_header(str(value))))
    except (LookupError, ValueError):
        # An unknown charset: the header is still searched as it stands.
        return str(value)


def _transferred(part: Message) -> tuple[bytes, bool]:
    """The body, and whether it was encoded. Mail programs forgive more here than `get_payload` does."""
    encoding = str(part.get("Content-Transfer-Encoding", "")).strip().lower()
    del part["Content-Transfer-Encoding"]
    body = part.get_payload(decode=True)
    data = body if isinstance(body, bytes) else b""
    if encoding == "base64":
        runs = re.sub(rb"[^A-Za-z0-9+/=]+", b"", data).decode().split("=")
        return b"".join(from_base64(run[:-1] if len(run) % 4 == 1 else run) for run in runs), True
    if encoding == "quoted-printable":
        return quopri.decodestring(re.sub(rb"=[ \t]++(?=\r?\n)", b"=", data)), True
    return data, False


def _body(part: Message, where: str, was_text: bool) -> Iterator[Event]:
    kind, name, label = part.get_content_type(), _header_text(part.get_filename() or ""), part.get_content_charset()
    data, was_encoded = _transferred(part)
    content: str | bytes = data
    if was_text and not was_encoded:
        content = data.decode("utf-8", "replace")
    elif label not in (None, "us-ascii") and kind.startswith("text/") and not data.startswith(_MARKS):
        try:
            content = charset_named(label or "").read(data)
        except URLError:
            yield Notice(where, f"Its charset, {label}, is not one that browsers know; it was read by its looks.")
    flow = [str(part.get_param(each, "")).lower() for each in ("format", "delsp")]
    if flow == ["flowed", "yes"]:
        content = re.sub(r" \r?\n>* ?", "", content if isinstance(content, str) else data.decode("utf-8", "replace"))
    if kind.startswith("multipart/"):
        yield Unread(where, "Its parts are not divided as it declares, so encoded parts were not read.")
    if content:
        yield Attachment(
            content, where, name, "text" if kind == "text/plain" and not name else format_of_media_type(kind)
        )


def _parts(part: Message, number: str = "") -> Iterator[tuple[Message, str]]:
    if not part.is_multipart():
        yield part, f"part {number or 1} ({_header_text(part.get_filename() or part.get_content_type())})"
        return
    for index, child in enumerate(part.get_payload(), 1):
        if isinstance(child, Message):
            yield from _parts(child, f"{number}.{index}".lstrip("."))


def _read_one(content: str | bytes) -> Iterator[Event]:
    data = content.encode("utf-8", "replace") if isinstance(content, str) else content
    message = message_from_bytes((data if b"\n" in data else data.replace(b"\r", b"\n")).lstrip(), _Part)
    for header, value in message.items():
        if not _ROUTING_HEADER.match(header):
            yield Prose(_header_text(value).strip(), f"{header} header")
    parts = list(_parts(message))
    for count, (part, where) in enumerate(parts, 1):
        yield from _body(part, where, was_text=isinstance(content, str))
        yield Progress(count / len(parts))


def read(content: str | bytes) -> Iterator[Event]:
    mails = _NEXT_MAIL.split(content) if isinstance(content, bytes) and content.startswith(b"From ") else []
    if len(mails) < 2:
        yield from _read_one(content)
        return
    for number, mail in enumerate(mails, 1):
        yield Attachment(mail, f"mail {number}", format="eml")
        yield Progress(number / len(mails))


def _is_mail(head: str) -> bool:
    header = _HEADER.match(head.lstrip().replace("\r\n", "\n").replace("\r", "\n"))
    fields = {field.lower() for field in _MAIL_FIELD.findall(header[0])} if header else set()
    return len(fields) >= 2


FORMAT = Format(
    "eml",
    read,
    ("eml", "mht", "mhtml", "mbox"),
    ("message/rfc822", "message/global"),
    looks_like=_is_mail,
    rank=4,
    takes_bytes=True,
)
