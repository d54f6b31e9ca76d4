"""A CSV file with its results, the guard against formulas, and what both doors do with sheets."""

import os
import subprocess
from base64 import b64decode

import pytest

from helpers.commands import COMMAND, ENVIRONMENT, urlcrack_bytes
from helpers.documents import saved_sheet
from helpers.showing import ALL_ROWS, Page
from helpers.spreadsheets import (
    HARMLESS,
    HEADINGS,
    LINK,
    RUNNING,
    TRACKED,
    csv_rows,
    customers,
    members,
    text_of,
    with_results,
    xlsx_rows,
)
from urlcrack import URLError, extract
from urlcrack.readers.events import Attachment
from urlcrack.scan.job import Job
from urlcrack.text import limits
from urlcrack.views.exports.safe_csv import guarded
from urlcrack.views.exports.sheets import export_sheet, file_name

ADDED = f",{LINK},{LINK},"


def test_a_sheet_comes_back_with_its_title_and_separator():
    file = with_results(saved_sheet(";", above=(["Title"], [])))
    rows = csv_rows(file.data, ";")
    assert [row[:1] for row in rows] == [["Title"], [], ["name"], ["Café"], ["'=1+1"], ["Müller"]]
    assert (rows[2][3:], rows[5][5], file.guarded) == (HEADINGS, "danger: userinfo-decoy", 1)


@pytest.mark.parametrize(
    "encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gb18030", "euc-jp", "mac-roman"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_byte_stays(encoding, line_end):
    lines = ["sep=,", '"price",url', f'"£20",{LINK}']
    added = ["", ",destination,clean link,findings", ADDED]
    result = with_results(line_end.join(lines).encode(encoding)).data
    assert result == line_end.join(map(str.__add__, lines, added, strict=False)).encode(encoding)


@pytest.mark.parametrize(
    "cell", [b"\x81\x8d\xff", "これは日本語の文章です。".encode("cp932") * 9 + b"\xfb\xfc\xee\xe0\x87\x90"]
)
def test_bytes_that_do_not_survive_decoding_stay(cell):
    row = b"%b,%b" % (cell, LINK.encode())
    assert with_results(b"a,b\n" + row).data.endswith(row + ADDED.encode())


def test_a_conversion_says_which_charset_it_guessed():
    source = b"a,b\n\xa320," + LINK.encode()
    assert (with_results(source).notes, "was read as" in with_results(source, format="xlsx").notes[0]) == ([], True)


def test_what_a_legacy_charset_may_lack_is_percent_encoded():
    source = b"a,b\n\xa320,https://www.google.com/url?q=https://a.example/%E4%BE%8B\n"
    assert csv_rows(with_results(source).data, encoding="latin-1")[1][2] == "https://a.example/%E4%BE%8B"


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t")])
def test_a_single_column_gets_a_separator_that_cuts_no_cell(name, separator):
    rows = csv_rows(with_results(f"url\n{LINK}?a=1,2\n{LINK}\n", name).data, separator)
    assert [row[:2] for row in rows] == [["url", "destination"], [f"{LINK}?a=1,2"] * 2, [LINK] * 2]


@pytest.mark.parametrize(
    ("above", "header"),
    [
        ([["", "name", "url"], ["1", "ann", "none"]], 0),
        ([["Exported", "today"], [], ["id", "name", "url"], ["1", "ann", "none"]], 2),
        ([[f"From {LINK}"], ["id", "name", "url"]], 1),
        ([], None),
    ],
)
def test_the_headings_go_on_the_header(above, header):
    rows = csv_rows(with_results(text_of([*above, ["2", "bo", LINK]])).data)
    assert [number for number, row in enumerate(rows) if row[3:] == HEADINGS] == [header] * (header is not None)


def test_leads_and_what_was_not_read_stand_in_their_rows():
    source = text_of([["a", "b"], ["1", f"{LINK}?next=https://b.example/"], ["2", "=HYPERLINK(A3)"]])
    header, lead, unread = csv_rows(with_results(source).data)
    assert (header[5], lead[5], unread[2]) == ("may lead to", "https://b.example/", "not read")
    assert unread[4].startswith("warning: unread (A formula")


@pytest.mark.parametrize(
    "cell", [*RUNNING, " =1", "\xa0=1", "＝1", '"=1', '+hyperlink ("x")', "+'\\\\h\\[a.xlsx]s'!A1", "-1+x.y(2)"]
)
def test_what_would_run_is_guarded(cell):
    assert guarded(cell) == "'" + cell


@pytest.mark.parametrize(
    "cell",
    [*HARMLESS, "=", "-", "\t1", "+49 30 1234-56", "@ann (sales)", "- call me!", "-€5", "a, = b", "-1|2!", "+1(415)5"],
)
def test_nothing_else_is_guarded(cell):
    assert guarded(cell) == cell


def test_what_would_be_calculated_is_guarded_but_no_link_is_broken():
    calculated = [
        "+A1",
        "-2+3",
        "@B2",
        "-$A$1:B9",
        "+1-415-555-0100",
        '+A1&" a"',
        "－2＊3",
        " -(1)",
        "+A1 A1",
        "-total",
    ]
    kept = ["-1e-5", "-5%", "+14155550100", "-1,234.50", "-5kg", "@ann-lee", "https://a.example/@40.7,-74.0/data=a"]
    assert [cell for cell in calculated + kept if guarded(cell) != cell] == calculated
    assert guarded("a;+A1") == "a;'+A1"


def test_a_cell_that_another_separator_would_cut_is_guarded_inside():
    assert guarded('a;"=x(),@SUM(1)') == "a;\"'=x(),'@SUM(1)"
    assert guarded("\t=1") == "'\t'=1"
    rows = csv_rows(with_results(f'a,b\nx;=y(),{LINK}\n"x,=y()\n=z()",{LINK}\n').data)
    assert [row[0] for row in rows] == ["a", "x;'=y()", "x,=y()\n=z()"]


@pytest.mark.parametrize("later", ["plain", '12"', '"quoted"', 'say "hi" now'])
def test_a_lone_quote_swallows_no_row(later):
    lines = ["size\turl", f'"5 inch\t{LINK}1', f"b\t{LINK}2", f"{later}\t{LINK}3"]
    found = [(link.url, link.where) for link in extract("\n".join(lines), "csv")]
    assert found == [(f"{LINK}{number}", f"cell B{number + 1}") for number in (1, 2, 3)]
    result = with_results("\n".join(lines), "a.tsv").data.decode("utf-8-sig").split("\n")
    assert [line.rsplit("\t", 3)[0] for line in result] == lines


def test_a_lone_quote_in_the_first_row_or_in_csv():
    for text in (f'"a\t{LINK}\n12"\t{LINK}', f'a,{LINK}\n"b,{LINK}\nc,"d"'):
        assert [link.where for link in extract(text, "csv")] == ["cell B1", "cell B2"]


def test_a_quoted_cell_of_tsv_may_hold_lines_and_tabs():
    assert [link.where for link in extract(text_of([["a", "b"], ["x\n\ty", LINK]], "\t"), "csv")] == ["cell B2"]


def test_one_very_wide_row_does_not_fill_the_memory(monkeypatch):
    monkeypatch.setattr(limits, "FILE_SIZE", 10_000)
    with pytest.raises(URLError, match="short rows"):
        with_results("a" + "," * 999 + f"\n1,{LINK}" * 99)


def test_rows_that_a_cancelled_scan_did_not_reach_say_so():
    job = Job()
    job.plan({0: "a.csv"})
    text = "id,link\n" + "".join(f"{number},https://a.example/{number}\n" for number in range(99))
    batches = job.batches(0, Attachment(text, "", "a.csv"), 10)
    while not job.table.rows:
        job.assess_and_enter(next(batches))
    (sheet,) = job.sheets.values()
    rows = csv_rows(export_sheet(sheet, job).data)
    assert (rows[1][2], rows[-1][2]) == ("https://a.example/0", "not scanned")
    assert file_name(sheet, job) == "a-with-results-partial.csv"


def test_the_page_gets_files_with_names_and_notes():
    page = Page()
    page.scan({"Q3 links.TSV": saved_sheet("\t")})
    sheet = page.call("sheet_export", number=0)
    assert (sheet["name"], sheet["notes"][0][:18]) == ("Q3 links-with-results.TSV", "1 cell was guarded")
    assert csv_rows(b64decode(sheet["text"]), "\t")[0][3:] == HEADINGS
    table = page.call("scan_export", kind="xlsx", wanted=ALL_ROWS)
    assert (table["name"], xlsx_rows(b64decode(table["text"]))[1][2]) == ("links.xlsx", 1)


@pytest.fixture
def scan(tmp_path, monkeypatch):
    (tmp_path / "in").mkdir()
    for name in ("a.csv", "in/a.csv"):
        (tmp_path / name).write_text(f"a,b\n=1,{TRACKED}\n")
    (tmp_path / "b.xlsx").write_bytes(customers())
    (tmp_path / "c.txt").write_text(LINK)

    monkeypatch.chdir(tmp_path)
    return lambda *arguments: subprocess.CompletedProcess(arguments, *urlcrack_bytes("scan", *arguments))


def test_the_command_gives_each_format_back_or_converts_it(scan):
    assert b"1 cell was guarded" in scan("--rows", "a.csv").stderr
    workbook = scan("--rows", "b.xlsx")
    assert (xlsx_rows(workbook.stdout)[1][0], b"b-with-results.xlsx" in workbook.stderr) == ("02134", True)
    assert csv_rows(scan("--rows", "--format", "csv", "b.xlsx").stdout)[1][7:9] == [TRACKED, LINK]
    assert xlsx_rows(scan("--rows", "--format", "xlsx", "a.csv").stdout)[1][:4] == ["=1", TRACKED, TRACKED, LINK]
    assert xlsx_rows(scan("--format", "xlsx", "c.txt").stdout)[1][0] == LINK


def test_several_files_come_as_an_archive_or_as_one_csv(scan):
    done = scan("--rows", "a.csv", "b.xlsx", "c.txt", "in")
    assert list(members(done.stdout)) == ["a-with-results.csv", "b-with-results.xlsx", "3/a-with-results.csv"]
    assert b"c.txt: It is left out" in done.stderr
    rows = csv_rows(scan("--rows", "--format", "csv", "a.csv", "b.xlsx").stdout)
    assert [row for row in rows if len(row) == 1] == [["a.csv"], ["b.xlsx › Sheet"]]


@pytest.mark.parametrize("arguments", [("--rows", "b.xlsx"), ("--format", "xlsx", "c.txt"), ("--rows", "a.csv", "in")])
def test_binary_output_never_reaches_a_terminal(scan, arguments):
    reader, terminal = pytest.importorskip("pty").openpty()
    done = subprocess.run([*COMMAND, "scan", *arguments], stdout=terminal, stderr=subprocess.PIPE, env=ENVIRONMENT)
    os.write(terminal, b"end")
    assert (done.returncode, os.read(reader, 99), b"terminal" in done.stderr) == (1, b"end", True)
    for descriptor in (reader, terminal):
        os.close(descriptor)
