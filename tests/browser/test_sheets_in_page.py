"""Sheets that are dropped on the page and downloaded again, and what LibreOffice makes of the downloads."""

import os
import shutil
import subprocess

import pytest
from openpyxl.worksheet.hyperlink import Hyperlink
from playwright.sync_api import expect

from helpers.spreadsheets import (
    HARMLESS,
    HEADINGS,
    LINK,
    RUNNING,
    TRACKED,
    book_of,
    customers,
    loaded,
    members,
    saved,
    text_of,
    xlsx_rows,
)
from urlcrack.views.exports.xlsx_cells import new_workbook

OFFICE = os.environ.get("URLCRACK_LIBREOFFICE") or shutil.which("soffice")
# Commas, double quotes, UTF-8, from the first row; the last option asks for formulas to be run.
CSV_FILTER = "CSV:44,34,76,1,,1033,false,false,false,false,false,-1,true"


def download(app, button):
    with app.page.expect_download() as waiting:
        app.button(button).click()
    return waiting.value.suggested_filename, waiting.value.path().read_bytes()


def test_a_csv_keeps_its_bytes_and_says_what_was_guarded(app):
    app.drop(**{"prices.csv": f"price;url\r\n£20;{TRACKED}\r\n=1+1;\r\n+1 415 555 0100;\r\n".encode("cp1252")})
    app.scanned()
    lines = [
        ";".join(["price;url", *HEADINGS]),
        f"£20;{TRACKED};{TRACKED};{LINK};",
        "'=1+1;;;;",
        "+1 415 555 0100;;;;",
        "",
    ]
    expected = "prices-with-results.csv", "\r\n".join(lines).encode("cp1252")
    assert download(app, "Download prices.csv with results") == expected
    expect(app.page.locator("#banners")).to_contain_text("1 cell was guarded")


def test_a_workbook_comes_back_as_one(app):
    source = customers()
    app.drop(**{"customers.xlsx": source})
    app.scanned()
    name, data = download(app, "Download customers.xlsx with results")
    assert (name, list(members(data))) == ("customers-with-results.xlsx", list(members(source)))
    assert [row[:7] for row in xlsx_rows(data)] == xlsx_rows(source)
    assert loaded(data).active["I2"].value == LINK


def test_ranges_second_links_and_lone_quotes_lose_no_row(app):
    book = book_of(["open"], ["open"], [f"also {LINK}2"])
    book.active["A1"].hyperlink = Hyperlink("", target=f"{LINK}1")
    book.active["A1"].hyperlink.ref = "A1:A3"
    app.drop(**{"a.xlsx": saved(book), "b.tsv": f'size\turl\n"5 inch\t{LINK}3\n12"\t{LINK}4\n'.encode()})
    expect(app.scanned()).to_contain_text("cell B3")
    rows = xlsx_rows(app.downloaded("Download a.xlsx with results"))
    assert [row[1] for row in rows] == [f"{LINK}1", f"{LINK}1", f"{LINK}1\n{LINK}2"]


def test_an_export_that_fails_says_why(app):
    app.drop(**{"full.xlsx": new_workbook([[LINK, *[1] * 16_383]])[0]})
    app.scanned()
    app.button("Download full.xlsx with results").click()
    expect(app.page.locator("#banners")).to_contain_text("Nothing was exported. A sheet has no 3 empty columns")


def opened_by_office(folder, files, *options):
    """Each file as LibreOffice understood it, saved as a workbook."""
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [OFFICE, profile, "--headless", *options, "--convert-to", "xlsx", "--outdir", "out", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=120)
    return [loaded((folder / "out" / name).with_suffix(".xlsx").read_bytes()).active for name in files]


def formulas(sheet):
    return [cell.value for row in sheet.rows for cell in row if cell.data_type == "f"]


@pytest.mark.skipif(not OFFICE, reason="LibreOffice is not installed")
def test_libreoffice_finds_the_cells_equal_and_runs_nothing(app, tmp_path):
    source = text_of([["note", "url"], *([text, LINK] for text in RUNNING + HARMLESS)]).encode()
    page = "".join(f'<a href="{LINK}{number}">{text}</a>' for number, text in enumerate(RUNNING))
    app.drop(**{"a.csv": source, "b.xlsx": customers(), "c.html": page.encode()})
    app.scanned()
    texts = {"source.csv": source, "rows.csv": app.downloaded("Download a.csv with results")}
    texts["table.csv"] = app.downloaded("Export CSV")
    books = {"book.xlsx": customers(), "results.xlsx": app.downloaded("Download b.xlsx with results")}
    books["links.xlsx"] = app.downloaded("Export .xlsx")

    unguarded, rows, table = opened_by_office(tmp_path, texts, f"--infilter={CSV_FILTER}")
    assert "=1+1" in formulas(unguarded)
    assert formulas(rows) == formulas(table) == []
    expected = [f"'{text}" for text in RUNNING] + [cell.value for cell in unguarded["A"][1 + len(RUNNING) :]]
    assert [cell.value for cell in rows["A"][1:]] == expected

    def facts(sheet):
        cells = [cell for row in sheet["A1:G3"] for cell in row]
        return [
            (each.value, each.data_type, each.number_format, each.hyperlink and each.hyperlink.target) for each in cells
        ]

    book, results, links = opened_by_office(tmp_path, books)
    assert facts(results) == facts(book)
    assert (results["I2"].value, formulas(results), formulas(links)) == (LINK, formulas(book), [])
    assert set(RUNNING) <= {line for row in links.values for cell in row for line in str(cell).split("\n")}
