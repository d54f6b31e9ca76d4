"""Which format a file is in: by its signature, then its declared format, then its extension, then its content.

What is said to be HTML is HTML whatever its signature, since a browser shows it so.
"""

from urlcrack.readers.containers import CONTAINERS, Container
from urlcrack.readers.databases.files import is_database_name, no_database
from urlcrack.readers.decoding import as_shown, as_text
from urlcrack.readers.events import Attachment
from urlcrack.readers.format import Format
from urlcrack.readers.formats import all_formats
from urlcrack.text import limits
from urlcrack.text.errors import URLError, unknown_choice


def format_named(name: str) -> Format:
    if name not in all_formats():
        raise unknown_choice("format", name, sorted(all_formats()))
    return all_formats()[name]


def format_of_media_type(media_type: str) -> str | None:
    return next((each.name for each in all_formats().values() if media_type in each.media_types), None)


def _by_members(container: Container, data: bytes) -> Format:
    members = container.members(data)
    formats = (each for each in all_formats().values() if each.container is container)
    # The last of them takes any members.
    return next(each for each in formats if each.has_members and each.has_members(members))


def _by_signature(data: bytes) -> Format | None:
    for container in CONTAINERS:
        if data.startswith(container.signature):
            return _by_members(container, data)
    return next((each for each in all_formats().values() if each.has_signature(data)), None)


def has_signature(data: bytes) -> bool:
    """Whether it starts as a document or a container does, be that one that is read or not."""
    if data.startswith((b"%PDF-", *(each.signature for each in CONTAINERS))):
        return True
    return any(each.has_signature(data) for each in all_formats().values())


def format_of_file_name(name: str) -> Format | None:
    # Windows drops closing dots and spaces as it saves a file.
    name = name.rstrip(". ")
    extension = name.rpartition(".")[2].lower() if "." in name else ""
    return next((each for each in all_formats().values() if extension in each.extensions and not each.is_binary), None)


def _by_content(text: str, candidates: list[Format]) -> Format | None:
    start = text[: limits.RECOGNISED_LENGTH].lstrip()
    return next((each for each in candidates if each.looks_like and each.looks_like(start)), None)


def _as_text(file: Attachment, is_declared: bool) -> str:
    is_database = is_database_name(file.name)
    if is_database and not file.content:
        raise no_database(is_empty=True)
    try:
        return as_text(file.content, is_declared)
    except URLError as error:
        if is_database:
            raise no_database(is_empty=False) from error
        raise


def recognised(file: Attachment) -> tuple[Format, str | bytes]:
    """The format, and the content as its reader takes it."""
    content = file.content
    expected = format_named(file.format) if file.format else format_of_file_name(file.name)
    if expected and expected.outranks_signature:
        return expected, as_shown(content)
    if isinstance(content, bytes) and (binary := _by_signature(content)):
        return binary, content
    if expected and expected.is_binary:
        raise URLError("damaged-file", f"This is not a .{expected.name} file. Give its bytes as they were saved.")
    candidates = [expected] if expected else list(all_formats().values())
    if isinstance(content, bytes):
        start = content[: limits.RECOGNISED_LENGTH].decode("latin-1")
        if found := _by_content(start, [each for each in candidates if each.decodes_itself]):
            return found, content
    text = _as_text(file, is_declared=expected is not None or file.name.lower().endswith(".txt"))
    return expected or _by_content(text, candidates) or format_named("text"), text
