"""The likely kind of a hash. Random ids look the same, so a length alone convinces only where it is rare."""

import re

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder

_KINDS = {32: "MD5", 40: "SHA-1", 56: "SHA-224", 64: "SHA-256", 96: "SHA-384", 128: "SHA-512"}
_HASH_NAME = r"hash|md5|sha|digest|checksum|etag|fingerprint|\A(?:h|files?|samples?|commits?|blob|tree|avatar)\Z"
_RANDOM_NAME = r"id\Z|token|key|secret|sess|state|nonce|code|auth|pass|pwd|sig|hmac"
_PASSWORD_HASHES = {"1": "MD5 crypt", "2": "bcrypt", "5": "SHA-256 crypt", "6": "SHA-512 crypt", "argon2": "Argon2"}


@decoder(Shape.WORD, is_last_resort=True, lengths=tuple(_KINDS))
def hex_hash(value: str, hints: Hints) -> Decoded | None:
    if not re.fullmatch("[0-9a-f]+|[0-9A-F]+", value) or len(set(value)) < 10:
        return None
    is_named = re.search(_HASH_NAME, hints.key, re.IGNORECASE) is not None
    # 32 digits are as often a UUID without its hyphens.
    if not is_named and (len(value) == 32 or re.search(_RANDOM_NAME, hints.key, re.IGNORECASE)):
        return None
    doubt = "" if is_named else ", or a random id"
    return Decoded(NodeKind.ID, "likely hash", f"{_KINDS[len(value)]} by its length{doubt}")


@decoder(Shape.OTHER)
def password_hash(value: str, hints: Hints) -> Decoded | None:
    match = value[0] == "$" and re.fullmatch(r"\$(argon2|[1256])[a-y]{0,2}\$[\w=,./+-]++(?:\$[\w=,./+-]++){1,3}", value)
    if not match or len(value) < 26:
        return None
    return Decoded(NodeKind.ID, "likely hash", f"{_PASSWORD_HASHES[match[1]]}, for a password")
