"""The images, scripts and documents that `data:` URLs and bare base64 hold."""

import re

from urlcrack.readers.decoding import base64_bytes
from urlcrack.readers.events import Attachment
from urlcrack.readers.recognition import has_signature
from urlcrack.syntax.data_urls import read_data_url
from urlcrack.syntax.split import C0_OR_SPACE
from urlcrack.syntax.url import try_url
from urlcrack.text.errors import URLError

_DATA_URL = re.compile(r"[\0- ]*+data:(?!font/|text/(?:html|css))", re.IGNORECASE)
# The modules of the smallest QR code alone take more. Most such images are spacers of one pixel.
_SMALLEST_FILE = 56
# How PNG, JPEG, GIF, PDF, ZIP and OLE files start.
_BASE64_FILE = re.compile(r"\s*+((?:iVBORw0K|/9j/|R0lGOD|JVBERi0|UEsDB|0M8R4K)[A-Za-z0-9+/\r\n]{72,}+)[=\s]*+")


def base64_file(text: str, where: str) -> Attachment | None:
    """As notebooks and the APIs of email services store a file."""
    content = base64_bytes(packed[1]) if (packed := _BASE64_FILE.fullmatch(text)) else b""
    return Attachment(content, where) if content else None


def inline_file(reference: str, where: str) -> Attachment | None:
    url = try_url(reference.strip(C0_OR_SPACE)) if _DATA_URL.match(reference) else None
    if url is None:
        return None
    try:
        media_type, _, _, content = read_data_url(url)
    except URLError:
        # A browser shows nothing for it either.
        return None
    if media_type == "image/svg+xml":
        return Attachment(content, where, format="html")
    if media_type.endswith("/javascript"):
        return Attachment(content, where, format="script")
    is_file = len(content) >= _SMALLEST_FILE if media_type.startswith("image/") else has_signature(content)
    return Attachment(content, where) if is_file else None
