"""`data:` URLs by the Fetch Standard: https://fetch.spec.whatwg.org/#data-urls"""

import binascii
import re
from typing import NamedTuple

from urlcrack.syntax.url import URL
from urlcrack.text.errors import URLError
from urlcrack.text.percent import decode_bytes

_WHITESPACE = "\t\n\f\r "
_TOKEN = "[!#$%&'*+.^_`|~0-9A-Za-z-]+"
_ESSENCE = re.compile(rf"({_TOKEN}/{_TOKEN}) *(?=;|\Z)")
# https://mimesniff.spec.whatwg.org/#parse-a-mime-type
_PARAMETER = re.compile(r'; *([^;=]*)(?:=(?:"((?:[^"\\]|\\.?)*+)"?[^;]*|([^;]*)))?')
_BASE64_MARK = re.compile(r"; *base64\Z", re.IGNORECASE)
_BASE64 = re.compile(rb"[A-Za-z0-9+/]*")


class DataURL(NamedTuple):
    media_type: str
    parameters: dict[str, str]
    base64: bool
    body: bytes

    @property
    def mime_type(self) -> str:
        return self.media_type + "".join(f";{name}={_quoted(value)}" for name, value in self.parameters.items())


def _quoted(value: str) -> str:
    return value if re.fullmatch(_TOKEN, value) else '"' + re.sub(r'(["\\])', r"\\\1", value) + '"'


def forgiving_base64(data: bytes) -> bytes | None:
    """https://infra.spec.whatwg.org/#forgiving-base64-decode"""
    data = data.translate(None, _WHITESPACE.encode())
    if len(data) % 4 == 0:
        data = data.removesuffix(b"=").removesuffix(b"=")
    if len(data) % 4 == 1 or not _BASE64.fullmatch(data):
        return None
    return binascii.a2b_base64(data + b"=" * (-len(data) % 4))


def _parse_mime_type(text: str) -> tuple[str, dict[str, str]]:
    essence = _ESSENCE.match(text)
    if essence is None:
        return "text/plain", {"charset": "US-ASCII"}
    parameters: dict[str, str] = {}
    for match in _PARAMETER.finditer(text, essence.end()):
        name, quoted, bare = match.groups()
        value = re.sub(r"\\(.)", r"\1", quoted) if quoted is not None else (bare or "").rstrip(" ") or None
        if value is not None and re.fullmatch(_TOKEN, name):
            parameters.setdefault(name.lower(), value)
    return essence[1].lower(), parameters


def read_data_url(url: URL) -> DataURL:
    header, comma, content = url.href.partition("#")[0].removeprefix("data:").partition(",")
    if not comma:
        raise URLError("data-missing-comma", "A data: URL needs a comma before its content.")
    header, marks = _BASE64_MARK.subn("", header.strip(_WHITESPACE))
    body = forgiving_base64(decode_bytes(content)) if marks else decode_bytes(content)
    if body is None:
        raise URLError("data-invalid-base64", "The content is marked as base64 but is not.")
    media_type, parameters = _parse_mime_type("text/plain" + header if header.startswith(";") else header)
    return DataURL(media_type, parameters, bool(marks), body)
