"""Opening a PDF, and going through its parts."""

import io
import re
from collections.abc import Generator, Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium

from urlcrack.readers.errors import damaged, errors_as_damage, or_unread, password_needed
from urlcrack.readers.events import Event, Progress, Prose, Role, Unread
from urlcrack.readers.images.decoder import ImageDecoder
from urlcrack.readers.pdf.actions import Actions
from urlcrack.readers.pdf.annotations import annotation_events, written_in
from urlcrack.readers.pdf.objects import DATA, Dictionary, Objects, text_of
from urlcrack.readers.pdf.rendering import drawn_codes
from urlcrack.readers.pdf.text import PageText
from urlcrack.readers.pdf.wrapping import joined_over_pages
from urlcrack.text import limits
from urlcrack.text.errors import URLError

_XML_NAMESPACE = re.compile(r"""xmlns(?::[\w.-]++)?="[^"]*+"|<\?[^<>]*+>""")


def _opened(data: bytes, passwords: tuple[str, ...]) -> pypdfium2.PdfDocument | None:
    """None if it is encrypted."""
    for password in ("", *passwords):
        if handle := pdfium.FPDF_LoadMemDocument64(data, len(data), password.encode("utf-8", "replace")):
            return pypdfium2.PdfDocument(handle)
        error = pdfium.FPDF_GetLastError()
        if error == pdfium.FPDF_ERR_SECURITY:
            message = "It is encrypted for a certificate or a rights server. Print it to a new PDF and scan that."
            raise URLError("unsupported-format", message)
        if error != pdfium.FPDF_ERR_PASSWORD:
            raise damaged("PDF", "PDFium cannot open it")
    return None


def _objects_of(document: pypdfium2.PdfDocument) -> Objects:
    copy = io.BytesIO()
    with errors_as_damage("PDF"):
        document.save(copy, flags=pdfium.FPDF_NO_INCREMENTAL | pdfium.FPDF_REMOVE_SECURITY)
    return Objects(copy.getvalue())


class _Reading:
    def __init__(self, document: pypdfium2.PdfDocument, decoder: ImageDecoder) -> None:
        self._decoder = decoder
        self._document, self._objects = document, _objects_of(document)
        self._actions = Actions(self._objects)
        self._previous_prose = ""

    def _page_events(self, index: int, entry: Dictionary) -> Iterator[Event]:
        objects, where = self._objects, f"page {index + 1}"
        page = pdfium.FPDF_LoadPage(self._document, index)
        if not page:
            yield Unread(where, "This page is damaged.")
            return
        letters = pdfium.FPDFText_LoadPage(page)
        try:
            text, labels = PageText(letters), set[int]()
            if link := joined_over_pages(self._previous_prose, text.first_word()):
                yield Prose(link, f"page {index}", has_lines=False)
            yield from or_unread(where, annotation_events(objects, self._actions, entry, text, where, labels))
            self._previous_prose = prose = text.prose(labels)
            yield Prose(prose, where, has_lines=False)
            has_stamps = any("AP" in objects.dictionary(each) for each in objects.items(entry.get("Annots")))
            yield from drawn_codes(self._decoder, page, prose, has_stamps, where)
        finally:
            pdfium.FPDFText_ClosePage(letters)
            pdfium.FPDF_ClosePage(page)

    def pages(self) -> Iterator[Event]:
        objects, count = self._objects, len(self._document)
        entries = [node for node in objects.tree(objects.catalog.get("Pages"), "Kids") if "Kids" not in node]
        is_sound = len(entries) == count > 0
        if not is_sound:
            yield Unread("pages", "Their list is damaged, so a page or the text of a link may be missed.")
        for index in range(min(count, limits.PDF_PAGES)):
            yield from or_unread(f"page {index + 1}", self._page_events(index, entries[index] if is_sound else {}))
            yield Progress((index + 1) / min(count, limits.PDF_PAGES))
        if count > limits.PDF_PAGES:
            message = (
                f"Text and QR codes are read on the first {limits.PDF_PAGES:,} pages. Split the file and scan the rest."
            )
            yield Unread(f"pages {limits.PDF_PAGES + 1:,} to {count:,}", message)
        for number, entry in enumerate(entries, 1):
            # Those of the pages above have been given, and are not given again.
            yield from annotation_events(objects, self._actions, entry, None, f"page {number}", set())
            yield from self._actions.additional(entry, f"page {number}")

    def opening(self) -> Iterator[Event]:
        objects, catalog = self._objects, self._objects.catalog
        yield from self._actions.of(objects.dictionary(catalog.get("OpenAction")), "open action", role=Role.SCRIPT)
        yield from self._actions.additional(catalog, "")
        for node in objects.tree(objects.dictionary(catalog.get("Names")).get("JavaScript"), "Kids"):
            yield from self._actions.of(node.get("Names"), "on opening", role=Role.SCRIPT)

    def bookmarks(self) -> Iterator[Event]:
        objects = self._objects
        for mark in objects.tree(objects.catalog.get("Outlines"), "First", "Next"):
            yield from self._actions.of(mark.get("A"), "bookmark", text_of(objects.get(mark, "Title")) or None)

    def form(self) -> Iterator[Event]:
        objects, actions = self._objects, self._actions
        form = objects.dictionary(objects.catalog.get("AcroForm"))
        for field in filter(actions.is_new, objects.tree(form.get("Fields"), "Kids")):
            yield from actions.of(field.get("A"), "form field")
            yield from actions.additional(field, "form field")
            yield from or_unread("form field", written_in(objects, actions, field, "form field"))
        if packets := [each for each in objects.items(form.get("XFA")) if isinstance(each, dict) and DATA in each]:
            yield Unread("XFA form", "Only links that are written out are listed; its scripts and images are not read.")
            for packet in filter(actions.is_new, packets):
                markup = _XML_NAMESPACE.sub("", text_of(actions.streams.content(packet)))
                yield Prose(markup.replace("&amp;", "&"), "XFA form", has_lines=False)

    def events(self) -> Iterator[Event]:
        yield from or_unread("open action", self.opening())
        yield from or_unread("pages", self.pages())
        yield from or_unread("bookmark", self.bookmarks())
        yield from or_unread("form", self.form())
        yield from or_unread("attached files and other actions", self._actions.sweep())


def read_document(data: bytes, decoder: ImageDecoder, passwords: tuple[str, ...]) -> Generator[Event]:
    document = _opened(data, passwords)
    if document is None:
        yield password_needed("", passwords)
        return
    with closing(document):
        yield from _Reading(document, decoder).events()
