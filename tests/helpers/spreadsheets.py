"""Workbooks for the tests of exports, and ways to read an export back."""

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
from openpyxl.comments import Comment

from helpers.showing import scanned
from urlcrack.views.exports.sheets import export_sheet

LINK, TRACKED = "https://a.example/p", "https://a.example/p?utm_source=x"
HEADINGS = ["destination", "clean link", "findings"]
RUNNING = ["=1+1", '=HYPERLINK("https://a.example/")', "@SUM(1)", "+cmd|' /c calc'!A0", "-2+3+cmd|x!y"]
HARMLESS = ["+1 (415) 555-0100", "@ann", "-5.50", "-20% (today)", "https://a.example/?m=40.7,-74.0|41,-73"]


def saved(book):
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def book_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


def customers():
    """With the types, formats, formulas and hyperlinks that a trip through text would lose."""
    book = book_of(
        ["zip", "padded", "since", "share", "paid", "double", "site"],
        ["02134", 2134, datetime(2024, 2, 1), 0.25, True, "=B2*2", TRACKED],
        ["=1+1", 7, None, None, False, None, "our shop"],
    )
    sheet = book.active
    sheet["A3"].data_type, sheet["G3"].hyperlink = "s", "https://shop.example/"
    sheet["B2"].number_format, sheet["D2"].number_format = "00000", "0%"
    sheet["A1"].comment = Comment("Text, for its zeros", "Ann")
    book.create_sheet("Notes").append(["no link", 1])
    return saved(book)


def text_of(rows, separator=",", **options):
    output = io.StringIO()
    csv.writer(output, delimiter=separator, **options).writerows(rows)
    return output.getvalue()


def with_results(content, name="a.csv", format=None):
    job = scanned({name: content})
    (sheet,) = job.sheets.values()
    return export_sheet(sheet, job, format)


def csv_rows(data, separator=",", encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(data.decode(encoding), newline=""), delimiter=separator))


def loaded(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def xlsx_rows(data, sheet=0):
    return [list(row) for row in loaded(data).worksheets[sheet].values]


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
