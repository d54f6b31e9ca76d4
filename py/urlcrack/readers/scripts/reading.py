"""The links, pages and files in the strings of a script."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from urlcrack.editing.prose.whole import can_exist, may_hold_link
from urlcrack.readers.decoding import as_readable, base64_bytes
from urlcrack.readers.events import Attachment, Embedding, Event, Prose, Role, Unread
from urlcrack.readers.recognition import has_signature
from urlcrack.readers.scripts.folding import Folding, Provenance, Sink, Value
from urlcrack.readers.scripts.operations import old_unescape
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.syntax.hosts import read_host
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

# A script with none of these shows its links as they are, so a plain search finds them.
_HIDES_STRINGS = lazy_pattern(
    r"""\\[xu0-7/"'\r\n]|["'`]\s*+\+|\+=?\s*+["'`]|\$\{|%(?:3[AaCc]|2[Ff]|u00|68)|<[A-Za-z]|["'`][\w+/-]{24}"""
    r"|atob|escape|decodeURI|from(?:CharCode|CodePoint)|\.(?:join|concat|replace|write)|eval|Function|Blob|decrypt"
    r"|=\s*+\w++\s*+\+\s*+\w"
)
_MARKUP = lazy_pattern(
    r"<(?:script[\s>]|[A-Za-z][^<>]*?\s(?:href|src|action|srcset|data|content|on\w++)\s*+=)", re.IGNORECASE
)
_QUOTED_VALUE = lazy_pattern(r"""=\s*+(?:"[^"]*+"|'[^']*+')""")
_UNCLOSED_QUOTE = lazy_pattern(r"""=\s*+(["'])""")
_CODE = lazy_pattern(r"(?:atob|unescape|eval|fromCharCode|decodeURIComponent|document\.write)\s*+\(")
_BASE64 = lazy_pattern(r"(?:data:[\w/.+;=-]{0,100};base64,)?([\w+/\r\n-]{16,}+)={0,2}\s*+", re.ASCII)
_HEX = lazy_pattern(r"(?:[0-9a-fA-F]{2}){12,}+")
_PERCENT_ENCODED = lazy_pattern(r"%3A%2F|%3C[A-Za-z%!]|%u00|(?:%[2-7][0-9A-F]){4}", re.IGNORECASE)
_PLAIN_LINK = lazy_pattern(r"://|www\.")
_WITHOUT_SCHEME = lazy_pattern(r"//[a-z0-9-]++(?:\.[a-z0-9-]++)++(?:[/?]\S*+)?")
_UP_TO_HOST = lazy_pattern(r"https?://([\w.-]*+)")
_OTHER_FILES = (b"MZ\x90\0", b"7z\xbc\xaf", b"Rar!\x1a", b"MSCF\0", b"\x89PNG", b"GIF8", b"\xff\xd8\xff")
# Ordinary pages save tables and images that they make, and seldom these.
_RISKY_FILE = lazy_pattern(r"\.(?:zip|7z|rar|iso|img|vhdx?|exe|msi|dll|lnk|hta|vbs|bat|one|docm|xlsm)\Z", re.IGNORECASE)
_BUILT = {"page": "a page", "markup": "a page", "code": "more code", "download": "a download", "address": "an address"}
_TOO_LONG = "The script builds more text than is read, so links may be missing."


def _is_file(data: bytes) -> bool:
    is_disk_image = data.startswith(b"CD001", 0x8001)
    return is_disk_image or data.startswith(_OTHER_FILES) or has_signature(data)


def _bytes_in(text: str) -> bytes:
    """What a string gives if it looks like hex or base64."""
    if _HEX.fullmatch(text):
        return bytes.fromhex(text)
    return base64_bytes(packed[1]) if (packed := _BASE64.fullmatch(text)) else b""


def _completed(markup: str) -> str:
    """Where a variable follows, a piece of markup ends inside a tag, which a parser would drop."""
    tag = markup[markup.rfind("<") :]
    if ">" in tag:
        return markup
    open_quote = _UNCLOSED_QUOTE.search(_QUOTED_VALUE.sub("", tag))
    return markup + (open_quote[1] if open_quote else "") + ">"


def _beginnings(strings: Iterable[str]) -> set[str]:
    """Pieces such as "https://ev", which name no host that can exist and only start a longer string."""
    return {
        piece
        for piece, following in pairwise(sorted({text for text in strings if "://" in text[:12]}))
        if following.startswith(piece)
        and (start := _UP_TO_HOST.fullmatch(piece))
        and not ((host := read_host(start[1])) and can_exist(host))
    }


class Scripts:
    """Those of one page."""

    def __init__(self, embedding: Embedding) -> None:
        self._embedding = embedding
        self._variables: dict[str, Value] = {}
        self._room = limits.SCRIPT_ROOM
        self._has_payload = self._has_file = self._has_unknown_decoding = self._names_risky_file = False

    def _file_events(self, data: bytes, line: int) -> Iterator[Event]:
        self._has_file = True
        yield Attachment(data, f"script at line {line}")

    def _string_events(self, text: str, line: int, layers: int = 0) -> Iterator[Event]:
        where = f"script at line {line}"
        if image := inline_file(text, where) if text.startswith("data:") else None:
            yield image
        elif not text.isascii() and max(text) <= "\xff" and _is_file(data := text.encode("latin-1")):
            yield from self._file_events(data, line)
        elif text.startswith(("PK\x03\x04", "%PDF-", "{\\rtf")):
            yield from self._file_events(text.encode("latin-1", "replace"), line) if len(text) > 50 else ()
        elif _MARKUP.search(text):
            self._has_file = self._has_file or layers > 0
            yield Attachment(_completed(text), where, "", "html", self._embedding)
        elif layers < limits.SCRIPT_LAYERS and (data := _bytes_in(text)):
            yield from self._decoded_events(data, line, layers + 1)
        elif layers < limits.SCRIPT_LAYERS and _PERCENT_ENCODED.search(text) and not _PLAIN_LINK.search(text):
            yield from self._string_events(old_unescape(text), line, layers + 1)
        elif layers and _CODE.search(text):
            yield Attachment(text, where, "", "script", self._embedding)
        elif may_hold_link(text):
            yield Prose(text, f"line {line}", has_lines=bool(_WITHOUT_SCHEME.fullmatch(text)), role=Role.SCRIPT)

    def _decoded_events(self, data: bytes, line: int, layers: int) -> Iterator[Event]:
        if _is_file(data):
            yield from self._file_events(data, line)
        elif text := as_readable(data):
            yield from self._string_events(text, line, layers)
        else:
            self._has_payload = self._has_payload or len(data) >= 48

    def _is_hidden(self, sink: Sink) -> bool:
        provenance, has_known_start = sink.value.provenance, sink.value.has_known_start
        if sink.use == "download":
            return not self._has_file and (
                self._has_payload or self._names_risky_file or provenance >= Provenance.SCRAMBLED
            )
        if provenance == Provenance.DECODED or (provenance == Provenance.SCRAMBLED and self._has_unknown_decoding):
            return not (sink.use == "address" and has_known_start)
        if sink.use == "code":
            return provenance == Provenance.SCRAMBLED or (self._has_unknown_decoding and not has_known_start)
        return sink.use == "page" and not has_known_start

    def hidden_events(self, code: str, line: int) -> Iterator[Event]:
        """For a `javascript:` link, which is reported itself: only what cannot be seen in it."""
        return (each for each in self.events(code, line) if not (isinstance(each, Prose) and each.text in code))

    def events(self, code: str, first_line: int) -> Iterator[Event]:
        if not _HIDES_STRINGS.search(code):
            yield Prose(code, line=first_line, has_lines=False, role=Role.SCRIPT)
            return
        folding = Folding(code, self._variables, self._room + limits.SCRIPT_GROWTH * len(code))
        folding.fold()
        self._room = folding.room
        self._has_unknown_decoding |= folding.has_unknown_decoding
        self._names_risky_file |= any(_RISKY_FILE.search(text[-12:]) for _, text in folding.strings)
        evaluated = {text for _, text in folding.code}
        constants: list[tuple[int, str | bytes]] = [*folding.strings, *folding.numbers]
        line, counted, seen = first_line, 0, _beginnings(text for _, text in folding.strings)
        for start, constant in sorted(constants, key=lambda each: each[0]):
            line, counted = line + code.count("\n", counted, start), start
            if isinstance(constant, bytes):
                yield from self._decoded_events(constant, line, 1) if len(constant) >= 12 else ()
            elif len(constant) >= 4 and constant not in seen:
                seen.add(constant)
                if constant in evaluated:
                    yield Attachment(constant, f"script at line {line}", "", "script", self._embedding)
                else:
                    yield from self._string_events(constant, line)
        if folding.ran_out_of_room:
            yield Unread(f"script at line {first_line}", _TOO_LONG)
        elif sink := next(filter(self._is_hidden, folding.sinks), None):
            where = f"script at line {first_line + code.count(chr(10), 0, sink.start)}"
            yield Unread(where, f"The script builds {_BUILT[sink.use]} in a way that only running it would show.")
