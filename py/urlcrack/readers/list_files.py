"""Opens the file of a host list. All that is known of lists is in `analysis/lists/`."""

from urlcrack.analysis.lists.sheets import ListFile, list_in_sheets
from urlcrack.readers.containers import CONTAINERS
from urlcrack.readers.decoding import as_text
from urlcrack.text import limits
from urlcrack.text.errors import URLError


def _from_workbook(data: bytes) -> ListFile:
    from urlcrack.readers.events import Attachment
    from urlcrack.readers.formats.xlsx import rows_of
    from urlcrack.readers.recognition import recognised
    from urlcrack.readers.sheets.workbooks import Workbook

    if (name := recognised(Attachment(data, ""))[0].name) != "xlsx":
        raise URLError("unsupported-format", f"A list is read from text, CSV or .xlsx, and this file is {name}.")
    return list_in_sheets((title, rows_of(data, title)) for title, _ in Workbook(data).sheets)


def read_list_file(data: bytes) -> ListFile:
    limits.check_file_size(len(data))
    is_packed = data.startswith(tuple(container.signature for container in CONTAINERS))
    return _from_workbook(data) if is_packed else ListFile(as_text(data))
