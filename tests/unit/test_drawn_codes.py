import pytest

from helpers.drawn_codes import DRAWN, URL
from helpers.reading import results
from urlcrack.readers.events import Link, Role


@pytest.mark.parametrize("name", DRAWN)
def test_a_code_without_a_picture_is_read(name):
    line = 3 if name == "halves.txt" else 2 if name == "segno.svg" else 1
    assert results(DRAWN[name], name) == [Link(URL, f"line {line} › QR code", role=Role.QR)]


def test_other_grids_and_bars_give_nothing():
    cells = "".join(
        "<tr>" + "".join(f"<td bgcolor={'green' if x * y % 7 < 3 else 'white'}>" for x in range(30)) for y in range(30)
    )
    assert results(f"<table>{cells}</table>", "a.html") == []
    assert results("".join(f"{count}% |{'█' * count:40}|\n" for count in range(40)), "a.log") == []
