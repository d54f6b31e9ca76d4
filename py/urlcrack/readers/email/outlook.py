"""An email or an attachment as Outlook's properties ([MS-OXPROPS]), which .msg and winmail.dat both hold."""

from collections.abc import Iterator

from urlcrack.readers.binary.code_pages import USUAL_CODEC, ascii_codec_of, codec_of
from urlcrack.readers.decoding import as_shown
from urlcrack.readers.errors import errors_as_damage, or_unread
from urlcrack.readers.events import Attachment, Embedding, Event, Prose, Role, inside

SUBJECT, BODY, HTML, RTF = 0x0037, 0x1000, 0x1013, 0x1009
ATTACHED_DATA, LONG_NAME, SHORT_NAME, ATTACHED_PATH, MEDIA_TYPE = 0x3701, 0x3707, 0x3704, 0x370D, 0x370E
DISPLAY_NAME, INTERNET_CODE_PAGE = 0x3001, 0x3FDE
_NAMES = (LONG_NAME, SHORT_NAME, DISPLAY_NAME)
WANTED = frozenset({SUBJECT, BODY, HTML, RTF, ATTACHED_DATA, ATTACHED_PATH, MEDIA_TYPE, *_NAMES})
UNICODE, EIGHT_BIT = 0x1F, 0x1E
KEPT_ELSEWHERE = "The attachment is only a reference to a file. Save that file and scan it."
_IN_EMAIL = Embedding(in_email=True)

Properties = dict[int, str | bytes]


def value_of(data: bytes, kind: int) -> str | bytes:
    if kind == UNICODE:
        return data.decode("utf-16-le", "replace").rstrip("\0")
    return data.rstrip(b"\0") if kind == EIGHT_BIT else data


def short_text(value: str | bytes | None, code_page: int = 0) -> str:
    """A name or a subject, which is too short for its charset to be told by its looks."""
    if not isinstance(value, bytes):
        return value or ""
    # The code page may be that of the body alone, and Outlook then writes the rest as Windows does.
    text = value.decode(codec_of(code_page) or USUAL_CODEC, "replace")
    return value.decode(USUAL_CODEC, "replace") if "\ufffd" in text else text


def name_of(properties: Properties, code_page: int) -> str:
    return short_text(next(filter(None, map(properties.get, _NAMES)), ""), code_page)


def place_of(label: str, name: str) -> str:
    return f"{label} ({name})" if name else label


def _rtf_body(packed: bytes, html: str, where: str) -> Iterator[Event]:
    import compressed_rtf

    from urlcrack.readers.office.rich_text import html_in

    with errors_as_damage("Outlook"):
        rtf = compressed_rtf.decompress(packed)
    # Mostly it is a copy of the HTML body, but nothing makes it so.
    if not html or html_in(rtf).split() != html.split():
        yield Attachment(rtf, where, embedding=_IN_EMAIL)


def body_events(properties: Properties, where: str, html_code_page: int = 0) -> Iterator[Event]:
    if isinstance(html := properties.get(HTML), bytes) and html_code_page and (codec := ascii_codec_of(html_code_page)):
        # A wrong declaration must not hide the links.
        text = html.decode(codec, "replace").rstrip("\0")
        properties = properties if "\0" in text or "\ufffd" in text else properties | {HTML: text}
    texts = {tag: as_shown(properties.get(tag) or "") for tag in (SUBJECT, BODY, HTML)}
    for tag, label, format in ((SUBJECT, "subject", "text"), (BODY, "text body", "text"), (HTML, "HTML body", "html")):
        if tag == BODY and texts[HTML]:
            # Outlook makes this from the HTML body, so a name on a line of its own is a link's text.
            yield Prose(texts[tag], inside(where, label), line=1, has_lines=False)
        elif texts[tag]:
            yield Attachment(texts[tag], inside(where, label), "", format, _IN_EMAIL)
    if isinstance(packed := properties.get(RTF), bytes) and packed:
        place = inside(where, "RTF body")
        yield from or_unread(place, _rtf_body(packed, texts[HTML], place))


def attachment_events(properties: Properties, where: str, name: str) -> Iterator[Event]:
    if address := properties.get(ATTACHED_PATH):
        yield Prose(as_shown(address), where, role=Role.CLICK)
    if content := properties.get(ATTACHED_DATA):
        # A signed email is kept whole, as an attachment that is named as if it were a signature.
        is_email = short_text(properties.get(MEDIA_TYPE)).lower().startswith("multipart/")
        yield Attachment(content, where, name, "eml" if is_email else None)
