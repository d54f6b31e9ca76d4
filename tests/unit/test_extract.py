import base64
import io
import json
import struct
import sys
import zipfile

import msgforge
import pytest

from helpers.documents import PHISH, SHEET_LINKS, har, phishing_mail, saved_sheet, workbook
from helpers.hostile_files import compound_file
from urlcrack import URLError, extract
from urlcrack.text import limits


def urls(data, format=None, **options):
    return [link.url for link in extract(data, format, **options)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Go to https://bank.example@evil.example/!", ["https://bank.example@evil.example/"]),
        ("https://bank.example),x@evil.example/a", ["https://bank.example),x@evil.example/a"]),
        ("https://bank.example。evil.example/a。好", ["https://bank.example。evil.example/a"]),
        ("访问https://example.com获取", ["https://example.com"]),
        ("'https://a.example/x','https://b.example/it'", ["https://a.example/x", "https://b.example/it"]),
        (
            "https://a.example/1,https://b.example/2;https://c.example",
            ["https://a.example/1", "https://b.example/2", "https://c.example"],
        ),
        ("**https://a.example/x_** <https://b.example/|label>", ["https://a.example/x_", "https://b.example/"]),
        ("IOC: hxxps[://]a[.]example/x[.]js, b[.]example.", ["https://a.example/x.js", "b.example"]),
        ("(www.example.com/a), not www.x", ["www.example.com/a"]),
        ("<https://a.example/long\n  /path>", ["https://a.example/long/path"]),
        ('msg={"u":"https:\\/\\/a.example\\/x","m":"a@b.example"}', ["https://a.example/x"]),
        ("http://[::1]:80/a and [x](javascript:alert(1))", ["http://[::1]:80/a", "javascript:alert(1)"]),
        (
            "https://corp.example;.evil.example/x and https://a.example's",
            ["https://corp.example;.evil.example/x", "https://a.example"],
        ),
        ("https://a.example，联系bob@corp.example", ["https://a.example"]),
        ("https://a.example/x\\nhttps://b.example/y", ["https://a.example/x", "https://b.example/y"]),
        (
            "\x1b[4mwww.a.com\x1b[0m hxxps://evil [.] com/x [x](//b.example/a)",
            ["www.a.com", "https://evil.com/x", "//b.example/a"],
        ),
        (
            "BEGIN:VCALENDAR\r\nDESCRIPTION:https://corp.example\r\n .evil.example/j\\nBye",
            ["https://corp.example.evil.example/j"],
        ),
        ("At 12:30 read C:\\a and http:// and note:/x", []),
    ],
)
def test_prose(text, expected):
    assert urls(text, "text") == expected


def test_a_range_of_addresses_is_no_link():
    text = "192.0.2.0/25\nBlock 10[.]0[.]0[.]0/8, (10.0.0.0/255.0.0.0) and 192.0.2.1/25/a or 192.0.2.1/99."
    assert urls(text, bare_domains=True) == ["192.0.2.1/25/a", "192.0.2.1/99"]


def test_names_that_are_only_mentioned_count_when_asked():
    text = "example.com/a, example.org, pat@corp.com, v1.2, a.txt and 10.0.0.1:80."
    assert urls(text) == ["example.com/a"]
    assert urls(text, bare_domains=True) == ["example.com/a", "example.org", "10.0.0.1:80"]


def test_html():
    page = """<meta http-equiv=Refresh content="0; URL='https://refresh.example/'"><base href="https://base.example/d/">
    <img srcset="a.png 1x, https://b.example/x,y.png 2x" src="data:image/png;base64,AA"><form action=post><a href="#top"></a></form>
    <!--[if mso]><v:rect href="https://outlook.example/"/><![endif]--><noscript><a href="ja&#118;a&Tab;script:x">t</a></noscript>
    <script>location = "https://script.example/"</script> https://text.example/"""
    assert [(link.url, link.where.rpartition("line ")[2][0]) for link in extract(page)] == [
        ("https://refresh.example/", "1"),
        ("https://base.example/d/a.png", "2"),
        ("https://b.example/x,y.png", "2"),
        ("https://base.example/d/post", "2"),
        ("https://base.example/d/#top", "2"),
        ("https://outlook.example/", "1"),
        ("javascript:x", "3"),
        ("https://script.example/", "4"),
        ("https://text.example/", "4"),
    ]


def test_large_html_loses_nothing_at_the_cuts():
    page = "".join(
        f'<a title="<b>" href="https://a.example/{number}"><i>bank</i>.example</a>\n' for number in range(6000)
    )
    found = [(link.url, link.text, link.where) for link in extract(page, "html")]
    assert found == [
        (f"https://a.example/{number}", "bank.example", f"line {number + 1}, <a href>") for number in range(6000)
    ]


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_mail_with_attachments(line_end):
    links = list(extract(phishing_mail().as_bytes().replace(b"\n", line_end)))
    assert [link.url for link in links] == [
        "https://bank.example/help",
        PHISH,
        "https://collect.example/post",
        "https://forwarded.example/a",
    ]
    assert (links[1].text, links[2].where) == (
        "https://bank.example/login",
        "part 2 (invoice.htm) › line 1, <form action>",
    )


def test_an_unreadable_attachment_is_named_and_loses_nothing():
    mail = phishing_mail()
    mail.add_attachment(b"%PDF-1.4\n\0\1", maintype="application", subtype="pdf", filename="a.pdf")
    with pytest.warns(UserWarning, match=r"a\.pdf.*PDF file"):
        assert len(urls(mail.as_bytes())) == 4


def test_outlook_mail():
    message = msgforge.Message(subject="x", html_body=f'<a href="{PHISH}">bank.example</a>')
    message.attach_bytes("old.eml", phishing_mail().as_bytes())
    assert urls(message.as_bytes())[:2] == [PHISH, "https://bank.example/help"]
    rtf = rb'{\rtf1\ansi\fromhtml1{\fonttbl{\f0 x;}}{\*\htmltag84 <a href="https://rtf.example/caf\'e9">}\htmlrtf {\field{\*\fldinst{HYPERLINK "https://twice.example/"}}}\htmlrtf0 b\u228?nk.example{\*\htmltag92 </a>}}'
    inner = ("__attach_version1.0_#00000000", "__substg1.0_3701000D", "__substg1.0_10090102")
    (link,) = extract(
        compound_file(
            {
                ("__properties_version1.0",): bytes(32),
                inner: struct.pack("<II4sI", len(rtf) + 12, len(rtf), b"MELA", 0) + rtf,
            }
        )
    )
    assert link[:3] == ("https://rtf.example/café", "attachment 1 › RTF body › line 1, <a href>", "bänk.example")


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\n", "\r"])
@pytest.mark.parametrize("above", [(), (["Links, by team; 2026"], [], ["", "", ""])])
def test_a_sheet_as_people_save_it(separator, encoding, line_end, above):
    assert urls(saved_sheet(separator, line_end, above).encode(encoding), "csv") == SHEET_LINKS


def test_one_column_keeps_the_commas_of_its_links():
    assert urls("link\nhttps://a.example/@1,2\nhttps://b.example/\n", "csv") == [
        "https://a.example/@1,2",
        "https://b.example/",
    ]


def test_workbooks():
    assert [link[:3] for link in extract(workbook())] == [
        ("https://plain.example/", "Links!B2", None),
        ("https://evil.example/x", "Links!B4", "www.bank.example"),
        ("https://formula.example/", "Links!B5", "go"),
        ("https://second.example/", "More!B1", None),
    ]


def test_json_and_json_lines():
    text = '{"a": [1, "https:\\/\\/a.example\\/x."], "a": "see https://b.example."}\n{"https://c.example/": null}'
    assert [link[:2] for link in extract(text)] == [
        ("https://a.example/x.", "$.a[1]"),
        ("https://b.example", "$.a"),
        ("https://c.example/", "record 2: $"),
    ]


def test_har_outcomes():
    record = har(
        ("https://a.example/old", 301, "/new"),
        ("https://a.example/new", 200, ""),
        ("https://a.example/mine", 302, "/login?next=1"),
        ("https://a.example/gone", 404, ""),
    )
    assert [str(link.outcome) for link in extract(record)] == [
        "moved permanently to https://a.example/new (301 → 200)",
        "working (200)",
        "needs a login (302)",
        "None",
        "broken (404)",
    ]


def zipped(name, size=1):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, bytes(size))
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"%PDF-1.7\n1 0 obj", "PDF"),
        (lambda: b"\x89PNG\r\n\x1a\n" + bytes(30), "PNG"),
        (lambda: zipped("a.txt")[:40], "ZIP"),
        (lambda: compound_file({("Workbook",): b"x"}), "Excel"),
        (lambda: workbook()[:900], "damaged"),
        (lambda: zipped("xl/workbook.xml", limits.UNPACKED_SIZE + 1), "unpacks to"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(make, words):
    with pytest.raises(URLError, match=words):
        urls(make())


EVIL = "https://evil.example/x"
MAIL = "From: a@corp.example\nTo: b@corp.example\nContent-Type: {}\nContent-Transfer-Encoding: {}\n\n{}"


def encoded(*pieces):
    return "\n".join(base64.b64encode(piece).decode() for piece in pieces)


@pytest.mark.parametrize(
    "data",
    [
        f"Report\nname,url,owner\nB,{EVIL},al@corp.example\nTotal 1\n",
        f"sep=;\nurl;owner\n{EVIL};al\n",
        f"<alice> see <{EVIL}>",
        f"<!-- toc -->\nSee <{EVIL}>",
        f"From: Bob\nTo: me\nLink: {EVIL}\n\nbye",
        f'<p><!--[if mso]><A HREF="{EVIL}">x</A><![endif]-->',
        "<p>https://evil.<b>example</b>/<wbr>x</p>more",
        f'<a href="#">{EVIL}</a>',
        MAIL.format("text/html", "base64", encoded(f'<a href="{EVIL}">'.encode() + b"\1" * 9)).encode(),
        MAIL.format("text/plain; charset=utf-16", "base64", encoded(f"\ufeff{EVIL}".encode("utf-16-be"))),
        MAIL.format("text/plain", "base64 ", encoded(b"hello", f" {EVIL} ".encode()) + "Y"),
        MAIL.format("message/global", "base64", encoded(MAIL.format("text/plain", "7bit", EVIL).encode())),
        MAIL.format("text/plain", "quoted-printable", "https://evil.exa= \nmple/x").replace("\n", "\r").encode(),
    ],
    ids=range(13),
)
def test_the_link_is_found_whole(data):
    assert urls(data) == [EVIL]


def test_lists_of_links_are_not_tables_and_cells_can_hold_two():
    maps = [f"https://maps.example/@{number},2.5,15z" for number in range(3)]
    assert urls("\n".join(maps)) == urls("\n".join(["url", *maps]), "csv") == maps
    assert urls(json.dumps(["https://a.example;" + EVIL])) == ["https://a.example", EVIL]


def test_a_relative_link_gets_no_invented_host():
    assert urls('<a href="setup.zip"></a><a href="docs/a"></a>') == ["./setup.zip", "docs/a"]


def test_a_pasted_mail_is_not_decoded_twice():
    assert urls(MAIL.format("text/plain; charset=iso-8859-1", "8bit", "https://münchen.example/")) == [
        "https://münchen.example/"
    ]


def test_a_redirects_target_is_a_link_too():
    assert urls(har(("https://a.example/", 302, EVIL))) == ["https://a.example/", EVIL]


def test_a_missing_module_is_not_blamed_on_the_file(monkeypatch):
    monkeypatch.setitem(sys.modules, "turbohtml", None)
    monkeypatch.delitem(sys.modules, "urlcrack.readers.web.turbohtml_parser", raising=False)
    with pytest.raises(URLError, match="turbohtml") as caught:
        urls("<a href=x>", "html")
    assert (caught.value.code, "damaged" in caught.value.message) == ("reader-fault", False)


def test_rtf_can_be_named_like_any_format():
    assert urls(rb"{\rtf1 https://a.example/}", "rtf") == ["https://a.example/"]
