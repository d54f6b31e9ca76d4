"""Times as a spreadsheet leaves them: as a count of days, or in the order of its user's country."""

import re
from datetime import datetime, timedelta
from functools import cached_property

# Excel's days, from the year 1998 to 2118.
_SERIAL = re.compile(r"((?:3[6-9]|[4-7][0-9])[0-9]{3})(?:[.,]([0-9]{1,20}))?").fullmatch
_DAY_ZERO = datetime(1899, 12, 30)
_SECONDS_A_DAY = 86_400
_DAY_ALONE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}").fullmatch
_SLASHED = re.compile(r"(?<![\w/=])([0-9]{1,2})/([0-9]{1,2})/([0-9]{4})(?![\w/])")


class SheetTimes:
    """`sample` is text of the sheet, whose other dates may show whether the day or the month comes first."""

    def __init__(self, sample: str) -> None:
        self._sample = sample
        self._columns_with_clock: set[int] = set()

    @cached_property
    def _iso_order(self) -> str | None:
        orders = {
            r"\3-\2-\1" if int(first) > 12 else r"\3-\1-\2"
            for first, second, _ in set(_SLASHED.findall(self._sample))
            if (int(first) > 12) != (int(second) > 12)
        }
        return orders.pop() if len(orders) == 1 else None

    def plain(self, column: int, cell: str) -> str:
        """The cell of a time or a date, with the year first where that can be done."""
        cell = cell.strip()
        if serial := _SERIAL(cell):
            time = _DAY_ZERO + timedelta(int(serial[1]), round(float(f"0.{serial[2] or 0}") * _SECONDS_A_DAY))
            cell = str(time if serial[2] else time.date())
        elif (date := _SLASHED.match(cell)) and self._iso_order:
            cell = date.expand(self._iso_order) + cell[date.end() :].removeprefix(",")
        if ":" in cell:
            self._columns_with_clock.add(column)
        elif column in self._columns_with_clock and _DAY_ALONE(cell):
            # A spreadsheet leaves midnight out.
            return f"{cell} 00:00:00"
        return cell
