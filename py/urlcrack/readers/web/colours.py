"""Colours as CSS and HTML attributes write them, in lower case."""

import re

_HEX = re.compile(r"#?((?:[0-9a-f]{3}){1,2})\b")
_RGB = re.compile(r"rgba?\(\s*+([0-9]{1,3})[, ]++([0-9]{1,3})[, ]++([0-9]{1,3})")
_LIGHT = re.compile(r"white|light|none|transparent|ivory|snow|beige|linen|silver|yellow")
_NAMES = {"white": "#ffffff", "rgb(255,255,255)": "#ffffff", "black": "#000000", "rgb(0,0,0)": "#000000"}
TRANSPARENT = re.compile(
    r"transparent|#[0-9a-f]{3}0|#[0-9a-f]{6}00|(?:rgb|hsl)a?\((?:(?:[^,]++,){3}|[^/]++/) *+0*+\.?0*+%? *+\)"
)


def normalized(colour: str) -> str:
    if len(colour) == 4 and colour[0] == "#":
        return "#" + "".join(digit * 2 for digit in colour[1:])
    colour = colour.replace(", ", ",")
    return _NAMES.get(colour, colour)


def is_dark(colour: str) -> bool:
    if digits := _HEX.match(colour):
        return sum(bytes.fromhex(normalized("#" + digits[1])[1:])) < 3 * 160
    if numbers := _RGB.match(colour):
        return sum(map(int, numbers.groups())) < 3 * 160
    return not _LIGHT.search(colour)
