"""PNG, JPEG, GIF, BMP and WebP images, for their QR codes."""

from collections.abc import Generator, Iterator
from hashlib import sha256

from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Progress, Unread
from urlcrack.readers.format import Format
from urlcrack.readers.images.codes import code_events, codes_in
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.images.headers import Header, header_of, kind_of, still_of
from urlcrack.readers.native import NativeRunner
from urlcrack.text import limits
from urlcrack.text.errors import URLError

# The smallest kind of QR code is this many modules high.
_SMALLEST_CODE = 7
# The same logos come in email after email. Only digests are kept, and only of images that gave nothing.
_REMEMBERED = 20_000
_without_codes: set[bytes] = set()


def _search(data: bytes, decoder: ImageDecoder, kind: str, header: Header) -> Generator[Event]:
    wanted = min(header.frames, limits.ANIMATION_FRAMES, limits.ANIMATION_PIXELS // (header.width * header.height))
    seen: set[str | None] = set()
    done = 0
    for views in decoder.frames(data, kind, wanted):
        if views is not None:
            done += 1
            codes = [code for view in views for code in codes_in(decoder, view)]
            yield from code_events(codes, f"frame {done}" if header.frames > 1 else "", seen)
        yield Progress(done / wanted)
    if done < header.frames:
        most = f"{limits.ANIMATION_FRAMES} frames or {limits.ANIMATION_PIXELS // 10**6} megapixels"
        limit = f"Animations are read up to {most}."
        cause = limit if done == wanted else "This browser gives no more of its frames; the urlcrack command does."
        yield Unread(f"frames {done + 1} to {header.frames}", cause)


def _search_once(runner: NativeRunner, data: bytes, kind: str, header: Header) -> Iterator[Event]:
    if (digest := sha256(data).digest()) in _without_codes:
        return
    is_empty = True
    for event in runner.read(_search, data, runner.decoder, kind, header):
        is_empty = is_empty and isinstance(event, Progress)
        yield event
    if len(_without_codes) >= _REMEMBERED:
        _without_codes.clear()
    if is_empty:
        _without_codes.add(digest)


def read(data: bytes, context: ReadContext) -> Iterator[Event]:
    kind = kind_of(data)
    assert kind is not None  # It was recognised by this.
    width, height, _ = header = header_of(data, kind)
    if width * height > limits.IMAGE_PIXELS or max(width, height) > limits.IMAGE_SIDE:
        limit = f"the limit is {limits.IMAGE_PIXELS // 10**6} megapixels, and {limits.IMAGE_SIDE:,} on a side"
        raise URLError("too-large", f"It has {width:,} × {height:,} pixels; {limit}. Scan a smaller copy.")
    # Spacers and tracking pixels need no decoder.
    if min(width, height) >= _SMALLEST_CODE:
        yield from _search_once(context.runner, data, kind, header)
        if kind == "PNG" and (still := still_of(data)):
            yield Attachment(still, "still picture")


FORMAT = Format(
    "image",
    read,
    ("png", "jpg", "jpeg", "gif", "bmp", "webp"),
    matches_bytes=lambda data: kind_of(data) is not None,
    # A file that is an archive or a PDF as well is read as that first.
    rank=21,
)
