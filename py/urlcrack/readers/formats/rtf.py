"""The body that Outlook keeps as RTF: mostly HTML inside it ([MS-OXRTFEX]), else text with fields."""

import codecs
import re
from collections.abc import Iterator

from urlcrack.readers.events import Attachment, Event, Notice, Surroundings, Unread
from urlcrack.readers.record import Format
from urlcrack.text.charsets import well_formed

_TOKEN = re.compile(
    rb"((?:\\'[0-9a-fA-F]{2})+)|\\([a-zA-Z]+)(-?[0-9]{1,9})? ?|\\(.)|([{}])|[\r\n]+|([^\\{}\r\n]+)", re.DOTALL
)
_SKIPPED_GROUPS = frozenset({b"fonttbl", b"colortbl", b"stylesheet", b"info", b"pict", b"mhtmltag"})
_KEPT_GROUPS = frozenset({b"htmltag", b"fldinst"})
_BREAKS = {b"par": "\n", b"line": "\n", b"tab": "\t", b"cell": "\t", b"fldinst": " ", b"fldrslt": " "}
_EMBEDDED = re.compile(rb"\\(objdata|pict)(?![a-zA-Z])")
_ADVICE = {
    b"objdata": ("object", "This is an embedded file, which is not read. Save it from the document and scan it."),
    b"pict": ("picture", "This is an image, which is not read. Look at it for a QR code."),
}
_CODE_PAGE = re.compile(rb"\\ansicpg([0-9]{1,9})")
_USUAL_CODEC = "cp1252"


def body_of(rtf: bytes, codec: str = _USUAL_CODEC) -> str:
    pieces: list[str] = []
    stack: list[tuple[bool, bool, int]] = []
    # `only_rtf` marks what stands in for the HTML; `stand_ins` follow each \u for old readers.
    skipped = only_rtf = starred = False
    stand_ins, to_drop = 1, 0
    for escapes, word, number, symbol, brace, plain in _TOKEN.findall(rtf):
        text = ""
        if brace == b"{":
            stack.append((skipped, only_rtf, stand_ins))
        elif brace and stack:
            skipped, only_rtf, stand_ins = stack.pop()
        elif word:
            skipped = skipped or word in _SKIPPED_GROUPS or (starred and word not in _KEPT_GROUPS)
            only_rtf = number != b"0" if word == b"htmlrtf" else only_rtf and word != b"htmltag"
            stand_ins = max(int(number or 1), 0) if word == b"uc" else stand_ins
            to_drop = stand_ins if word == b"u" else 0
            text = chr(int(number or 0) % 0x10000) if word == b"u" else _BREAKS.get(word, "")
        elif escapes or plain:
            data = bytes.fromhex(escapes.decode().replace("\\'", "")) if escapes else plain
            text, to_drop = data[to_drop:].decode(codec, "replace"), 0
        elif symbol and symbol in b"\\{}":
            text = symbol.decode()
        elif symbol in (b"\r", b"\n"):
            text = "\n"
        starred = symbol == b"*"
        if not (skipped or only_rtf):
            pieces.append(text)
    return well_formed("".join(pieces))


def read(rtf: bytes, surroundings: Surroundings) -> Iterator[Event]:
    code_page = _CODE_PAGE.search(rtf)
    codec = f"cp{code_page[1].decode()}" if code_page else _USUAL_CODEC
    try:
        codecs.lookup(codec)
    except LookupError:
        yield Notice("", f"Its code page, {codec}, is not known; it was read as {_USUAL_CODEC}.")
        codec = _USUAL_CODEC
    format = "html" if b"\\fromhtml" in rtf or b"\\htmltag" in rtf else "text"
    yield Attachment(body_of(rtf, codec), "", format=format, surroundings=surroundings)
    for number, embedded in enumerate(_EMBEDDED.findall(rtf), 1):
        kind, advice = _ADVICE[embedded]
        yield Unread(f"{kind} {number}", advice)


FORMAT = Format("rtf", read, ("rtf",), signature=b"{\\rtf", takes_surroundings=True)
