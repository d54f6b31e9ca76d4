"""The headers and parts of an email, read as forgivingly as email clients read them.

The standard library's parser ends the headers at the first odd line, and takes quadratic time on long parameters.
"""

import binascii
import re
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

from urlcrack.readers.decoding import as_shown
from urlcrack.text.charsets import charset_named, well_formed
from urlcrack.text.errors import URLError
from urlcrack.text.patterns import lazy_pattern

_LINE = lazy_pattern(rb"[^\n]*+\n?")
# field = name *WSP ":" value. A link or a piece of markup on a line of its own is none.
_FIELD = lazy_pattern(rb"([A-Za-z0-9][!#-'*-.0-9A-Z^-z|~]*+)[ \t]*+:(?!//)")
COMMENT = r"\((?:[^()]|\([^()]*+\))*+\)"
_COMMENT = lazy_pattern(COMMENT)
_MEDIA_TYPE = lazy_pattern(r"[\s\"']*+([\w.+-]++)\s*+/\s*+([\w.+-]++)")
# parameter = name ["*" section] ["*"] "=" (quoted-string / token), by RFC 2231
_PARAMETER = lazy_pattern(
    r'(?<![\w-])([\w-]++)(?:\*([0-9]{1,9}))?(\*)?\s*+=\s*+(?:"((?:[^"\\]|\\.)*+)"?|([^;]*+))', re.DOTALL
)
# encoded-word = "=?" charset "?" encoding "?" text "?=". Spaces between two of them do not count.
_WORD = r"=\?([^?\s*]++)[^?\s]*+\?([bBqQ])\?([^?]*+)\?="
_ENCODED_WORDS = lazy_pattern(rf"{_WORD}(?:\s*+{_WORD})*+")
_NOT_BASE64 = re.sub(rb"[A-Za-z0-9+/=]", b"", bytes(range(256)))
_AFTER_BOUNDARY = lazy_pattern(rb"(--)?[ \t\r]*+(?=\n|\Z)")


class Entity(NamedTuple):
    """An email, or a part of one."""

    fields: list[tuple[str, str]]
    # Lines among the headers that are none. Some programs skip them and others start the body there.
    stray: bytes
    body: bytes

    def values(self, name: str) -> list[str]:
        """The first and the last, since programs differ on which of several counts; [""] where there is none."""
        found = [value for field, value in self.fields if field.lower() == name] or [""]
        return list(dict.fromkeys([found[0], found[-1]]))


def entity_of(data: bytes) -> Entity:
    fields: list[tuple[bytes, list[bytes]]] = []
    stray: list[bytes] = []
    continued, body_start, has_parts = stray, len(data), False
    for match in _LINE.finditer(data):
        line = match[0]
        if not line.strip(b"\r\n"):
            body_start = match.end()
            break
        if has_parts and line.startswith(b"--"):
            body_start = match.start()
            break
        if field := _FIELD.match(line):
            continued = [line[field.end() :]]
            fields.append((field[1], continued))
            has_parts = has_parts or (field[1].lower() == b"content-type" and b"multipart" in line.lower())
        elif not line.strip():
            # Some programs end the headers here, so indented lines after it may be the body.
            stray.append(line)
        elif line.startswith((b" ", b"\t")):
            continued.append(line)
            stray += [line] if stray and continued is not stray and not stray[-1].strip() else []
        elif continued is not stray and continued[-1].rstrip().endswith(b";") and b"=" in line:
            # A parameter that lost its indent.
            continued.append(line)
        else:
            continued = stray
            stray.append(line)
    unfolded = [(name.decode(), b"".join(lines).translate(None, b"\r\n").strip()) for name, lines in fields]
    return Entity(
        [(name, value.decode() if value.isascii() else as_shown(value)) for name, value in unfolded],
        b"".join(stray),
        data[body_start:],
    )


def without_comments(value: str) -> str:
    return _COMMENT.sub(" ", value).strip()


def media_type(value: str) -> str | None:
    match = _MEDIA_TYPE.match(without_comments(value))
    return f"{match[1]}/{match[2]}".lower() if match else None


def parameters(value: str) -> dict[str, str]:
    sections: dict[str, dict[int, bytes]] = {}
    labels: dict[str, str] = {}
    for name, section, star, quoted, token in _PARAMETER.findall(value):
        text = re.sub(r"\\(.)", r"\1", quoted) if quoted else without_comments(token)
        if star and int(section or 0) == 0 and text.count("'") >= 2:
            labels[name.lower()], _, text = text.split("'", 2)
        data = unquote_to_bytes(text) if star else text.encode()
        sections.setdefault(name.lower(), {}).setdefault(int(section or 0), data)
    return {
        name: _in_charset(b"".join(data for _, data in sorted(pieces.items())), labels.get(name, "").lower() or "utf-8")
        for name, pieces in sections.items()
    }


def from_email_base64(data: bytes) -> bytes:
    """Stray characters are skipped, and padding may stand anywhere."""
    runs = data.translate(None, _NOT_BASE64).split(b"=")
    return b"".join([binascii.a2b_base64((run[:-1] if len(run) % 4 == 1 else run) + b"==") for run in runs if run])


def from_quoted_printable(data: bytes) -> bytes:
    return binascii.a2b_qp(re.sub(rb"=[ \t\r]++(?=\n)", b"=", data))


def unflowed(text: str) -> str:
    """Text with format=flowed and delsp=yes, as it is shown (RFC 3676).

    A line that ends in a space goes on in the next, unless that has another quote depth or either starts a signature.
    """
    pieces: list[str] = []
    open_depth = None
    for line in re.split(r"\r?\n", text):
        content = line.lstrip(">")
        depth, content = len(line) - len(content), content.removeprefix(" ")
        if depth == open_depth and content != "-- ":
            pieces[-1:] = [pieces[-1][:-1], content]
        else:
            pieces += ["\n", line]
        open_depth = depth if content.endswith(" ") and content != "-- " else None
    return "".join(pieces[1:])


def _in_charset(data: bytes, label: str) -> str:
    try:
        return well_formed(data.decode(label, "replace") if label == "utf-7" else charset_named(label).read(data))
    except URLError:
        # A link is mostly ASCII, which the unknown charset will share.
        return data.decode("ascii", "replace")


def _decoded_words(run: re.Match[str]) -> str:
    """A character may be split between two words."""
    texts = []
    for label, words in groupby(re.findall(_WORD, run[0]), lambda word: word[0].lower()):
        pieces = [
            from_email_base64(text.encode()) if encoding in "bB" else binascii.a2b_qp(text.encode(), header=True)
            for _, encoding, text in words
        ]
        # These charsets have states, which each word must start afresh.
        texts += [_in_charset(data, label) for data in (pieces if re.search("2022|-7", label) else [b"".join(pieces)])]
    return "".join(texts)


def header_text(value: str) -> str:
    return _ENCODED_WORDS.sub(_decoded_words, value)


def split_parts(body: bytes, boundary: str) -> tuple[list[bytes], list[bytes]]:
    """The parts of a multipart body, and what stands before and after them."""
    data, delimiter = b"\n" + body, b"\n--" + boundary.rstrip().encode()
    parts: list[bytes] = []
    outside: list[bytes] = []
    current, start, position = outside, 0, 0
    while (found := data.find(delimiter, position)) >= 0:
        position = found + len(delimiter)
        if line_end := _AFTER_BOUNDARY.match(data, position):
            current.append(data[start + 1 : found].removesuffix(b"\r"))
            current, start = outside if line_end[1] else parts, line_end.end()
    current.append(data[start + 1 :])
    return parts, outside
