"""Users' text inside Markdown: defanged, and never markup."""

import re

from urlcrack.analysis.masked import Masker
from urlcrack.editing.fang import defang
from urlcrack.text import limits
from urlcrack.text.visible import shorten, visible
from urlcrack.views.screen.masked_preview import masked_names
from urlcrack.views.text import first_items

_MARKUP = re.compile(r"[\\`*_<>&|~!#]|\](?=[(\[])")
_LINK = re.compile(r"(?:\b[a-z]{1,32}+:[/\\]|\bwww\.|[/\\]{2})\S*+", re.IGNORECASE)


def _in_backticks(text: str) -> str:
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"`{text}`" if len(fence) == 1 else f"{fence} {text} {fence}"


def code(text: str, length: int = limits.TICKET_LINK_LENGTH) -> str:
    return _in_backticks(visible(defang(shorten(text, length))))


def name(text: str, length: int = limits.TICKET_LINK_LENGTH) -> str:
    """A file's name or an id, which people search for as it is. Only a link inside it is defanged."""
    return _in_backticks(visible(_LINK.sub(lambda link: defang(link[0]), shorten(text, length))))


def prose(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(defang(text)))


def closing(masker: Masker) -> list[str]:
    names = first_items(masked_names(masker))
    masked = f"Masked as {masker.mask}: {prose('; '.join(names))}." if names else "Nothing was masked."
    return ["", masked, "Links are defanged. No link was opened.", ""]
