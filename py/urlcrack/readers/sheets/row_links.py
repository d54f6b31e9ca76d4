"""A link for each row of a CSV file or a workbook, from a URI template."""

from typing import NamedTuple

from urlcrack.editing.templates.tables import RowTemplate, TableLinks, no_rows
from urlcrack.readers.decoding import as_text
from urlcrack.readers.events import Attachment
from urlcrack.readers.formats import csv, xlsx
from urlcrack.readers.recognition import has_signature, recognised
from urlcrack.readers.sheets import delimited
from urlcrack.readers.sheets.delimited import NO_SEPARATOR, Dialect
from urlcrack.readers.sheets.workbooks import Workbook
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible


class SheetLinks(NamedTuple):
    # By the sheet's title, which is empty for CSV.
    tables: dict[str, TableLinks]
    # None for a workbook.
    separator: str | None
    notes: tuple[str, ...] = ()


def _in_text(template: RowTemplate, text: str) -> SheetLinks:
    def links(dialect: Dialect) -> SheetLinks:
        return SheetLinks({"": template.links(delimited.rows(text, dialect), may_shift=True)}, dialect.separator)

    dialect = csv.dialect_of(text)
    found = links(dialect)
    # Under a single heading, a comma is part of the value.
    has_one_column = len(found.tables[""].headings) == 1 and dialect.separator in ",;|"
    return links(dialect._replace(separator=NO_SEPARATOR)) if has_one_column else found


def _in_workbook(template: RowTemplate, data: bytes) -> SheetLinks:
    """Each sheet that has the columns gets links."""
    tables: dict[str, TableLinks] = {}
    reasons = []
    for title, _ in Workbook(data).sheets:
        try:
            if rows := list(xlsx.rows_of(data, title)):
                tables[title] = template.links(rows, may_shift=False)
        except URLError as error:
            reasons.append((error.code, f"The sheet “{visible(title)}” gets no links. {error.message}"))
    if not tables:
        raise URLError(reasons[0][0], " ".join(why for _, why in reasons)) if reasons else no_rows()
    return SheetLinks(tables, None, tuple(why for _, why in reasons))


def links_for_rows(template: str, content: str | bytes) -> SheetLinks:
    """Raises URLError for a fault of the template or of the whole file. A row's fault is that row's `problem`."""
    parsed = RowTemplate(template)
    limits.check_file_size(len(content))
    if isinstance(content, str) or not has_signature(content):
        return _in_text(parsed, as_text(content))
    if (name := recognised(Attachment(content, ""))[0].name) != "xlsx":
        raise URLError("unsupported-format", f"Rows are read from CSV, TSV or .xlsx, and this file is {name}.")
    return _in_workbook(parsed, content)
