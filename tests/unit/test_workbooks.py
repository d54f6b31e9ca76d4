"""An Excel workbook with its results, and the links of its cells."""

import re
import tracemalloc

import pytest
from openpyxl.comments import Comment
from openpyxl.styles import Font
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.table import Table

from helpers.hostile_files import raw_workbook, sheet_of
from helpers.showing import scanned
from helpers.spreadsheets import (
    HEADINGS,
    LINK,
    TRACKED,
    book_of,
    customers,
    loaded,
    members,
    saved,
    with_results,
    xlsx_rows,
)
from urlcrack import URLError, extract
from urlcrack.readers.events import Attachment
from urlcrack.scan.job import Job
from urlcrack.text import limits
from urlcrack.text.limits import CELL_LENGTH
from urlcrack.views.exports.sheets import export_sheet, export_table
from urlcrack.views.exports.table import table_as_cells
from urlcrack.views.exports.xlsx_cells import new_workbook

SHEET = "xl/worksheets/sheet1.xml"


def results(data):
    return with_results(data, "a.xlsx").data


def linked(book, *ranges):
    for column, area in enumerate(ranges, 1):
        cell = book.active.cell(1, column)
        cell.hyperlink = Hyperlink("", target=f"{LINK}{column}")
        cell.hyperlink.ref = area
    return saved(book)


def test_only_cells_are_added():
    source = customers()
    before, after = members(source), members(results(source))
    assert list(before) == list(after)
    assert [name for name in before if before[name] != after[name]] == [SHEET]
    added = rb'<c r="[H-J]\d".*?</c>|<cols>.*</cols>|<dimension[^>]*>'
    assert re.sub(added, b"", after[SHEET]) == re.sub(added, b"", before[SHEET])
    streamed = loaded(results(source), read_only=True).active.values
    assert [list(row[7:9]) for row in streamed] == [HEADINGS[:2], [TRACKED, LINK], ["https://shop.example/"] * 2]


def test_far_corners_take_little_memory():
    source = raw_workbook(sheet_of(A1="a", XFD1="b", A20000=LINK))
    results(source)
    tracemalloc.start()
    workbook, text = results(source), with_results(source, "a.xlsx", "csv").data
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000
    assert loaded(workbook).active["B20000"].value == LINK
    assert len(text) < 100_000


def test_a_full_sheet_is_refused():
    with pytest.raises(URLError, match="no 3 empty columns"):
        results(new_workbook([[LINK, *[1] * 16_383]])[0])


def test_results_keep_clear_of_merged_cells_and_show_in_hidden_columns():
    book = book_of(["Title"], ["url"], [LINK])
    sheet = book.active
    sheet.merge_cells("A1:C1")
    sheet["D3"].font = sheet["Z3"].font = Font(bold=True)
    sheet.column_dimensions.group("C", "Z", hidden=True)
    sheet = loaded(results(saved(book))).active
    assert (sheet["D3"].value, sheet["D3"].font.b, sheet["Z3"].font.b) == (LINK, True, True)
    settings = [(each.min, each.max, each.hidden) for each in sheet.column_dimensions.values()]
    assert settings == [(3, 3, True), (4, 6, False), (7, 26, True)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_of_other_writers(encoding):
    xml = f"""<?xml version="1.0" encoding="{encoding}"?>
        <x:worksheet xmlns:x="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><x:sheetData>
        <x:row/><!-- <x:row/> --><x:row spans='1:2' a='>'><x:c/> <x:c t="str"><x:v>{LINK}</x:v></x:c><x:c/></x:row >
        </x:sheetData></x:worksheet>"""
    source = raw_workbook("", members={"xl/s1.xml": xml.encode(encoding)})
    assert xlsx_rows(results(source))[1] == [None, LINK, LINK, LINK]


def test_what_belongs_to_no_row_stands_below():
    book = book_of(["url"], [LINK])
    book.active["A1"].comment = Comment("see https://b.example/", "Ann")
    assert xlsx_rows(results(saved(book)))[3][1:] == [*["https://b.example/"] * 2, "(in Sheet › comments, A1)"]
    others = {"xl/vbaProject.bin": "x", "xl/embeddings/a.xlsx": raw_workbook(sheet_of(A1=LINK))}
    output = members(results(raw_workbook("<broken", "<sheetData/>", members=others)))
    assert output["xl/s1.xml"].endswith(b"<broken</worksheet>")
    assert re.findall(rb"in (S1|xl/\w+)", output["xl/s2.xml"]) == [b"S1", b"xl/vbaProject", b"xl/embeddings"]


def test_a_formula_that_was_not_read_says_so_in_its_row():
    assert xlsx_rows(results(saved(book_of(["a", "b"], [1, "=HYPERLINK(A2)"]))))[1][2] == "not read"


def test_sheets_that_a_cancelled_scan_did_not_reach_say_so():
    book, job = book_of([LINK], [LINK]), Job()
    book.create_sheet().append([LINK])
    job.plan({0: "a.xlsx"})
    job.assess_and_enter(next(job.batches(0, Attachment(saved(book), "", "a.xlsx"), 1)))
    data = export_sheet(*job.sheets.values(), job).data
    assert (xlsx_rows(data)[1][1], xlsx_rows(data, 1)[0][1]) == ("not scanned", "not scanned")


@pytest.mark.parametrize(
    ("area", "cells"),
    [("B2:B3", "B2 B3"), ("A2:C9", "A2 A3 A4"), ("B:B", "B1 B2 B3 B4"), ("D3:D4", "D3 D4"), ("B7:B9", "B7")],
)
def test_a_hyperlink_over_a_range_counts_for_each_row(area, cells):
    source = linked(book_of(*[["name", "open"]] * 4), area)
    assert [link.where for link in extract(source)] == [f"Sheet!{cell}" for cell in cells.split()]
    values = loaded(results(source), read_only=True).active.values
    rows = [number for number, row in enumerate(values, 1) if f"{LINK}1" in row[1:]]
    assert rows == [int(cell[1:]) for cell in cells.split()]


def test_ranges_past_the_cap_are_said_to_be_unread(monkeypatch):
    monkeypatch.setattr(limits, "RANGE_LINKS", 5)
    with pytest.warns(UserWarning, match="too many cells"):
        list(extract(linked(book_of(*[["a"]] * 9), "A1:A9", "B1:B9")))


@pytest.mark.parametrize(
    ("text", "others"),
    [(f"{LINK}1 and {LINK}12", [f"{LINK}12"]), (f"or {LINK}2", [f"{LINK}2"]), ("www.label.example", [])],
)
def test_a_second_link_in_a_linked_cell_is_listed(text, others):
    assert [link.url for link in extract(linked(book_of([text]), "A1"))] == [f"{LINK}1", *others]


def test_the_table_holds_text_and_says_what_was_cut():
    job = scanned({"a.html": f'<a href="{LINK}?{"😀" * 20_000}">=1+1\x01</a>'})
    table = export_table(table_as_cells(job.table.rows), "xlsx")
    cells = {heading.value: cell for heading, cell in zip(*loaded(table.data).active.rows, strict=True)}
    assert (cells["text"].value, cells["text"].data_type) == ("=1+1_x0001_", "s")
    assert len(cells["link"].value.encode("utf-16-le")) <= 2 * CELL_LENGTH
    assert table.notes[0].startswith("3 cells were cut")


ROWS = [["Report"], ["name", "url"], ["a", TRACKED], ["b", LINK]]


@pytest.mark.parametrize(("before", "after"), [("A2:B4", "A2:E4"), ("A2:B2", "A2:E2"), ("A2:Z4", "A2:Z4")])
def test_a_filter_takes_the_results_in(before, after):
    book = book_of(*ROWS)
    book.active.auto_filter.ref = before
    book.active.auto_filter.add_sort_condition("A3:A4")
    book.create_sheet("Other").auto_filter.ref = "A1:B2"
    data = results(saved(book))
    sheet, other = loaded(data)
    assert (sheet.auto_filter.ref, sheet.auto_filter.sortState.ref, other.auto_filter.ref) == (after, after, "A1:B2")
    assert sheet.auto_filter.sortState.sortCondition[0].ref == "A3:A4"
    assert re.findall(r"!([$:\w]+)<", members(data)["xl/workbook.xml"].decode().replace("$", "")) == [after, "A1:B2"]


def test_a_table_takes_the_results_in_also_a_second_time():
    book = book_of(*ROWS)
    book.active.add_table(Table(displayName="Links", ref="A2:B4"))
    sheet = loaded(results(results(saved(book)))).active
    table = sheet.tables["Links"]
    names = ["name", "url", *HEADINGS, *(f"{each} 2" for each in HEADINGS)]
    assert (table.ref, table.autoFilter.ref, [each.id for each in table.tableColumns]) == (
        "A2:H4",
        "A2:H4",
        [*range(1, 9)],
    )
    assert table.column_names == [cell.value for cell in sheet[2]] == names


def test_a_table_that_cannot_take_the_results_in_is_named():
    book = book_of(*ROWS)
    book.active.add_table(Table(displayName="Links", ref="A2:B4"))
    book.active["D3"] = "a note"
    file = with_results(saved(book), "a.xlsx")
    assert (loaded(file.data).active.tables["Links"].ref, "“Links”" in file.notes[0]) == ("A2:B4", True)


@pytest.mark.parametrize(
    ("rows", "destinations"),
    [
        (
            [["Source", "url"], ["Amazon.com", LINK], ["ebay.de", LINK], ["Etsy.com", ""]],
            ["destination", LINK, LINK, None],
        ),
        ([["Product", "Amazon.com"], ["a", LINK]], ["destination", LINK]),
        ([["a", "python.org"], ["b", LINK]], ["https://python.org/", LINK]),
        ([["a", "url"], ["b", LINK], ["c", "Python.org"]], ["destination", LINK, "https://python.org/"]),
        ([["a", "Amazon.com"], ["b", "python.org"]], ["https://amazon.com/", "https://python.org/"]),
        ([["Source", "url"], ["pаypal.com", LINK]], ["destination", LINK, None, "https://xn--pypal-4ve.com/"]),
    ],
)
def test_a_label_is_not_the_link_of_its_row(rows, destinations):
    assert [row[2].value for row in loaded(results(saved(book_of(*rows)))).active] == destinations
