"""A page's links, buttons, fields, comments and attached files."""

from collections.abc import Iterator
from typing import NamedTuple

from urlcrack.readers.errors import or_unread
from urlcrack.readers.events import Event, Link, Prose, Role, Unread
from urlcrack.readers.pdf.actions import Actions
from urlcrack.readers.pdf.objects import DATA, Dictionary, Objects, text_of
from urlcrack.readers.pdf.text import Box, PageText
from urlcrack.text.errors import URLError

_NOT_READ = {"3D": "a 3D model", "RichMedia": "a media player"}
_PLACES = {"Link": "link", "Widget": "form field", "FileAttachment": "comment"}


class _Clickable(NamedTuple):
    """What is clicked. A link over several lines is often one annotation a line."""

    annotations: list[Dictionary]
    addresses: list[str]
    characters: list[int]


def _areas(objects: Objects, annotation: Dictionary) -> list[Box]:
    for key, size in (("QuadPoints", 8), ("Rect", 4)):
        numbers = [each for each in objects.items(annotation.get(key)) if isinstance(each, float)]
        shapes = [numbers[start : start + size] for start in range(0, len(numbers) - size + 1, size)]
        if shapes:
            return [Box(min(each[::2]), min(each[1::2]), max(each[::2]), max(each[1::2])) for each in shapes]
    return []


def _clickable(objects: Objects, actions: Actions, annotation: Dictionary, text: PageText | None) -> _Clickable:
    action = objects.dictionary(annotation.get("A"))
    is_inner = objects.get(action, "S") == "GoTo" and "Next" not in action
    characters: list[int] = []
    try:
        addresses = actions.addresses(action)
    except URLError:
        # It is reported when the action is read.
        addresses = []
    if text and action and not is_inner:
        characters = sorted({index for area in _areas(objects, annotation) for index in text.under(area)})
    return _Clickable([annotation], addresses, characters)


def _joined(pieces: list[_Clickable], text: PageText | None) -> list[_Clickable]:
    """In the order of the text, since LibreOffice lists the lines of one link in any order."""
    joined: list[_Clickable] = []
    for piece in sorted(pieces, key=lambda each: each.characters[:1]):
        last = joined[-1] if joined else _Clickable([], [], [])
        is_same = piece.addresses and piece.addresses == last.addresses and piece.characters and last.characters
        if is_same and text and text.follows(last.characters[-1], piece.characters[0]):
            last.annotations.extend(piece.annotations)
            last.characters.extend(piece.characters)
        else:
            joined.append(piece)
    return joined


def written_in(objects: Objects, actions: Actions, holder: Dictionary, where: str) -> Iterator[Event]:
    """A comment's text or a field's value."""
    for key in ("Contents", "V"):
        value = objects.get(holder, key)
        if isinstance(value, dict) and DATA in value and actions.is_new(value):
            value = actions.streams.content(value)
        if isinstance(value, bytes) and actions.is_new(value):
            yield Prose(text_of(value).replace("\r", "\n"), where)


def annotation_events(
    objects: Objects, actions: Actions, page: Dictionary, text: PageText | None, where: str, labels: set[int]
) -> Iterator[Event]:
    """Adds to `labels` the characters that only stand in for a link, and so are none themselves."""
    listed = objects.get(page, "Annots")
    annotations = [each for each in objects.items(listed) if isinstance(each, dict)] if actions.is_new(listed) else []
    for clickable in _joined(
        [_clickable(objects, actions, each, text) for each in filter(actions.is_new, annotations)], text
    ):
        label = text.label(clickable.characters, "".join(clickable.addresses[:1])) if text else ""
        given: set[Event] = set()
        for annotation in clickable.annotations:
            kind = str(objects.get(annotation, "Subtype"))
            place = f"{where}, {_PLACES.get(kind, 'comment')}"
            caption = text_of(objects.get(objects.dictionary(annotation.get("MK")), "CA"))
            for event in actions.of(annotation.get("A"), place, caption or label or None):
                if not isinstance(event, Link):
                    yield event
                elif event not in given:
                    given.add(event)
                    yield event
            yield from actions.additional(annotation, place)
            yield from actions.file(annotation.get("FS"), where, role=Role.CLICK)
            # A link's description mostly repeats its text or its address.
            if kind != "Link" or not given:
                yield from or_unread(place, written_in(objects, actions, annotation, place))
            if kind in _NOT_READ:
                yield Unread(where, f"It holds {_NOT_READ[kind]}, whose scripts are not read.")
        if given and " " not in label:
            labels.update(clickable.characters)
    if text and text.gave_up:
        yield Unread(where, "It has too many links to find the text of each, so false link text may be missed.")
