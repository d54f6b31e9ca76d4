"""Where a link ends in prose, and where a browser would end it. `links.py` has the theory of operation."""

import re
from typing import NamedTuple

from urlcrack.editing.prose.found import Likelihood
from urlcrack.editing.prose.whole import UNSPACED, can_exist
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.split import split_as_browser
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text.patterns import lazy_pattern

# Arabic and Hebrew text has these on both sides of a link.
_DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u2066\u2067\u2068\u2069"
# With the commas, question marks and full stops of Arabic, Urdu, Hindi, Armenian and Amharic.
CLOSING_PUNCTUATION = ".,;:!?'*\\|([{\u060c\u061b\u061f\u06d4\u0964\u0589\u1362" + _DIRECTION_MARKS
ELLIPSES = ("…", "...", "…]", "...]", "…)", "...)", "%E2%80%A6")

# Wide and curly punctuation ends a link, since Chinese and Japanese prose has no spaces.
_STOPS = r"\s<>\"`\x00-\x1f\x7f、。，；：！？（）【】〈〉《》「」『』〔〕［］｛｝｜“”‘’«»„…．｡"
_EMOJI = "\u2190-\u2bff\U0001f000-\U0001faff"
_USER = lazy_pattern(r"[^\s/?#<>]{0,4000}@(?=[\w\[%])")
_HOST = lazy_pattern(
    # A defanged dot, or characters that end no host.
    rf"(?: ?\[\.\] ?(?=\w)|[^{_STOPS}/?#,;|'—\[.]++|\.(?!\.)|\["
    # A wide dot or punctuation, where more of a name follows it.
    r"|[。．｡](?=[A-Za-z0-9-]+[./。]|[a-z]{2})"
    r"|[,;'](?=\.\w|(?!www\.)[\w-]{1,63}(?:\.[\w-]{1,63}){1,9}/))*+"
)
_PATH_AND_REST = lazy_pattern(rf"[^{_STOPS}]*")
_WEB_SCHEME = lazy_pattern(r"(?:h[tx]{2}ps?|f[tx]p):", re.IGNORECASE)
_NEXT_CLAUSE = lazy_pattern(f"[、。，；：！？）][{UNSPACED}]")
_WORDS_AFTER_TLD = lazy_pattern(rf"\.([a-z]{{2,24}})(?=[{UNSPACED}{_EMOJI}][^.]*\Z)")
# Where words touch the front too, a later dot belongs to another link.
_WORDS_BETWEEN_NAMES = lazy_pattern(rf"\.([a-z]{{2,24}})(?=[{UNSPACED}]|[{_EMOJI}][^.]*\Z)")
# The next sentence, with no space after the full stop.
_SENTENCE_AFTER_TLD = lazy_pattern(r"\w\.([a-z]{2,24})\.([A-Z][a-z]*+)[.!?]*+\Z")
_CLOSING_EMOJI = lazy_pattern(rf"(?<=[A-Za-z0-9])[{_EMOJI}][{_EMOJI}\ufe0f\u200d]*+\Z")
# Words that follow a short link's id without a space. A dot or a query may hold another host, so they are not cut.
_WORDS_AFTER_PATH = lazy_pattern(rf"(/[A-Za-z0-9/_-]*[A-Za-z0-9](?:\.(?:html?|php|aspx?))?)[{UNSPACED}]")
_AFTER_WORDS = lazy_pattern(f"(?<=[{UNSPACED}，。：！])")
# A line break as logs write it.
_ESCAPED_BREAK = lazy_pattern(r"\\[nrt](?=h[tx]{2}p|\\[nrt]|\Z)")
_ANY_ESCAPED_BREAK = lazy_pattern(r"\\[nrt]")
_NEXT_LINK_OR_QUERY = lazy_pattern(r"[,;|](?=h[tx]{2}ps?[:\[])|[?#]")
_CLOSING_TAG = lazy_pattern(r"\[/(?:url|URL|img|IMG)\]")
_BRACKET = lazy_pattern(r"[()\[\]{}]")
_CLOSER_OF = {"(": ")", "[": "]", "{": "}"}
_FIRST_REACH = 4096

# A browser drops tabs, and takes spaces in a user name.
_BROWSER_AUTHORITY = lazy_pattern(r"(?:[^ \t\r\n/\\?#]++|[ \t]++(?=@)|\t++(?=\.))*+")
# A link in the rest is found in its own right.
_UNTIL_NEXT_LINK = lazy_pattern(rf"(?:(?![:(\]][/\\]|(?i:https?:|www\.)|[,;|'])[^{_STOPS}])*+")
_UP_TO_LAST_LABEL = lazy_pattern(r".*[.。．｡][\w-]+(?::[0-9]+)?", re.DOTALL)
_START_OF_LINK = lazy_pattern(r"(?:[A-Za-z][A-Za-z0-9+-]*(?:\[://\]|(?::|\[:\]|\(:\))[/\\]+)|(?i:https?):|//)?")


class Extent(NamedTuple):
    start: int
    authority_start: int
    end: int
    likelihood: Likelihood = Likelihood.LINK
    # The link with the words that are glued to its front.
    glued: str | None = None


def end_of_run(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    match = pattern.match(text, start, limit)
    return match.end() if match else start


def _before_unmatched_bracket(text: str, start: int, end: int) -> int:
    awaited: list[str] = []
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket[0] in _CLOSER_OF:
            awaited.append(_CLOSER_OF[bracket[0]])
        elif not awaited or awaited.pop() != bracket[0]:
            return bracket.start()
    return end


def _host_start(text: str, authority_start: int, limit: int, opener: str) -> int:
    """What stands before an @ is no reason to stop, or the decoy would pass for the link."""
    after_user = end_of_run(_USER, text, authority_start, limit)
    user, closer = text[authority_start:after_user], _CLOSER_OF.get(opener, opener)
    is_closed = closer in ")]}\"'|`" and closer in user
    # Then the @ is that of an e-mail address later in the text.
    has_left_the_link = is_closed or "](" in user or '","' in user or _NEXT_CLAUSE.search(user)
    return authority_start if has_left_the_link else after_user


def end_within(text: str, start: int, authority_start: int, limit: int, may_have_user: bool) -> int:
    """The end of the link, closing punctuation included, looking no further than `limit`."""
    opener = text[start - 1] if start else " "
    host_start = _host_start(text, authority_start, limit, opener) if may_have_user else authority_start
    end = host_end = end_of_run(_HOST, text, host_start, limit)
    is_web = authority_start == start or _WEB_SCHEME.match(text, start)
    if not is_web or text[end : end + 1] in ("/", "?", "#"):
        end = end_of_run(_PATH_AND_REST, text, end, limit)
    words_after_tld = _WORDS_BETWEEN_NAMES if _AFTER_WORDS.match(text, start) else _WORDS_AFTER_TLD
    if (glued := words_after_tld.search(text, host_start, host_end)) and is_known_tld(glued[1]):
        end = glued.end()
    sentence = _SENTENCE_AFTER_TLD.search(text, host_start, end) if end == host_end else None
    if sentence and is_known_tld(sentence[1]) and not is_known_tld(sentence[2].lower()):
        end = sentence.end(1)
    if emoji := _CLOSING_EMOJI.search(text, host_end, end):
        end = emoji.start()
    if tag := _CLOSING_TAG.search(text, host_start, end):
        end = tag.start()
    if _AFTER_WORDS.match(text, start) and (words := _WORDS_AFTER_PATH.match(text, host_end, end)):
        end = words.end(1)
    end = _before_unmatched_bracket(text, host_start, end)
    if (separator := _NEXT_LINK_OR_QUERY.search(text, host_end, end)) and separator[0] not in "?#":
        end = separator.start()
    escaped_break = _ANY_ESCAPED_BREAK if text.endswith("\\n", 0, start) else _ESCAPED_BREAK
    if escaped := escaped_break.search(text, host_start, end):
        end = escaped.start()
    # Quotes and table bars come in pairs, and chat programs write <link|label>.
    if opener in "'|<" and (closing := text.find("|" if opener == "<" else opener, host_start, end)) >= 0:
        end = closing
    return end


def link_end(text: str, start: int, authority_start: int, may_have_user: bool = True) -> int:
    # Looking only so far ahead keeps many links without a space between them linear.
    limit = authority_start + _FIRST_REACH
    while (end := end_within(text, start, authority_start, limit, may_have_user)) > limit - 16:
        limit += 3 * (limit - authority_start)
    opener = text[start - 1] if start else ""
    link = text[start:end].rstrip(CLOSING_PUNCTUATION + opener if opener in ("_", "~") else CLOSING_PUNCTUATION)
    closes_quote = link.count("'") % 2 == 1 and text.startswith("'", start + len(link), end)
    return start + len(link) + closes_quote


def _host_in(authority: str) -> Host | None:
    return read_host((split_as_browser("https://" + authority, "https").host or "").replace("\t", ""))


def host_of(link: str) -> Host | None:
    """The host that a browser would find after the scheme, if there is one."""
    return _host_in(link[end_of_run(_START_OF_LINK, link, 0, len(link)) :])


def read_on(text: str, start: int, authority_start: int, end: int, read_on_to: int) -> tuple[str | None, int]:
    """The link as a browser would end it, if that is at another host that can exist; and how far the text was read."""
    has_authority = authority_start == start or text[authority_start - 1] in "/\\]" or _WEB_SCHEME.match(text, start)
    # A link that starts inside a stretch that was read on would end at the same host.
    if not has_authority or authority_start < read_on_to:
        return None, read_on_to
    authority_end = end_of_run(_BROWSER_AUTHORITY, text, authority_start, len(text))
    if authority_end <= end:
        return None, read_on_to
    authority = text[authority_start:authority_end]
    # Whoever copies the link leaves out what follows its last label.
    for length in (len(authority.rstrip(".")), end_of_run(_UP_TO_LAST_LABEL, authority, 0, len(authority))):
        host = _host_in(authority[:length]) if authority_start + length > end else None
        if host is None or not can_exist(host):
            continue
        cut_host = _host_in(text[authority_start:end])
        if cut_host and cut_host.name == host.name:
            break
        uncut_end = authority_start + length
        if not text[uncut_end:authority_end].strip(".") and text.startswith(("/", "\\", "?", "#"), authority_end):
            rest = text[uncut_end : end_of_run(_UNTIL_NEXT_LINK, text, uncut_end, len(text))]
            uncut_end += len(rest[: _before_unmatched_bracket(rest, 0, len(rest))].rstrip(CLOSING_PUNCTUATION))
        return text[start:uncut_end], authority_end
    return None, authority_end
