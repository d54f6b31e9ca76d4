"""Long runs of what makes readers slow, in every header, attribute and container."""

import gzip
import io
import json
import plistlib
import struct
import tarfile
import zipfile

from msgforge._builder import _OleWriter

import urlcrack
from helpers import histories
from urlcrack.readers.events import Attachment, Unread
from urlcrack.readers.extract import Extraction

# Where a document has this mark, the run goes in.
RUN = "\ue000"
PROSE_RUNS = [
    *"a.([)@,\"'\\—。 \t\r\n",
    *(":/", "www.", "a[.]", "a.b ", "http://a", "http://a.b/(", "http://a.b/x,", "(http://a.b)", "](http://a.b)"),
    *("<http://a.b ", "https:a.", "mailto:a@b", "www.a.b@", "1.", "(//", "http://a.b'", "www.a.com,", "a.com\n"),
    *("http://a.com—b.com/", 'http://a.com"@b.com/', "http:a.com'", " @", "，好", "a=b ", "[http://a.b", "[dot]"),
]
MARKUP_RUNS = [
    *("<", "<a ", '<a href="', "<a href=x>", "<b>", "<!--", "<!--a-->", "<table>", "<p>a.b", "&amp", "<noscript>"),
    *("<template>", "<svg>", "<a href=x><object>", "<span>www.", "<div><a href=x><b>a</b></a>", "<base href=x>"),
    *("<noscript><img ", "<iframe srcdoc='", "<style>a{top:0}</style><a href=x><b>a</b></a>", "<select>", "<!--src"),
    *("a</x>", "<p><b a=1><i></p>", "<b><p></b>", "<li>", "<table>a", "<body a=1>", "<!--[if a]><td>", "<!x", "<style"),
]
VALUE_RUNS = [*" ,;(\"'\\a0./*=\f", "a ", "a,", "/*", "url(", "=?a?b?", "=?utf-8?q?a?= ", ";a=b", ";a*1*=%41", "\n "]
STYLE_RUNS = [*VALUE_RUNS, *"{}[", "a{", "a,", "a b{top:0}", "b{top:0}", "@media{", "top:0;", "!", 'content:"', "b "]
LINE_RUNS = ["\n", "\r", "a: b\n", "a\n", " a\n", "--x\n", "--x", "From \n", "From \nTo: a\n\n", "=41", "= ", "=", "a"]
DATA_RUNS = [*',"\r\n;\t [{', "a,\n", '{"a":', "{}\nx\n", "1", '"a.b",', 'HYPERLINK("', "HYPERLINK(", "HYPERLINK "]
RTF_RUNS = ["{", "}", "\\", "\\'41", "\\u1", "\\pict ", "a", "\\htmltag"]
SCRIPT_RUNS = [
    *"([{`'\"/\\+.=",
    '"a"+',
    "a=",
    "a+=a;",
    "atob(",
    "${",
    "`${a}`+",
    "/[",
    "a.b(",
    '"a.b",',
    "1,",
    "/*",
    "a=[a,a];",
]
SCRIPT_RUNS += ['eval("a.b");', ".split('').join('aa')", "function(){", "%41", "<a ", "\\x41", "AAAA"]
LIGHT_RUNS = [
    *'[]<>`*_|!"\n\\(',
    "[a](",
    "![",
    "[a]: ",
    "[a]\n",
    "> ",
    "- ",
    "http://a.b[",
    "[http://a.b ",
    "link:",
    "{a}",
]
LIGHT_RUNS += [
    ":a: {a}{a}\n",
    "|a=",
    "<a ",
    "<a href=x>",
    "http://a.b_",
    "[a|",
    "!http://a.b|",
    "[a](//a.b)",
    "a|b\n-|-\n",
]
SETTING_RUNS = [
    *'\n;:="[\\ ^',
    "\n ",
    "=\n",
    "URL:a.b\n",
    "URL=a.b\n",
    "quoted-printable",
    ";a=b",
    "[DEFAULT]\n",
    "a b:s:c\n",
    "<a ",
]
COMMAND_RUNS = [*"^`'\"\\% ", "'+", "' ", "AAAA", "{0}", "\\\\a", "^\n", "a.b\n", "-join\n", "://a", "iwr ", "%a"]
LOG_RUNS = [
    *' ":.1a\\{',
    '] "',
    "a=b ",
    '="',
    " - - [",
    "%3A",
    "http%3A%2F%2F",
    "=//a.",
    "\\x41",
    " HTTP/1",
    "CONNECT ",
]
LOG_LINES = [
    f'{RUN}1.2.3.4 - - [03/Mar/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 1 {RUN}',
    f'1.2.3.4 - - [03/Mar/2026:10:00:00 +0000] "GET /?{RUN} HTTP/1.1" 200 1 "{RUN}',
    f'[2026-03-03T10:00:00Z] "GET / HTTP/1.1" 200 {RUN}',
    f"2026-03-03 10:00:00 src=a b=c url={RUN}",
    f"#Fields: time c-ip cs-uri\n10:00:00 a {RUN}",
]
LOG_FIELDS = [f'"url":"{RUN}"', f'"host":"{RUN}","path":"/"']
FIELD_RUNS = ["{\\field", "{\\field{\\*\\fldinst HYPERLINK a.b}}", "{\\pict 00}", "{\\*\\objdata 00}", "a.b\\par "]

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PREFIXES = f'xmlns:w="w" xmlns:a="a" xmlns:p="p" xmlns:r="{OFFICE}"'
MAIL = "To: a\nFrom: b\n"
MAIL_HEADERS = [
    "Subject: ",
    "To: ",
    "Content-Type: ",
    'Content-Type: text/plain; a="',
    "Content-Type: text/plain; name=",
]
MAIL_HEADERS += ["Content-Type: multipart/mixed; boundary=", "Content-Disposition: attachment; filename=", "From "]
MAIL_HEADERS += ["Content-Transfer-Encoding: ", "Content-Type: text/html\nContent-Base: http://a/"]
MAIL_BODIES = ["Content-Type: multipart/mixed; boundary=x", "Content-Type: text/plain; format=flowed; delsp=yes"]
MAIL_BODIES += ["Content-Transfer-Encoding: base64", "Content-Transfer-Encoding: quoted-printable"]
ATTRIBUTES = ["a href", "img srcset", "a ping", "meta http-equiv=refresh content", "base href", "iframe srcdoc"]
ATTRIBUTES += ["b style", "b class", "b onclick", "style media", "font color"]
PROPERTIES = ["font", "font-size", "color", "clip", "left", "display", "transform"]
LINK = "<a href=x><b>a</b></a>"
DOCUMENTS = [
    *((format, RUN, PROSE_RUNS + MARKUP_RUNS) for format in ("text", "html", None)),
    *((format, RUN, DATA_RUNS) for format in ("csv", "json", "har", None)),
    ("text", f"https://a.example/?a={RUN}x", PROSE_RUNS),
    ("text", f"https://a.example{RUN}x", PROSE_RUNS),
    ("json", f'["https://a.example/{RUN}x"]', PROSE_RUNS),
    ("csv", f"a,b{RUN}", DATA_RUNS),
    *(("text", line, LOG_RUNS) for line in LOG_LINES),
    *(("json", f'{{"time":"2026-03-03 10:00","src":"a",{field}}}', [*"a./:%= ", "a.b "]) for field in LOG_FIELDS),
    ("json", f"[{RUN}0]", ['{"time":"1:2","src":"a","url":"a.b"},', '{"payload":{"mimeType":"","headers":[]}},']),
    ("csv", f"a\tb\n={RUN}", DATA_RUNS),
    *(
        ("html", f"<a href=x><{attribute}=`{RUN}\f`>a</a>{LINK}".replace("`", '"'), VALUE_RUNS)
        for attribute in ATTRIBUTES
    ),
    *(("html", f'<a href=x><p style="{name}:{RUN}x">a', VALUE_RUNS[:10]) for name in PROPERTIES),
    ("html", f"<style>{RUN}{{top:0}}</style>{LINK}", STYLE_RUNS),
    ("html", f"<style>b{{{RUN}}}</style>{LINK}", STYLE_RUNS),
    ("html", f"<style>i b,i~b,b:last-child{{top:0}}</style>{RUN}", [*MARKUP_RUNS, LINK]),
    *(("eml", f"{MAIL}{header}{RUN}x\n\n{LINK}", VALUE_RUNS) for header in MAIL_HEADERS),
    *(("eml", f"{MAIL}{header}\n\n{RUN}.", [*LINE_RUNS, " "]) for header in MAIL_BODIES),
    *((format, start + RUN, LINE_RUNS) for format in ("eml", None) for start in ("", MAIL, "From \n" + MAIL)),
    ("eml", MAIL + RUN, ["Content-Type: multipart/mixed; boundary=x\n\n--x\n", "Content-Type: message/rfc822\n\n"]),
    (None, "{\\rtf1" + RUN, RTF_RUNS + FIELD_RUNS),
    (None, "{\\rtf1{\\field{\\*\\fldinst HYPERLINK " + RUN, ['"', "\\\\", "a ", "\\\\l "]),
    *(("script", start + RUN, SCRIPT_RUNS) for start in ('a="\\x41";', 'a="\\x41', "a=`${a}")),
    *((format, RUN, LIGHT_RUNS) for format in ("markdown", "asciidoc", "wiki")),
    *(("calendar", start + RUN, SETTING_RUNS) for start in ("BEGIN:VCARD\n", "BEGIN:VCARD\nURL", "URL:")),
    *((format, start + RUN, SETTING_RUNS) for format, start in (("shortcut", ""), (None, "[DEFAULT]\n"))),
    ("text", f"Content-Transfer-Encoding: base64\n{RUN}", ["> ", "a", "Content-Transfer-Encoding: base64\n"]),
    ("batch", RUN, COMMAND_RUNS),
    ("text", RUN, ["█", "█ ▀\n"]),
    ("html", f"<table>{RUN}", ["<td></td>", "<tr><td><td colspan=99><td>", "█<br>", "<div><i></i><i></i><i></i>"]),
    ("html", f"<svg><path d='{RUN}'/>", ["m1 1h1v1h-1z", "v9h1", "1 ", "1"]),
]


def compound_file(streams):
    writer = _OleWriter()
    storages = {(): writer.root}
    for path, data in streams.items():
        for depth in range(1, len(path)):
            if path[:depth] not in storages:
                storages[path[:depth]] = writer.add_storage(storages[path[: depth - 1]], path[depth - 1])
        writer.add_stream(storages[path[:-1]], path[-1], data)
    return writer.build()


def outlook_mail(streams):
    return compound_file({("__properties_version1.0",): bytes(32), **streams})


def stored_rtf(rtf):
    return struct.pack("<II4sI", len(rtf) + 12, len(rtf), b"MELA", 0) + rtf


def raw_workbook(*sheets, members=()):
    """Each sheet is the XML inside its root, or None for one that is listed and missing."""
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    numbers = range(1, len(sheets) + 1)
    listed = "".join(f'<sheet name="S{each}" sheetId="{each}" r:id="r{each}"/>' for each in numbers)
    files = {
        "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Override PartName="/xl/workbook.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"/></Types>',
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": relations(
            *(f'Id="r{each}" Type="{OFFICE}/worksheet" Target="s{each}.xml"' for each in numbers)
        ),
    }
    for number, sheet in zip(numbers, sheets, strict=True):
        if sheet is not None:
            files[f"xl/s{number}.xml"] = f'<worksheet {main} xmlns:r="{OFFICE}">{sheet}</worksheet>'
    return archive(files | dict(members))


def archive(members, method=zipfile.ZIP_STORED):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", method) as opened:
        for name, content in members.items():
            opened.writestr(name, content)
    return saved.getvalue()


def tarred(members, format=tarfile.PAX_FORMAT):
    saved = io.BytesIO()
    with tarfile.open(fileobj=saved, mode="w", format=format) as opened:
        for name, text in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(data := text.encode() if isinstance(text, str) else text)
            opened.addfile(member, io.BytesIO(data))
    return saved.getvalue()


def word_document(body, *related, members=(), method=zipfile.ZIP_STORED):
    files = {
        "word/document.xml": f"<w:document {PREFIXES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": relations(*related),
    }
    return archive(files | dict(members), method)


def presentation(slide, *related):
    return archive(
        {
            "ppt/presentation.xml": f'<p:presentation {PREFIXES}><p:sldId r:id="s"/></p:presentation>',
            "ppt/_rels/presentation.xml.rels": relations(f'Id="s" Type="{OFFICE}/slide" Target="s.xml"'),
            "ppt/s.xml": f"<p:sld {PREFIXES}>{slide}</p:sld>",
            "ppt/_rels/s.xml.rels": relations(*related),
        }
    )


def open_document(kind, body):
    return archive({"mimetype": "", "content.xml": f"<content><body><{kind}>{body}</{kind}></body></content>"})


def winmail(attachments, rtf=b""):
    def attribute(level, kind, data):
        return struct.pack("<BII", level, kind, len(data)) + data + struct.pack("<H", sum(data) % 0x10000)

    body = struct.pack("<IHHII", 1, 0x102, 0x1009, 1, len(rtf)) + rtf + bytes(-len(rtf) % 4)
    files = (
        attribute(2, 0x69002, bytes(14))
        + attribute(2, 0x18010, name.encode() + b"\0")
        + attribute(2, 0x6800F, text.encode())
        for name, text in attachments.items()
    )
    return b"\x78\x9f\x3e\x22\x01\0" + attribute(1, 0x69003, body) + b"".join(files)


def relations(*attributes):
    listed = "".join(f"<Relationship {each}/>" for each in attributes)
    return (
        f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{listed}</Relationships>'
    )


def sheet_of(**cells):
    """A cell is its text, or a formula and its saved result."""
    rows = []
    for place, cell in cells.items():
        formula, value = (f"<f>{cell[0].replace('&', '&amp;')}</f>", cell[1]) if isinstance(cell, tuple) else ("", cell)
        rows.append(f'<row><c r="{place}" t="str">{formula}<v>{value}</v></c></row>')
    return f"<sheetData>{''.join(rows)}</sheetData>"


def redirects(count):
    entries = [
        {"request": {"url": f"http://a/{each}"}, "response": {"status": 302, "redirectURL": f"/{each + 1}"}}
        for each in range(count)
    ]
    return json.dumps({"log": {"entries": entries}})


# Each makes a file whose length is about proportional to the size.
BUILT = {
    "xlsx, far corners": lambda size: raw_workbook(sheet_of(A1="a.b", XFD1="a.b", **{f"A{size}": "a.b"})),
    "xlsx, last column": lambda size: raw_workbook(sheet_of(**{f"XFD{row + 1}": "a.b" for row in range(size // 40)})),
    "xlsx, sheets": lambda size: raw_workbook(*[sheet_of(A1=("HYPERLINK(B1)", "a"))] * (size // 200)),
    "xlsx, formula": lambda size: raw_workbook(sheet_of(A1=('HYPERLINK("a",' * (size // 14), "a"))),
    "xlsx, members": lambda size: raw_workbook("", members={f"xl/{n}.rels": relations() for n in range(size // 100)}),
    "msg, attachments": lambda size: outlook_mail(
        {(f"__attach_version1.0_#{n:08X}", "__substg1.0_37010102"): b"a.b" for n in range(size // 200)}
    ),
    "msg, RTF": lambda size: outlook_mail({("__substg1.0_10090102",): stored_rtf(b"{\\rtf1" + b"{a" * (size // 2))}),
    "msg, headers": lambda size: outlook_mail({("__substg1.0_007D001E",): b"a: b\n c\n" * (size // 8)}),
    "docx, paragraphs": lambda size: word_document("<w:p><w:r><w:t>a.b</w:t></w:r></w:p>" * (size // 36)),
    "docx, runs": lambda size: word_document("<w:r><w:t>a.b/</w:t></w:r>" * (size // 26)),
    "odt, one link in pieces": lambda size: open_document(
        "text", f"<p>{'<a href=`//a.b`>aaaa</a>' * (size // 24)}</p>".replace("`", "'")
    ),
    "docx, open fields": lambda size: word_document('<w:fldChar w:fldCharType="begin"/><w:t>a</w:t>' * (size // 46)),
    "docx, long attribute": lambda size: word_document(f'<w:p href="{"a/" * size}"/>'),
    "docx, chain of parts": lambda size: word_document(
        "",
        'Id="a" Type="chart" Target="0.xml"',
        members={f"word/{n}.xml": "<a/>" for n in range(size // 200)}
        | {f"word/_rels/{n}.xml.rels": relations(f'Type="chart" Target="{n + 1}.xml"') for n in range(size // 200)},
    ),
    "pptx, links times text": lambda size: presentation(
        "<p:sp>"
        + "".join(f'<a:hlinkClick r:id="{n}"/>' for n in range(size // 100))
        + f"<a:t>{'a ' * size}</a:t></p:sp>",
        *(f'Id="{n}" Type="hyperlink" Target="//a.b/{n}"' for n in range(size // 100)),
    ),
    "ods, repeated cells": lambda size: open_document(
        "spreadsheet", '<table-cell number-columns-repeated="99999999"><p>a.b</p></table-cell>' * (size // 70)
    ),
    "odt, notes": lambda size: open_document("text", "<p>a.b<note><p>a.b</p></note></p>" * (size // 33)),
    "ppt, nested records": lambda size: compound_file(
        {("PowerPoint Document",): struct.pack("<HHI", 0xF, 0x3EE, size) * (size // 8)}
    ),
    "xls, continued text": lambda size: compound_file(
        {
            ("Workbook",): struct.pack("<9H", 0x809, 2, 0x600, 0xFC, 8, *[1] * 4)
            + b"\x3c\0\x04\0\xff\xff\0a" * (size // 8)
        }
    ),
    "ole, streams": lambda size: compound_file({(f"s{n}",): b"http://a.b/" for n in range(size // 200)}),
    "zip, members": lambda size: archive({f"{n}.txt": "a.b" for n in range(size // 100)}),
    "zip, joined": lambda size: archive({"a": "a.b"}) * (size // 100),
    "tar, members": lambda size: tarred({f"{n}.txt": "a.b" for n in range(size // 100)}),
    "gzip, joined": lambda size: gzip.compress(b"a.b\n") * (size // 24),
    "winmail, attachments": lambda size: winmail({f"{n}.txt": "a.b" for n in range(size // 60)}),
    "smime, nested values": lambda size: bytes.fromhex("308006092a864886f70d010702") + b"\xa0\x80" * (size // 2),
    "plist, values": lambda size: plistlib.dumps([[f"a{n}.b"] for n in range(size // 12)], fmt=plistlib.FMT_BINARY),
    "sqlite, visits": lambda size: histories.many_visits(size // 60, size // 200 + 1),
    "sqlite, cells": lambda size: histories.database("CREATE TABLE t(a)", t=[("a.b",)] * (size // 12)),
    "sqlite, tables": lambda size: histories.database(";".join(f"CREATE TABLE t{n}(a)" for n in range(size // 1000))),
    "bookmarks": lambda size: "{" + '"time_usec":1,"a":[' + '{"url":"a.b","time_usec":1},' * (size // 28) + "1]}",
    "mozlz4, matches": lambda size: (
        b"mozLz40\0"
        + (size // 3 * 4 + 4).to_bytes(4, "little")
        + b"\x40a.b\n\x04\0"
        + b"\0\x04\0" * (size // 3 - 1)
        + b"\0"
    ),
    "har, redirects": lambda size: redirects(size // 80),
    "eml, nested parts": lambda size: (
        MAIL + "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(size // 5))
    ),
    "html, attribute rules times links": lambda size: (
        "<style>" + "".join(f"b[c{n}]{{top:0}}" for n in range(size // 30)) + "</style>" + LINK * (size // 44)
    ),
    "html, reopened formatting": lambda size: "".join(f"<p><b id={n}>x</p>" for n in range(size // 18)),
    "html, rules times depth": lambda size: (
        "<style>"
        + "".join(f".c{n} b{{top:0}}" for n in range(size // 60))
        + "</style>"
        + "".join(f"<div class=c{n}>{LINK}" for n in range(size // 60))
    ),
    "html, rules times links": lambda size: (
        "<style>" + "".join(f".c{n} b{{top:0}}" for n in range(size // 30)) + "</style>" + LINK * (size // 44)
    ),
}


def read(data, format=None):
    return list(urlcrack.extract(data, format, bare_domains=True))


def refusals(data):
    try:
        return " ".join(
            {each.message for each in Extraction().events(Attachment(data, "")) if isinstance(each, Unread)}
        )
    except urlcrack.URLError as error:
        return error.message


def swollen(data):
    """The archive's first member says that it has 4 GB."""
    size = data.index(b"PK\x01\x02") + 24
    return data[:size] + b"\xf0\xff\xff\xff" + data[size + 4 :]


def sparse_tar(size):
    member = tarfile.TarInfo("a")
    member.pax_headers = {"GNU.sparse.size": str(size), "GNU.sparse.map": "0,0"}
    return member.tobuf(tarfile.PAX_FORMAT) + bytes(1024)


def filled(document, run, size):
    text = document.replace(RUN, run * (size // len(run)))
    return text.encode() if text.startswith("{\\rtf") else text


def cases():
    """Each as a name, and a function that does the work on an input of a given size."""
    for format, document, runs in DOCUMENTS:
        for run in runs:
            yield (
                f"extract {format} {document.replace(RUN, '…')!r} {run!r}",
                lambda size, format=format, document=document, run=run: read(filled(document, run, size), format),
            )
    for name, make in BUILT.items():
        yield f"extract {name}", lambda size, make=make: read(make(size))
