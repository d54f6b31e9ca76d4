"""The members of a ZIP file. None is ever unpacked beyond the size that it declares."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from itertools import pairwise
from typing import IO

from urlcrack.readers.binary.cursor import Cursor, number_at
from urlcrack.readers.budget import SizeBudget, too_many_members
from urlcrack.readers.encryption import zip_aes
from urlcrack.readers.errors import damaged, errors_as_damage
from urlcrack.readers.events import Attachment, Event, Unread
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_MEMBER_START, _LIST_ENTRY, _LIST_END = b"PK\x03\x04", b"PK\x01\x02", b"PK\x05\x06"
_IS_ENCRYPTED, _HAS_STRONG_ENCRYPTION, _IS_UTF8 = 0x1, 0x40, 0x800
_AES_METHOD, _AES_FIELD = 99, b"\x01\x99\x07\x00"
_LONGEST_EMPTY_MEMBER = 64
_COMMON_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def _unsupported() -> URLError:
    return URLError("unsupported-format", "Its compression method is not supported. Unpack it and scan the file.")


def _from_zstandard(packed: bytes, size: int) -> bytes:
    try:
        from compression import zstd
    except ImportError as error:
        message = "It is compressed with Zstandard, which this Python was built without. Unpack it and scan the file."
        raise URLError("unsupported-format", message) from error
    return zstd.ZstdFile(io.BytesIO(packed)).read(size)


def _unpacked(packed: bytes, method: int, size: int) -> bytes:
    """`zipfile` sets no bound on what bzip2, LZMA and Zstandard give, and knows no AES."""
    from compression import bz2, lzma

    if method not in (*_COMMON_METHODS, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_ZSTANDARD):
        raise _unsupported()
    with errors_as_damage("ZIP"):
        if method == zipfile.ZIP_DEFLATED:
            return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, size)
        if method == zipfile.ZIP_BZIP2:
            return bz2.BZ2Decompressor().decompress(packed, size)
        if method == zipfile.ZIP_ZSTANDARD:
            return _from_zstandard(packed, size)
        if method == zipfile.ZIP_LZMA:
            # The header of an .lzma file: the settings, a dictionary no larger than needed, and an unknown size.
            header = packed[4:5] + (1 << max(size.bit_length(), 12)).to_bytes(4, "little") + b"\xff" * 8
            return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + packed[9:], size)
    return packed


def _encoded(passwords: tuple[str, ...]) -> list[bytes]:
    """The format does not say which charset a password is in."""
    charsets = ("utf-8", "cp437", "cp1252")
    return list(dict.fromkeys(each.encode(charset, "replace") for each in passwords for charset in charsets))


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    name = member.filename
    if not member.flag_bits & _IS_UTF8 and not name.isascii():
        written = name.encode("cp437", "replace")
        as_utf8 = written.decode("utf-8", "replace")
        name = name if "\ufffd" in as_utf8 or b"?" in written else as_utf8
    return name.replace("\\", "/")


class Zip:
    def __init__(self, data: bytes) -> None:
        if data.count(_LIST_ENTRY) > limits.LISTED_MEMBERS:
            raise too_many_members()
        with errors_as_damage("ZIP"):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._data, self.comment = data, self._archive.comment
        listed = self._archive.infolist()
        for member in listed:
            member.filename = _name_of(member)
        self.members = [member for member in listed if member.file_size or not member.filename.endswith("/")]

    def unlisted_events(self) -> Iterator[Event]:
        """Archivers differ on what the list at the end leaves out, such as the first of two archives in one file."""
        members = sorted(self._archive.infolist(), key=lambda member: member.header_offset)
        starts = [max(member.header_offset, 0) for member in members] + [self._data.rfind(_LIST_END)]
        if starts[0]:
            yield Attachment(self._data[: starts[0]], "before the archive")
        for member, (start, next_start) in zip(members, pairwise(starts), strict=True):
            names = number_at(self._data, start + 26, 2) + number_at(self._data, start + 28, 2)
            if self._data.find(_MEMBER_START, start + 30 + names + member.compress_size, next_start) >= 0:
                yield Unread("", damaged("ZIP", "it holds a member that it does not list").message)
                return

    def _packed(self, member: zipfile.ZipInfo) -> bytes:
        header = Cursor(self._data, "ZIP", max(member.header_offset, 0) + 26)
        header.take(header.number(2) + header.number(2))
        return header.take(member.compress_size)

    def _read(self, member: zipfile.ZipInfo, password: bytes | None = None) -> bytes:
        with self._archive.open(member, pwd=password) as stream:
            return stream.read(member.file_size)

    def stream(self, member: zipfile.ZipInfo) -> IO[bytes]:
        if member.compress_type not in _COMMON_METHODS:
            raise _unsupported()
        with errors_as_damage("ZIP"):
            return self._archive.open(member)

    def content(self, member: zipfile.ZipInfo, budget: SizeBudget, passwords: tuple[str, ...] = ()) -> bytes | None:
        """None if it is encrypted and no password fits."""
        is_encrypted = member.flag_bits & _IS_ENCRYPTED
        if not member.file_size:
            # Some archivers unpack whatever is there. An empty member is shorter, even if encrypted.
            if member.CRC or member.compress_size > _LONGEST_EMPTY_MEMBER:
                raise damaged("ZIP", "a member is not as empty as it says")
            return b""
        if is_encrypted:
            return self._decrypted(member, budget, passwords)
        budget.take(member.file_size)
        if member.compress_type in _COMMON_METHODS:
            with errors_as_damage("ZIP"):
                return self._read(member)
        content = _unpacked(self._packed(member), member.compress_type, member.file_size)
        if zlib.crc32(content) != member.CRC:
            raise damaged("ZIP", "a checksum is wrong")
        return content

    def _decrypted(self, member: zipfile.ZipInfo, budget: SizeBudget, passwords: tuple[str, ...]) -> bytes | None:
        if member.flag_bits & _HAS_STRONG_ENCRYPTION or member.compress_type not in (*_COMMON_METHODS, _AES_METHOD):
            raise _unsupported()
        if member.compress_size > limits.ENCRYPTED_SIZE:
            raise limits.too_large("It is encrypted and has", member.compress_size, limits.ENCRYPTED_SIZE)
        if passwords:
            budget.take(max(member.file_size, member.compress_size))
        for password in _encoded(passwords):
            if member.compress_type == _AES_METHOD:
                field = member.extra.partition(_AES_FIELD)[2]
                packed = zip_aes.decrypted(self._packed(member), number_at(field, 4, 1), password)
                if packed is not None:
                    # It has no checksum that would show a size that is declared too small.
                    content = _unpacked(packed, number_at(field, 5, 2), member.file_size + 1)
                    if len(content) != member.file_size:
                        raise damaged("ZIP", "a member is not as long as it says")
                    return content
            else:
                with errors_as_damage("ZIP"):
                    try:
                        return self._read(member, password)
                    except RuntimeError, zipfile.BadZipFile, zlib.error:
                        # One wrong password in 256 passes the first check, and then looks like damage.
                        continue
        return None
