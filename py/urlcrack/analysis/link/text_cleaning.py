"""Clean the links in a sentence or a scrap of markup, and leave its words as they are."""

import re
from collections.abc import Callable

from urlcrack.analysis.link.cleaning import Cleaning
from urlcrack.analysis.link.pasted_text import is_one_url
from urlcrack.analysis.message import joined
from urlcrack.editing.prose.links import find_links
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.text.percent import encode
from urlcrack.text.spans import Span

_WORDS = re.compile(r"[\s、。，；：！？）]++(?=\S)|\">|</")
# As in `utm_campaign=Black Friday`.
_TITLE = re.compile(r"[A-Z]\w*+(?: [A-Z0-9]\w*+){1,4}")
_ENDS_A_LINK = re.compile(r'[\s"<>]')


def _link_spans(text: str, whole: Parsed) -> list[Span]:
    found = list(find_links(text, has_lines=False))
    is_text = found and (not is_one_url(text, whole, found[0]) or (whole.is_for_browsers and len(found) > 1))
    if is_text:
        return [each[:2] for each in found if each.url == text[each.start : each.end]]
    # A space may belong to a URL, but words after its last value would go with that value.
    last_value = text.rfind("=") + 1
    words = _WORDS.search(text, last_value) if last_value and not _TITLE.fullmatch(text, last_value) else None
    return [(0, words.start() if words else len(text))]


def explain_text_cleaning(text: str, whole: Parsed, clean_link: Callable[[Parsed], Cleaning]) -> Cleaning:
    spans = _link_spans(text, whole)
    if spans == [(0, len(text))]:
        return clean_link(whole)
    pieces: list[str] = []
    position, cleanings = 0, []
    for start, end in spans:
        written = text[start:end]
        ampersand = "&amp;" if written.count("&") == written.count("&amp;") > 0 else "&"
        cleanings.append(cleaning := clean_link(read(written.replace(ampersand, "&"))))
        url = cleaning.url.replace("&", ampersand)
        if not _ENDS_A_LINK.search(written):
            # What a wrapper held must not break out of the markup round it.
            url = _ENDS_A_LINK.sub(lambda mark: encode(mark[0]), url)
        pieces += text[position:start], url
        position = end
    removed = {name: purpose for each in cleanings for name, purpose in each.removed}
    notes = dict.fromkeys(each.note for each in cleanings if each.note)
    return Cleaning("".join(pieces) + text[position:], tuple(removed.items()), joined(" ", notes) or None)
