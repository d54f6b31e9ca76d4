"""Which cells the hyperlinks of a sheet belong to. One over a range counts once for each row that is there."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from urlcrack.editing.prose.links import find_links
from urlcrack.editing.prose.whole import is_one_link, may_hold_link
from urlcrack.readers.sheets.workbooks import Area, Cell
from urlcrack.text import limits
from urlcrack.text.errors import URLError

Linked = tuple[Cell, list[str]]


def _link_column(area: Area, cells: Sequence[Cell]) -> int:
    """The column that stands for a range in a row: the first that may show an address, or else any text."""
    filled = [cell for cell in cells if area.left <= cell.column <= area.right and cell.value is not None]
    return min(filled, key=lambda cell: not may_hold_link(str(cell.value))).column if filled else area.left


class Hyperlinks:
    def __init__(self, targets: Iterable[tuple[Area, str]]) -> None:
        self._by_first_row: dict[int, list[tuple[Area, str]]] = defaultdict(list)
        tall = []
        for area, url in targets:
            self._by_first_row[area.top].append((area, url))
            if area.bottom > area.top:
                tall.append((area, url))
        # Ranges of several rows that are still to come, the next one last, and those that have begun.
        self._waiting = sorted(tall, reverse=True)
        self._begun: list[tuple[Area, str]] = []
        self._met: set[tuple[Area, str]] = set()
        self._steps = self._links = 0

    def _reaching(self, row: int) -> list[tuple[Area, str]]:
        """The ranges that come down to this row from above."""
        while self._waiting and self._waiting[-1][0].top < row:
            self._begun.append(self._waiting.pop())
        self._begun = [target for target in self._begun if target[0].bottom >= row]
        self._met.update(self._begun)
        self._links += len(self._begun)
        return [target for target in self._begun if target[0].top < row]

    def in_row(self, cells: Sequence[Cell]) -> Iterator[Linked]:
        """Each cell with its targets, and then the linked cells that are not written out."""
        urls: dict[int, list[str]] = defaultdict(list)
        if cells and (self._by_first_row or self._waiting or self._begun):
            for area, url in [*self._reaching(cells[0].row), *self._by_first_row.pop(cells[0].row, ())]:
                self._steps += len(cells) if area.right > area.left else 0
                if self._steps > limits.RANGE_STEPS or self._links > limits.RANGE_LINKS:
                    message = "Its hyperlinks cover too many cells, so the rest of it was not read. Split the sheet."
                    raise URLError("too-large", message)
                urls[_link_column(area, cells) if area.right > area.left else area.left].append(url)
        for cell in cells:
            yield cell, urls.pop(cell.column, [])
        for column in sorted(urls):
            yield Cell(cells[0].row, column, None), urls[column]

    def in_no_row(self) -> Iterator[Linked]:
        """Once the rows are read, the hyperlinks that met none."""
        for row in sorted(self._by_first_row):
            for area, url in self._by_first_row[row]:
                if (area, url) not in self._met:
                    yield Cell(row, area.left, None), [url]


def other_than_links(text: str, targets: Sequence[str]) -> str:
    """What is left to search in a linked cell. A text that is one link is the label of its target, and no link."""
    if not may_hold_link(text) or is_one_link(text.strip(), is_cell=True):
        return ""
    known, pieces, position = {target.removesuffix("/") for target in targets}, [], 0
    for found in find_links(text):
        if found.url.removesuffix("/") in known and text.startswith(found.url, found.start):
            pieces.append(text[position : found.start])
            position = found.start + len(found.url)
    return " ".join([*pieces, text[position:]])
