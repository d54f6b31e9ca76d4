"""ZIP archives that are no document: every member is a file of its own."""

from collections.abc import Iterator

from urlcrack.readers.archives.members import member_events, with_logs
from urlcrack.readers.containers import ZIP
from urlcrack.readers.context import ReadContext
from urlcrack.readers.errors import password_needed
from urlcrack.readers.events import Event, Progress, Prose, Unread
from urlcrack.readers.format import Format
from urlcrack.text.errors import URLError

# The record that ends an archive. Its last field is the length of a comment that follows.
_END_LENGTH = 22


def _events(data: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.archives.zips import Zip

    archive = Zip(data)
    yield from archive.unlisted_events()
    yield Prose(archive.comment.decode("utf-8", "replace"), "comment", has_lines=False)
    for count, member in enumerate(archive.members, 1):
        context.budget.count_member()
        try:
            content = archive.content(member, context.budget, context.passwords)
        except URLError as error:
            yield Unread(member.filename, error.message)
            continue
        yield from (
            [password_needed(member.filename, context.passwords)]
            if content is None
            else member_events(member.filename, content)
        )
        yield Progress(count / len(archive.members))


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    return with_logs(_events(data, context))


def _ends_as_archive(data: bytes) -> bool:
    """Archivers look at the end, so anything may stand before the first member."""
    end = data.rfind(b"PK\x05\x06\0\0\0\0", -_END_LENGTH - 0xFFFF)
    return end >= 0 and end + _END_LENGTH + int.from_bytes(data[end + 20 : end + 22], "little") == len(data)


FORMAT = Format(
    "zip",
    read,
    ("zip",),
    matches_bytes=_ends_as_archive,
    container=ZIP,
    has_members=lambda names: True,
    rank=9,
)
