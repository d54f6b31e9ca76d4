"""What JavaScript's own string functions give for constants. Each gives None where it cannot tell."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import unquote

from urlcrack.readers.scripts.tokens import unescaped
from urlcrack.syntax.data_urls import forgiving_base64
from urlcrack.text.charsets import well_formed


class Pattern(NamedTuple):
    written: str


Constant = str | int | Pattern | tuple[object, ...]
_OLD_ESCAPE = re.compile(r"%u([0-9a-fA-F]{4})|%([0-9a-fA-F]{2})")
# Only patterns that are plain text, or one set of characters, are applied: they take linear time.
_PLAIN_PATTERN = re.compile(r"/((?:[^\\.*+?^$|(){}\[\]]|\\\W|\\[nrt])++)/(g?)")
_SET_PATTERN = re.compile(r"/(\\[sd]|\[(?:[\w !#%,;@*$]|\\[sdnrt])++\])\+?/g")


def old_unescape(text: str) -> str:
    return well_formed(_OLD_ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), text))


def _atob(text: str) -> str | None:
    data = forgiving_base64(text.encode("utf-8", "replace"))
    return None if data is None else data.decode("latin-1")


def _escape(text: str) -> str:
    """Only so far that `decodeURIComponent(escape(bytes))` reads them as UTF-8."""
    return re.sub("[%\x80-\xff]", lambda character: f"%{ord(character[0]):02X}", text)


_OF_ONE_STRING: dict[str, Callable[[str], str | None]] = {
    "atob": _atob,
    "unescape": old_unescape,
    "escape": _escape,
    "decodeURI": unquote,
    "decodeURIComponent": unquote,
    "String": str,
}


def of_function(name: str, arguments: list[Constant]) -> Constant | None:
    match name, arguments:
        case _, [str(text)] if name in _OF_ONE_STRING:
            return _OF_ONE_STRING[name](text)
        case "fromCharCode" | "fromCodePoint", _:
            codes = arguments[0] if len(arguments) == 1 and type(arguments[0]) is tuple else arguments
            numbers = [code for code in codes if isinstance(code, int) and code < 0x110000]
            return well_formed("".join(map(chr, numbers))) if len(numbers) == len(codes) else None
    return None


def _replaced(text: str, old: Constant, new: str, is_all: bool, room: int) -> str | None:
    if isinstance(old, Pattern):
        if (one_of := _SET_PATTERN.fullmatch(old.written)) and len(new) <= 1:
            return re.sub(one_of[1] + ("+" if old.written.endswith("+/g") else ""), lambda _: new, text)
        plain = _PLAIN_PATTERN.fullmatch(old.written)
        if plain is None:
            return None
        old, is_all = unescaped(plain[1]), bool(plain[2])
    if not isinstance(old, str) or "$" in new or (is_all and text.count(old) * len(new) > room):
        return None
    return text.replace(old, new, -1 if is_all else 1)


def of_method(value: Constant, name: str, arguments: list[Constant], room: int) -> Constant | None:
    """`room` is the most that the result may grow by."""
    match value, name, arguments:
        case str(text), "split", [str(separator)]:
            return tuple(text.split(separator) if separator else text)
        case str(text), "replace" | "replaceAll", [old, str(new)]:
            return _replaced(text, old, new, name == "replaceAll", room)
        case str(text), "concat", _ if all(isinstance(each, str | int) for each in arguments):
            return text + "".join(map(str, arguments))
        case str(text), "trim" | "toString" | "toLowerCase", []:
            return text.strip() if name == "trim" else text.lower() if name == "toLowerCase" else text
        case str(text), "slice" | "substring" | "substr", [int(start)]:
            return text[start:]
        case str(text), "slice" | "substring" | "substr", [int(start), int(end)]:
            return text[start : start + end if name == "substr" else end]
        case tuple(items), "reverse", [] if not isinstance(value, Pattern):
            return items[::-1]
        case tuple(items), "join", [] | [str()] if all(isinstance(each, str | int) for each in items):
            separator = str(arguments[0]) if arguments else ","
            size = len(separator) * len(items) + sum(len(each) for each in items if isinstance(each, str))
            return separator.join(map(str, items)) if size <= room else None
    return None
