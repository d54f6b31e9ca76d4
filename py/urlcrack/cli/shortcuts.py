"""Answers for the usual lines of `unwrap`, `clean` and `edit`. Each gives None where a line must go the whole way."""

import re
from functools import cache

from urlcrack.analysis.breakage import broken_signatures, links_in_values
from urlcrack.analysis.cleaning import OwnNames
from urlcrack.analysis.signing import seal_among
from urlcrack.analysis.unwrapping import follow
from urlcrack.catalog.sites import WRAPPERS, wrappers_at
from urlcrack.catalog.tracking import plain_name, tracks_somewhere
from urlcrack.cli.answering import Shortcut
from urlcrack.cli.glances import faultless_link
from urlcrack.editing.edit import Edit
from urlcrack.syntax.hosts import Host, HostKind
from urlcrack.syntax.parsed import read
from urlcrack.syntax.query import decode_pairs, params_in
from urlcrack.syntax.suffixes import last_two_labels
from urlcrack.syntax.url import match_canonical

# The catalog files wrappers under these. One without a finder holds no link.
_UNPACKING = [wrapper for wrapper in WRAPPERS if wrapper.find]
_WRAPPERS_ENDINGS = frozenset(last_two_labels(host) for wrapper in _UNPACKING for host in wrapper.hosts.split())
# A text this short holds too few links to reach the limit of the search for signatures.
_SHORT = 2000


def _may_hold_a_link(host: str) -> bool:
    return last_two_labels(host) in _WRAPPERS_ENDINGS and bool(wrappers_at(Host(HostKind.DOMAIN, host, host)))


def unwrapped(text: str) -> str | None:
    match = match_canonical(text)
    if match and not _may_hold_a_link(match[4]):
        return text
    link = read(text) if match else faultless_link(text)
    last = link and follow(link)[-1][0]
    return last.absolute if last and last.url and last.text.isprintable() else None


def cleaner(names: OwnNames | None) -> Shortcut:
    def may_go(key: str) -> bool:
        return tracks_somewhere(key) or (names is not None and plain_name(key) in names.remove)

    def cleaned(text: str) -> str | None:
        if "?" not in text and "#" not in text and ";" not in text:
            return text
        if not text.startswith(("https://", "http://")) or "#" in text or not text.isprintable():
            return None
        return None if any(may_go(key) for key, _ in decode_pairs(text.rstrip(" ").partition("?")[2])) else text

    return cleaned


@cache
def _wrapper_shapes() -> re.Pattern[str]:
    return re.compile("|".join(wrapper.path for wrapper in _UNPACKING if wrapper.anywhere))


def _may_be_signed(match: re.Match[str] | None) -> bool:
    """False only where neither the link nor any link inside it has a signature."""
    if match is None or match.end() > _SHORT:
        return True
    host, path, query, fragment = match.group(4, 6, 7, 8)
    if _may_hold_a_link(host) or _wrapper_shapes().match(path or "/"):
        return True
    if fragment and ("=" in fragment or "?" in fragment):
        return True
    if not query:
        return False
    params = params_in(query)
    return seal_among(params) is not None or any(
        _may_be_signed(match_canonical(link)) for _, link in links_in_values(params)
    )


def editor(edit: Edit) -> Shortcut:
    def edited(text: str) -> str | None:
        match = match_canonical(text)
        result = edit.on_canonical(match) if match else None
        return None if result and _may_be_signed(match) and broken_signatures(text, result) else result

    return edited
