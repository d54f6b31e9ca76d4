"""The scan job, its table and its exports."""

import csv
import io
import json

import msgforge
import openpyxl
import pytest

from documents import saved_sheet
from urlcrack.scan.job import Job, export_sheet
from urlcrack.scan.table import Table, View
from urlcrack.views import exports as export

MAIL = "From: a@corp.example\nTo: b@corp.example\nContent-Type: {}\nContent-Transfer-Encoding: {}\n\n{}"


def scanned(**files):
    job = Job(Table())
    for name, content in files.items():
        job.open(name, content)
        while job.advance(1):
            pass
    return job


def test_the_table_folds_without_hiding_a_finding():
    job = scanned(
        bad=b"%PDF-1",
        good='<a href="https://a.example/X">x</a><a href="https://a.example/x">x</a><a href="https://a.example/x">bank.example</a>',
    )
    (row,) = job.table.view(View())
    assert (row.times, row.case_variants, row.assessment.codes) == (3, 1, ("text-mismatch",))
    assert (
        len(job.table.view(View(fold=False))),
        len(job.table.assessed),
        [notice.where for notice in job.notices],
    ) == (3, 3, ["bad"])
    assert [each["count"] for each in json.loads(export.table_as_json(job.table.distinct.values()))] == [1, 2]


def test_a_sheet_comes_back_with_its_title_and_separator():
    job = scanned(**{"a.csv": saved_sheet(";", above=(["Title"], []))})
    rows = list(csv.reader(io.StringIO(export_sheet(job.sheets["a.csv", ""], job.table)[1:]), delimiter=";"))
    assert [row[0] for row in rows] == ["Title", "", "name", "Café", "'=1+1", "Müller"]
    assert (rows[2][3:], rows[5][5]) == (["destination", "clean link", "findings"], "danger: userinfo-decoy")


@pytest.mark.parametrize("cell", ["=1", "+a", "-a", "@a", " =1", "\t1", "\r=1", "＝1", "a;=cmd()", "a,@SUM(1)"])
def test_no_exported_cell_is_a_formula(cell):
    for separator in ",;":
        cells = [
            each
            for row in csv.reader(io.StringIO(export.as_csv([["x", cell]])[1:], newline=""), delimiter=separator)
            for each in row
        ]
        assert not any(each.lstrip(" ").startswith(tuple("=+-@\t\r＝")) for each in cells)


def computed_workbook():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(['=HYPERLINK("https://ok.example"&B1)', ".evil.example"])
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        lambda: msgforge.Message(subject="x", text_body="word " * 2000).as_bytes()[:-1500],
        lambda: MAIL.format("multipart/mixed; boundary=X", "7bit", "--Y\n\nx\n--Y--"),
        computed_workbook,
    ],
)
def test_what_may_hide_links_is_never_passed_over_in_silence(make):
    job = scanned(file=make())
    assert (len(job.notices), job.table.rows) == (1, [])


def test_filters_apply_before_folding_and_can_be_exact():
    table = scanned(a="https://x.example/Ab https://notx.example/", b="https://x.example/aB").table
    assert [row.link.url for row in table.view(View(text="b ›"))] == ["https://x.example/aB"]
    assert [row.times for row in table.view(View(text="domain:x.example"))] == [2]


def test_rows_that_a_cancelled_scan_did_not_reach_say_so():
    job = Job(Table())
    job.open("a.csv", "id,link\n" + "".join(f"{number},https://a.example/{number}\n" for number in range(99)))
    while not job.table.rows:
        job.advance(0)
    assert export_sheet(job.sheets["a.csv", ""], job.table, "a.csv" in job.finished).endswith("not scanned\r\n")
