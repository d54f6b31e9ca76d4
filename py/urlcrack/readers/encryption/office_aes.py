"""Word, PowerPoint and Excel files with a password to open ([MS-OFFCRYPTO] 2.3.4, standard and agile encryption)."""

import binascii
import hashlib
from typing import NamedTuple

from urlcrack.readers.binary.cursor import Cursor, number_at
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.encryption import aes
from urlcrack.readers.errors import damaged, errors_as_damage
from urlcrack.readers.office.markup import attributes_of
from urlcrack.readers.office.objects import encrypted

# Excel opens a workbook that has this password without asking.
BUILT_IN_PASSWORD = "VelvetSweatshop"

_NAME = "Office"
_HASHES = ("sha1", "sha256", "sha384", "sha512")
_KEY_LENGTHS = (16, 24, 32)
_SEGMENT = 4096
_STANDARD_ROUNDS = 50_000
_STANDARD_CIPHERS = (0x660E, 0x660F, 0x6610)
# What is hashed with the password for the key of each of the three secrets.
_PURPOSES = {
    "encryptedVerifierHashInput": bytes.fromhex("fea7d2763b4b9e79"),
    "encryptedVerifierHashValue": bytes.fromhex("d7aa0f6d3061344e"),
    "encryptedKeyValue": bytes.fromhex("146e0be7abacd0d6"),
}


class _Cipher(NamedTuple):
    hash: str
    salt: bytes
    key_length: int

    def digest(self, data: bytes) -> bytes:
        return hashlib.new(self.hash, data).digest()

    def stretched(self, password: str, rounds: int) -> bytes:
        new = getattr(hashlib, self.hash)
        digest = self.digest(self.salt + password.encode("utf-16-le", "replace"))
        for count in range(rounds):
            digest = new(count.to_bytes(4, "little") + digest).digest()
        return digest


def _whole_blocks(data: bytes) -> bytes:
    return data[: len(data) - len(data) % aes.BLOCK]


def _cbc_decrypted(key: bytes, starts: list[bytes], data: bytes) -> bytes:
    """CBC, where the chain starts again in each segment."""
    data = _whole_blocks(data)
    before = (
        start.ljust(aes.BLOCK, b"6")[: aes.BLOCK] + data[index * _SEGMENT : (index + 1) * _SEGMENT - aes.BLOCK]
        for index, start in enumerate(starts)
    )
    return aes.xor(aes.decrypt_blocks(key, data), b"".join(before)[: len(data)])


def _agile_cipher(attributes: dict[str, str]) -> _Cipher:
    with errors_as_damage(_NAME):
        salt, bits = binascii.a2b_base64(attributes["saltValue"]), int(attributes["keyBits"])
    cipher = _Cipher(attributes.get("hashAlgorithm", "").lower().replace("-", ""), salt, bits // 8)
    is_aes = (attributes.get("cipherAlgorithm"), attributes.get("cipherChaining")) == ("AES", "ChainingModeCBC")
    if not is_aes or cipher.hash not in _HASHES or cipher.key_length not in _KEY_LENGTHS:
        raise encrypted()
    return cipher


def _agile(description: bytes, data: bytes, password: str, budget: SizeBudget) -> bytes | None:
    elements = attributes_of(description, _NAME, "keyData", "encryptedKey")
    key_info = next((each for each in elements if "spinCount" in each), None)
    if key_info is None:
        raise encrypted()
    content_cipher, cipher = _agile_cipher(elements[0]), _agile_cipher(key_info)
    with errors_as_damage(_NAME):
        rounds, secrets = int(key_info["spinCount"]), [binascii.a2b_base64(key_info[name]) for name in _PURPOSES]
    budget.take_rounds(rounds)
    digest = cipher.stretched(password, rounds)
    keys = [cipher.digest(digest + each).ljust(cipher.key_length, b"6") for each in _PURPOSES.values()]
    sample, proof, key = (
        _cbc_decrypted(each[: cipher.key_length], [cipher.salt], secret[:_SEGMENT])
        for each, secret in zip(keys, secrets, strict=True)
    )
    if not proof.startswith(cipher.digest(sample[: len(cipher.salt)])):
        return None
    if len(key) < content_cipher.key_length:
        raise damaged(_NAME, "its key is cut short")
    segments = range(len(data) // _SEGMENT + 1)
    starts = [content_cipher.digest(content_cipher.salt + index.to_bytes(4, "little")) for index in segments]
    return _cbc_decrypted(key[: content_cipher.key_length], starts, data)


def _standard(description: bytes, data: bytes, password: str, budget: SizeBudget) -> bytes | None:
    cursor = Cursor(description, _NAME)
    header = cursor.take(cursor.number())
    cipher = _Cipher("sha1", cursor.take(cursor.number()), number_at(header, 16) // 8)
    if number_at(header, 8) not in _STANDARD_CIPHERS or cipher.key_length not in _KEY_LENGTHS:
        raise encrypted()
    budget.take_rounds(_STANDARD_ROUNDS)
    digest = cipher.digest(cipher.stretched(password, _STANDARD_ROUNDS) + bytes(4)).ljust(64, b"\0")
    key = b"".join(cipher.digest(aes.xor(digest, pad * 64)) for pad in (b"\x36", b"\x5c"))[: cipher.key_length]
    sample = aes.decrypt_blocks(key, cursor.take(16))
    cursor.take(4)
    is_right = aes.decrypt_blocks(key, cursor.take(32)).startswith(cipher.digest(sample))
    return aes.decrypt_blocks(key, _whole_blocks(data)) if is_right else None


def decrypted(description: bytes, package: bytes, passwords: tuple[str, ...], budget: SizeBudget) -> bytes | None:
    """The zipped document; None if no password fits."""
    minor_version = number_at(description, 2, 2)
    if minor_version not in (2, 4):
        raise encrypted()
    method = _agile if minor_version == 4 else _standard
    for password in dict.fromkeys([*passwords, BUILT_IN_PASSWORD]):
        if (content := method(description[8:], package[8:], password, budget)) is not None:
            return content[: number_at(package, 0, 8)]
    return None
