import base64
import io
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from email.message import EmailMessage

import pypdf
import pypdfium2
import pytest

from helpers.commands import urlcrack
from helpers.images import all_pictures, code, saved, url_of
from helpers.pdfs import (
    INVOICE,
    by_hand,
    changed,
    drawn,
    invoice,
    lines,
    link,
    pictured_code,
    slow,
    stream,
    typeset_code,
    vector_code,
)
from helpers.reading import results
from urlcrack import extract
from urlcrack.cli.parallel.isolation import IsolatingRunner
from urlcrack.readers.events import Attachment, Link, Progress, Role, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.readers.pdf import document
from urlcrack.readers.pdf.actions import Actions
from urlcrack.text import limits
from urlcrack.text.errors import URLError

URL = "https://a.example/x"
GO = f"<</S/URI/URI({URL})>>"


def urls(data):
    return [each.url for each in extract(data)]


def annotated(entries, *objects, kind="Link", **options):
    return by_hand(*objects, page=f"/Annots[<</Subtype/{kind}/Rect[0 0 9 9]{entries}>>]", **options)


def test_every_kind_of_link_with_its_place():
    assert {each.url: each.where for each in results(invoice())} == INVOICE


@pytest.mark.parametrize("text", ["https://bank.example/log_in", "bank.example", "your account"])
def test_a_links_text_is_what_lies_under_it(text):
    assert results(drawn(link(text, URL))) == [Link(URL, "page 1, link", text)]


@pytest.mark.parametrize("bottoms", [(697, 683), (683, 697)])
def test_a_link_over_two_lines_has_one_text(bottoms):
    def draw(canvas):
        lines("https://www.ba", "nk.example/login")(canvas)
        for bottom in bottoms:
            canvas.linkURL(URL, (72, bottom, 200, bottom + 14))

    assert results(drawn(draw)) == [Link(URL, "page 1, link", "https://www.bank.example/login")]


def test_invisible_text_is_no_part_of_a_links_text():
    def draw(canvas):
        canvas.drawString(72, 700, "bank.example")
        canvas.drawString(160, 700, "a.example", mode=3)
        canvas.linkURL(URL, (72, 697, 300, 711))

    assert results(drawn(draw))[0].text == "bank.example"


def test_a_link_over_the_whole_page_hides_no_link_in_the_text():
    def draw(canvas):
        lines("See https://text.example/ now")(canvas)
        canvas.linkURL(URL, (0, 0, 600, 800))

    assert urls(drawn(draw)) == [URL, "https://text.example/"]


@pytest.mark.parametrize(
    ("texts", "found"),
    [
        (["Go on to https://a.example/one/", "two/three.html now"], ["https://a.example/one/two/three.html"]),
        (["Go on to https://a.example/sign-", "in now"], ["https://a.example/sign-in"]),
        (["Go on to https://log-", "in.example/a now"], ["https://log-in.example/a"]),
        (["Go on to https://www.exam", "ple.com/a now"], ["https://www.example.com/a"]),
        (["Go on to https://", "a.example/b"], ["https://a.example/b"]),
        (["https://a.example/?t=aaaa", "bbbb1cccc2dddd3eeee4ffff5", "gg6hh7"], ["https://a.example/?t=aaaabbbb1cccc2dddd3eeee4ffff5gg6hh7"]),
        (["Go on to https://good.example", ".evil.example/a"], ["https://good.example", "https://good.example.evil.example/a"]),
        (["Go on to https://good.example", "@evil.example/a"], ["https://good.example", "https://good.example@evil.example/a"]),
        (["Go on to https://a.example/b", "and sign in."], ["https://a.example/b"]),
        (["Go on to https://a.example/b.", "Thanks"], ["https://a.example/b"]),
        (["https://a.example/b", "Thank you"], ["https://a.example/b"]),
        (["https://a.example/b/", "https://c.example/"], ["https://a.example/b/", "https://c.example/"]),
        (["A much longer line shows where the margin of this page is.", "https://a.example/b", "and/or c"], ["https://a.example/b"]),
    ],
)  # fmt: skip
def test_links_that_are_wrapped_over_lines(texts, found):
    assert urls(drawn(lines(*texts))) == found


@pytest.mark.parametrize(
    ("data", "where"),
    [
        (by_hand(catalog=f"/OpenAction{GO}"), "open action"),
        (by_hand(catalog=f"/AA<</WC{GO}>>"), "automatic action"),
        (by_hand(page=f"/AA<</O{GO}>>"), "page 1, automatic action"),
        (by_hand(catalog=f"/Outlines<</First<</Title()/A{GO}>>>>"), "bookmark"),
        (by_hand(catalog=f"/AcroForm<</Fields[<</Kids[<</AA<</K{GO}>>>>]>>]>>"), "form field, automatic action"),
        (by_hand(catalog=f"/Anywhere[[{GO}]]"), "other action"),
        (annotated("/A 4 0 R", "<</S/GoTo/Next[5 0 R]>>", f"<</S/Named/Next[4 0 R{GO}]>>"), "page 1, link"),
        (annotated(f"/AA<</E{GO}>>", kind="Widget"), "page 1, form field, automatic action"),
        (annotated(f"/A<</S/SubmitForm/F<</FS/URL/F({URL})>>>>", kind="Widget"), "page 1, form field, submit action"),
        (annotated(f"/A<</S/Launch/Win<</F({URL})>>>>"), "page 1, link, launch action"),
        (annotated(f"/A<</S/GoToR/F({URL})>>"), "page 1, link, remote go-to action"),
        (annotated(f"/A<</S/#55RI/U#52I<{URL.encode('utf-16').hex()}>>>"), "page 1, link"),
        (annotated("/A<</S/URI/URI(\\150ttps://a.exa\\\nmple/x)>>"), "page 1, link"),
        (annotated(f"/Contents(See {URL} now)", kind="Text"), "page 1, comment"),
        (annotated(f"/FT/Tx/V({URL})", kind="Widget"), "page 1, form field"),
        (annotated(f"/A<</S/Rendition/R<</C<</S/MCD/D<</FS/URL/F({URL})>>>>>>>>", kind="Screen"), "linked file"),
        (annotated("/A<</S/JavaScript/JS 4 0 R>>", stream(f"app.launchURL('{URL}', true);".encode())), "page 1, link, script"),
        (annotated("/FS<</F(a.txt)/EF<</F 4 0 R>>>>", stream(URL.encode()), kind="FileAttachment"), "page 1, a.txt › line 1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)  # fmt: skip
def test_actions_wherever_they_are(data, where):
    assert [(each.url, each.where) for each in results(data)] == [(URL, where)]


@pytest.mark.parametrize(
    ("data", "role"),
    [
        (annotated(f"/A{GO}"), Role.CLICK),
        (annotated(f"/A<</S/Launch/F({URL})>>"), Role.CLICK),
        (annotated(f"/A<</S/SubmitForm/F({URL})>>", kind="Widget"), Role.SUBMIT),
        (annotated(f"/A<</S/JavaScript/JS(app.launchURL('{URL}'))>>"), Role.SCRIPT),
        (by_hand(catalog=f"/OpenAction<</S/Named/Next{GO}>>"), Role.SCRIPT),
        (by_hand(catalog=f"/OpenAction<</S/GoToR/F({URL})>>"), Role.SCRIPT),
        (by_hand(page=f"/AA<</O{GO}>>"), Role.SCRIPT),
        (drawn(lines(f"See {URL} now")), Role.TEXT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_links_role(data, role):
    assert [(each.url, each.role) for each in results(data)] == [(URL, role)]


def test_an_attached_file_is_read_by_its_name():
    assert urls(changed(drawn(lines()), {"a.md": rb"[a](https://a.example/b\_c)"})) == ["https://a.example/b_c"]


def test_no_object_is_taken_for_a_freed_one_with_the_same_id():
    actions = Actions(document._objects_of(pypdfium2.PdfDocument(by_hand())))
    assert all(actions.is_new({"number": number}) for number in range(100))


def test_a_network_share_and_brackets_in_a_string():
    assert urls(annotated(r"/A<</S/GoToE/F(\\\\evil.example\\a\(1\).pdf)>>")) == [r"\\evil.example\a(1).pdf"]


def test_a_relative_link_is_read_as_acrobat_and_as_chromium_read_it():
    data = annotated("/A<</S/URI/URI(.evil.example/a)>>", catalog="/URI<</Base(https://good.example)>>")
    assert urls(data) == ["https://good.example/.evil.example/a", "https://good.example.evil.example/a"]


def test_a_script_is_unread_and_its_literals_are_searched():
    script = "<</S/JavaScript/JS(var u = 'https://a.exa' + 'mple/x'; app.launchURL(u + rest))>>"
    found = results(by_hand(catalog=f"/Names<</JavaScript<</Names[(a){script}]>>>>"))
    assert [type(each) for each in found] == [Link, Unread]
    assert found[0].url == URL


def test_a_fields_format_is_no_warning():
    assert results(annotated('/AA<</F<</S/JavaScript/JS(AFDate_FormatEx("mm/dd/yyyy");)>>>>', kind="Widget")) == []


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (annotated("/A<</S/NewKind>>"), "NewKind"),
        (annotated("/A<</S/Launch/Win<</F(cmd.exe)/P(/c start)>>>>"), "command line"),
        (annotated("", kind="RichMedia"), "media player"),
        (by_hand(stream(b"<template/>"), catalog="/AcroForm<</XFA 4 0 R>>"), "scripts and images"),
        (by_hand(size="900000 900000"), "so large"),
        (annotated("/FS<</EF<</F 4 0 R>>>>", "<</Length 1/Filter/LZWDecode>>stream\na\nendstream"), "LZWDecode"),
        (by_hand().replace(b"Kids[3 0 R]/Count 1", b"Kids[3 0 R 9 0 R]/Count 2"), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_read_says_so(data, words):
    assert any(isinstance(each, Unread) and words in each.message for each in results(data))


@pytest.mark.parametrize(
    "data",
    [
        drawn(vector_code(URL, module=0.8)),
        drawn(vector_code(URL, module=16)),
        drawn(pictured_code(URL, side=26, scale=10)),
        drawn(pictured_code(URL, side=400, scale=1)),
        drawn(vector_code(URL, module=3), pagesize=(600, 14400)),
        drawn(typeset_code(URL, "■", 2)),
        drawn(typeset_code(URL, "●", 8)),
    ],
    ids=["tiny", "large", "tiny picture", "stretched picture", "long page", "squares", "discs"],
)
def test_codes_of_any_size(data):
    assert results(data) == [Link(URL, "page 1, QR code", role=Role.QR)]


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_tiny_code_on_a_turned_and_cropped_page(turn):
    writer, file = pypdf.PdfWriter(clone_from=io.BytesIO(drawn(pictured_code(URL, side=24, scale=10)))), io.BytesIO()
    writer.pages[0].rotate(turn).cropbox.lower_left = (60, 200)
    writer.write(file)
    assert urls(file.getvalue()) == [URL]


@pytest.mark.parametrize("junk", [b"\xef\xbb\xbf\n", b"junk \x00\xff", b"x" * 5000], ids=["mark", "short", "long"])
def test_junk_before_the_header(junk):
    assert urls(junk + drawn(link("here", URL))) == [URL]


def test_a_file_that_is_a_pdf_and_something_else_is_read_as_both():
    pdf = drawn(link("here", URL))
    assert urls(saved(code("https://b.example/")) + pdf) == [URL, "https://b.example/"]
    assert urls(b"<html><a href=//b.example>b</a>" + pdf) == [URL, "//b.example"]


def test_a_text_or_mail_that_only_holds_the_header_is_no_pdf():
    assert urls(f"It starts with %PDF-1.7, see {URL}".encode()) == [URL]
    mail = b"From: a@example.org\nSubject: https://b.example/\nContent-Type: application/pdf\n\n"
    assert [each.where for each in results(mail + by_hand(catalog=f"/OpenAction{GO}"))] == [
        "Subject header",
        "part 1 (application/pdf) › open action",
    ]


def test_a_pdf_as_a_data_url():
    page = f'<embed src="data:application/pdf;base64,{base64.b64encode(drawn(link("here", URL))).decode()}">'
    assert URL in urls(page)


def test_a_damaged_pdf():
    with pytest.raises(URLError, match="This PDF file is damaged"):
        results(b"%PDF-1.7\n\x00\x01\x02\xff")


@pytest.mark.parametrize("algorithm", ["RC4-40", "RC4-128", "AES-128", "AES-256"])
def test_a_locked_pdf(algorithm):
    data = changed(drawn(link("here", URL)), {"a.txt": b"https://b.example/"}, "sésame", algorithm)
    assert [each.needs_password for each in results(data, passwords=["wrong"])] == [True]
    assert [each.url for each in results(data, passwords=["wrong", "sésame"])] == [URL, "https://b.example/"]


def test_a_pdf_that_only_restricts_copying_needs_no_password():
    assert urls(changed(drawn(link("here", URL)), password="")) == [URL]


def test_pages_beyond_the_limit_are_unread_but_for_their_links(monkeypatch):
    monkeypatch.setattr(limits, "PDF_PAGES", 2)
    events = list(Extraction().events(Attachment(drawn(lines(), lines(), link("here", URL)), "")))
    assert events[:2] == [Progress(0.5), Progress(1)]
    assert [(type(each), each.where) for each in events[2:]] == [(Unread, "pages 3 to 3"), (Link, "page 3, link")]


def test_an_attached_file_is_not_unpacked_beyond_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", limits.MB)
    found = results(annotated(f"/A{GO}/FS<</F(a)/EF<</F 4 0 R>>>>", stream(bytes(2 * limits.MB))))
    assert [(type(each), each.where) for each in found] == [(Link, "page 1, link"), (Unread, "page 1, a")]


def test_threads_can_read_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(urls, [drawn(*[link("here", URL)] * 3)] * 8)) == [[URL] * 3] * 8


def test_the_command_reads_pdfs_and_pictures(tmp_path):
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Invoice"
    mail.add_attachment(invoice(), "application", "pdf", filename="invoice.pdf")
    for name, data in (all_pictures() | {"mail.eml": mail.as_bytes()}).items():
        (tmp_path / name).write_bytes(data)
    status, output, errors = urlcrack("scan", "--json", str(tmp_path))
    rows = {row["link"]: row for row in map(json.loads, output.splitlines())}
    assert (status, errors) == (0, "")
    assert set(rows) == {*INVOICE, *(url_of(path.name) for path in tmp_path.iterdir() if path.suffix != ".eml")}
    assert rows["https://drawn.example/"]["where"].endswith("(invoice.pdf) › page 2, QR code")
    assert (rows["https://drawn.example/"]["role"], rows["https://false.example/"]["role"]) == ("qr", "click")
    assert "text-mismatch" in json.dumps(rows["https://false.example/"]["findings"])


def test_the_command_takes_passwords_and_prints_none(tmp_path):
    (file := tmp_path / "a.pdf").write_bytes(changed(drawn(link("here", URL)), password="sesame"))
    status, output, errors = urlcrack("scan", str(file), "--password", "hunter2")
    assert status == 1
    assert "It is password-protected. No password that was given opens it. Use --password." in errors
    status, more, more_errors = urlcrack("scan", "--password", "hunter2", "--password", "sesame", str(file))
    assert (status, URL in more) == (0, True)
    assert not any(password in output + errors + more + more_errors for password in ("hunter2", "sesame"))


def test_a_crash_or_a_hang_costs_only_that_file(monkeypatch):
    class Crash:
        def __reduce__(self):
            return os.abort, ()

    class CrashingRunner(IsolatingRunner):
        def read(self, reader, data, *arguments):
            return super().read(reader, Crash() if b"crash" in data else data, *arguments)

    monkeypatch.setattr(limits, "READER_SECONDS", 4)
    mail = EmailMessage()
    mail["From"], mail["Subject"] = "a@example.org", "Invoice"
    for data in (b"%PDF-crash", slow(), drawn(link("here", URL))):
        mail.add_attachment(data, "application", "pdf")
    started = time.monotonic()
    crashed, hung, found = results(mail.as_bytes(), runner=CrashingRunner())
    assert "(it crashed)" in crashed.message
    assert "more than 4 seconds" in hung.message
    assert found.url == URL
    assert time.monotonic() - started < 30
