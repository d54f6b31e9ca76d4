"""Decoders for what a search leaves in a link: how it was typed, where it was made, and the words that it found."""

import re

from urlcrack.catalog.decoders.decoder import Decoded, Hints, NodeKind, Shape, decoder
from urlcrack.catalog.decoders.encodings import as_text
from urlcrack.catalog.protobuf import fields_of
from urlcrack.syntax.packing import from_base64
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span

TEXT_DIRECTIVE = ":~:text"
_TERMS = r"text=(?:([^,]+)-,)?([^,]+)(?:,([^,-][^,]*))?(?:,-([^,]+))?"
_ASSISTED_QUERY = r"([a-z_-]{2,30})\.([0-9]{0,2})\.([0-9ijl]{1,500})(?:\.([0-9]{1,9})j[0-9]j([0-9]{1,2}))?"
# Chromium's OmniboxEventProto.PageClassification.
_PAGES = {"4": "a web page", "9": "a page of results"} | dict.fromkeys(("1", "7", "8", "15"), "a new tab")
_CHOICES = {"1": "a click on a suggestion", "3": "the Enter key"}


def _with_fields(label: str, fields: dict[str, str | None]) -> Decoded | None:
    inner = [(name, value) for name, value in fields.items() if value]
    return Decoded(NodeKind.RECORD, label, "", inner) if inner else None


def _seconds(milliseconds: str | None) -> str | None:
    return f"{int(milliseconds) / 1000:g} s" if milliseconds and int(milliseconds) else None


def text_directives(text: str, start: int, end: int) -> tuple[int, list[Span]]:
    """Where the page's own fragment ends, and the directives after it. With any other among them, there are none."""
    mark = text.find(":~:", start, end)
    pieces = list(re.compile("[^&]+").finditer(text, mark + 3, end)) if mark >= 0 else []
    is_sound = pieces and all(re.fullmatch(_TERMS, each[0]) for each in pieces)
    return (mark, [each.span() for each in pieces]) if is_sound else (end, [])


@decoder(Shape.OTHER, keys=(TEXT_DIRECTIVE,))
def text_fragment(value: str, hints: Hints) -> Decoded | None:
    """https://wicg.github.io/scroll-to-text-fragment/#syntax"""
    match = re.fullmatch(_TERMS, value)
    if match is None:
        return None
    before, start, end, after = (each and unescape(each) for each in match.groups())
    return _with_fields(
        "text to highlight", {"preceded by": before, "from" if end else "words": start, "to": end, "followed by": after}
    )


@decoder(Shape.OTHER, keys=("aqs",))
def assisted_query(value: str, hints: Hints) -> Decoded | None:
    """A j divides the suggestions, and an l repeats one."""
    match = re.fullmatch(_ASSISTED_QUERY, value)
    if match is None:
        return None
    browser, chosen, suggestions, typing, page = match.groups()
    count = sum(
        int(repeat[1]) if (repeat := re.search(r"l([0-9]{1,2})\Z", each)) else 1 for each in suggestions.split("j")
    )
    fields = {
        "browser": browser,
        "suggestions shown": str(count),
        "suggestion chosen": f"number {int(chosen) + 1}" if chosen else "none",
        "typing took": _seconds(typing),
        "typed on": _PAGES.get(page),
    }
    return _with_fields("search from the address bar", fields)


@decoder(Shape.OTHER, keys=("gs_l",))
def search_box(value: str, hints: Hints) -> Decoded | None:
    """Most of its fields are not understood."""
    source, *rest = value.split(".")
    if len(rest) < 8 or not re.fullmatch("[a-z][a-z_-]{1,40}", source):
        return None
    numbers = [each if re.fullmatch("[0-9]{1,9}", each) else "" for each in rest[:8]]
    fields = {
        "box": source,
        "sent by": _CHOICES.get(numbers[0]),
        "typing began after": _seconds(numbers[3]),
        "typing ended after": _seconds(numbers[4]),
        "time on the page": _seconds(numbers[6]),
        "keys pressed": numbers[7],
    }
    return _with_fields("search from Google's box", fields)


def _degrees(text: str, name: str) -> str | None:
    match = re.search(name + r"_e7: ?(-?[0-9]{1,10})\b", text)
    return str(int(match[1]) / 1e7) if match else None


@decoder(Shape.OTHER, keys=("uule",))
def search_place(value: str, hints: Hints) -> Decoded | None:
    """After `w+` a protobuf message with a name; after `a+` one in text form, with a position and its time."""
    if not re.match("[wa][ +]", value):
        return None
    try:
        data = from_base64(value[2:].replace(" ", "+"))
        name = dict(fields_of(data)).get(4) if value[0] == "w" else None
    except ValueError:
        return None
    if isinstance(name, bytes):
        return _with_fields("place of a search", {"place": as_text(name)})
    text = data.decode("latin-1")
    moment = re.search(r"timestamp: ?([0-9]{16})\b", text)
    position = {name: _degrees(text, name) for name in ("latitude", "longitude")}
    return _with_fields("place of a search", position | {"timestamp": moment[1] if moment else None})
