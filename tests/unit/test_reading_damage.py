"""Whatever is not read is named, and damage is told from a fault of the reader."""

import random
import sys

import pytest

from helpers.documents import har, workbook
from helpers.hostile_files import outlook_mail, raw_workbook, relations, sheet_of, stored_rtf
from helpers.reading import EVIL, HEADERS, HTML_IN_BASE64, MULTIPART, events, unread, urls
from urlcrack import URLError, extract
from urlcrack.readers.events import Notice, Unread
from urlcrack.readers.formats import msg, xlsx
from urlcrack.readers.sheets import workbooks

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
