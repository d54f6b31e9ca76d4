"""No link is lost or cut, and whatever is not read is named."""

import base64
import json
import random
import sys

import pytest

from documents import har, workbook
from hostile_files import outlook_mail, raw_workbook, relations, sheet_of, stored_rtf
from urlcrack import URLError, extract
from urlcrack.readers.events import Attachment, Link, Notice, Unread
from urlcrack.readers.extract import Extraction
from urlcrack.readers.formats import msg, xlsx
from urlcrack.readers.sheets import workbooks
from urlcrack.text import limits

EVIL = "https://evil.example/x"
ANCHOR = f'<a href="{EVIL}">x</a>'
HEADERS = "From: a@example.org\nSubject: x\n"


def events(data, name, kind):
    content = data.encode() if isinstance(data, str) else data
    return [event for event in Extraction().events(Attachment(content, "", name)) if isinstance(event, kind)]


def urls(data, name):
    return [link.url for link in events(data, name, Link)]


def unread(data, name):
    return [event.where for event in events(data, name, Unread)]


def packed(text):
    return base64.encodebytes(text.encode() if isinstance(text, str) else text).decode()


def as_cells(text):
    quoted = text.replace('"', '""')
    yield f'n,url\n1,"{quoted}"\n', "a.csv"
    yield json.dumps({"url": text}), "a.json"
    yield raw_workbook(sheet_of(A1=text.replace("&", "&amp;").replace("<", "&lt;"))), "a.xlsx"


def as_line_and_cells(text):
    yield f"Links\n  {text} \r\nThat is all", "a.txt"
    yield from as_cells(text)


@pytest.mark.parametrize(
    "link",
    [
        *("https://good.example—login.evil.example/", "https://EVIL。EXAMPLE", "https:/\\evil.example/x", "mbank.pl"),
        *("evil.example/login", "evil.example", "evil。example", "EVIL.EXAMPLE", "evil.example:8080", "203.0.113.9"),
        *("good.example@evil.example/a", "//evil.example/a", "evil.example\\a", "\\\\evil.example\\share\\a.exe"),
        *("https://a.example/wiki/Acme_Inc.", 'https://a.example/?q="><b>', "https://a.example/a)b", "setup.zip/a"),
        *("https://a.example/p?utm_campaign=Black Friday&sku=55", "git@git.example:team/repo.git", "localhost:3000/a"),
        *("HTTPS:evil.example", "magnet:?xt=urn:btih:abc", 'https://good.example"@evil.example/', "пример.рф"),
    ],
)
def test_a_line_or_cell_that_is_one_link_is_whole(link):
    assert [urls(*file) for file in as_line_and_cells(link)] == [[link]] * 4


@pytest.mark.parametrize(
    ("written", "link"),
    [
        ("evil[.]example/a", "evil.example/a"),
        ("evil(dot)zip", "evil.zip"),
        ("h**ps://a[.]example/)", "https://a.example/)"),
    ],
)
def test_a_defanged_line_or_cell(written, link):
    assert [urls(*file) for file in as_line_and_cells(written)] == [[link]] * 4


@pytest.mark.parametrize(
    "word",
    [
        *(
            "setup.zip",
            "README.md",
            "main.py:12",
            "report.pdf",
            "src/main.rs",
            "Makefile.am",
            "1.2.3",
            "1.2.3.4",
            "3.14",
        ),
        *(
            "v2.0",
            "120.0.0.0",
            "10.0.0.0/8",
            "12:30",
            "bob@corp.example",
            "Thanks.",
            "Hello.World",
            "Note:this",
            "e.g.",
        ),
        *("user.name", "com.acme.app", "redis:7", "C:\\a.com", "a.example,b.example", "and/or", "...", "2026.01.04"),
    ],
)
def test_what_only_ends_as_a_host_does(word):
    assert [urls(*file) for file in as_line_and_cells(word)] == [[]] * 4


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("https://a.example/?q=Black Friday", ["https://a.example/?q=Black Friday"]),
        ("https://a.example/Shared Documents/a b.pdf", ["https://a.example/Shared Documents/a b.pdf"]),
        ("https://a.example/?id=5 is broken", ["https://a.example/?id=5"]),
        ("https://a.example/a see above", ["https://a.example/a"]),
        ("https://a.example/?a=b https://b.example/?c&d=e", ["https://a.example/?a=b", "https://b.example/?c&d=e"]),
        ("a.example/x\nb.example", ["a.example/x", "b.example"]),
        ('https://a.example/x"https://b.example', ["https://a.example/x", "https://b.example"]),
        ('"a.example/x",', ["a.example/x"]),
        ("https://a.example/x)www.b.example", ["https://a.example/x", "www.b.example"]),
        ("https://a.example/x。https://b.example", ["https://a.example/x", "https://b.example"]),
        ("https://a.example,", ["https://a.example"]),
        ("Please have a look at\nhttps://a.example/x.", ["https://a.example/x"]),
    ],
)
def test_cells_with_more_in_them(cell, expected):
    assert [urls(*file) for file in as_cells(cell)] == [expected] * 3


@pytest.mark.parametrize(
    ("written", "uncut"),
    [
        *((f"https://good.example{mark}login.evil.example/a",) * 2 for mark in '—"`“«'),
        ("https://good.example,evil.example.", "https://good.example,evil.example"),
        ("https://good.example。EVIL｡EXAMPLE",) * 2,
        ("https://good.example<b>@evil.example/",) * 2,
        ("https://good.example @evil.example/",) * 2,
        ("https://good.example\t.evil.example/",) * 2,
        ("www.good.example—evil.example",) * 2,
        pytest.param(*('https://good.example"' + "a" * 9000 + "@evil.example/",) * 2, id="long"),
        ("https://good.example—and", None),
        ("https://good.example's", None),
        ("https://good.example/a—b.example", None),
    ],
)
def test_a_link_cut_inside_its_authority_keeps_the_browsers_reading(written, uncut):
    link = next(extract(f"See {written} now", "text"))
    assert (link.url.endswith(("good.example", "/a—b.example")), link.uncut) == (True, uncut)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("go https:/\\evil.example/x now", ["https:/\\evil.example/x"]),
        ("go HTTPS:evil.example now", ["HTTPS:evil.example"]),
        ("go https://////////evil.example now", ["https://////////evil.example"]),
        ("go https://evil.example [.]good.example", ["https://evil.example", "https://evil.example.good.example"]),
        (f"go {EVIL}](http now", [EVIL]),
    ],
)
def test_prose_hides_no_host(text, expected):
    assert urls(text, "a.txt") == expected


def test_a_long_markdown_label_is_kept():
    assert next(extract(f"[bank.example{' ' * 3000}]({EVIL})", "text")).text.strip() == "bank.example"


@pytest.mark.parametrize(
    "page",
    [
        '<template><base href="https://good.example/"></template><base href="https://evil.example/"><a href=x>',
        "<svg><base href=//good.example></svg><a href=x></a><base href=//evil.example>",
        "<noscript><base href=//good.example></noscript><base href=//evil.example><a href=x>",
        "<a href=x></a>" + "<p>filler</p>" * 11_000 + "<base href=//evil.example>",
        f'<base href="{EVIL}#top"><a href="">x</a>',
        '<base href=//evil.example><iframe srcdoc="<a href=x>"></iframe>',
        '<base href=//evil.example><!--[if mso]><v:rect href="x"><![endif]-->',
        "<base href=//evil.example><p style=\"background:url('x')\">",
        '<style>@import "\\68ttps://evil.example/x"</style>',
        f'<noscript><p title="</noscript><a href={EVIL}>x</a>">',
        f'<a href="https://good.example/">{"<i></i>" * 300}<script>location="{EVIL}"</script></a>',
        f'<svg><a><set attributeName="href" to="{EVIL}"/></a></svg>',
        f'<img srcset="a.png 1x (b, c),{EVIL},, d.png">',
        f"<p>https://evil.<!-- -->{'<b>' * 30}exa<i hidden>z</i>mple/x",
        "{\\rtf{\\pict " + ANCHOR,
        "GIF89a\0\0" + ANCHOR,
    ],
    ids=lambda page: page[:50],
)
def test_html_hides_no_link(page):
    assert EVIL in urls(page, "a.html")


@pytest.mark.parametrize(
    "content",
    [
        'www.bank.example<span style="display:none">.evil.example</span>',
        "<title>www.other.example</title>www.bank<wbr>.exam&#x200b;ple<script>a</script>",
        "<i></i>" * 300 + "www.bank.example",
        '<span style="font-size:0">x<b style="font-size:9pt">www.bank.example</b>y</span>',
        "www.bank.example<b class=h>.x</b><style>a>.h{visibility:hidden}@media print{a{display:none}}</style>",
        'www.bank.example<font color="#FFF">.x</font>',
        '<div style="max-height:0;overflow:hidden">x</div>www.bank.example',
        '<style>a::before{content:"www.bank.example"}</style>',
        "<svg><desc>x</desc><text>www.bank.example</text></svg>",
    ],
    ids=lambda content: content[:50],
)
def test_link_text_is_what_is_seen(content):
    assert next(extract(f"<a href={EVIL}>{content}</a>", "html")).text == "www.bank.example"


def test_a_link_that_is_hidden_whole_keeps_its_text():
    assert next(extract(f"<p hidden><a href={EVIL}><b>www.bank.example</b></a>", "html")).text == "www.bank.example"


def test_style_rules_that_were_not_tried_are_named():
    page = (
        "<style>" + "".join(f"b[c{n}]{{top:0}}" for n in range(300)) + "</style>" + f"<a href={EVIL}><b>x</b></a>" * 300
    )
    assert (unread(page, "a.html"), len(urls(page, "a.html"))) == (["style sheet"], 300)


def test_a_lone_word_in_a_script_is_no_link():
    assert urls("<script>\nwindow.top\n</script><style>\ndiv.menu\n{}</style>", "a.html") == []


def test_in_a_mail_an_href_that_looks_like_a_host_is_that_host():
    page = '<a href="www.example.org/offer">x</a><a href="index.html">y</a>'
    files = [
        (f"{HEADERS}Content-Type: text/html\n\n{page}", "a.eml"),
        (f"{HEADERS}Content-Type: text/html\n\n<!--[if mso]>{page}<![endif]-->", "a.eml"),
        (outlook_mail({("__substg1.0_10130102",): page.encode()}), "a.msg"),
        (outlook_mail({("__substg1.0_10090102",): stored_rtf(rb"{\rtf1\fromhtml1 %b}" % page.encode())}), "a.msg"),
    ]
    assert [urls(*file) for file in files] == [["www.example.org/offer", "index.html"]] * 4


HTML_IN_BASE64 = f"Content-Type: text/html\nContent-Transfer-Encoding: base64\n\n{packed(ANCHOR)}"
MULTIPART = f"{HEADERS}Content-Type: multipart/mixed; boundary=b\n\n--b\n\nhi\n--b--\n\n"


@pytest.mark.parametrize(
    "mail",
    [
        *(
            f"{HEADERS}Content-Type: text/html\nContent-Transfer-Encoding{spelling}\n\n{packed(ANCHOR)}"
            for spelling in (": base64 (x)", ": BASE64;", ':\n "base64"', " : (7bit) Base-64")
        ),
        f"{HEADERS}Content-Transfer-Encoding: 7bit\n{HTML_IN_BASE64}",
        f"{HEADERS}Content-Transfer-Encoding: base64\n\n{packed('hello')}-- \nList: {EVIL}\n",
        f"{HEADERS}Content-Type: text/html\n\n{{\\rtf{{\\pict {ANCHOR}",
        f"{HEADERS}Content-Type: text/html\n\nPK\3\4{ANCHOR}",
        f"{HEADERS}Content-Type: text/plain\n\n{{\\rtf{{\\info {EVIL} ",
        f"{HEADERS}Content-Type: (a) Text / HTML; format=flowed; delsp=yes\n\n<a \nhref=//evil.example/x><base href=https://a>",
        f"{HEADERS}Content-Type: text/plain; format=flowed; delsp=yes\n\nhttps://evil.exa \nmple/x",
        f"{HEADERS}Content-Type: text/plain; name=a.htm\nContent-Disposition: attachment\n\n<a href=https://evil&#46;example/x>",
        f"{HEADERS}Content-Type: text/html\nContent-Location: https://evil.example/\n\n<a href=x>",
        f"{HEADERS}Content-Type: text/plain; charset=utf-7\n\nhttps+ADo-//evil.example/x",
        f"{HEADERS}To: =?utf-8?b?a?= =?\0?q?=?=\n{HTML_IN_BASE64}",
        "From: a\nSubject: =?utf-8?q?https://evil.?=\n =?x?b?ZXhhbXBsZS94?=\n\n",
        f"Exported by the gateway\n{HEADERS}{HTML_IN_BASE64}",
        f"\ufeffExported: today\n\n{HEADERS}{HTML_IN_BASE64}",
        f"{HEADERS}\n{HTML_IN_BASE64}",
        f"{HEADERS}rest of a wrapped value\n{HTML_IN_BASE64}",
        HEADERS + HTML_IN_BASE64.replace("\n\n", "\nstray\n\n"),
        HEADERS + HTML_IN_BASE64.replace("\n\n", "\n"),
        f"{HEADERS}Content-Type: text/html\n{ANCHOR}\n\nbye",
        f'{HEADERS}Content-Type: multipart/mixed;\nboundary="b"\n--b\n{HTML_IN_BASE64}',
        f"{HEADERS}Content-Type: multipart/mixed; boundary*0=a; boundary*1*=%62\n\n--ab \n{HTML_IN_BASE64}--ab--",
        f"{HEADERS}Content-Type: multipart/digest; boundary=b\n\n--b\n\n{HEADERS}{HTML_IN_BASE64}",
        f"{MULTIPART}Footer {EVIL}",
        *(
            f"{separator}\n{MULTIPART}{separator}\n{HEADERS}{HTML_IN_BASE64}"
            for separator in (
                "From ",
                "From a Mon Jan  1 00:00:00 2024",
                "From 17@xxx",
                "From - 2024-01-01",
                "\1\1\1\1",
            )
        ),
    ],
    ids=lambda mail: mail.replace(HEADERS, "")[:60],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_mail_loses_no_link(mail, line_end):
    found = events(mail.replace("\n", line_end), "a.eml", Link | Unread)
    assert [getattr(each, "url", each) for each in found] == [EVIL]


def test_a_pasted_mail_or_mailbox_is_known_by_its_headers():
    texts = [f"Exported\n\n{HEADERS}{HTML_IN_BASE64}", f"From \n{MULTIPART}From \n{HEADERS}{HTML_IN_BASE64}"]
    assert [[link.url for link in extract(text)] for text in texts] == [[EVIL]] * 2


def nested_parts(depth):
    return (
        HEADERS
        + "".join(f"Content-Type: multipart/mixed; boundary={n}\n\n--{n}\n" for n in range(depth))
        + HTML_IN_BASE64
    )


def test_parts_within_parts():
    assert (urls(nested_parts(limits.PART_DEPTH), "a.eml"), unread(nested_parts(limits.PART_DEPTH), "a.eml")) == (
        [EVIL],
        [],
    )
    assert unread(nested_parts(limits.PART_DEPTH + 1), "a.eml")


ATTACHMENT = "__attach_version1.0_#00000000"
LINKED = 'Id="a" Type="x/hyperlink" TargetMode="External" Target="https://evil.example/x"'


@pytest.mark.parametrize(
    ("data", "name", "places"),
    [
        (f"{HEADERS}Content-Transfer-Encoding: x-uuencode\n\nabc", "a.eml", ["part 1 (text/plain)"]),
        (f"{HEADERS}Content-Type: text/plain; charset=utf-8; name=a.pdf\n\n%PDF-1.4\n\0", "a.eml", ["part 1 (a.pdf)"]),
        (f"{HEADERS}\nSee below.\n{HTML_IN_BASE64}", "a.eml", ["part 1 (text/plain) › line 3"]),
        (f"{HEADERS}\n-----BEGIN PGP MESSAGE-----\n", "a.eml", ["part 1 (text/plain) › line 1"]),
        ("%PDF-1.4\n\0", "a.html", [""]),
        (rb"{\rtf1{\object{\*\objdata 00}}{\pict 00}}", "a.rtf", ["object 1", "picture 2"]),
        (outlook_mail({(ATTACHMENT, "__substg1.0_3701000D", "CONTENTS"): b"x"}), "a.msg", ["attachment 1"]),
        (outlook_mail({("__attach_odd", "__substg1.0_37010102"): b"%PDF-1.4\n\0"}), "a.msg", ["attachment"]),
        (outlook_mail({("__substg1.0_10090102",): b"short"}), "a.msg", ["RTF body"]),
        ('{"log": {"entries": [1, {"request": {"url": 2}}]}}', "a.har", ["entry 1", "entry 2"]),
        ('a,b\n1,"=HYPERLINK(A1&""x"")"\n', "a.csv", ["cell B2"]),
        (raw_workbook(None, "<broken", ""), "a.xlsx", ["S1", "S2"]),
        (raw_workbook('<sheetData><row><c t="s"><v>9</v></c></row></sheetData>'), "a.xlsx", ["S1!A1"]),
        (raw_workbook("", members={"xl/vbaProject.bin": "x"}), "a.xlsx", ["xl/vbaProject.bin"]),
        (
            raw_workbook(sheet_of(A1=('HYPERLINK(B1,"go")', "https://good.example/"), A2=('HYPERLINK("h"&B1)', ""))),
            "a.xlsx",
            ["S1!A1", "S1!A2"],
        ),
        (
            raw_workbook(
                '<sheetData><row><c><f t="shared" si="0">HYPERLINK(C1)</f></c><c><f t="shared" si="0"/></c></row></sheetData>'
            ),
            "a.xlsx",
            ["S1!A1", "S1!B1"],
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_what_is_not_read_is_named(data, name, places):
    assert (unread(data, name), events(data, name, Notice)) == (places, [])


def test_unread_is_a_warning_in_the_library():
    with pytest.warns(UserWarning, match="S1!A1.*formula"):
        list(extract(raw_workbook(sheet_of(A1=("HYPERLINK(B1)", "")))))


@pytest.mark.parametrize(
    ("data", "name"),
    [
        (raw_workbook("<broken", sheet_of(A1=EVIL)), "a.xlsx"),
        (raw_workbook(sheet_of(A1=(f'IF(B1,HYPERLINK(C1),hyperlink("{EVIL}",D1))', ""))), "a.xlsx"),
        (raw_workbook(sheet_of(A9="a", A2=EVIL)), "a.xlsx"),
        (raw_workbook("", members={"xl/drawings/_rels/drawing1.xml.rels": relations(LINKED)}), "a.xlsx"),
        (raw_workbook("", members={"xl/comments1.xml": f"<comments><t>see {EVIL}</t></comments>"}), "a.xlsx"),
        (f'a,b\n1,"=HYPERLINK(""{EVIL}"",""www.bank.example"")"\n', "a.csv"),
        ('{"a": 1}\nbroken\n{"a": "https://evil\\u002eexample/x"}', "a.jsonl"),
        (har((EVIL, "unknown", "")), "a.har"),
        (har((EVIL, 7, "")).replace("7", "7" * 5000), "a.har"),
        (rb"{\rtf1\ansicpg99999 https://evil.example/x}", "a.rtf"),
        (outlook_mail({(ATTACHMENT, "__substg1.0_370D001F"): EVIL.encode("utf-16-le")}), "a.msg"),
        (
            outlook_mail(
                {
                    ("__substg1.0_10130102",): b"hi",
                    ("__substg1.0_10090102",): stored_rtf(b"{\\rtf1 %b}" % EVIL.encode()),
                }
            ),
            "a.msg",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("a.") else "",
)
def test_no_corner_of_a_file_is_skipped(data, name):
    assert urls(data, name) == [EVIL]


def test_rows_are_not_padded():
    rows = list(xlsx.rows_of(raw_workbook(sheet_of(A1="a", XFD1="b", A20000=EVIL)), "S1"))
    assert (len(rows), sum(map(len, rows)), rows[-1]) == (20_000, 16_385, [EVIL])


@pytest.mark.parametrize(
    ("module", "function", "data"),
    [
        (xlsx, "column_name", workbook()),
        (xlsx, "local_name", workbook()),
        (workbooks, "Cell", workbook()),
        (msg, "_properties", outlook_mail({("__substg1.0_1000001E",): b"x"})),
    ],
    ids=range(4),
)
def test_a_readers_fault_is_not_damage(monkeypatch, module, function, data):
    monkeypatch.setattr(module, function, None)
    with pytest.raises(URLError) as caught:
        list(extract(data))
    assert caught.value.code == "reader-fault"


def test_a_missing_library_is_not_damage(monkeypatch):
    data = outlook_mail({})
    monkeypatch.setitem(sys.modules, "olefile", None)
    with pytest.raises(URLError) as caught:
        list(extract(data))
    assert caught.value.code == "reader-fault"


SOUND_FILES = {
    "a.xlsx": workbook(),
    "b.xlsx": raw_workbook(
        sheet_of(A1=EVIL, B2=("HYPERLINK(A1)", "x")), members={"xl/_rels/s1.xml.rels": relations(LINKED)}
    ),
    "a.msg": outlook_mail(
        {(ATTACHMENT, "__substg1.0_37010102"): b"a", ("__substg1.0_10090102",): stored_rtf(b"{\\rtf1 a}")}
    ),
    "a.eml": f"From \n{MULTIPART}From \n{HEADERS}To: =?utf-8?q?a?=\n{HTML_IN_BASE64}".encode(),
    "a.har": har((EVIL, 301, "/y")).encode(),
    "a.rtf": rb"{\rtf1\ansicpg1252\uc1\u228?\'e9{\*\htmltag <a href=x>}}",
    "a.csv": b'sep=;\nurl;"b"\nhttps://a.example/;=HYPERLINK("a")\n',
    "a.html": b'<style>a .b{font:1px a;color:#fff}</style><base href=//a><a href=x><b class=b style="left:1e1px">x</b>y',
}


def complaints(data, name):
    try:
        return [event.message for event in events(data, name, Unread)]
    except URLError as error:
        return [error.message]


@pytest.mark.parametrize("name", SOUND_FILES)
def test_damage_is_not_a_readers_fault(name):
    rng, sound = random.Random(name), SOUND_FILES[name]
    for _ in range(200):
        data = bytearray(sound[: rng.randrange(1, len(sound))] if rng.random() < 0.1 else sound)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.choice([rng.randrange(256), rng.choice(sound)])
        assert [message for message in complaints(bytes(data), name) if "urlcrack's" in message] == []
