"""PNG, JPEG, GIF, BMP and WebP pictures, for their QR codes."""

from collections.abc import Generator, Iterator

from urlcrack.readers import native
from urlcrack.readers.events import Event, Progress, Unread
from urlcrack.readers.pictures import eyes
from urlcrack.readers.pictures.codes import code_events, codes_in
from urlcrack.readers.pictures.headers import Header, header_of, kind_of
from urlcrack.readers.record import Format
from urlcrack.text.errors import URLError

PICTURE_PIXELS = 52_000_000
# Of all the frames of one animation.
ANIMATION_PIXELS = 200_000_000
ANIMATION_FRAMES = 500
# The smallest kind of QR code is this many modules high.
_SMALLEST_CODE = 7


def _search(data: bytes, kind: str, header: Header) -> Generator[Event, None, None]:
    wanted = min(header.frames, ANIMATION_FRAMES, ANIMATION_PIXELS // (header.width * header.height))
    seen: set[str | None] = set()
    done = 0
    for views in eyes.eyes.frames(data, kind, wanted):
        if views is not None:
            done += 1
            codes = [code for view in views for code in codes_in(view)]
            yield from code_events(codes, f"frame {done}" if header.frames > 1 else "", seen)
        yield Progress(done / wanted)
    if done < header.frames:
        limit = f"Animations are read up to {ANIMATION_FRAMES} frames or {ANIMATION_PIXELS // 10**6} megapixels."
        cause = limit if done == wanted else "This browser gives no more of its frames; the urlcrack command does."
        yield Unread(f"frames {done + 1} to {header.frames}", cause)


def read(data: bytes) -> Iterator[Event]:
    kind = kind_of(data)
    assert kind is not None  # It was recognised by this.
    width, height, _ = header = header_of(data, kind)
    if width * height > PICTURE_PIXELS:
        size = f"It has {width:,} × {height:,} pixels; the limit is {PICTURE_PIXELS // 10**6} megapixels."
        raise URLError("too-large", f"{size} Scan a smaller copy.")
    # Spacers and tracking pixels need no decoder.
    if min(width, height) >= _SMALLEST_CODE:
        yield from native.host.read(_search, data, kind, header)


FORMAT = Format(
    "image",
    read,
    ("png", "jpg", "jpeg", "gif", "bmp", "webp"),
    matches_bytes=lambda data: kind_of(data) is not None,
    # A file that is an archive or a PDF as well is read as that first.
    rank=21,
)
