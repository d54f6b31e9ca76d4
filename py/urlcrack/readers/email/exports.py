"""Emails as the APIs of email services and their exports give them, put back into the internet's own format."""

import re
from base64 import encodebytes
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from urlcrack.readers.decoding import base64_bytes
from urlcrack.readers.events import Attachment, Unread, detailed
from urlcrack.readers.recognition import format_named
from urlcrack.text import limits

type _Members = tuple[tuple[str, Any], ...]
type _Headers = list[tuple[str, str]]

_starts_with_header = re.compile(r"\s*+(?:From |[A-Za-z][\w-]{0,60}+:(?!//))").match
_is_base64 = re.compile(r"[A-Za-z0-9+/_\r\n-]++={0,2}\s*+").fullmatch
_SAMPLE = 16_000
# An export has undone these.
_ENCODING_HEADERS = ("content-transfer-encoding", "content-length")
_NOT_EXPORTED = "The export leaves out {}. Export the email in its raw form, or save it as .eml."


def _is_email(start: str) -> bool:
    looks_like = format_named("eml").looks_like
    return bool(_starts_with_header(start) and looks_like and looks_like(start))


def email_in_text(text: str, where: str) -> Attachment | None:
    """A whole email as it is, or in base64 as in the Gmail API's raw form."""
    if "\n" in text and _is_email(text[:_SAMPLE]):
        return Attachment(text, where, format="eml")
    if _is_base64(text) and _is_email(_bytes(text[:_SAMPLE]).decode("latin-1")):
        return Attachment(_bytes(text), where, format="eml")
    return None


def _object(value: object) -> dict[str, Any]:
    return dict(value) if isinstance(value, tuple) else {}


def _objects(value: object) -> list[dict[str, Any]]:
    return [_object(each) for each in value] if isinstance(value, list) else []


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""


def _bytes(value: object) -> bytes:
    return (
        base64_bytes(value.replace("=", ""))
        if isinstance(value, str) and _is_base64(value)
        else _text(value).encode("utf-8", "replace")
    )


def _headers(value: object) -> _Headers:
    return [(_text(each.get("name")), _text(each.get("value"))) for each in _objects(value)]


def _without(headers: _Headers, *names: str) -> _Headers:
    return [each for each in headers if each[0].lower() not in (*names, *_ENCODING_HEADERS)]


def _entity(headers: _Headers, body: bytes) -> bytes:
    lines = (" ".join(f"{name}: {value}".splitlines()) + "\n" for name, value in headers if name and value)
    return "".join(lines).encode("utf-8", "replace") + b"\n" + body


def _leaf(headers: _Headers, content: bytes) -> bytes:
    return _entity([*headers, ("Content-Transfer-Encoding", "base64")], encodebytes(content))


def _multipart(headers: _Headers, kind: str, parts: Iterable[bytes], depth: int) -> bytes:
    # No header and no line of base64 can start with this.
    boundary = f"export {depth} ."
    body = b"".join(f"--{boundary}\n".encode() + part + b"\n" for part in parts) + f"--{boundary}--\n".encode()
    return _entity([*_without(headers, "content-type"), ("Content-Type", f'{kind}; boundary="{boundary}"')], body)


def _named(name: str) -> tuple[str, str]:
    return "Content-Disposition", name and 'attachment; filename="{}"'.format(name.replace('"', "'"))


def _gmail_part(part: dict[str, Any], depth: int, missing: list[str]) -> bytes:
    """https://developers.google.com/workspace/gmail/api/reference/rest/v1/users.messages"""
    headers, kind, body = (
        _without(_headers(part.get("headers"))),
        _text(part.get("mimeType")),
        _object(part.get("body")),
    )
    if inner := _objects(part.get("parts")):
        if depth >= limits.PART_DEPTH:
            missing.append("")
            inner = []
        parts = [_gmail_part(each, depth + 1, missing) for each in inner]
        if kind == "message/rfc822" and len(parts) == 1:
            return _entity([*_without(headers, "content-type"), ("Content-Type", kind)], parts[0])
        return _multipart(headers, kind if kind.startswith("multipart/") else "multipart/mixed", parts, depth)
    name, present = _text(part.get("filename")), {each[0].lower() for each in headers}
    if "data" not in body and (body.get("attachmentId") or not body):
        missing.append(name)
    headers += [each for each in (("Content-Type", kind), _named(name)) if each[0].lower() not in present]
    return _leaf(headers, _bytes(body.get("data")))


def _graph_addresses(value: object) -> str:
    people = [_object(each.get("emailAddress")) for each in _objects(value if isinstance(value, list) else [value])]
    names = (_text(each.get("name")).replace("\\", "\\\\").replace('"', '\\"') for each in people)
    return ", ".join(
        f'"{name}" <{_text(each.get("address"))}>' for name, each in zip(names, people, strict=True) if each
    )


def _graph_date(value: object) -> str:
    from email.utils import format_datetime

    try:
        return format_datetime(datetime.fromisoformat(_text(value)))
    except ValueError:
        return _text(value)


def _graph_attachments(message: dict[str, Any], missing: list[str]) -> Iterator[bytes]:
    if message.get("hasAttachments") is True and not message.get("attachments"):
        missing.append("")
    for file in _objects(message.get("attachments")):
        if "contentBytes" in file:
            kind = _text(file.get("contentType")) or "application/octet-stream"
            yield _leaf([("Content-Type", kind), _named(_text(file.get("name")))], _bytes(file["contentBytes"]))
        elif "item" not in file:
            missing.append(_text(file.get("name")))


def _graph_message(message: dict[str, Any], missing: list[str]) -> bytes:
    """https://learn.microsoft.com/graph/api/resources/message"""
    headers, body = _headers(message.get("internetMessageHeaders")), _object(message["body"])
    present = {name.lower() for name, _ in headers}
    stated = (
        ("From", _graph_addresses(message.get("from") or message.get("sender"))),
        ("Reply-To", _graph_addresses(message.get("replyTo"))),
        ("To", _graph_addresses(message.get("toRecipients"))),
        ("Cc", _graph_addresses(message.get("ccRecipients"))),
        ("Subject", _text(message.get("subject"))),
        ("Date", _graph_date(message.get("sentDateTime") or message.get("receivedDateTime"))),
        ("Message-ID", _text(message.get("internetMessageId"))),
        ("MIME-Version", "1.0"),
    )
    headers += [each for each in stated if each[0].lower() not in present]
    kind = "text/html" if _text(body.get("contentType")).lower() == "html" else "text/plain"
    text = _leaf([("Content-Type", f"{kind}; charset=utf-8")], _text(body["content"]).encode("utf-8", "replace"))
    return _multipart(headers, "multipart/mixed", [text, *_graph_attachments(message, missing)], 0)


def _without_file(attachment: object) -> object:
    return (
        tuple(each for each in attachment if each[0] not in ("contentBytes", "name"))
        if isinstance(attachment, tuple)
        else attachment
    )


def email_in_object(members: _Members, where: str) -> tuple[list[Attachment | Unread], _Members] | None:
    """The email, and the members that are no part of it."""
    message = dict(members)
    missing: list[str] = []
    if len(message) < len(members):
        # A repeated name must hide nothing, so each member is searched on its own.
        return None
    if "payload" in message and {"mimeType", "headers"} <= (payload := _object(message["payload"])).keys():
        content, read = _gmail_part(payload, 0, missing), {"payload"}
        # A preview cuts links short, so it counts only where the body is missing.
        read |= set() if missing else {"snippet"}
    elif (
        "body" in message
        and isinstance(_object(message["body"]).get("content"), str)
        and (
            "toRecipients" in message
            or "internetMessageId" in message
            or "emailAddress" in _object(message.get("from"))
        )
    ):
        content = _graph_message(message, missing)
        read = {"body", "bodyPreview", "subject", "internetMessageHeaders", "from", "sender", "toRecipients"}
        if isinstance(message.get("attachments"), list):
            message["attachments"] = [_without_file(each) for each in message["attachments"]]
    else:
        return None
    events: list[Attachment | Unread] = [Attachment(content, where, format="eml")]
    events += [
        Unread(detailed(where, name), _NOT_EXPORTED.format("this file" if name else "a part of this email"))
        for name in missing
    ]
    return events, tuple(each for each in message.items() if each[0] not in read)
