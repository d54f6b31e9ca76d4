"""Percent-encoding and -decoding. The loops run inside codecs, which is what makes them fast."""

import re
from codecs import charmap_decode, escape_decode
from functools import lru_cache

from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.charsets import SURROGATE, charset_named, well_formed
from urlcrack.text.codec import INVALID_BYTE, UTF8, Charset
from urlcrack.text.errors import URLError, unknown_choice
from urlcrack.text.visible import describe

UNRESERVED = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~"
SUB_DELIMITERS = "!$&'()*+,;="
ENCODE_MODES = {
    "component": UNRESERVED,
    "form": UNRESERVED,
    "path": UNRESERVED + "/",
    "url": UNRESERVED + SUB_DELIMITERS + ":/?#[]@%",
    "all": "",
}
DECODE_MODES = ("percent", "form", "legacy")

ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
DOUBLE_ESCAPE = re.compile("%25(?:25)*[0-9A-Fa-f]{2}")
STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")
_ASCII_RUN = re.compile("[\x00-\x7f]+")
_LEGACY_RUN = re.compile("(?:%u[0-9A-Fa-f]{4}|%[0-9A-Fa-f]{2})+")
# Up to the end of the host. Without slashes before it, a host has dots, and starts with www or has a path after it.
_WITH_HOST = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*+://[^/\\?#]*")
_WITH_LIKELY_HOST = re.compile(rf"{_WITH_HOST.pattern}|(?://|www\.)[^/\\?#]*|[^/\\?#.]++\.[^/\\?#]++(?=/)")

EscapeTable = tuple[str, ...]


def escape_table(kept: str, space: str = "%20") -> EscapeTable:
    """How each byte is written when the ASCII characters in `kept` stand for themselves."""
    table = [chr(byte) if byte < 128 and chr(byte) in kept else f"%{byte:02X}" for byte in range(256)]
    table[0x20] = " " if " " in kept else space
    return tuple(table)


COMPONENT = escape_table(UNRESERVED)


def escape_bytes(data: bytes, table: EscapeTable) -> str:
    return charmap_decode(data, "strict", table)[0]


def escape(text: str, table: EscapeTable) -> str:
    """UTF-8 percent-encode."""
    try:
        return charmap_decode(text.encode(), "strict", table)[0]
    except UnicodeEncodeError:
        return escape_bytes(well_formed(text).encode(), table)


@lru_cache(maxsize=128)
def _mode_table(mode: str, safe: str) -> EscapeTable:
    if mode not in ENCODE_MODES:
        raise unknown_choice("mode", mode, ENCODE_MODES)
    return escape_table(ENCODE_MODES[mode] + safe, "+" if mode == "form" else "%20")


def encode(text: URLOrText, mode: str = "component", charset: str = "utf-8", safe: str = "") -> str:
    """Percent-encode `text`, keeping the characters of the mode and those in `safe`."""
    text, table = as_text(text), _mode_table(mode, safe)
    if charset == "utf-8" and mode != "url" and safe.isascii():
        return escape(text, table)
    codec = charset_for(mode, charset)
    text = well_formed(text)
    # A browser reads the escapes in a host as UTF-8, whatever the charset of the rest.
    host = _WITH_LIKELY_HOST.match(text) if mode == "url" else None
    start = host.end() if host else 0
    if missing := codec.missing(text[start:]) - set(safe):
        position = min(text.index(character, start) for character in missing)
        message = f"{codec.name} cannot hold {describe(text[position])}. Use utf-8."
        raise URLError("not-in-charset", message, (position, position + 1))
    return _encode_in(UTF8, text[:start], mode, safe) + _encode_in(codec, text[start:], mode, safe)


def charset_for(mode: str, charset: str) -> Charset:
    """The charset that `encode` writes. An address in UTF-16 would be none, so browsers take UTF-8 for it."""
    codec = charset_named(charset)
    return UTF8 if mode == "url" and codec.is_utf16 else codec


def _encode_in(codec: Charset, text: str, mode: str, safe: str) -> str:
    if mode == "url" and "%" not in safe:
        text = STRAY_PERCENT.sub("%25", text)
    # The second byte of a character must not pass for a kept delimiter such as @ or [.
    inner = _mode_table(mode if mode in ("all", "form") else "component", "")
    kept = "".join(set(safe + ENCODE_MODES[mode]) - set(UNRESERVED if mode != "all" else ""))
    pieces = re.split(f"([{re.escape(kept)}]+)", text) if kept else [text]
    pieces[::2] = [escape_bytes(codec.write(piece), inner) for piece in pieces[::2]]
    if codec.is_utf16:
        # A kept character is still two bytes, or all after it would be read out of step.
        table = _mode_table(mode, safe)
        pieces[1::2] = [
            _ASCII_RUN.sub(lambda run: escape_bytes(codec.write(run[0]), table), piece) for piece in pieces[1::2]
        ]
    return "".join(pieces)


def _unescape(data: bytes) -> bytes:
    """Raises ValueError at a stray percent sign."""
    return escape_decode(data.replace(b"\\", b"\\\\").replace(b"%", b"\\x"))[0]


def decode_bytes(text: str) -> bytes:
    """The bytes that `text` spells. Other characters count as their UTF-8."""
    try:
        return _unescape(text.encode())
    except ValueError:
        return _unescape(STRAY_PERCENT.sub("%25", well_formed(text)).encode())


def unescape(text: str) -> str:
    """Undo one layer of UTF-8 escapes: `decode` with its defaults."""
    if "%" not in text:
        return text
    try:
        return _unescape(text.encode()).decode()
    except ValueError:
        return _decode_leniently(text, UTF8)


def _decode_leniently(text: str, codec: Charset) -> str:
    """Stray signs and invalid bytes stay as they were spelled; characters beyond ASCII are already text."""
    spellings = {INVALID_BYTE + byte: chr(byte) for byte in range(128)}
    spellings |= {INVALID_BYTE + int(spelled[1:], 16): spelled for spelled in ESCAPE.findall(text)}

    def decode_run(run: re.Match[str]) -> str:
        decoded = codec.read(decode_bytes(run[0]))
        return decoded.translate(spellings) if SURROGATE.search(decoded) else decoded

    return _ASCII_RUN.sub(decode_run, text)


def has_invalid_bytes(text: str, charset: str = "utf-8") -> bool:
    read, rest = charset_named(charset).read, text[_utf8_host_end(text) if charset != "utf-8" else 0 :]
    return any(SURROGATE.search(read(decode_bytes(run))) for run in _ASCII_RUN.findall(rest))


def _utf8_host_end(text: str) -> int:
    """How much of an address is read as UTF-8 in any charset, as `encode` writes it."""
    host = _WITH_HOST.match(text)
    return host.end() if host and not has_invalid_bytes(host[0]) else 0


def _decode_legacy_run(run: re.Match[str]) -> str:
    units = bytes.fromhex(run[0].replace("%u", "").replace("%", "00"))
    text = units.decode("utf-16-be", "surrogatepass")
    return SURROGATE.sub(lambda half: f"%u{ord(half[0]):04X}", text)


def decode(text: URLOrText, mode: str = "percent", charset: str = "utf-8") -> str:
    """Undo one layer of escapes. What is not valid in the charset stays visible as its escape."""
    text = as_text(text)
    if mode != "percent":
        if mode not in DECODE_MODES:
            raise unknown_choice("mode", mode, DECODE_MODES)
        if mode == "legacy":
            return _LEGACY_RUN.sub(_decode_legacy_run, text)
        text = text.replace("+", " ")
    if charset == "utf-8":
        return unescape(text)
    start = _utf8_host_end(text)
    return unescape(text[:start]) + _decode_leniently(text[start:], charset_named(charset))


def keep_escaped(text: str, characters: str) -> str:
    """Guard the escapes of these characters, so that decoding the result leaves them escaped."""
    if not characters:
        return text
    spellings = "|".join(encode(character, "all") for character in set(characters))
    return re.sub(spellings, lambda match: match[0].replace("%", "%25"), text, flags=re.IGNORECASE)


def on_one_line(text: str) -> str:
    """Among several lines, a decoded line break would put the rest out of step."""
    return text.replace("\n", "%0A").replace("\r", "%0D")
