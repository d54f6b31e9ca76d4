"""Build's links from a table."""

import io

import openpyxl
from playwright.sync_api import expect

from helpers.browsing import assert_accessible


def test_pasted_and_dropped_tables_come_back_with_links(app):
    app.tab("Build")
    card = app.page.get_by_role("region", name="Links from a table")
    app.box("Template").fill("https://a.example/u/{nmae}{?q}")
    app.box("Table").fill("name\tq\na/b\té\n..\t2\nc\t\n")
    expect(card).to_contain_text("no column “nmae”. The columns are “name”, “q”.", timeout=30_000)
    app.box("Template").fill("https://a.example/u/{name}{?q}")
    expect(card).to_contain_text("2 links; 1 row without one.")
    assert_accessible(app.page)
    assert app.copied("Copy the links") == "https://a.example/u/a%2Fb?q=%C3%A9\n\nhttps://a.example/u/c"

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "q"], ["x y", 1]):
        book.active.append(row)
    book.save(file)
    app.drop(**{"guests.xlsx": file.getvalue()})
    expect(card).to_contain_text("1 link.")
    sheet = openpyxl.load_workbook(io.BytesIO(app.downloaded("Download the table with links"))).active
    assert list(sheet.values) == [("name", "q", "link"), ("x y", 1, "https://a.example/u/x%20y?q=1")]

    app.button("Remove the file").click()
    expect(card).to_contain_text("2 links")
    app.box("Table").press("Control+End")
    app.page.keyboard.type("d")
    expect(card).to_contain_text("3 links")
    app.page.keyboard.press("Control+z")
    expect(card).to_contain_text("2 links")
