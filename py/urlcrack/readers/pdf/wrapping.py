"""Links that a page's layout has broken over lines.

A PDF does not say whether a line's last word goes on in the next line. It is joined to that line's first word if the
line had no room for the word, and the word looks like the rest of a link. Where that is in doubt, or where joining
changes the host, the link is given both ways.
"""

import re
from collections.abc import Callable

from urlcrack.editing.prose.link_ends import host_of
from urlcrack.editing.prose.whole import can_exist
from urlcrack.text import limits

LINK_START = re.compile(r"://|\bwww\.|\bhttps?:|\bmailto:", re.IGNORECASE)
_NEW_LINK = re.compile(r"\W*+(?:[a-z]++://|mailto:)", re.IGNORECASE)
_PIECE = re.compile(r"[\w/.~%&=+?#:@$!*,;()\[\]'|{}-]++")
_LOOKS_LIKE_LINK = re.compile(r"[/=%&?#_~@].|/|\.[A-Za-z]{2}|[0-9][A-Za-z]++[0-9]|[a-z][A-Z][a-z]*+[A-Z0-9]|\w-\w++-\w")
_LIST_MARK = re.compile(r"\(?[0-9]{1,3}[.)]|\[[0-9]{1,3}\]|[-*]|[A-Z][a-z]++:.*")
_UNFINISHED = ("-", "_", "=", "&", "?", "%", "#", "@", "+", "~", "://", ":/", "http:", "https:", "www.")


def _is_whole_site(link: str) -> bool:
    start = LINK_START.search(link)
    host = start and host_of("https://" + link[start.start() if start[0][0] in "wW" else start.end() :].lstrip("/"))
    return bool(host and can_exist(host))


def _ends_in_authority(link: str) -> bool:
    return not re.search(r"[/?#]", link.partition("://")[2] or link)


def joined_over_pages(page: str, word: str) -> str:
    """The link that ends a page with the next page's first word, if that looks like its rest. Otherwise empty."""
    link = "".join(page.rsplit(maxsplit=1)[-1:])
    if not LINK_START.search(link) or not _PIECE.match(word) or _NEW_LINK.match(word) or _LIST_MARK.fullmatch(word):
        return ""
    return link + word if link.endswith(_UNFINISHED) or _LOOKS_LIKE_LINK.search(word) else ""


def unwrapped(lines: list[str], is_full: Callable[[int], bool]) -> list[str]:
    """The lines with their links joined. `is_full` tells whether the next line's first word had no room in a line."""
    result, lines = [], [line.strip() for line in lines]
    for number, line in enumerate(lines):
        before, _, link = line.rpartition(" ")
        readings = []
        for below in (
            range(number + 1, min(number + limits.WRAPPED_LINES, len(lines))) if LINK_START.search(link) else ()
        ):
            word, _, rest = lines[below].partition(" ")
            is_unfinished = link.endswith(_UNFINISHED) or (_ends_in_authority(link) and not _is_whole_site(link))
            if not _PIECE.match(word) or (_NEW_LINK.match(word) and not link.endswith("=")):
                break
            is_like = _LOOKS_LIKE_LINK.search(word) and not _LIST_MARK.fullmatch(word)
            # After a line that is all link, even a plain word may be its end.
            may_end_it = (below > number + 1 or not before or not rest) and not link.endswith(tuple(".,;)>"))
            starts_anew = _LIST_MARK.fullmatch(word) or word.rstrip(".,!").istitle()
            if not (is_unfinished or is_like or (may_end_it and not starts_anew)):
                break
            if not is_full(below - 1):
                break
            if not is_unfinished and _ends_in_authority(link) and not _is_whole_site(link + word.rstrip(".,;)>")):
                break
            changes_host = _ends_in_authority(link) and not word.startswith(tuple("/?#")) and _is_whole_site(link)
            if changes_host or not (is_unfinished or is_like) or word.lower().startswith("www."):
                readings.append(link)
            link += word
            # A word that is a link of its own is still searched.
            lines[below] = lines[below] if word.lower().startswith("www.") and not is_unfinished else rest
            if rest:
                break
        result.append(" ".join([before, *readings, link]))
    return result
