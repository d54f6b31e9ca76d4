"""The sheets and cells of an Excel workbook. Only cells that are there are visited, however far apart they stand."""

import io
import re
from collections.abc import Iterator
from functools import cached_property
from typing import IO, NamedTuple
from xml.etree.ElementTree import Element, iterparse

from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.errors import damaged, errors_as_damage
from urlcrack.readers.office.packages import Package
from urlcrack.readers.office.parts import main_parts
from urlcrack.text.errors import URLError

# Excel's own last row and column.
LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
_NAME = "xlsx"
_COLUMN = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9][0-9]{0,8})")
# A character that XML cannot hold, or an underscore that would pass for the start of one.
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_CORNER = r"\$?([A-Za-z]{1,3})?\$?([1-9][0-9]{0,6})?"
_AREA = re.compile(f"{_CORNER}(?::{_CORNER})?")


class Cell(NamedTuple):
    # From 0.
    row: int
    column: int
    # As last saved: a text, a `Number`, or the error where the cell is damaged.
    value: object
    formula: str | None = None


class Number(NamedTuple):
    """As it is written, since only an export needs its value."""

    written: str
    # "n" for a number, "b" for a truth value, "d" for a date.
    kind: str
    style: str


class Area(NamedTuple):
    # From 0, with both ends inside.
    top: int
    left: int
    bottom: int
    right: int


def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1


def area_of(reference: str) -> Area | None:
    """Of B2 or B2:C9, or of whole columns or rows such as B:B and 2:9."""
    match = _AREA.match(reference)
    if match is None or not match.lastindex:
        return None
    columns = [column_index(letters) for letters in match.group(1, 3) if letters] or [0, LAST_COLUMN - 1]
    rows = [int(number) - 1 for number in match.group(2, 4) if number] or [0, LAST_ROW - 1]
    return Area(min(rows), min(columns), max(rows), max(columns))


def local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _text_of(element: Element, namespace: str) -> str:
    """That of a shared or inline string: its own and its runs', without the notes on how to say it."""
    tag = namespace + "t"
    text = "".join(
        [
            (each.text if each.tag == tag else each.findtext(tag)) or ""
            for each in element
            if each.tag != namespace + "rPh"
        ]
    )
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


def _number_in(written: str) -> int | None:
    return int(written) if written.isdecimal() and len(written) < 10 else None


class Workbook:
    """Names are taken without their namespace, which differs in Strict workbooks."""

    def __init__(self, data: bytes, budget: SizeBudget | None = None) -> None:
        self.package = Package(data, _NAME, budget or SizeBudget())
        self.members = dict.fromkeys(self.package.parts)
        self.path = main_parts(self.package, "xl/workbook.xml")[0]
        self._member: IO[bytes] = io.BytesIO()
        self._member_size = 0
        relations = self.package.relations(self.path)
        # Each sheet's title and member; None where the member cannot be found.
        self.sheets: list[tuple[str, str | None]] = []
        for element in self.elements(self.path):
            # A module of macros is listed as a sheet that has no member.
            if local_name(element.tag) == "sheet" and (key := relation_id(element)):
                path = self.package.find(relations[key].target) if key in relations else None
                self.sheets.append((element.get("name", ""), path))

    def part(self, kind: str) -> str | None:
        """The workbook's own part of this kind, such as "styles"."""
        related = (each.target for each in self.package.relations(self.path).values() if each.kind == kind)
        return self.package.find(next(related, f"xl/{kind}.xml"))

    def content(self, path: str) -> bytes:
        with self.package.stream(path) as member, errors_as_damage(_NAME):
            return member.read(self.package.size(path))

    @property
    def fraction_read(self) -> float:
        """Of the member that was opened last."""
        return self._member.tell() / max(self._member_size, 1)

    def ended_elements(self, path: str) -> Iterator[Element]:
        self._member, self._member_size = self.package.stream(path), self.package.size(path)
        with errors_as_damage(_NAME), self._member:
            for _, element in iterparse(self._member):
                yield element

    def elements(self, path: str) -> Iterator[Element]:
        """Each element of a member as it ends, without its children."""
        for element in self.ended_elements(path):
            yield element
            element.clear()

    @cached_property
    def _strings(self) -> list[str] | URLError:
        path, strings = self.part("sharedStrings"), []
        try:
            for element in self.ended_elements(path) if path else ():
                if element.tag.endswith("}si"):
                    strings.append(_text_of(element, element.tag.removesuffix("si")))
                    element.clear()
        except URLError as error:
            return error
        return strings

    def rows(self, path: str, others: list[Element] | None = None) -> Iterator[list[Cell]]:
        """`others` gets the page's headers and footers, and the cells' validations, which have text of their own."""
        if isinstance(strings := self._strings, URLError):
            raise strings
        # A formula that is filled down is written out in its first cell only.
        shared: dict[str | None, str] = {}
        number = 0
        for element in self.ended_elements(path):
            tag = element.tag
            if tag.endswith("}row"):
                number = _number_in(element.get("r", "")) or number + 1
                yield list(_cells(element, number - 1, strings, shared))
                element.clear()
            elif others is not None and tag.endswith(("Header", "Footer", "}dataValidation")):
                others.append(element)


def relation_id(element: Element) -> str:
    return next((value for name, value in element.items() if local_name(name) == "id"), "")


def _cells(row: Element, number: int, strings: list[str], shared: dict[str | None, str]) -> Iterator[Cell]:
    namespace, column = row.tag.removesuffix("row"), -1
    cell_tag, value_tag, formula_tag = namespace + "c", namespace + "v", namespace + "f"
    for element in row:
        if element.tag != cell_tag:
            continue
        place = _COLUMN.fullmatch(element.get("r", ""))
        column = column_index(place[1]) if place else column + 1
        formula = None
        if (written := element.find(formula_tag)) is not None:
            formula = written.text or shared.get(written.get("si"), "")
            shared.setdefault(written.get("si"), formula)
        kind, text = element.get("t", "n"), element.findtext(value_tag)
        value: object = text or None
        if kind == "inlineStr" and (inline := element.find(namespace + "is")) is not None:
            value = _text_of(inline, namespace)
        elif text and kind == "s":
            index = _number_in(text.strip())
            is_known = index is not None and index < len(strings)
            value = strings[index or 0] if is_known else damaged(_NAME, "the text of a cell is missing")
        elif text and kind in ("n", "b", "d"):
            value = Number(text, kind, element.get("s", "0"))
        yield Cell(int(place[2]) - 1 if place else number, column, value, formula)
