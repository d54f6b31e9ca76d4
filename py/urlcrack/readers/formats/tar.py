"""tar archives: every member is a file of its own."""

import io
import re
from collections.abc import Iterator

from urlcrack.readers.archives.members import member_events, with_logs
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import damaged, errors_as_damage
from urlcrack.readers.events import Event, Progress, Prose, Unread
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

_BLOCK = 512
_CHECKSUM = re.compile(rb" *([0-7]{3,7})[\0 ]")


def _events(data: bytes, context: ReadContext) -> Iterator[Event]:
    import tarfile

    with errors_as_damage("tar"):
        # Archives that were joined have empty blocks between them.
        archive = tarfile.TarFile(fileobj=io.BytesIO(data), ignore_zeros=True, encoding="utf-8", errors="replace")
    end = 0
    while True:
        with errors_as_damage("tar"):
            member = archive.next()
        if data[end : member.offset if member else None].strip(b"\0"):
            yield Unread("", damaged("tar", "a member's header cannot be read").message)
        if member is None:
            return
        context.budget.count_member()
        end = archive.offset
        if member.issym() or member.islnk():
            yield Prose(member.linkname, member.name, has_lines=False)
            continue
        try:
            # A sparse member is larger than the room that it takes.
            context.budget.take(max(member.size, 0) if member.issparse() else 0)
            with errors_as_damage("tar"):
                stream = archive.extractfile(member)
                content = stream.read() if stream else b""
        except URLError as error:
            yield Unread(member.name, error.message)
            continue
        yield from member_events(member.name, content)
        yield Progress(min(end / len(data), 1))


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    return with_logs(_events(data, context))


def _has_header(data: bytes) -> bool:
    """The oldest kind has no signature, but each has a checksum, counted with spaces in its own place."""
    written = _CHECKSUM.match(data, 148, 156) if len(data) >= _BLOCK else None
    return written is not None and int(written[1], 8) == sum(data[:148] + b" " * 8 + data[156:_BLOCK])


FORMAT = Format("tar", read, ("tar",), matches_bytes=_has_header, rank=-1)
