"""Writing cells of an Excel workbook. Text is an inline string, which no spreadsheet takes for a formula."""

import io
import re
import zipfile
from collections.abc import Iterable, Sequence

from urlcrack.readers.formats.csv import column_name
from urlcrack.readers.sheets.workbooks import LAST_COLUMN, LAST_ROW
from urlcrack.text.charsets import well_formed
from urlcrack.text.errors import URLError
from urlcrack.text.limits import CELL_LENGTH

_CUT = "… (cut: a cell holds no more)"
# XML cannot hold these, and Excel spells them _x0001_. So text of that shape has its first character spelled so too.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_RELATION = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SHEET = "xl/worksheets/sheet1.xml"
TITLE = "Links"


def _relations(kind: str, target: str) -> str:
    relation = f'<Relationship Id="rId1" Type="{_RELATION}/{kind}" Target="{target}"/>'
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{relation}</Relationships>'


_AROUND_ONE_SHEET = {
    "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
    f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
    '<Default Extension="xml" ContentType="application/xml"/>'
    f'<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}officedocument.spreadsheetml.sheet.main+xml"/>'
    f'<Override PartName="/{_SHEET}" ContentType="{_TYPE}officedocument.spreadsheetml.worksheet+xml"/></Types>',
    "_rels/.rels": _relations("officeDocument", "xl/workbook.xml"),
    "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_RELATION}">'
    f'<sheets><sheet name="{TITLE}" sheetId="1" r:id="rId1"/></sheets></workbook>',
    "xl/_rels/workbook.xml.rels": _relations("worksheet", _SHEET.removeprefix("xl/")),
}


def check_room(rows: int, columns: int = 0) -> None:
    if rows > LAST_ROW or columns > LAST_COLUMN:
        message = f"An .xlsx sheet has at most {LAST_ROW:,} rows and {LAST_COLUMN:,} columns, and this needs more."
        raise URLError("no-room", f"{message} Use CSV.")


class CellWriter:
    def __init__(self) -> None:
        # How many texts were too long for a cell.
        self.cut = 0

    def _fitted(self, text: str) -> str:
        if len(text) * 2 <= CELL_LENGTH or len(units := text.encode("utf-16-le")) <= 2 * CELL_LENGTH:
            return text
        self.cut += 1
        return units[: 2 * (CELL_LENGTH - len(_CUT))].decode("utf-16-le", "ignore") + _CUT

    def cell(self, row: int, column: int, value: object, prefix: str = "", style: str | None = None) -> str:
        """`prefix` is the one that the sheet gives its elements, with its colon."""
        start = f'<{prefix}c r="{column_name(column)}{row + 1}"' + (f' s="{style}"' if style else "")
        if isinstance(value, int):
            return f"{start}><{prefix}v>{value:d}</{prefix}v></{prefix}c>"
        text = _NOT_IN_XML.sub(lambda found: f"_x{ord(found[0]):04X}_", self._fitted(well_formed(str(value))))
        string = f'<{prefix}is><{prefix}t xml:space="preserve">{text.translate(_ESCAPES)}</{prefix}t></{prefix}is>'
        return f'{start} t="inlineStr">{string}</{prefix}c>'


def new_workbook(rows: Iterable[Sequence[object]]) -> tuple[bytes, int]:
    """One sheet of text and whole numbers, and how many of its cells were cut."""
    output, writer = io.BytesIO(), CellWriter()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in _AROUND_ONE_SHEET.items():
            archive.writestr(name, _DECLARATION + content)
        with io.TextIOWrapper(archive.open(_SHEET, "w"), "utf-8", newline="") as sheet:
            sheet.write(f'{_DECLARATION}<worksheet {_MAIN}><sheetFormatPr defaultColWidth="24" defaultRowHeight="15"/>')
            sheet.write("<sheetData>")
            for number, row in enumerate(rows):
                check_room(number + 1, len(row))
                cells = [writer.cell(number, at, value) for at, value in enumerate(row) if value not in (None, "")]
                sheet.write(f'<row r="{number + 1}">{"".join(cells)}</row>')
            sheet.write("</sheetData></worksheet>")
    return output.getvalue(), writer.cut
