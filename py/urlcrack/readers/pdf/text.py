"""A page's text, and the part of it that lies under an annotation."""

import ctypes
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from urlcrack.readers.pdf.wrapping import LINK_START, unwrapped
from urlcrack.text import limits
from urlcrack.text.charsets import well_formed

# PDFium leaves out the line break after a hyphen, and writes the hyphen as one of these.
_HYPHENS = "\x02\ufffe"
_LINE = re.compile(rf"[^\r\n{_HYPHENS}]++[{_HYPHENS}]?|[{_HYPHENS}]")
_BREAK = re.compile(r"[ \t]*+[\r\n]\s*+")
# TeX draws a link's ~ as an accent or as the sign for "similar".
_TILDES = "\u02dc\u223c"
_PLAIN = str.maketrans(
    {**dict.fromkeys(_HYPHENS, "-"), **dict.fromkeys(_TILDES, "~"), "\0": "\ufffd", "\t": " ", "\xa0": " "}
)
_WORD = re.compile(r"\S++")
_FOOTNOTE_MARKS = "0123456789*†‡¹²³⁴⁵⁶⁷⁸⁹⁰"
_PAGE_NUMBER = re.compile(r"[-–— ]*+(?:[^\W\d]{1,9}\.? )?[0-9]{1,4}(?: ?(?:/|[^\W\d]{1,3}) ?[0-9]{1,4})?[-–— ]*+")
_NEARBY_LINES = 3


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    def holds_middle_of(self, other: Box) -> bool:
        x, y = (other.left + other.right) / 2, (other.bottom + other.top) / 2
        return self.left <= x <= self.right and self.bottom <= y <= self.top


class PageText:
    def __init__(self, handle: Any) -> None:
        self._handle, self._rectangle = handle, pdfium.FS_RECTF()
        count = max(pdfium.FPDFText_CountChars(handle), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        written = pdfium.FPDFText_GetText(handle, 0, count, units) - 1
        self._text = bytes(units)[: 2 * max(written, 0)].decode("utf-16-le", "replace")
        if not len(self._text) == written == count:
            # Some characters were left out or take two units, and each must keep its index.
            codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(count))
            self._text = "".join(chr(code) if code < 0x110000 else "\ufffd" for code in codes)
        self._lines = [line.span() for line in _LINE.finditer(self._text) if not line[0].isspace()]
        self._boxes: dict[int, Box] = {}
        self._comparisons = 0

    @property
    def gave_up(self) -> bool:
        return self._comparisons > limits.PDF_COMPARISONS

    def _box(self, index: int) -> Box:
        if index not in self._boxes:
            found = self._rectangle
            pdfium.FPDFText_GetLooseCharBox(self._handle, index, found)
            self._boxes[index] = Box(found.left, found.bottom, found.right, found.top)
        return self._boxes[index]

    def _line_box(self, number: int) -> Box:
        start, end = self._lines[number]
        line = self._text[start:end]
        first, last = self._box(end - len(line.lstrip())), self._box(start + len(line.rstrip()) - 1)
        return Box(*map(min, first[:2], last[:2], strict=False), *map(max, first[2:], last[2:], strict=False))

    @cached_property
    def _line_boxes(self) -> list[Box]:
        return [self._line_box(number) for number in range(len(self._lines))]

    def under(self, area: Box) -> Iterator[int]:
        """The indices of the characters there, without spaces."""
        self._comparisons += len(self._lines)
        for (start, end), line in () if self.gave_up else zip(self._lines, self._line_boxes, strict=True):
            if line.bottom <= area.top and area.bottom <= line.top:
                self._comparisons += end - start
                letters = (index for index in range(start, end) if not self._text[index].isspace())
                yield from (index for index in letters if area.holds_middle_of(self._box(index)))

    def follows(self, last: int, first: int) -> bool:
        return 0 < first - last < 8 and not self._text[last + 1 : first].strip()

    def _is_faint(self, index: int) -> bool:
        """Invisible, tiny or white."""
        color = [ctypes.c_uint() for _ in range(4)]
        has_color = pdfium.FPDFText_GetFillColor(self._handle, index, *color)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(pdfium.FPDFText_GetTextObject(self._handle, index))
        is_pale = has_color and (min(each.value for each in color[:3]) > 245 or color[3].value < 10)
        box = self._box(index)
        return bool(is_pale or mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or box.top - box.bottom < 2)

    def _text_of(self, indices: list[int]) -> str:
        pieces, last = [], None
        for index in indices:
            if last is not None and index != last + 1:
                gap = self._text[last + 1 : min(index, last + 8)]
                pieces.append("\n" if "\n" in gap else " " if " " in gap else "")
            pieces.append(self._text[last := index])
        return well_formed("".join(pieces).translate(_PLAIN))

    def label(self, indices: list[int], address: str) -> str:
        """What a reader sees of these characters. `address` is where they lead, which tells how their lines join."""
        text = self._text_of(indices)
        if "." in text and text not in address:
            # White or invisible text counts only where there is no other, as on a button or a scanned page.
            text = self._text_of([index for index in indices if not self._is_faint(index)]) or text
        first, *others = _BREAK.split(text)
        pieces, word = [first], first.rpartition(" ")[2]
        for line in others:
            goes_on = LINK_START.search(word) or word + line.partition(" ")[0] in address
            pieces += [line] if goes_on else [" ", line]
            word = line.rpartition(" ")[2] if " " in line or not goes_on else word[:200] + line
        return "".join(pieces)

    def _is_full(self, number: int) -> bool:
        line, below = self._line_box(number), self._line_box(number + 1)
        start, end = self._lines[number + 1]
        height = line.top - line.bottom
        if height > line.right - line.left:
            # The text is turned, so its lines' ends tell nothing.
            return True
        if not 0 < line.bottom - below.bottom < 2.5 * height or below.left > line.right:
            return False
        nearby = range(max(number - _NEARBY_LINES, 0), min(number + _NEARBY_LINES + 1, len(self._lines)))
        # Lines that start elsewhere belong to another column or cell.
        edge = max(
            box.right for box in map(self._line_box, nearby) if box == line or abs(box.left - below.left) < height
        )
        word = self._text[start:end].split()[0]
        return line.right + (below.right - below.left) * (len(word) + 1) / (end - start) + height >= edge

    def _is_raised(self, index: int, neighbor: int) -> bool:
        mark, letter = self._box(index), self._box(neighbor)
        height = letter.top - letter.bottom
        return mark.top - mark.bottom < 0.9 * height and height / 5 < mark.bottom - letter.bottom < height

    def _footnote_marks(self) -> Iterator[int]:
        """The indices of small raised numbers and signs at either end of a word, which would join its link."""
        for word in _WORD.finditer(self._text):
            if core := word[0].strip(_FOOTNOTE_MARKS + ","):
                first = word.start() + word[0].index(core)
                last = first + len(core) - 1
                yield from (index for index in range(word.start(), first) if self._is_raised(index, first))
                yield from (index for index in range(last + 1, word.end()) if self._is_raised(index, last))

    def _is_page_number(self, number: int, neighbor: int) -> bool:
        """A number that ends a link stands right under it."""
        if not _PAGE_NUMBER.fullmatch(self._text, *self._lines[number]):
            return False
        line, other = self._line_box(number), self._line_box(neighbor)
        return abs(line.bottom - other.bottom) > 2 * (other.top - other.bottom)

    def _body(self) -> range:
        """The numbers of the lines, without that of a page number at the top or the bottom."""
        count = len(self._lines)
        if count < 2:
            return range(count)
        return range(self._is_page_number(0, 1), count - self._is_page_number(count - 1, count - 2))

    def first_word(self) -> str:
        body = self._body()
        return self._text[slice(*self._lines[body[0]])].split()[0].translate(_PLAIN) if body else ""

    def prose(self, without: set[int]) -> str:
        """Where the page has a link, its number is left out, so that the text ends where the next page goes on."""
        text = self._text
        has_link = LINK_START.search(text)
        if without := without.union(self._footnote_marks()) if has_link else without:
            text = "".join(" " if index in without else character for index, character in enumerate(text))
        text = text.translate(_PLAIN)
        lines = [text[start:end] for start, end in self._lines]
        return well_formed("\n".join(unwrapped(lines[: self._body().stop], self._is_full) if has_link else lines))
