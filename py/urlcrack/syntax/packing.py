"""Base64 and compression, as links use them to pack other data. Bad data raises ValueError."""

import zlib

from urlcrack.syntax.data_urls import forgiving_base64

ZLIB, GZIP, DEFLATE = 15, 31, -15
# A + that went through a form decoder comes out as a space.
_TO_STANDARD = bytes.maketrans(b"-_ ", b"+/+")


def from_base64(text: str) -> bytes:
    """Either alphabet, with or without padding."""
    data = forgiving_base64(text.encode("ascii").translate(_TO_STANDARD).rstrip(b"="))
    if data is None:
        raise ValueError("not base64")
    return data


def inflate(data: bytes, container: int, limit: int) -> bytes:
    """At most `limit` + 1 bytes, so that the caller can tell when there was more."""
    inflater = zlib.decompressobj(container)
    try:
        result = inflater.decompress(data, limit + 1)
    except zlib.error as error:
        raise ValueError("not compressed data") from error
    if not inflater.eof and len(result) <= limit:
        raise ValueError("the compressed data is cut short")
    return result
