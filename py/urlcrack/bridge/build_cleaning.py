"""What the Build view says of a link's trackers, and the ways to clean it."""

from typing import TypedDict

from urlcrack.analysis.link.cleaning import OwnNames, explain_cleaning
from urlcrack.analysis.link.nested_cleaning import explain_nested_cleaning, tracker_names_in, without_wrappers
from urlcrack.analysis.masked import Masker
from urlcrack.analysis.message import Words
from urlcrack.catalog.tracking import plain_name, trackers_in
from urlcrack.syntax.parsed import Parsed
from urlcrack.text import limits
from urlcrack.views.text import first_items, show


class CleanLink(TypedDict):
    url: str
    # Each name that goes, with its purpose.
    removed: list[tuple[str, str]]


class Unwrapped(CleanLink):
    shown: str


class CleaningView(CleanLink):
    # Each lists only what goes besides.
    nested: CleanLink | None
    unwrapped: Unwrapped | None
    # Why trackers stay.
    notes: list[str]


def _clean_link(url: str, removed: tuple[tuple[str, str], ...]) -> CleanLink:
    return {"url": url, "removed": [(show(name, 120), purpose) for name, purpose in removed[: limits.SHOWN_ROWS]]}


def _notes_on_the_rest(link: Parsed, cleaned: str, names: OwnNames | None) -> list[Words]:
    """A tracker that the user can see is never passed over in silence."""
    found = dict.fromkeys([*(param.key for param in trackers_in(link, ())), *tracker_names_in(link.text)])
    kept = [name for name in found if names and plain_name(name) in names.keep]
    out_of_reach = [name for name in tracker_names_in(cleaned) if name not in kept]
    reasons = (
        (kept, "you listed it under “Always keep”."),
        (out_of_reach, "it is part of a path or of a value, which a change could break."),
    )
    return [t"Kept {', '.join(first_items(left))}: {reason}" for left, reason in reasons if left]


def cleaning_view(link: Parsed, names: OwnNames | None, switched_off: list[str]) -> CleaningView:
    """`switched_off` are the texts of the rows that are on screen but not in the link."""
    own, nested = explain_cleaning(link, names), explain_nested_cleaning(link, names)
    destination, still_wrapped = without_wrappers(link)
    unwrapped: Unwrapped | None = None
    notes: list[Words]
    if destination is link:
        notes = [nested.note] if nested.note else _notes_on_the_rest(link, nested.url, names)
    else:
        url, removed, note = explain_cleaning(destination, names)
        unwrapped = {**_clean_link(url, removed), "shown": show(Masker().link(url), 200)}
        notes = [t"At the destination: {note}"] if note else []
    if unused := tracker_names_in("&".join(switched_off)):
        notes.append(t"Switched off, and so not in the link: {', '.join(first_items(unused))}.")
    masked = Masker().parsed(link)
    return {
        **_clean_link(own.url, own.removed),
        "nested": _clean_link(nested.url, nested.removed[len(own.removed) :]) if nested.url != own.url else None,
        "unwrapped": unwrapped,
        "notes": [show(masked.render(note), 400) for note in [still_wrapped, *notes] if note],
    }
