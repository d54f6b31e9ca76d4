"""Decoders for tokens that say when they were made."""

import re

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.catalog.moments import is_past, moment_text
from urlcrack.syntax.packing import from_base64

# The payload, with a dot before it if it is compressed; the time; a signature of SHA-1, SHA-256 or SHA-512.
_ITSDANGEROUS = r"(?a)\.?([\w-]{2,}+)\.([\w-]{6})\.(?:[\w-]{27}|[\w-]{43}|[\w-]{86})"
# Versions before 1.0 count from 2011.
_OLD_EPOCH = 1_293_840_000
# A version, a time, an initialisation vector and a signature, around blocks of 16 bytes.
_FERNET_FRAME = 57
# The sums of the characters in the paths that Metasploit's payloads call.
_METASPLOIT_SUMS = (80, 88, 92, 95, 98)
_METASPLOIT_PLATFORMS = {1: "Windows", 3: "Android", 4: "Java", 6: "Linux", 9: "macOS", 19: "PHP", 21: "Python"}
_LAST_ARCHITECTURE = 28


@decoder(Shape.OTHER)
def itsdangerous(value: str, hints: Hints) -> Decoded | None:
    match = re.fullmatch(_ITSDANGEROUS, value) if value.count(".") in (2, 3) else None
    if match is None or len(match[1]) % 4 == 1:
        return None
    # Six digits have four bits to spare, which are zero.
    stamp = int.from_bytes(from_base64(match[2])) if match[2][-1] in "AQgw" else 0
    seconds = stamp if stamp > _OLD_EPOCH else stamp + _OLD_EPOCH
    if not is_past(seconds, 2012):
        return None
    data = from_base64(match[1])
    payload = data if value[0] == "." or not data.isascii() else data.decode()
    text = f"signed {moment_text(seconds)}; signature not verified"
    return Decoded(NodeKind.TOKEN, "itsdangerous token", text, [(None, payload)], moment=seconds)


@decoder(Shape.WORD, Shape.OTHER)
def fernet(value: str, hints: Hints) -> Decoded | None:
    """https://github.com/fernet/spec"""
    if not value.startswith("gAAAAA") or not re.fullmatch(r"(?a)[\w-]{98,}+={0,2}", value):
        return None
    seconds, size = int.from_bytes(from_base64(value[:12])[1:]), len(value.rstrip("=")) * 3 // 4
    if (size - _FERNET_FRAME) % 16 or not is_past(seconds, 2013):
        return None
    return Decoded(NodeKind.ID, "Fernet token", f"encrypted, made {moment_text(seconds)}", moment=seconds)


@decoder(Shape.WORD)
def metasploit_payload(value: str, hints: Hints) -> Decoded | None:
    """A first segment that starts with 8 bytes of id, 2 of key, and under that key a platform, a processor and a time.

    Fewer than one random word in 100,000 fit all of that, and the sum.
    """
    if len(value) < 22 or hints.key or not hints.in_path or sum(value.encode()) % 256 not in _METASPLOIT_SUMS:
        return None
    data = from_base64(value[:22])
    platform, architecture, *stamp = (byte ^ key for byte, key in zip(data[10:], data[8:10] * 3, strict=True))
    seconds = int.from_bytes(stamp)
    if (
        platform not in _METASPLOIT_PLATFORMS
        or not 0 < architecture <= _LAST_ARCHITECTURE
        or not is_past(seconds, 2015)
    ):
        return None
    text = f"for {_METASPLOIT_PLATFORMS[platform]}, made {moment_text(seconds)}"
    return Decoded(NodeKind.ID, "Possible Metasploit payload id", text, moment=seconds)
