"""A cell's value as an export shows it. Only a number's style says whether it is a date."""

from datetime import datetime, time

from urlcrack.readers.sheets.workbooks import Number, Workbook, local_name
from urlcrack.text.errors import URLError


def _formats(book: Workbook) -> list[str]:
    """The number format of each style."""
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    codes, styles = {str(key): code for key, code in BUILTIN_FORMATS.items()}, []
    for element in book.ended_elements(path) if (path := book.part("styles")) else ():
        if local_name(element.tag) == "numFmts":
            codes |= {each.get("numFmtId", ""): each.get("formatCode", "") for each in element}
        elif local_name(element.tag) == "cellXfs":
            styles = [each.get("numFmtId", "") for each in element]
    return [codes.get(style, "") for style in styles]


class CellText:
    def __init__(self, book: Workbook) -> None:
        from openpyxl.styles.numbers import is_date_format, is_timedelta_format
        from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

        formats = {str(index): code for index, code in enumerate(_formats(book))}
        # By each style of dates, whether they are lengths of time.
        self._dates = {style: is_timedelta_format(code) for style, code in formats.items() if is_date_format(code)}
        # By each style such as 00000, how many digits it shows. The zeros of a postcode or an id belong to it.
        self._digits = {style: len(code) for style, code in formats.items() if set(code) == {"0"}}
        is_mac = {"1", "true"} & {each.get("date1904") for each in book.elements(book.path)}
        self._epoch = MAC_EPOCH if is_mac else WINDOWS_EPOCH

    def _value(self, number: Number) -> object:
        from openpyxl.utils.datetime import from_excel, from_ISO8601

        written = number.written
        if number.kind == "b":
            return "TRUE" if int(written) else "FALSE"
        if number.kind == "d":
            return from_ISO8601(written)
        value = int(written) if written.lstrip("-").isdecimal() else float(written)
        if isinstance(value, int) and value >= 0 and number.style in self._digits:
            return str(value).zfill(self._digits[number.style])
        return from_excel(value, self._epoch, self._dates[number.style]) if number.style in self._dates else value

    def of(self, value: object) -> str:
        try:
            value = self._value(value) if isinstance(value, Number) else value
        except ValueError, OverflowError:
            # Such as a date that is out of range, for which Excel shows an error too.
            return "#VALUE!"
        if isinstance(value, datetime) and value.time() == time():
            return value.date().isoformat()
        return "#VALUE!" if isinstance(value, URLError) else "" if value is None else str(value)
