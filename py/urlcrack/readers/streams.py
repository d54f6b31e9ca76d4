"""Files that are read a block at a time, and so may be of any size.

Such a file's `content` is only its start, and `rest` gives the blocks that follow. Each block ends at the end of a
line. If the start shows a format that cannot be read in this way, the blocks are joined, up to the limit for a file.
"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from urlcrack.readers.containers import CONTAINERS
from urlcrack.readers.decoding import as_texts
from urlcrack.readers.events import Attachment
from urlcrack.readers.format import Format
from urlcrack.readers.formats import all_formats
from urlcrack.readers.recognition import recognised
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_LONGEST_ZIP_END = 66_000


def whole_lines[Text: (str, bytes)](chunks: Iterable[Text], line_feed: Text, carriage_return: Text) -> Iterator[Text]:
    held: list[Text] = []
    for chunk in chunks:
        # A carriage return at the very end may be half of a line end.
        if end := chunk.rfind(line_feed) + 1 or chunk.rfind(carriage_return, 0, -1) + 1:
            held.append(chunk[:end])
            yield chunk[:0].join(held)
            held.clear()
        held.append(chunk[end:])
        if sum(map(len, held)) > limits.FILE_SIZE:
            raise too_large("A line of it")
    if last := line_feed[:0].join(held):
        yield last


def in_blocks(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Small pieces, joined to the size of a block."""
    block = bytearray()
    for piece in pieces:
        block += piece
        if len(block) >= limits.BLOCK_SIZE:
            yield bytes(block)
            block.clear()
    if block:
        yield bytes(block)


def _without_archive(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """An archiver opens a file that ends as a ZIP archive, whatever it starts as."""
    end = b""
    for chunk in chunks:
        end = end[-_LONGEST_ZIP_END:] + chunk[-_LONGEST_ZIP_END:]
        yield chunk
    if all_formats()["zip"].has_signature(end):
        raise URLError("unsupported-format", "It ends with a ZIP archive, which was not read. Unpack that and scan it.")


def blocks_for(format: Format, chunks: Iterable[bytes]) -> Iterator[bytes] | Iterator[str]:
    """As the format's reader takes them."""
    if format.is_binary:
        return iter(chunks)
    blocks = whole_lines(_without_archive(chunks), b"\n", b"\r")
    # In UTF-16, the byte of a line feed is only half of a character.
    return blocks if format.decodes_itself else whole_lines(as_texts(blocks), "\n", "\r")


def _streamed_format(file: Attachment, start: bytes) -> Format | None:
    if start.startswith(tuple(each.signature for each in CONTAINERS)):
        return None
    try:
        format, content = recognised(file._replace(content=start[: start.rfind(b"\n") + 1 or None]))
    except URLError:
        # It may still end as an archive. If it does not, reading the whole gives this error again.
        return None
    return format if format.streams and format.streams(content) else None


def with_content(file: Attachment, chunks: Iterable[bytes], *, may_be_packed: bool) -> Attachment:
    """The file as a stream if it needs to be and can be one, and otherwise whole."""
    chunks = iter(chunks)
    start, following = next(chunks, b""), list(islice(chunks, 1))
    rest = chain(following, chunks)
    # What is packed may be small, and still hold more than fits in memory.
    is_packed = any(each.streams and each.has_signature(start) for each in all_formats().values())
    may_stream = may_be_packed if is_packed else bool(following)
    if may_stream and (format := _streamed_format(file, start)):
        return file._replace(content=start, format=format.name, rest=rest)
    return file._replace(content=joined(chain([start], rest)))


def joined(chunks: Iterable[bytes]) -> bytes:
    blocks, size = [], 0
    for block in chunks:
        blocks.append(block)
        if (size := size + len(block)) > limits.FILE_SIZE:
            raise too_large("It")
    return b"".join(blocks)


def too_large(what: str) -> URLError:
    message = f"{what} is too large; the limit is {limits.FILE_SIZE // limits.MB} MB. Split it into smaller files."
    return URLError("too-large", message)
