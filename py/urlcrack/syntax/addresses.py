"""IP addresses as the URL Standard reads and writes them. Errors that are not fatal go into `notes`."""

import re

from urlcrack.syntax.validation_errors import failure

# https://url.spec.whatwg.org/#ends-in-a-number-checker
_NUMBER = re.compile("[0-9]+|0x[0-9a-f]*")
_IPV4_NUMBER = re.compile("0x([0-9a-f]*)|0([0-7]+)|(0|[1-9][0-9]*)")
_PIECE = re.compile("[0-9A-Fa-f]{1,4}")
_OCTET = re.compile("0|[1-9][0-9]*")
_ZERO_RUN = re.compile(r"\b0(?::0)+\b")


def ends_in_a_number(domain: str) -> bool:
    return _NUMBER.fullmatch(domain.removesuffix(".").rpartition(".")[2]) is not None


def _ipv4_number(part: str, notes: list[str]) -> int:
    match = _IPV4_NUMBER.fullmatch(part)
    if match is None:
        raise failure("IPv4-non-numeric-part")
    group = match.lastindex or 3
    if group < 3:
        notes.append("IPv4-non-decimal-part")
    # Thirteen digits are out of range in any radix, and int() is slow on very long text.
    return int(match[group].lstrip("0")[:13] or "0", (16, 8, 10)[group - 1])


def parse_ipv4(domain: str, notes: list[str]) -> str:
    """https://url.spec.whatwg.org/#concept-ipv4-parser"""
    if domain.endswith("."):
        notes.append("IPv4-empty-part")
    parts = domain.removesuffix(".").split(".", 4)
    if len(parts) > 4:
        raise failure("IPv4-too-many-parts")
    if len(parts) < 4:
        notes.append("IPv4-too-few-parts")
    *leading, last = [_ipv4_number(part, notes) for part in parts]
    room = 4 - len(leading)
    if max(leading, default=0) > 255 or last >= 256**room:
        raise failure("IPv4-out-of-range-part")
    if last > 255:
        notes.append("IPv4-out-of-range-part")
    return ".".join(map(str, [*leading, *last.to_bytes(room)]))


def _embedded_ipv4(text: str) -> list[int]:
    parts = text.split(".", 4)
    for part in parts[:4]:
        if not _OCTET.fullmatch(part):
            raise failure("IPv4-in-IPv6-invalid-code-point")
        if int(part[:4]) > 255:
            raise failure("IPv4-in-IPv6-out-of-range-part")
    if len(parts) != 4:
        raise failure("IPv4-in-IPv6-too-few-parts" if len(parts) < 4 else "IPv4-in-IPv6-invalid-code-point")
    a, b, c, d = map(int, parts)
    return [a << 8 | b, c << 8 | d]


def _ipv6_pieces(inner: str, notes: list[str]) -> list[int]:
    if inner.startswith(":") and not inner.startswith("::"):
        raise failure("IPv6-invalid-compression")
    before, compressed, after = inner.partition("::")
    if after.startswith(":") or "::" in after:
        raise failure("IPv6-multiple-compression")
    head, tail = (side.split(":", 9) if side else [] for side in (before, after))
    texts = head + tail
    room = 7 if compressed else 8
    pieces: list[int] = []
    for position, text in enumerate(texts, 1):
        if len(pieces) == room:
            raise failure("IPv6-too-many-pieces")
        if "." in text:
            if len(pieces) > room - 2:
                raise failure("IPv4-in-IPv6-too-many-pieces")
            if position < len(texts) or inner.endswith(":"):
                raise failure("IPv4-in-IPv6-invalid-code-point")
            pieces += _embedded_ipv4(text)
        elif _PIECE.fullmatch(text):
            if text[0] == "0" and len(text) > 1:
                notes.append("IPv6-piece-leading-zero")
            pieces.append(int(text, 16))
        else:
            raise failure("IPv6-invalid-code-point")
    if not compressed and len(pieces) < 8:
        raise failure("IPv6-too-few-pieces")
    return pieces[: len(head)] + [0] * (8 - len(pieces)) + pieces[len(head) :]


def parse_ipv6(literal: str, notes: list[str]) -> str:
    """From and to an address in brackets: https://url.spec.whatwg.org/#concept-ipv6-parser"""
    if not literal.endswith("]"):
        raise failure("IPv6-unclosed")
    text = ":".join(f"{piece:x}" for piece in _ipv6_pieces(literal[1:-1], notes))
    run = max(_ZERO_RUN.finditer(text), key=lambda zeros: len(zeros[0]), default=None)
    if run:
        text = f"{text[: run.start()].removesuffix(':')}::{text[run.end() :].removeprefix(':')}"
    return f"[{text}]"
