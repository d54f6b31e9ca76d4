""".doc and .xls files with a password to open ([MS-OFFCRYPTO] 2.3.5 and 2.3.6).

A stream is cut into blocks. Each is encrypted with RC4, under a key made from the password and the block's number.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

from urlcrack.readers.binary.cursor import Cursor, number_at
from urlcrack.readers.encryption.aes import xor
from urlcrack.readers.encryption.office_aes import BUILT_IN_PASSWORD
from urlcrack.readers.office.objects import encrypted
from urlcrack.text import limits

_SALT_LENGTH = _SAMPLE_LENGTH = _LONGEST_KEY = 16
_SHORTEST_KEY = 5


def _key_stream(key: bytes, length: int) -> bytes:
    box, second = list(range(256)), 0
    for first, byte in zip(range(256), key * 256, strict=False):
        second = (second + box[first] + byte) & 0xFF
        box[first], box[second] = box[second], box[first]
    stream, second = bytearray(), 0
    for count in range(1, length + 1):
        first = count & 0xFF
        second = (second + box[first]) & 0xFF
        box[first], box[second] = box[second], box[first]
        stream.append(box[(box[first] + box[second]) & 0xFF])
    return bytes(stream)


def _md5(data: bytes) -> bytes:
    return hashlib.md5(data, usedforsecurity=False).digest()


def _sha1(data: bytes) -> bytes:
    return hashlib.sha1(data, usedforsecurity=False).digest()


class Key(NamedTuple):
    digest: Callable[[bytes], bytes]
    secret: bytes
    length: int

    def _of_block(self, number: int) -> bytes:
        key = self.digest(self.secret + number.to_bytes(4, "little"))[: self.length]
        return key.ljust(_LONGEST_KEY, b"\0") if self.length == _SHORTEST_KEY else key

    def decrypted(self, data: bytes, block: int) -> bytes:
        if len(data) > limits.ENCRYPTED_SIZE:
            raise limits.too_large("It is encrypted and has", len(data), limits.ENCRYPTED_SIZE)
        stream = b"".join([_key_stream(self._of_block(number), block) for number in range(len(data) // block + 1)])
        return xor(data, stream[: len(data)])

    def fits(self, sample_and_digest: bytes) -> bool:
        plain = self.decrypted(sample_and_digest, len(sample_and_digest))
        return self.digest(plain[:_SAMPLE_LENGTH]) == plain[_SAMPLE_LENGTH:]


def key_of(header: bytes, passwords: tuple[str, ...]) -> Key | None:
    """None if no password fits."""
    cursor, version = Cursor(header, "Office", 4), number_at(header, 2, 2)
    encoded = [each.encode("utf-16-le", "replace") for each in (*passwords, BUILT_IN_PASSWORD)]
    if version == 1:
        salt, proof = cursor.take(_SALT_LENGTH), cursor.take(_SAMPLE_LENGTH + 16)
        keys = [Key(_md5, _md5((_md5(each)[:5] + salt) * 16)[:5], _LONGEST_KEY) for each in encoded]
    elif version == 2:
        cursor.take(4)
        length = max(number_at(cursor.take(cursor.number()), 16) // 8, _SHORTEST_KEY)
        salt, sample = cursor.take(cursor.number()), cursor.take(_SAMPLE_LENGTH)
        cursor.take(4)
        proof = sample + cursor.take(20)
        keys = [Key(_sha1, _sha1(salt + each), length) for each in encoded]
    else:
        raise encrypted()
    return next((key for key in keys if key.fits(proof)), None)
