"""The upright rectangles and paths of an SVG group, as rows of cells.

Generators of QR codes write one path, or a rectangle for each module. Either way all corners lie on one grid, whose
lines are the distinct coordinates. So no scale or transform is needed: a shape is its upright edges, and between two
edges of a row lies ink. What has curves or slopes is no such code.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.readers.images.drawn import INK, LEAST_MODULES, PAPER
from urlcrack.readers.web.colours import is_dark
from urlcrack.readers.web.nodes import Node
from urlcrack.text import limits

_NUMBER = re.compile(r"-?(?:[0-9]{1,9}+(?:\.[0-9]*+)?|\.[0-9]++)")
_COMMAND = re.compile(r"([MmLlHhVvZz])([^A-Za-z]*+)")
_CURVE = re.compile(r"[AaCcQqSsTt]")
_FILL = re.compile(r"fill\s*+:\s*+([^;]++)")
# The smallest code has more edges than this, and they are a few modules long on average.
_LEAST_EDGES, _LONGEST_MEAN_EDGE = 60, 8

Point = tuple[float, float]


class _Edge(NamedTuple):
    x: float
    top: float
    bottom: float


class _Shape(NamedTuple):
    edges: list[_Edge]
    shade: bytes


def _edge(x: float, *ys: float) -> _Edge:
    return _Edge(round(x, 2), round(min(ys), 2), round(max(ys), 2))


def _number(node: Node, name: str, default: float = 0) -> float:
    number = _NUMBER.search(node.attrs.get(name) or "")
    return float(number[0]) if number else default


def _outlines(path: str) -> Iterator[list[Point]]:
    points: list[Point] = [(0, 0)]
    for command, written in _COMMAND.findall(path):
        numbers, kind = [float(number) for number in _NUMBER.findall(written)], command.upper()
        if kind == "Z":
            points.append(points[0])
        step = 1 if kind in "HV" else 2
        for at in range(0, len(numbers) - step + 1, step):
            x, y = points[-1]
            left, top = (x, y) if command.islower() else (0, 0)
            point = (x if kind == "V" else left + numbers[at], y if kind == "H" else top + numbers[at + step - 1])
            if kind == "M" and at == 0:
                yield points
                points = []
            points.append(point)
    yield points


def _path_edges(node: Node) -> Iterator[_Edge]:
    path, half = node.attrs.get("d") or "", _number(node, "stroke-width", 1) / 2
    for points in () if _CURVE.search(path) else _outlines(path):
        if len(points) == 2:
            # A run of modules, as a thick line.
            yield from (_edge(x, points[0][1] - half, points[0][1] + half) for x, _ in points)
            continue
        for (x, y), (next_x, next_y) in zip(points, points[1:] + points[:1], strict=True):
            if abs(x - next_x) < 0.001 < abs(y - next_y):
                yield _edge(x, y, next_y)


def _shape(node: Node) -> _Shape:
    styled = _FILL.search(node.attrs.get("style") or "")
    shade = INK if is_dark(((styled[1].strip() if styled else node.attrs.get("fill")) or "black").lower()) else PAPER
    if node.name.endswith("path"):
        return _Shape(list(_path_edges(node)), shade)
    x, y, width, height = (_number(node, name) for name in ("x", "y", "width", "height"))
    return _Shape([_edge(x, y, y + height), _edge(x + width, y, y + height)], shade)


def _painted(shapes: list[_Shape]) -> list[bytes]:
    edges = [edge for shape in shapes for edge in shape.edges]
    columns = {x: index for index, x in enumerate(sorted({edge.x for edge in edges}))}
    lines = {y: index for index, y in enumerate(sorted({y for edge in edges for y in edge[1:]}))}
    if not all(LEAST_MODULES < len(each) <= limits.DRAWN_CODE_CELLS for each in (columns, lines)):
        return []
    if sum(lines[edge.bottom] - lines[edge.top] for edge in edges) > _LONGEST_MEAN_EDGE * len(edges):
        return []
    rows = [bytearray(PAPER * (len(columns) - 1)) for _ in range(len(lines) - 1)]
    for shape in shapes:
        crossings = defaultdict(list)
        for x, top, bottom in sorted(shape.edges):
            for line in range(lines[top], lines[bottom]):
                crossings[line].append(columns[x])
        for line, xs in crossings.items():
            for left, right in zip(xs[::2], xs[1::2], strict=False):
                rows[line][left:right] = shape.shade * (right - left)
    return [bytes(row) for row in rows]


def rows_of_shapes(siblings: list[Node]) -> Iterator[list[bytes]]:
    """For each long path by itself, whatever its colour, and for the small shapes together."""
    small = []
    for node in siblings:
        if node.name.removeprefix("svg:") in ("rect", "path"):
            shape = _shape(node)
            if len(shape.edges) >= _LEAST_EDGES:
                yield _painted([shape._replace(shade=INK)])
            else:
                small.append(shape)
    if sum(len(shape.edges) for shape in small) >= _LEAST_EDGES:
        yield _painted(small)
