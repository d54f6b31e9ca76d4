"""A part of an email or a file inside another, as a scan keeps it: with a hash in place of its content."""

from hashlib import sha256
from typing import NamedTuple, Self

from urlcrack.readers.events import Origin, Part


class ListedPart(NamedTuple):
    where: str
    name: str
    media_type: str
    depth: int
    size: int | None
    # An email's body has none.
    sha256: str | None
    origin: Origin | None

    @classmethod
    def of(cls, part: Part) -> Self:
        name, media_type, content, depth, where, origin = part
        is_file = content is not None and (name or media_type not in ("text/plain", "text/html"))
        digest = sha256(content or b"").hexdigest() if is_file else None
        return cls(where, name, media_type, depth, None if content is None else len(content), digest, origin)
