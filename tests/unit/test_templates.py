"""`expand`, and `urlcrack build --template`."""

import csv
import io
from base64 import b64decode
from datetime import date
from types import MappingProxyType

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

from helpers.commands import urlcrack, urlcrack_bytes
from helpers.showing import Page
from urlcrack import URL, URLError, expand

TEMPLATE = "https://a.example/u/{name}{?q}"
ROWS = [["name", "q"], ["José/é", "a&b, c"], ["Zoë Müller", ""]]
LINKS = ["https://a.example/u/Jos%C3%A9%2F%C3%A9?q=a%26b%2C%20c", "https://a.example/u/Zo%C3%AB%20M%C3%BCller"]


def as_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def built(template, text):
    status, output, errors = urlcrack("build", "--template", template, input=text)
    return status, list(csv.reader(io.StringIO(output))), errors


def test_expand_takes_the_types_that_build_takes():
    values = {"base": URL("https://a.example/v1"), "ids": (1, None, True), "f": MappingProxyType({"d": date(2027, 1, 5)}), "s": "\ud800"}  # fmt: skip
    assert (
        expand("{+base}/a b{/ids*}{?f*,missing,s}", values)
        == "https://a.example/v1/a%20b/1/true?d=2027-01-05&s=%EF%BF%BD"
    )
    assert expand("../{+path}/{x}", {"path": "../a", "x": "..."}) == "../../a/..."
    for values in ({"a": b"x"}, {"a": [["x"]]}, ["a"]):
        with pytest.raises(TypeError, match=r"\{a\}: |mapping"):
            expand("{a}", values)


@pytest.mark.parametrize(
    ("template", "code", "span"),
    [
        ("/{a{b}", "invalid-template", (1, 2)),
        ("/a}", "invalid-template", (2, 3)),
        ("/{a b}", "invalid-template", (1, 6)),
        ("/{}", "invalid-template", (1, 3)),
        ("/{a:0}", "invalid-template", (1, 6)),
        ("/x/{dots}", "dot-segment", (0, 0)),
        ("/x{/list*}", "dot-segment", (0, 0)),
        ("/{missing}/{dots:1}x", "path-like-host", (0, 0)),
        ("https://{missing}/x", "host-missing", (0, 0)),
    ],
)
def test_expand_says_what_is_wrong(template, code, span):
    with pytest.raises(URLError) as raised:
        expand(template, {"dots": "..", "list": ["a", ".."]})
    assert (raised.value.code, raised.value.span) == (code, span)


@pytest.mark.parametrize(
    ("separator", "encoding"), [(",", "utf-8"), (";", "cp1252"), ("\t", "utf-16"), (",", "utf-8-sig")]
)
def test_a_file_comes_back_in_its_own_form(separator, encoding):
    status, output, _ = urlcrack_bytes(
        "build", "--template", TEMPLATE, input=as_csv(ROWS, delimiter=separator).encode(encoding)
    )
    wanted = [[*row, link] for row, link in zip(ROWS, ["link", *LINKS], strict=True)]
    assert (status, output) == (0, as_csv(wanted, delimiter=separator).encode(encoding))


def test_a_bad_row_is_reported_and_stays():
    status, rows, errors = built(TEMPLATE, "name,q\n..,1\n\nok\n,2\n#N/A,3\nDoe, J,4\n")
    assert status == 1
    assert [row[:4] for row in rows] == [
        ["name", "q", "", "link"],
        ["..", "1", "", ""],
        [],
        ["ok", "", "", "https://a.example/u/ok"],
        ["", "2", "", ""],
        ["#N/A", "3", "", ""],
        ["Doe", " J", "4", ""],
    ]
    assert (rows[0][4], rows[4][4]) == ("problem", "'name' is empty.")
    assert [line.split(": ")[1] for line in errors.splitlines()] == ["row 2", "row 5", "row 6", "row 7"]


def test_links_in_cells():
    table = "url,link\nhttps://a.example/x,1\nhttps://a.example/?k#top,2\nhttps://a b/,3\n"
    for template in ("{+url}?n={link}", "{+url}&n={link}"):
        links = [row[2] for row in built(template, table)[1]]
        assert links == ["link 2", "https://a.example/x?n=1", "https://a.example/?k&n=2#top", ""]
    assert [row[2] for row in built("{+url}/y", table)[1]] == ["link 2", "https://a.example/x/y", "", ""]
    assert "Write {+url}" in built("{url}/x", table)[2]


def test_headings_as_people_write_them():
    table = "Guests 2027\n\nFirst Name, E-Mail ,Größe\nAnn,a@b.example,M\n"
    for template in ("/{First Name}/{E-Mail}/{Größe}", "/{first_name}/{ e_mail }/{größe}"):
        assert built(template, table)[1][-1][-1] == "/Ann/a%40b.example/M"
    assert built("/{name}", "name\nDoe, Jo\nRoe, Al\n")[1][1:] == [
        ["Doe, Jo", "/Doe%2C%20Jo"],
        ["Roe, Al", "/Roe%2C%20Al"],
    ]


@pytest.mark.parametrize(
    ("template", "table", "words"),
    [
        ("/{nmae}{?q}", "name,q\na,b\n", "no column “nmae”. The columns are “name”, “q”."),
        ("/{nmae}", "Guests\nname,q\na,b\nc,d\n", "The columns are “name”, “q”."),
        ("/{a}", "a,a\n1,2\n", "Several columns"),
        ("/{a}", "", "no rows"),
        ("/{a", "a\n1\n", "position 2"),
        ("/a", "a\n1\n", "names no column"),
        ("/{a}", "%PDF-1.7\n", "this file is pdf"),
    ],
)
def test_a_fault_of_the_whole_table_gives_no_output(template, table, words):
    status, rows, errors = built(template, table)
    assert (status, rows) == (1, [])
    assert words in errors


def test_wrong_usage():
    assert urlcrack("build", "rows.csv")[0] == urlcrack("build", "--template", "/{a}", "--host", "a.example")[0] == 2


def test_a_workbook_keeps_its_cells_and_its_table_grows(tmp_path):
    book = openpyxl.Workbook()
    for row in (["name", "q"], [42, date(2027, 1, 5)], [None, "=1+1"], [None, "x"]):
        book.active.append(row)
    book.active["A2"].number_format = "00000"
    book.active.add_table(Table(displayName="Guests", ref="A1:B4"))
    book.create_sheet("Notes").append(["remark"])
    book.create_sheet("Empty")
    book.save(path := tmp_path / "guests.xlsx")
    status, output, errors = urlcrack_bytes("build", "--template", TEMPLATE, path)
    sheet = openpyxl.load_workbook(io.BytesIO(output)).active
    assert [[cell.value for cell in row[2:]] for row in sheet] == [
        ["link", "problem"],
        ["https://a.example/u/00042?q=2027-01-05", None],
        [None, None],
        [None, "'name' is empty."],
    ]
    assert (status, sheet["B3"].value, sheet.tables["Guests"].ref) == (1, "=1+1", "A1:D4")
    assert b"Notes" in errors
    assert b"Empty" not in errors


def test_the_page_shows_problems_first_and_copies_a_line_for_each_row():
    page, data = Page(), b"name\tq\na\t1\n\n..\t2\nb\t\n"
    summary = page.call("row_links", data, template=TEMPLATE, name="t.tsv")
    assert (summary["links"], summary["problems"]) == (2, 1)
    assert [place for place, _, _ in summary["rows"]] == ["Row 4", "Row 2", "Row 5"]
    lines = page.call("row_links_as_lines", data, template=TEMPLATE).split("\n")
    assert lines == ["https://a.example/u/a?q=1", "", "", "https://a.example/u/b"]
    export = page.call("row_links_export", data, template=TEMPLATE, name="t.tsv")
    assert export["name"] == "t-with-links.tsv"
    assert b64decode(export["text"]) == urlcrack_bytes("build", "--template", TEMPLATE, input=data)[1]
