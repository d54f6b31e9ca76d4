"""What may be a QR code that a page draws without an image: with cells, block characters or SVG."""

import math
import re
from collections.abc import Iterator

from urlcrack.readers.events import Attachment
from urlcrack.readers.images.drawn import INK, LEAST_MODULES, PAPER, has_blocks, image_of, images_in_text
from urlcrack.readers.web.colours import is_dark
from urlcrack.readers.web.nodes import TEXT, Node
from urlcrack.readers.web.shapes import rows_of_shapes
from urlcrack.readers.web.visibility import Visibility
from urlcrack.text import limits

_GRIDS = frozenset({"tbody", "div", "td", "center", "body", "span", "section"})
_LINE_BREAKS = frozenset({"br", "div", "p", "tr", "pre"})
# The two finder patterns and what lies between them.
_LEAST_CELLS = 3
_SOURCE_BREAK = re.compile(r"\n[ \t]*+")


def _elements(node: Node) -> list[Node]:
    return [child for child in node.children if child.name[0] != "#"]


def _innermost(node: Node) -> Node:
    """A cell may have a box inside it, and a row may be a table of its own."""
    while len(inner := _elements(node)) == 1:
        node = inner[0]
    return node


def _is_empty(cell: Node) -> bool:
    return all(child.name == TEXT and not child.data.strip() for child in cell.children)


def _are_empty(cells: list[Node]) -> bool:
    return len(cells) >= _LEAST_CELLS and all(_is_empty(_innermost(cell)) for cell in cells)


def _modules(cell: Node, visibility: Visibility, unit: float) -> int:
    """A run of modules may be one cell that spans several columns, or is that much wider."""
    span = cell.attrs.get("colspan") or ""
    return int(span) if re.fullmatch("[0-9]{1,3}", span) else max(round(visibility.width_of(cell) / unit), 1)


def _rows_of_cells(grid: Node, visibility: Visibility) -> list[bytes]:
    children = _elements(grid)
    side = math.isqrt(len(children))
    if side >= LEAST_MODULES and side * side == len(children) and _is_empty(children[0]):
        # A style sheet wraps the cells into rows.
        lines = [children[start : start + side] for start in range(0, len(children), side)]
    elif children and _are_empty(_elements(_innermost(children[len(children) // 2]))):
        lines = [_elements(_innermost(child)) for child in children]
    else:
        # Its middle row tells most tables from a code.
        return []
    if len(lines := list(filter(_are_empty, lines))) < LEAST_MODULES:
        return []
    unit = min((width for line in lines for cell in line if (width := visibility.width_of(cell)) >= 1), default=1)
    rows = []
    for line in lines:
        counts = [_modules(cell, visibility, unit) for cell in line]
        if sum(counts) <= limits.DRAWN_CODE_CELLS:
            shades = (INK if is_dark(visibility.background_of(_innermost(cell))) else PAPER for cell in line)
            rows.append(b"".join(shade * count for shade, count in zip(shades, counts, strict=True)))
    return rows


def _is_preformatted(text: Node) -> bool:
    outer = text.parent
    return text.data.count("\n") > 1 or "pre" in (outer.name, outer.parent.name)


def _text_images(nodes: list[Node], visibility: Visibility) -> Iterator[tuple[Node, list[bytes]]]:
    blocks = [node for node in nodes if node.name == TEXT and not node.data.isascii() and has_blocks(node.data)]
    if not blocks:
        return
    pieces = []
    # Where a line ends in the source, it ends on the screen only in a <pre> or the like.
    keeps_lines = any(map(_is_preformatted, blocks))
    for node in nodes:
        if node.name in _LINE_BREAKS:
            pieces.append("\n")
        elif node.name == TEXT:
            text = node.data if keeps_lines else _SOURCE_BREAK.sub("", node.data)
            pieces.append(re.sub(".", " ", text) if has_blocks(text) and not visibility.is_seen(node) else text)
    # Boxes within boxes start only one line.
    shown = re.sub(r"\n\n+", "\n", "".join(pieces))
    yield from ((blocks[0], rows) for _, rows in images_in_text(shown))


def drawn_codes(nodes: list[Node], visibility: Visibility) -> Iterator[Attachment]:
    for node in nodes:
        if node.name in _GRIDS and len(node.children) >= LEAST_MODULES:
            yield from image_of(
                _rows_of_cells(node, visibility), f"line {(node.parent if node.name == 'tbody' else node).line}"
            )
        elif node.name in ("svg", "g"):
            for rows in rows_of_shapes(_elements(node)):
                yield from image_of(rows, f"line {node.line}")
    for node, rows in _text_images(nodes, visibility):
        yield from image_of(rows, f"line {node.line}")
