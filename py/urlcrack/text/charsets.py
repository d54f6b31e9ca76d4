"""Web charsets by their labels: https://encoding.spec.whatwg.org/

`webencodings` finds Python's nearest codec. This module and `multibyte` correct it where a browser differs.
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

# Where a single-byte codec of Python's differs from the standard's index.
_INDEX_FIXES = {"windows-1255": {0xCA: "\u05ba"}, "koi8-u": {0xAE: "\u045e", 0xBE: "\u040e"}}


def marked_invalid(data: bytes) -> str:
    return "".join([chr(INVALID_BYTE + byte) for byte in data])


def _mark_invalid(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return marked_invalid(error.object[error.start : error.end]), error.end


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

    @property
    def is_utf16(self) -> bool:
        return self.name.startswith("utf-16")

    def holds(self, character: str) -> bool:
        """Whether a browser can write the character. A few read back as another, such as ¥ in Shift_JIS."""
        try:
            self.write(character)
        except UnicodeEncodeError:
            return False
        return True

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
    if name.startswith("utf-16"):
        return Charset(name, lambda text: text.encode(name), lambda data: data.decode(name, "urlcrack-mark"))
    from urlcrack.text.multibyte import MULTIBYTE

    return MULTIBYTE[name](name) if name in MULTIBYTE else _single_byte(name, codec)


@cache
def charset_names() -> list[str]:
    from webencodings.labels import LABELS

    names = set(LABELS.values()) - {"utf-8", "replacement", "x-user-defined"}
    return ["utf-8", *sorted(names, key=lambda name: re.sub(r"\d+", lambda n: n[0].zfill(5), name))]
