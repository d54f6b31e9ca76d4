"""Web charsets by their labels: https://encoding.spec.whatwg.org/

`webencodings` finds Python's nearest codec. This module closes the gaps that would damage a URL.
"""

import codecs
import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from urlcrack.text.errors import URLError

SURROGATE = re.compile("[\ud800-\udfff]")
# A byte that is invalid in the charset decodes to this code point plus the byte.
INVALID_BYTE = 0xDC00

# Characters that the standard's encoders write although they read back as another one.
_ONE_WAY = {"shift_jis": "¥‾−", "euc-jp": "¥‾−", "iso-2022-jp": "−"}
_NEVER_WRITTEN = {"gb18030": "\ue5e5", "gbk": "\ue5e5", "iso-2022-jp": "\x0e\x0f\x1b"}
_RESPELLED = {"shift_jis": {0xA5: "\\", 0x203E: "~"}}
# Where a single-byte codec of Python's differs from the standard's index.
_INDEX_FIXES = {"windows-1255": {0xCA: "\u05ba"}, "koi8-u": {0xAE: "\u045e", 0xBE: "\u040e"}}
_SINGLE_BYTE = ("windows-", "koi8-")


def _mark_invalid(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    if error.encoding == "gb18030" and error.object[error.start] == 0x80:
        return "€", error.start + 1
    end = error.end if error.encoding.startswith("utf-16") else error.start + 1
    return "".join(chr(INVALID_BYTE + byte) for byte in error.object[error.start : end]), end


codecs.register_error("urlcrack-mark", _mark_invalid)


def well_formed(text: str) -> str:
    """Surrogate pairs joined and lone halves as U+FFFD, as a browser takes a string."""
    if text.isascii() or not SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


class Charset(NamedTuple):
    name: str
    write: Callable[[str], bytes]
    read: Callable[[bytes], str]

    def holds(self, character: str) -> bool:
        """Whether the character can be written without turning into another."""
        if character in _NEVER_WRITTEN.get(self.name, ""):
            return False
        try:
            return self.read(self.write(character)) == character or character in _ONE_WAY.get(self.name, "")
        except UnicodeEncodeError:
            return False

    def missing(self, text: str) -> set[str]:
        return set() if self is UTF8 else {character for character in set(text) if not self.holds(character)}


UTF8 = Charset("utf-8", str.encode, lambda data: data.decode("utf-8", "surrogateescape"))


def _single_byte(name: str, codec: codecs.CodecInfo) -> Charset:
    index = [codec.decode(bytes([byte]), "ignore")[0] or "\ufffe" for byte in range(256)]
    # Browsers read the holes in 0x80 to 0x9F as the controls of those numbers.
    fixes = {byte: chr(byte) for byte in range(0x80, 0xA0) if index[byte] == "\ufffe"}
    table = "".join((fixes | _INDEX_FIXES.get(name, {})).get(byte, index[byte]) for byte in range(256))
    inverse = codecs.charmap_build(table)
    return Charset(
        name,
        lambda text: codecs.charmap_encode(text, "strict", inverse)[0],
        lambda data: codecs.charmap_decode(data, "urlcrack-mark", table)[0],
    )


def _write_gbk(text: str) -> bytes:
    return b"\x80".join(piece.encode("gbk") for piece in text.split("€"))


@lru_cache(maxsize=64)
def charset_named(label: str) -> Charset:
    if label == "utf-8":
        return UTF8
    import webencodings

    encoding = webencodings.lookup(label) if label.isascii() else None
    if encoding is None or encoding.name == "replacement":
        message = f"{label!r} is not a web charset. Try utf-8, windows-1252, shift_jis or gbk."
        raise URLError("unknown-charset", message)
    name, codec = encoding.name, encoding.codec_info
    if name == "utf-8":
        return UTF8
    if name.startswith(_SINGLE_BYTE):
        return _single_byte(name, codec)
    reader = codecs.lookup("gb18030") if name == "gbk" else codec
    respelled = _RESPELLED.get(name, {})
    return Charset(
        name,
        _write_gbk if name == "gbk" else lambda text: codec.encode(text.translate(respelled))[0],
        lambda data: reader.decode(data, "urlcrack-mark")[0],
    )


@cache
def charset_names() -> list[str]:
    from webencodings.labels import LABELS

    names = set(LABELS.values()) - {"utf-8", "replacement", "x-user-defined"}
    return ["utf-8", *sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(5), name))]
