"""The names that the user has typed in Build, which every view cleans by."""

from typing import TypedDict

from urlcrack.analysis.link.cleaning import OwnNames


class CleaningNames(TypedDict):
    remove: str
    keep: str


def own_names(names: CleaningNames | None) -> OwnNames | None:
    return OwnNames.from_text(**names) if names else None
