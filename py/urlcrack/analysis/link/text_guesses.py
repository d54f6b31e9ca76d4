"""The guesses that come from the text round a link: its other readings, and the other links."""

from urlcrack.analysis.link.guesses import Candidate, candidate
from urlcrack.analysis.link.hops import Origin
from urlcrack.analysis.link.pasted_text import Pasted, final_host
from urlcrack.editing.prose.link_ends import ELLIPSES
from urlcrack.editing.repair import NEXT_LINK
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.url import URL


def _with_other_ends(link: Parsed, uncut: str) -> Candidate | None:
    text, other = link.text, read(uncut)
    if uncut.removeprefix(text).lstrip("[(") in ELLIPSES:
        return None
    if text.startswith(uncut):
        origin = Origin.VARIANT if final_host(other) == final_host(link) else Origin.READING
        return candidate(other, origin, "first-line", t"the link up to the line break")
    if text.endswith(uncut):
        return candidate(other, Origin.VARIANT, "last-line", t"the link after the line break")
    if uncut.endswith(text):
        return candidate(other, Origin.VARIANT, "glued-words", t"the link with the words before it")
    return candidate(other, Origin.READING, "uncut", t"the text that follows the link")


def text_guesses(given: Pasted, base: URL | None, uncut: str | None) -> list[Candidate]:
    found = []
    for code, message, text in given.others:
        link = read(text)
        found.append(candidate(link if link.host else read(text, base), Origin.READING, code, t"{message}"))
    if uncut and (other := _with_other_ends(given.link, uncut)):
        found.append(other)
    place = t"another link in the text"
    return found + [candidate(read(each.url), Origin.NEIGHBOUR, NEXT_LINK, place) for each in given.later]
