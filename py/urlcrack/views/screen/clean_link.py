"""The link that the main Copy button gives, and what was done to it."""

from typing import TypedDict

from urlcrack.analysis.masked import Form, MaskedReport
from urlcrack.views.text import first_items, show


class LinkToCopy(TypedDict):
    label: str
    shown: str
    has_lost_trackers: bool
    notes: list[str]


def clean_link(report: MaskedReport) -> LinkToCopy | None:
    last = report.chain[-1]
    if not last.text or last.form is Form.VALUE:
        return None
    url, removed, reason = report.cleaning
    trackers = first_items([f"{show(name, 60)} ({purpose})" for name, purpose in removed])
    is_unwrapped = len(report.chain) > 1
    if last.wrapping:
        label, notes = "Last known link", ["This is not the destination, which cannot be read from it."]
    else:
        label = ", ".join(["clean"] * bool(removed) + ["unwrapped"] * is_unwrapped) + " link"
        notes = [show(reason)] if reason else []
    return {
        "label": label.strip().capitalize(),
        "shown": show(url, 240),
        "has_lost_trackers": bool(removed),
        "notes": [f"It leaves out {', '.join(trackers)}."] * bool(removed) + notes,
    }
