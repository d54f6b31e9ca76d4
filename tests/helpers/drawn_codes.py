"""QR codes that are drawn without a picture, as mails and generators draw them."""

import io
from itertools import groupby

import segno

URL = "https://drawn.example/a?b=1"
_CODE = segno.make_qr(URL)
_ROWS = [list(row) for row in _CODE.matrix_iter(border=0)]


def _grid(cell, row="<tr>{}</tr>\n", around="<table cellspacing=0>{}</table>", runs=False):
    def cells(modules):
        counted = [(dark, len([*run])) for dark, run in groupby(modules)] if runs else [(dark, 1) for dark in modules]
        return "".join(cell(dark, count) for dark, count in counted)

    return around.format("".join(row.format(cells(modules)) for modules in _ROWS))


def _colour(dark):
    return "#000" if dark else "#fff"


def _by_segno(kind, **options):
    file = io.BytesIO()
    _CODE.save(file, kind, **options)
    return file.getvalue().decode()


def _terminal():
    file = io.StringIO()
    _CODE.terminal(file, compact=True)
    return file.getvalue()


def _svg(module, around="{}"):
    shapes = "".join(module.format(x=x, y=y) for y, row in enumerate(_ROWS) for x, dark in enumerate(row) if dark)
    ground = '<rect width="100%" height="100%" fill="#fff"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg">{ground}{around.format(shapes)}</svg>'


DRAWN = {
    "table.html": _grid(lambda dark, _: f'<td width=4 height=4 bgcolor="{_colour(dark)}"></td>'),
    "long.html": _grid(lambda dark, _: f'<td style="{"margin:0;" * 30}background:{_colour(dark)}"></td>') + "</b>",
    "classes.html": "<style>.b{background-color:rgb(0,0,80)}</style>"
    + _grid(lambda dark, _: f"<td class={'wb'[dark]}>&nbsp;"),
    "spans.html": _grid(lambda dark, count: f"<td colspan={count} bgcolor={_colour(dark)}></td>", runs=True),
    "widths.html": _grid(
        lambda dark, count: f'<span style="width:{4 * count}px;background:{"navy" if dark else "white"}"></span>',
        "<div>{}</div>",
        "<div>{}</div>",
        runs=True,
    ),
    "wrapped.html": _grid(lambda dark, _: f'<div style="background:{_colour(dark)}"></div>', "{}", "<div>{}</div>"),
    "glyphs.html": _grid(
        lambda dark, _: f'<span style="color:{"black" if dark else "transparent"}">&#9608;</span>\n',
        "{}<br>\n",
        "<p>{}</p>",
    ),
    "lines.html": _grid(lambda dark, _: "██" if dark else "&nbsp;" * 2, "<tr><td><div>{}</div></td></tr>\n"),
    "pre.html": f"<p>Scan this.</p><pre>{_terminal()}</pre>",
    "halves.txt": f"Scan this:\n\n{_terminal()}",
    "blocks.txt": _grid(lambda dark, _: "██" if dark else "  ", "{}\n", "{}"),
    "segno.svg": _by_segno("svg", scale=4, light="white"),
    "rectangles.svg": _svg('<rect x="{x}mm" y="{y}mm" width="1mm" height="1mm"/>'),
    "path.svg": _svg("M{x},{y}h1v1h-1z ", '<path d="{}"/>'),
    "paths.svg": _svg('<path d="M{x} {y}l1 0 0 1H{x}Z"/>', "<g>{}</g>"),
}
