"""A file's bytes as text."""

import re

from urlcrack.text.errors import URLError

_UNKNOWN = "application/octet-stream"
_ADVICE = {
    "pdf": "a PDF file, which is not read. Export it as a web page or text, or copy its links and paste them.",
    "image/": "an image ({}), which is not read. Look at it for a QR code.",
    "zip|tar|rar|7z|xz|zstd": "an archive ({}), which is not read. Unpack it and scan the files.",
    "": "a binary file ({}), which is not read. Copy its links and paste them.",
}


def _decoded(content: str | bytes) -> tuple[str, str | None]:
    """The text, and the media type that the bytes have if they look binary."""
    if isinstance(content, str):
        return content.removeprefix("\ufeff"), None
    import chardet

    # UTF-7, HZ and EBCDIC would read the + and ~ of links as other characters.
    found = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        exclude_encodings=["utf-7", "hz"],
        max_bytes=len(content) or 1,
        prefer_superset=True,
    )
    text = content.decode(found["encoding"] or "utf-8", "replace").removeprefix("\ufeff")
    return text, None if found["encoding"] else found["mime_type"] or _UNKNOWN


def as_shown(content: str | bytes) -> str:
    """For what a browser or a mail program shows as text, whatever it looks like."""
    return _decoded(content)[0]


def as_text(content: str | bytes, is_declared: bool = True) -> str:
    """What is declared to be text is read even where stray control bytes make it look binary."""
    text, kind = _decoded(content)
    if kind and not (is_declared and kind == _UNKNOWN):
        advice = next(words for pattern, words in _ADVICE.items() if re.search(pattern, kind))
        raise URLError("unsupported-format", "This is " + advice.format(kind))
    return text
