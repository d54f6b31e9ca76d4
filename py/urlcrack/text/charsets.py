"""Web charsets by their labels: https://encoding.spec.whatwg.org/

`webencodings` finds Python's nearest codec. This module and `multibyte` correct it where a browser differs.
"""

import codecs
import re
from functools import cache, lru_cache

from urlcrack.text.codec import UTF8, Charset
from urlcrack.text.errors import URLError

SURROGATE = re.compile("[\ud800-\udfff]")

# Where a single-byte codec of Python's differs from the standard's index.
_INDEX_FIXES = {"windows-1255": {0xCA: "\u05ba"}, "koi8-u": {0xAE: "\u045e", 0xBE: "\u040e"}}


def well_formed(text: str) -> str:
    """Surrogate pairs joined and lone halves as U+FFFD, as a browser takes a string."""
    if text.isascii() or not SURROGATE.search(text):
        return text
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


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
