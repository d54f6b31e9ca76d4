"""A mail loses no link, however it is written."""

import pytest

from helpers.reading import ANCHOR, EVIL, HEADERS, HTML_IN_BASE64, MULTIPART, events, packed, unread, urls
from urlcrack import extract
from urlcrack.readers.events import Link, Unread
from urlcrack.text import limits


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


QUOTED = "Subject: =?utf-8?Q?a=20b?=\nContent-Transfer-Encoding: {}\nDKIM-Signature: b=AB;\n abcdefghijklmnopqrstuvwx\n"


@pytest.mark.parametrize("marks", ["", "> "])
@pytest.mark.parametrize(
    ("encoding", "body"), [("base64", packed(ANCHOR)), ("quoted-printable", "https://evil.exa=\nmple/x")]
)
def test_a_bounce_is_unread_only_if_it_quotes_an_encoded_body(encoding, body, marks):
    def bounce(rest):
        quoted = "".join(f"{marks}{line}\n" for line in f"{QUOTED.format(encoding)}\n{rest}".splitlines())
        return f"{HEADERS}\nIt was not delivered. Its headers:\n{quoted}"

    assert unread(bounce(""), "a.eml") == unread(bounce("Regards\nThe mail system"), "a.eml") == []
    assert unread(bounce(body), "a.eml") == ["part 1 (text/plain) › line 3"]


@pytest.mark.parametrize("name", ["a.js.", "a.js "])
def test_an_attachment_is_read_under_the_name_that_windows_saves(name):
    script = 'go("https://ev" + "il.example/x")'
    assert urls(f'{HEADERS}Content-Type: application/octet-stream; name="{name}"\n\n{script}', "a.eml") == [EVIL]
