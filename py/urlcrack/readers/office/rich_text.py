"""RTF: its text and fields, the HTML that Outlook keeps inside it ([MS-OXRTFEX]), and its images and objects.

Theory of operation. Braces make groups, and a group's first word may send its text elsewhere: to nowhere, as for a
table of fonts, or to an image's or an object's data. Each group inherits the state of the one around it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from urlcrack.readers.binary.code_pages import FONT_CODE_PAGES, USUAL_CODEC, ascii_codec_of
from urlcrack.readers.binary.cursor import Cursor, narrow
from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Attachment, Event, Progress, Prose, Role, Unread, inside
from urlcrack.readers.images.bitmaps import bitmap_file
from urlcrack.readers.office.flow import Flow
from urlcrack.readers.office.objects import packaged_events
from urlcrack.readers.office.targets import link_to
from urlcrack.text.charsets import well_formed

_TOKEN = re.compile(
    rb"((?:\\'[0-9a-fA-F]{2})++)|\\([a-zA-Z]++)(-?[0-9]{1,9})? ?|\\(.)|([{}])|[\r\n]++|([^\\{}\r\n]++)", re.DOTALL
)
_FONT = re.compile(rb"\\f([0-9]{1,9}+)(?:\s*+\\[a-z]++[0-9]*+){0,8}?\s*+\\(fcharset|cpg)([0-9]{1,5})")
_DEFAULT_FONT = re.compile(rb"\\deff([0-9]{1,9})")
_NOT_HEX = bytes(byte for byte in range(256) if byte not in b"0123456789abcdefABCDEF")
# `nonshppict` holds a second copy of an image.
_SKIPPED = frozenset({b"fonttbl", b"colortbl", b"stylesheet", b"info", b"mhtmltag", b"nonshppict", b"sn"})
_KEPT = frozenset({b"htmltag", b"fldinst", b"shppict", b"shpinst", b"annotation", b"footnote", b"picprop", b"hl"})
_COLLECTED = frozenset({b"pict", b"objdata", b"template", b"hlsrc", b"sv"})
_PARAGRAPH_ENDS = frozenset({b"par", b"cell", b"row", b"sect", b"page", b"nestcell"})
_ASIDES = frozenset({b"header", b"footer", b"footnote", b"annotation", b"shptxt"})
_CHARACTERS = {b"line": "\n", b"tab": "\t", b"emdash": "—", b"endash": "–", b"emspace": " ", b"enspace": " "}
_SYMBOLS = {b"\\": "\\", b"{": "{", b"}": "}", b"~": "\xa0", b"_": "-"}
_IMAGE_KINDS = frozenset({b"pngblip", b"jpegblip", b"emfblip", b"wmetafile", b"dibitmap", b"macpict", b"wbitmap"})
_IS_LINKED = 1
_STRETCH = 64 * 1024


@dataclass
class _Collection:
    """The data of a group that is not text."""

    kind: bytes
    pieces: list[str | bytes] = field(default_factory=list)

    def text(self) -> str:
        return "".join(piece for piece in self.pieces if isinstance(piece, str))

    def data(self) -> bytes:
        """Written in hex, with stretches of plain bytes."""
        digits = b"".join(
            each.hex().encode() if isinstance(each, bytes) else each.encode("ascii", "ignore").translate(None, _NOT_HEX)
            for each in self.pieces
        )
        return bytes.fromhex(digits[: len(digits) // 2 * 2].decode())


@dataclass(frozen=True)
class _State:
    is_skipped: bool = False
    is_hidden: bool = False
    # It stands in for the HTML.
    is_only_rtf: bool = False
    # How many characters follow each \u for old readers.
    stand_ins: int = 1
    collection: _Collection | None = None
    font: int | None = None


def _font_codecs(rtf: bytes) -> dict[int | None, str]:
    """By the number of each font that has a charset of its own, and under None for the default font."""
    found: dict[int | None, str] = {}
    for font, word, number in _FONT.findall(rtf):
        code_page = int(number) if word == b"cpg" else FONT_CODE_PAGES.get(int(number))
        if code_page and (codec := ascii_codec_of(code_page)):
            found[int(font)] = codec
    if (default := _DEFAULT_FONT.search(rtf)) and int(default[1]) in found:
        found[None] = found[int(default[1])]
    return found


def _object_events(data: bytes, where: str) -> Iterator[Event]:
    """[MS-OLEDS] 2.2: a version, a kind, three names, and then the object's own data."""
    cursor = Cursor(data, "RTF", 4)
    kind = cursor.number()
    program, source, _ = (narrow(cursor.take(cursor.number())) for _ in range(3))
    if kind == _IS_LINKED:
        yield from link_to(source, f"{where}, linked object", role=Role.SCRIPT)
        return
    content = cursor.take(min(cursor.number(), cursor.left))
    for event in packaged_events(content) if program.lower() == "package" else [Attachment(content, "")]:
        if isinstance(event, Attachment | Prose):
            yield event._replace(where=inside(where, event.where))


class RichText:
    def __init__(self, rtf: bytes, codec: str = USUAL_CODEC) -> None:
        self._rtf, self._codec, self._font_codecs = rtf, codec, _font_codecs(rtf)
        self.is_html = b"\\fromhtml" in rtf or b"\\htmltag" in rtf
        self._html: list[str] = []
        self._flow = Flow("paragraph 1")
        self._state = _State()
        # For each open group, the state around it, and the words in it that its end completes.
        self._groups: list[tuple[_State, list[bytes]]] = []
        self._paragraphs, self._files, self._to_drop = 1, 0, 0
        self._high_surrogate = ""

    @property
    def html(self) -> str:
        return "".join(self._html)

    def _write(self, text: str) -> None:
        state = self._state
        if state.is_skipped:
            return
        if state.collection:
            state.collection.pieces.append(text)
        elif not self.is_html:
            self._flow.write(text, state.is_hidden)
        elif not state.is_only_rtf:
            self._html.append(text)

    def _write_unit(self, unit: int) -> None:
        text, self._high_surrogate = self._high_surrogate + chr(unit), ""
        if 0xD800 <= unit < 0xDC00:
            self._high_surrogate = text[-1]
        else:
            self._write(well_formed(text))

    def _end_paragraph(self) -> None:
        if self.is_html:
            self._write("\n")
        elif not self._state.is_skipped:
            self._flow.end_paragraph()
            self._paragraphs += 1
            self._flow.where = f"paragraph {self._paragraphs}"

    def _file_events(self, collection: _Collection) -> Iterator[Event]:
        self._files += 1
        where, data = f"{'object' if collection.kind == b'objdata' else 'picture'} {self._files}", collection.data()
        if collection.kind == b"objdata":
            yield from or_unread(where, _object_events(data, where))
        elif collection.kind in (b"macpict", b"wbitmap"):
            yield Unread(where, "This is an image of an old kind, which is not read. Look at it for a QR code.")
        elif data:
            yield Attachment(bitmap_file(data) if collection.kind == b"dibitmap" else data, where)

    def _end_collection(self, collection: _Collection) -> None:
        flow = self._flow
        if collection.kind == b"template":
            flow.events += link_to(collection.text(), "attached template", role=Role.SCRIPT)
        elif collection.kind == b"hlsrc":
            flow.events += link_to(collection.text(), f"{flow.where}, shape")
        elif collection.kind == b"sv":
            flow.events.append(Prose(collection.text(), f"{flow.where}, shape", has_lines=False))
        else:
            flow.events += self._file_events(collection)

    def _end_group(self) -> None:
        collection = self._state.collection
        self._state, words = self._groups.pop()
        if collection and collection is not self._state.collection:
            self._end_collection(collection)
        for word in reversed(words):
            if word == b"field":
                self._flow.close()
            elif word == b"fldinst":
                self._flow.start_result()
            else:
                self._flow.end_paragraph()

    def _follow_structure(self, word: bytes) -> None:
        if word == b"fldrslt":
            self._flow.start_result()
        elif self._groups:
            self._groups[-1][1].append(word)
            if word == b"field":
                self._flow.open_field()
            elif word != b"fldinst":
                self._flow.end_paragraph()

    def _word(self, word: bytes, number: int | None, is_starred: bool) -> None:
        state = self._state
        self._to_drop = 0
        if state.is_skipped:
            return
        if word in _COLLECTED:
            if state.collection and self._groups and state.collection is not self._groups[-1][0].collection:
                self._end_collection(state.collection)
            self._state = replace(state, collection=_Collection(word))
        elif word in _SKIPPED or (is_starred and word not in _KEPT):
            self._state = replace(state, is_skipped=True)
        elif word == b"u":
            self._write_unit((number or 0) % 0x10000)
            self._to_drop = state.stand_ins
        elif word == b"uc":
            self._state = replace(state, stand_ins=max(1 if number is None else number, 0))
        elif word in (b"htmlrtf", b"htmltag"):
            if state.is_only_rtf != (is_only_rtf := word == b"htmlrtf" and number != 0):
                self._state = replace(state, is_only_rtf=is_only_rtf)
        elif word == b"f" and self._font_codecs:
            self._state = replace(state, font=number)
        elif word == b"v":
            self._state = replace(state, is_hidden=number != 0)
        elif word == b"plain" and (state.is_hidden or state.font is not None):
            self._state = replace(state, is_hidden=False, font=None)
        elif word in _PARAGRAPH_ENDS:
            self._end_paragraph()
        elif word in _CHARACTERS:
            self._write(_CHARACTERS[word])
        elif word in _IMAGE_KINDS and state.collection:
            state.collection.kind = word
        elif not self.is_html and (word in (b"field", b"fldinst", b"fldrslt") or word in _ASIDES):
            self._follow_structure(word)

    def events(self) -> Iterator[Event]:
        rtf, position, is_starred, reported = self._rtf, 0, False, 0
        while token := _TOKEN.search(rtf, position):
            escapes, word, number, symbol, brace, plain = token.groups()
            position = token.end()
            if word == b"bin":
                start, position = position, position + max(int(number or 0), 0)
                if self._state.collection and not self._state.is_skipped:
                    self._state.collection.pieces.append(rtf[start:position])
            elif word:
                self._word(word, int(number) if number else None, is_starred)
            elif brace == b"{":
                self._groups.append((self._state, []))
            elif brace and self._groups:
                self._end_group()
            elif escapes or plain:
                data = bytes.fromhex(escapes.decode().replace("\\'", "")) if escapes else plain
                codec = self._font_codecs.get(self._state.font, self._codec)
                self._write(data[self._to_drop :].decode(codec, "replace"))
                self._to_drop = max(self._to_drop - len(data), 0)
            elif symbol in (b"\r", b"\n"):
                self._end_paragraph()
            elif symbol in _SYMBOLS:
                self._write(_SYMBOLS[symbol])
            is_starred = symbol == b"*" or (is_starred and not token.lastindex)
            if self._flow.events:
                yield from self._flow.drain()
            if position > reported + _STRETCH:
                reported = position
                yield Progress(min(position / len(rtf), 1))
        while self._groups:
            self._end_group()
        self._flow.end()
        yield from self._flow.drain()


def html_in(rtf: bytes) -> str:
    """Empty if it holds anything else."""
    document = RichText(rtf)
    is_only_html = document.is_html and all(isinstance(event, Progress) for event in document.events())
    return document.html if is_only_html else ""
