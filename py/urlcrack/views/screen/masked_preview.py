"""The account of what was masked in a text that is passed on."""

from typing import TypedDict

from urlcrack.analysis.masked import FoundSecret, Masker
from urlcrack.text.visible import visible


class MaskedValue(TypedDict):
    number: int
    name: str
    is_kept: bool


class Preview(TypedDict):
    """What the user sees before copying."""

    text: str
    values: list[MaskedValue]


def _name(secret: FoundSecret) -> str:
    return visible(f"a {secret.kind} in {secret.place}")


def masked_names(masker: Masker) -> list[str]:
    return list(dict.fromkeys(_name(secret) for secret in masker.found if not secret.is_kept))


def preview(text: str, masker: Masker) -> Preview:
    return {
        "text": text,
        "values": [{"number": each.number, "name": _name(each), "is_kept": each.is_kept} for each in masker.found],
    }
