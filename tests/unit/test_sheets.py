"""A sheet with its results, and the table as a spreadsheet."""

import csv
import io

import pytest

from documents import saved_sheet
from showing import Page, scanned
from urlcrack.readers.events import Attachment
from urlcrack.scan.job import Job
from urlcrack.views.sheet_exports import export_sheet
from urlcrack.views.spreadsheets import as_csv


def test_a_sheet_comes_back_with_its_title_and_separator():
    job = scanned({"a.csv": saved_sheet(";", above=(["Title"], []))})
    rows = list(csv.reader(io.StringIO(export_sheet(job.sheets["a.csv", ""], job)[1:]), delimiter=";"))
    assert [row[0] for row in rows] == ["Title", "", "name", "Café", "'=1+1", "Müller"]
    assert (rows[2][3:], rows[5][5]) == (["destination", "clean link", "findings"], "danger: userinfo-decoy")


@pytest.mark.parametrize("cell", ["=1", "+a", "-a", "@a", " =1", "\t1", "\r=1", "＝1", "a;=cmd()", "a,@SUM(1)"])
def test_no_exported_cell_is_a_formula(cell):
    for separator in ",;":
        cells = [
            each
            for row in csv.reader(io.StringIO(as_csv([["x", cell]])[1:], newline=""), delimiter=separator)
            for each in row
        ]
        assert not any(each.lstrip(" ").startswith(tuple("=+-@\t\r＝")) for each in cells)


def test_rows_that_a_cancelled_scan_did_not_reach_say_so():
    job = Job()
    job.plan({0: "a.csv"})
    text = "id,link\n" + "".join(f"{number},https://a.example/{number}\n" for number in range(99))
    batches = job.batches(0, Attachment(text, "", "a.csv"), 10)
    while not job.table.rows:
        job.assess_and_enter(next(batches))
    assert export_sheet(job.sheets["a.csv", ""], job).endswith("not scanned\r\n")


def test_the_page_gets_a_sheet():
    page = Page()
    page.scan({"a.csv": saved_sheet()})
    assert "clean link" in page.call("sheet_export", number=0)["text"]
