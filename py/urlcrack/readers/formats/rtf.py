"""RTF documents, and the body that Outlook keeps as RTF."""

import re
from collections.abc import Iterator

from urlcrack.readers.binary.code_pages import USUAL_CODEC, codec_of
from urlcrack.readers.context import ReadContext
from urlcrack.readers.events import Attachment, Event, Notice
from urlcrack.readers.format import Format

_CODE_PAGE = re.compile(rb"\\ansicpg([0-9]{1,9})")


def read(rtf: bytes, context: ReadContext) -> Iterator[Event]:
    from urlcrack.readers.office.rich_text import RichText

    code_page = int(declared[1]) if (declared := _CODE_PAGE.search(rtf)) else 0
    codec = codec_of(code_page)
    if codec is None:
        yield Notice("", f"Its code page, cp{code_page}, is not known; it was read as {USUAL_CODEC}.")
    # The text of RTF is in single bytes even where it names UTF-16.
    document = RichText(rtf, USUAL_CODEC if codec is None or codec.startswith("utf-16") else codec)
    yield from document.events()
    if document.is_html:
        yield Attachment(document.html, "", format="html", embedding=context.embedding)


# Word asks for no more than this.
FORMAT = Format("rtf", read, ("rtf",), signature=b"{\\rt")
