"""An image's kind, size and number of frames, read without decoding it."""

import re
import struct
from collections.abc import Callable
from typing import NamedTuple

from urlcrack.readers.errors import damaged
from urlcrack.text.errors import URLError

_SIGNATURE = re.compile(
    rb"(?P<PNG>\x89PNG\r\n\x1a\n)|(?P<JPEG>\xff\xd8\xff)|(?P<GIF>GIF8[79]a)|(?P<WebP>RIFF.{4}WEBP)"
    rb"|(?P<BMP>BM.{12}[\x0c\x28\x34\x38\x40\x6c\x7c]\0\0\0)"
    # These are only named, so that none passes for text without links.
    rb"|(?P<TIFF>II[*+]\0|MM\0[*+])|(?P<AVIF>\0...ftypavi[fs])|(?P<HEIC>\0...ftyp(?:he[iv][cxms]|m[is]f1))"
    rb"|(?P<JPEG_XL>\0\0\0\x0cJXL |\xff\x0a)|(?P<JPEG_2000>\0\0\0\x0cjP  |\xff\x4f\xff\x51)"
    rb"|(?P<Windows_icon>\0\0\x01\0[\x01-\x40]\0)|(?P<Photoshop>8BPS\0)",
    re.DOTALL,
)
_PNG_END = b"\0\0\0\0IEND\xae\x42\x60\x82"
_JPEG_MARKER = re.compile(rb"\xff[\xc0-\xcf\xd9-\xfe]")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_GIF_BLOCK = re.compile(rb"[!,;]")


class Header(NamedTuple):
    width: int
    height: int
    frames: int = 1


def kind_of(data: bytes) -> str | None:
    match = _SIGNATURE.match(data)
    return match.lastgroup if match else None


def _png(data: bytes) -> Header:
    sizes, frames, at = [], 1, 8
    while (chunk := struct.unpack_from(">I4sII", data, at))[1] != b"IDAT":
        length, name, first, second = chunk
        sizes += [(first, second)] if name == b"IHDR" else []
        frames = max(first, 1) if name == b"acTL" else frames
        at += length + 12
    if len(sizes) != 1:
        raise damaged("PNG", "it does not state one size")
    return Header(*sizes[0], frames)


def still_of(data: bytes) -> bytes | None:
    """What an animated PNG shows in a program that does not animate, if that is none of its frames."""
    chunks, at = {}, 8
    while (chunk := struct.unpack_from(">I4s", data, at))[1] != b"IDAT":
        chunks[chunk[1]], at = slice(at, at + chunk[0] + 12), at + chunk[0] + 12
    if b"acTL" not in chunks or b"fcTL" in chunks:
        return None
    end = at
    while data.startswith(b"IDAT", end + 4):
        end += struct.unpack_from(">I", data, end)[0] + 12
    return data[: chunks[b"acTL"].start] + data[chunks[b"acTL"].stop : end] + _PNG_END


def _jpeg(data: bytes) -> Header:
    sizes, at = [], 2
    while (marker := _JPEG_MARKER.search(data, at)) and marker[0][1] != 0xDA:
        if marker[0][1] in _JPEG_FRAMES:
            sizes.append(struct.unpack_from(">HH", data, marker.end() + 3))
        at = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
    if len(sizes) != 1:
        raise damaged("JPEG", "it does not state one size")
    return Header(sizes[0][1], sizes[0][0])


def _palette_size(flags: int) -> int:
    return 6 << (flags & 7) if flags & 0x80 else 0


def _gif(data: bytes) -> Header:
    width, height, flags = struct.unpack_from("<HHB", data, 6)
    frames, at = 0, 13 + _palette_size(flags)
    while (block := _GIF_BLOCK.search(data, at)) and block[0] != b";":
        at = block.end() + 1
        if block[0] == b",":
            # A frame may be larger than the image says it is.
            left, top, frame_width, frame_height, flags = struct.unpack_from("<HHHHB", data, block.end())
            width, height, frames = max(width, left + frame_width), max(height, top + frame_height), frames + 1
            at += 9 + _palette_size(flags)
        while at < len(data) and data[at]:
            at += data[at] + 1
    if not frames:
        raise damaged("GIF", "it has no frame")
    return Header(width, height, frames)


def _webp(data: bytes) -> Header:
    if data.startswith(b"VP8 ", 12):
        width, height = struct.unpack_from("<HH", data, 26)
        return Header(width & 0x3FFF, height & 0x3FFF)
    if data.startswith(b"VP8L", 12):
        (bits,) = struct.unpack_from("<I", data, 21)
        return Header((bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1)
    if not data.startswith(b"VP8X", 12):
        raise damaged("WebP", "it does not state its size")
    frames, at = 0, 12
    while at + 8 <= len(data):
        name, length = struct.unpack_from("<4sI", data, at)
        frames, at = frames + (name == b"ANMF"), at + 8 + length + length % 2
    width, height = (int.from_bytes(each, "little") + 1 for each in struct.unpack_from("3s3s", data, 24))
    return Header(width, height, max(frames, 1))


def _bmp(data: bytes) -> Header:
    width, height = struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
    return Header(abs(width), abs(height))


_READERS: dict[str, Callable[[bytes], Header]] = {"PNG": _png, "JPEG": _jpeg, "GIF": _gif, "WebP": _webp, "BMP": _bmp}


def header_of(data: bytes, kind: str) -> Header:
    if kind not in _READERS:
        message = f"This image's format, {kind.replace('_', ' ')}, is not read. Save it as PNG to find its QR codes."
        raise URLError("unsupported-format", message)
    try:
        return _READERS[kind](data)
    except struct.error as error:
        raise damaged(kind, "it is cut short") from error
