"""An HTTP response, read as forgivingly as a browser reads it.

http.client gives up at the 100th header, drops all headers after a malformed one, and takes 103 Early Hints for the
last word. Each of these would call a working link broken.
"""

import re
import time
from collections.abc import Iterator
from email.message import Message
from email.utils import mktime_tz, parsedate_tz
from typing import BinaryIO, NamedTuple
from urllib.parse import quote_from_bytes

from urlcrack.text import limits
from urlcrack.text.errors import URLError

_STATUS_LINE = re.compile(rb"\s*HTTP/[0-9.]+ +([0-9]{3})\b", re.IGNORECASE)
_CHUNK_SIZE = re.compile(rb"[0-9A-Fa-f]{1,16}")


class Response(NamedTuple):
    status: int
    # Their names in lower case, and their values in Latin-1.
    headers: tuple[tuple[str, str], ...]
    # None unless it was asked for, and is HTML.
    page: bytes | None = None

    def _all(self, wanted: str) -> list[str]:
        return list(dict.fromkeys(value for name, value in self.headers if name == wanted and value))

    def header(self, name: str) -> str:
        return next(iter(self._all(name)), "").lower()

    @property
    def location(self) -> str | None:
        """Bytes that are not UTF-8 go on as they came."""
        first, *others = self._all("location") or [""]
        if others:
            raise URLError("bad-redirect", "the redirect names several URLs, which a browser refuses")
        raw = first.encode("latin-1")
        try:
            return raw.decode() or None
        except UnicodeDecodeError:
            return quote_from_bytes(raw, safe=bytes(range(128)))

    @property
    def seconds_to_wait(self) -> float | None:
        """What a busy server asks for. It may be infinite."""
        value = self.header("retry-after") if self.status in (429, 503) else ""
        if value.isascii() and value.isdigit():
            return float(value)
        try:
            return max(mktime_tz(date) - time.time(), 0) if (date := parsedate_tz(value)) else None
        except ValueError, OverflowError:
            return None

    def info(self) -> Message:
        """For http.cookiejar."""
        message = Message()
        for value in self._all("set-cookie"):
            message["set-cookie"] = value
        return message


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    left = limits.RESPONSE_HEAD_SIZE
    while line := stream.readline(left + 1):
        if (left := left - len(line)) < 0:
            raise URLError("bad-answer", f"its headers take more than {limits.RESPONSE_HEAD_SIZE // 1024} kB")
        yield line.rstrip(b"\r\n")


def _headers(lines: Iterator[bytes]) -> tuple[tuple[str, str], ...]:
    fields: list[list[bytes]] = []
    for line in iter(lambda: next(lines, b""), b""):
        if line[0] in b" \t" and fields:
            fields[-1].append(line.strip())
        else:
            fields.append([line])
    parts = (b" ".join(field).partition(b":") for field in fields)
    return tuple((name.strip().lower().decode("latin-1"), value.strip().decode("latin-1")) for name, _, value in parts)


def read_head(stream: BinaryIO) -> Response:
    """The first response that is not an interim one."""
    lines = _lines(stream)
    for line in filter(None, lines):
        if not (start := _STATUS_LINE.match(line)):
            raise URLError("bad-answer", "the answer is not HTTP")
        response = Response(int(start[1]), _headers(lines))
        if not 100 <= response.status < 200:
            return response
    raise ConnectionResetError


def _chunks(stream: BinaryIO, limit: int) -> bytes | None:
    body = bytearray()
    while len(body) < limit and (size := _CHUNK_SIZE.match(stream.readline(limits.RESPONSE_HEAD_SIZE))):
        if not int(size[0], 16):
            return bytes(body)
        body += stream.read(min(int(size[0], 16), limit))
        stream.readline(2)
    return None


def with_page(response: Response, stream: BinaryIO) -> Response:
    """Raises URLError `unread-page` if the body is HTML and cannot be had whole."""
    if not 200 <= response.status < 300 or "html" not in (response.header("content-type") or "html"):
        return response
    limit, length = limits.CHECKED_PAGE_SIZE, response.header("content-length")
    if response.header("content-encoding") not in ("", "identity"):
        page = None
    elif "chunked" in response.header("transfer-encoding"):
        page = _chunks(stream, limit)
    elif re.fullmatch("[0-9]{1,20}", length):
        page = stream.read(min(int(length), limit))
        page = page if len(page) == int(length) else None
    else:
        page = stream.read(limit + 1)
    if page is None or len(page) > limit:
        raise URLError("unread-page", f"the page is cut off, compressed or larger than {limit // limits.MB} MB")
    return response._replace(page=page)
