"""A member of an archive as an attachment."""

from collections.abc import Iterator

from urlcrack.readers.binary.cursor import strings_in
from urlcrack.readers.databases.files import LOG_SUFFIX, is_write_ahead_log, uses_log
from urlcrack.readers.events import Attachment, Event
from urlcrack.readers.system_files import is_database_index
from urlcrack.text.errors import URLError

# macOS adds these beside the files that it packs: a file's attributes, and a folder's view.
_SIDE_FILES = (b"\0\x05\x16\x07", b"\0\0\0\x01Bud1")


def member_events(name: str, content: bytes) -> Iterator[Event]:
    is_side_file = content.startswith(_SIDE_FILES) and name.rpartition("/")[2].startswith(("._", ".DS_Store"))
    if is_side_file or is_database_index(name, content):
        yield from strings_in(content, name)
    elif content:
        yield Attachment(content, name or "unnamed", name)


def with_logs(events: Iterator[Event]) -> Iterator[Event]:
    """A database and its write-ahead log as one attachment. Whichever comes first waits for the other."""
    # By the name of the database, and whether it is the log.
    waiting: dict[tuple[str, bool], Attachment] = {}
    try:
        for event in events:
            if not isinstance(event, Attachment) or not isinstance(event.content, bytes):
                yield event
                continue
            is_log = is_write_ahead_log(event.content) and event.name.endswith(LOG_SUFFIX)
            name = event.name.removesuffix(LOG_SUFFIX) if is_log else event.name
            if not (is_log or uses_log(event.content)) or (name, is_log) in waiting:
                yield event
            elif other := waiting.pop((name, not is_log), None):
                database, log = (other, event) if is_log else (event, other)
                assert isinstance(log.content, bytes)  # Only those wait.
                yield database._replace(write_ahead_log=log.content)
            else:
                waiting[name, is_log] = event
    except URLError:
        yield from waiting.values()
        raise
    yield from waiting.values()
