"""No link in a line, a cell or a sentence is lost or cut."""

import json

import pytest

from helpers.hostile_files import raw_workbook, sheet_of
from helpers.reading import EVIL, urls
from urlcrack import extract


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
