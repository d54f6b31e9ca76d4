"""ZIP members that are encrypted with AES, by WinZip's AE-1 and AE-2."""

import hmac

from urlcrack.readers.encryption import aes
from urlcrack.readers.errors import damaged

_ITERATIONS = 1000
_CHECK_LENGTH, _MAC_LENGTH = 2, 10
_CHUNK = 1024 * 1024


def _derived(password: bytes, salt: bytes, length: int) -> bytes:
    """PBKDF2, which Pyodide's `hashlib` lacks."""
    derived = b""
    while len(derived) < length:
        digests = [salt + (len(derived) // 20 + 1).to_bytes(4)]
        for _ in range(_ITERATIONS):
            digests.append(hmac.digest(password, digests[-1], "sha1"))
        derived += aes.xor(*digests[1:])
    return derived[:length]


def _in_counter_mode(key: bytes, data: bytes) -> bytes:
    pieces = []
    for start in range(0, len(data), _CHUNK):
        piece, first = data[start : start + _CHUNK], start // aes.BLOCK + 1
        counts = range(first, first + len(piece) // aes.BLOCK + 1)
        stream = aes.encrypt_blocks(key, b"".join([count.to_bytes(aes.BLOCK, "little") for count in counts]))
        pieces.append(aes.xor(piece, stream[: len(piece)]))
    return b"".join(pieces)


def decrypted(data: bytes, strength: int, password: bytes) -> bytes | None:
    """The member as it was compressed; None for a wrong password."""
    if strength not in (1, 2, 3):
        raise damaged("ZIP", "its key has an unknown length")
    length = 8 + 8 * strength
    salt_end = length // 2
    keys = _derived(password, data[:salt_end], 2 * length + _CHECK_LENGTH)
    if not data.startswith(keys[-_CHECK_LENGTH:], salt_end):
        return None
    content = data[salt_end + _CHECK_LENGTH : -_MAC_LENGTH]
    if not data.endswith(hmac.digest(keys[length : 2 * length], content, "sha1")[:_MAC_LENGTH]):
        return None
    return _in_counter_mode(keys[:length], content)
