"""The headers of an Outlook email. One that was never received has only properties, which stand in for them."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from urlcrack.readers.binary.cursor import number_at
from urlcrack.readers.email import mime
from urlcrack.readers.email.outlook import SUBJECT, Properties, short_text

_HEADERS, _REPLY_ENTRIES, _REPLY_NAMES, _TO, _MESSAGE_ID = 0x007D, 0x004F, 0x0050, 0x0E04, 0x1035
# A name and two kinds of address: of the person for whom it was sent, and then of the sender.
_AUTHORS = ((0x0042, 0x5D02, 0x0065), (0x0C1A, 0x5D01, 0x0C1F))
WANTED = frozenset({_HEADERS, _REPLY_ENTRIES, _REPLY_NAMES, _TO, _MESSAGE_ID, *_AUTHORS[0], *_AUTHORS[1]})
_SENT, _DELIVERED = 0x0039, 0x0E06
# Windows counts tenths of microseconds, and writes the year 4501 for no time.
_EPOCH, _NO_TIME = datetime(1601, 1, 1, tzinfo=UTC), 0x0CB34557A3DD4000
# [MS-OXCDATA] 2.2.5.1: after its flags, such an entry holds a name, the kind of its address, and the address.
_ONE_OFF, _IS_WIDE = bytes.fromhex("812b1fa4bea310199d6e00dd010f5402"), 0x8000


def _mailbox(name: str, address: str) -> str:
    quoted = '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"' if name and name != address else ""
    return f"{quoted} <{address}>".lstrip() if address else quoted


def _author(properties: Properties, code_page: int) -> str:
    people = [[short_text(properties.get(tag), code_page) for tag in tags] for tags in _AUTHORS]
    # The sender's address is another person's where the email was sent for someone else.
    name = next((each[0] for each in people if each[0]), "")
    addresses = [address for each in people if each[0] in (name, "") for address in each[1:] if address]
    # Exchange's own addresses are paths in its directory, and come last.
    return _mailbox(name, min(addresses, key=lambda address: address.startswith("/"), default=""))


def _reply_mailboxes(properties: Properties, code_page: int) -> Iterator[str]:
    entries = properties.get(_REPLY_ENTRIES)
    for entry in entries.split(_ONE_OFF)[1:] if isinstance(entries, bytes) else ():
        is_wide = number_at(entry, 2, 2) & _IS_WIDE
        texts = (entry[4:].decode("utf-16-le", "replace") if is_wide else short_text(entry[4:], code_page)).split("\0")
        if len(texts) >= 3:
            yield _mailbox(texts[0], texts[2])


def _reply_to(properties: Properties, code_page: int) -> str:
    names = (name.strip() for name in short_text(properties.get(_REPLY_NAMES), code_page).split(";"))
    by_name = (_mailbox(name, name if "@" in name and " " not in name else "") for name in names)
    return ", ".join(filter(None, _reply_mailboxes(properties, code_page))) or ", ".join(filter(None, by_name))


def _date(numbers: dict[int, int]) -> str:
    from email.utils import format_datetime

    time = next((numbers[tag] for tag in (_SENT, _DELIVERED) if 0 < numbers.get(tag, 0) < _NO_TIME), None)
    return format_datetime(_EPOCH + timedelta(microseconds=time // 10)) if time else ""


def headers_of(properties: Properties, numbers: dict[int, int], code_page: int) -> tuple[tuple[str, str], ...]:
    written = properties.get(_HEADERS, b"")
    data = written.encode("utf-8", "replace") if isinstance(written, str) else written
    headers = [(name.lower(), value) for name, value in mime.entity_of(data.lstrip()).fields]
    stand_ins = {
        "from": _author(properties, code_page),
        "subject": short_text(properties.get(SUBJECT), code_page),
        "to": short_text(properties.get(_TO), code_page),
        "message-id": short_text(properties.get(_MESSAGE_ID), code_page),
        "date": _date(numbers),
        "reply-to": _reply_to(properties, code_page),
    }
    present = {name for name, _ in headers}
    missing = [(name, " ".join(value.split())) for name, value in stand_ins.items() if value and name not in present]
    return (*headers, *missing)
