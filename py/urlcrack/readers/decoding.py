"""A file's bytes as text."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple, Self

from urlcrack.syntax.packing import from_base64
from urlcrack.text.charsets import well_formed
from urlcrack.text.errors import URLError

_UNKNOWN = "application/octet-stream"
_ADVICE = {
    "pdf": "a PDF file, which is not read. Export it as a web page or text, or copy its links and paste them.",
    "image/": "an image ({}), which is not read. Look at it for a QR code.",
    "zip|bz2|tar|rar|7z|xz|zstd": "an archive ({}), which is not read. Unpack it and scan the files.",
    "": "a binary file ({}), which is not read. Copy its links and paste them.",
}


def _detected(content: bytes) -> tuple[str, str | None]:
    """The encoding, and the media type that the bytes have if they look binary."""
    import chardet

    # UTF-7, HZ and EBCDIC would read the + and ~ of links as other characters. Johab, which nothing writes, would be
    # taken for a Western file with a £ or two, and swallow the character after each.
    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        exclude_encodings=["utf-7", "hz", "johab"],
        max_bytes=len(content) or 1,
        prefer_superset=True,
    )
    return found["encoding"] or "utf-8", None if found["encoding"] else found["mime_type"] or _UNKNOWN


def _decoded(content: str | bytes) -> tuple[str, str | None]:
    if isinstance(content, str):
        return content.removeprefix("\ufeff"), None
    encoding, kind = _detected(content)
    return content.decode(encoding, "replace").removeprefix("\ufeff"), kind


class EncodedText(NamedTuple):
    """A file's text with its byte order mark. Any piece of it encodes to as many bytes as it has in `data`."""

    text: str
    data: bytes
    encoding: str

    @classmethod
    def in_utf8(cls, text: str) -> Self:
        return cls(well_formed(text), well_formed(text).encode(), "utf-8")

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf-")

    def encode(self, text: str) -> bytes:
        return text.encode(self.encoding, "surrogateescape")


def encoded_text(content: str | bytes) -> EncodedText:
    """For changing a file in place. Text that came with no bytes gets those of UTF-8, as Excel needs them."""
    if isinstance(content, str):
        return EncodedText.in_utf8("\ufeff" + content.removeprefix("\ufeff"))
    # A codec with no byte order of its own would put a mark before each piece.
    encoding = codecs.lookup(_detected(content)[0]).name.removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):
        encoding += "-le" if content.startswith(codecs.BOM_UTF16_LE) else "-be"
    text = content.decode(encoding, "replace" if encoding.startswith(("utf-16", "utf-32")) else "surrogateescape")
    data = text.encode(encoding, "surrogateescape")
    return EncodedText(text, content if len(data) == len(content) else data, encoding)


def base64_bytes(written: str) -> bytes:
    """Of digits and spaces. A lone last digit holds no byte, and must not cost those before it."""
    digits = "".join(written.split())
    return from_base64(digits[:-1] if len(digits) % 4 == 1 else digits)


def as_readable(data: bytes, encoding: str = "utf-8") -> str:
    """Empty unless the bytes are text, as those of a word that only looked encoded are not."""
    text = data.decode(encoding, "replace")
    return text if "\ufffd" not in text and "".join(text[:1000].split()).isprintable() else ""


def as_shown(content: str | bytes) -> str:
    """For what a browser or an email client shows as text, whatever it looks like."""
    return _decoded(content)[0]


def as_texts(blocks: Iterable[bytes]) -> Iterator[str]:
    """The blocks of one file. The first that is not plain ASCII shows the encoding."""
    blocks = iter(blocks)
    for block in blocks:
        if block.isascii() and b"\0" not in block and b"\x1b$" not in block:
            yield block.decode()
        else:
            texts = codecs.iterdecode(chain([block], blocks), _detected(block)[0], "replace")
            yield next(texts, "").removeprefix("\ufeff")
            yield from texts


def as_text(content: str | bytes, is_declared: bool = True) -> str:
    """What is declared to be text is read even where stray control bytes make it look binary."""
    text, kind = _decoded(content)
    if kind and not (is_declared and kind == _UNKNOWN):
        advice = next(words for pattern, words in _ADVICE.items() if re.search(pattern, kind))
        raise URLError("unsupported-format", "This is " + advice.format(kind))
    return text
