"""What the readers rely on in other projects, although those do not promise it. Run these before raising a bound."""

import inspect
import io
import re

import olefile
import pypdfium2

from helpers.hostile_files import compound_file
from helpers.pdfs import drawn, link
from urlcrack.readers.binary.compound import open_compound
from urlcrack.readers.pdf.document import _objects_of
from urlcrack.readers.pdf.objects import DATA

STREAMS = {("small",): b"abc", ("large",): bytes(range(256)) * 40}


def test_olefile_opens_a_stream_by_its_sector_as_it_does_by_name():
    data = compound_file(STREAMS)
    root, file = open_compound(data, "OLE"), olefile.OleFileIO(io.BytesIO(data))
    for (name,), content in STREAMS.items():
        assert root.stream(name) == file.openstream(name).read() == content


def test_olefile_still_has_the_slow_check_that_is_turned_off(monkeypatch):
    calls, check = [], olefile.OleFileIO._check_duplicate_stream
    assert list(inspect.signature(check).parameters) == ["self", "first_sect", "minifat"]
    monkeypatch.setattr(olefile.OleFileIO, "_check_duplicate_stream", lambda *given, **named: calls.append(given))
    open_compound(compound_file(STREAMS), "OLE")
    assert calls == []
    olefile.OleFileIO(io.BytesIO(compound_file(STREAMS)))
    assert calls


def test_pdfium_saves_a_copy_in_the_layout_that_is_parsed():
    address = "https://a.example/(a)\\\r\nstream\r\n"
    objects = _objects_of(pypdfium2.PdfDocument(drawn(link("here", address))))
    (page,) = objects.items(objects.dictionary(objects.catalog["Pages"])["Kids"])
    (annotation,) = objects.items(page["Annots"])
    assert objects.dictionary(annotation["A"])["URI"] == address.encode()
    contents = objects.dictionary(page["Contents"])
    assert len(contents[DATA]) == contents["Length"] > 0
    # The search for actions stops at a stream's keyword, so it must not find one inside a string.
    assert annotation in list(objects.holding(re.compile(rb"/Subtype")))
