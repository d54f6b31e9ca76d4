"""One charset's way from text to bytes and back, which loses no invalid byte."""

import codecs
from collections.abc import Callable
from typing import NamedTuple

# A byte that is invalid in the charset decodes to this code point plus the byte.
INVALID_BYTE = 0xDC00


def marked_invalid(data: bytes) -> str:
    return "".join([chr(INVALID_BYTE + byte) for byte in data])


def _mark_invalid(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return marked_invalid(error.object[error.start : error.end]), error.end


codecs.register_error("urlcrack-mark", _mark_invalid)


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
