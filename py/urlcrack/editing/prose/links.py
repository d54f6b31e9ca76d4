"""Links in running text.

Theory of operation. No standard says where a link ends in a sentence, so this module works in four steps.

1. One quick search finds a *sign*: the few characters that every link has, such as `:/`, `www.` or `.com/`.
2. From the sign it looks back for the start: a scheme, or the first label of a name.
3. From the start it reads on, one part at a time. The user name takes nearly anything, the host stops at punctuation,
   and the rest stops at a space or a quote. Then it gives back what belongs to the sentence.
4. If that ended the link inside its authority, a browser that is given the text would read on. Where it would reach
   another host, that reading goes along as `uncut`.

In `(see https://a.example/x_(y)), or https://b.example—c.example/z.` the first sign is the `:/` after `https`. The host
runs to the slash and the rest to the space. The second `)` has no opener inside the link, which leaves
`https://a.example/x_(y)`. The second link stops at the dash, inside its authority, so it is `https://b.example` with
the uncut reading `https://b.example—c.example/z`.

A line that is one link skips all this and is taken whole; `whole.py` decides which lines are. `bare.py` judges
the links that have no scheme, and `broken.py` those that run over a line break.
"""

import re
import string
from collections.abc import Iterator
from functools import partial
from heapq import merge
from operator import attrgetter

from urlcrack.editing.prose.bare import PATH, link_without_scheme
from urlcrack.editing.prose.broken import broken_links
from urlcrack.editing.prose.found import Found, Likelihood
from urlcrack.editing.prose.link_ends import Extent, end_of_run, host_of, link_end, read_on
from urlcrack.editing.prose.whole import PLAIN_LINK, can_exist, is_one_link
from urlcrack.syntax.suffixes import is_known_tld
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern
from urlcrack.text.spans import Stretches

_SIGNS = (
    r":(?:/|\\|(?<=[mM]ailto:)|(?<=MAILTO:)|(?<=[sS]cript:)|(?<=SCRIPT:)|(?<=data:)|(?<=[tT][pP]:)|(?<=[pP][sS]:))"
    r"|\[(?:\.|dot|DOT|:/*)\]|\((?:\.|dot|:)\)|\{\.\}|\(//|\.(?<=[wW]{3}\.)"
)
_TLD = r"\.(?P<tld>[A-Za-z]{2,24}+|xn--[a-z0-9-]++|[а-я]{2,6}+)"
_ADDRESS_WITH_PATH = r"\.[0-9]{1,3}+(?::[0-9]{1,5})?/(?=[A-Za-z])"
# A dot and a capital may start the next sentence.
_END_OF_NAME = r"(?![A-Za-z0-9_@-]|\.(?![A-Z][a-z]*+(?:[ ,!]|\.?\Z))[A-Za-z0-9])"
_find_sign = re.compile(rf"{_SIGNS}|{_TLD}(?={PATH})|{_ADDRESS_WITH_PATH}").search
_find_sign_or_tld = re.compile(rf"{_SIGNS}|{_TLD}{_END_OF_NAME}|{_ADDRESS_WITH_PATH}").search
_find_sign_or_dot = re.compile(_SIGNS + r"|\.(?=\w)").search
# Most links, with nothing in or after them that needs a closer look.
_match_plain = re.compile(
    r"https?://[a-z0-9.-]*[a-z0-9](?:(?::[0-9]+)?/[A-Za-z0-9/._~%&=+?#:@$-]*|(?::[0-9]+)?(?![ \t]+[@.\[]))"
    r"(?<![.:?])(?=[.,!;]{0,2}(?:[ \t\n]|\Z))"
).match
# The same with a path, in brackets or quotes that no Markdown label comes before.
_WITH_PATH = rf"(?=https?://[^/\s]{{1,300}}/){PLAIN_LINK}(?<![.:?])"
_match_enclosed = re.compile(rf'(?<![\](])(?:\({_WITH_PATH}\)|<{_WITH_PATH}>|"{_WITH_PATH}")').match

_SCHEME_CHARACTERS = string.ascii_letters + string.digits + "+-"
_WEB_SCHEME = lazy_pattern(r"(?:h[tx]{2}ps?|f[tx]p)\Z", re.IGNORECASE)
_WEB_LINK = lazy_pattern(r"(?:h[tx]{2}ps?|f[tx]p)[:\[]", re.IGNORECASE)
_BRACKETED_SCHEME = lazy_pattern(r"(?:[hf][tx]{0,2}p?)?\[[htxpsf]{1,5}\][txps]{0,4}\Z", re.IGNORECASE)
_COLON_AND_SLASHES = lazy_pattern(r"\[://\]|(?::|\[:\]|\(:\))[/\\]*")
_LINK_WITHOUT_SLASHES = lazy_pattern(
    r"mailto:[^\s@]{1,200}@\w|(?:java|vb)script:[^\s,.]|data:\w+/[\w.+-]+[;,]|https?:[/\\]?[\w-]{1,63}[.。．｡]\w",
    re.IGNORECASE,
)
_REST_OF_NAME = lazy_pattern(r"(?:[\w.-]|[\[({](?:\.|dot)[\])}])*+")
_ELLIPSIS = lazy_pattern(r"[\[(]?(?:…|\.\.\.)")
# In a quoted reply, each line starts with its marks.
_FOLD = lazy_pattern(r"[ \t]*+\r?\n[ \t>]*+")
_FOLDED = lazy_pattern(rf"[^<>\s]++(?:{_FOLD.pattern}[^<>\s]++){{1,{limits.FOLDED_LINES}}}(?=>)")
# Slack's <link|label>, and a wiki's [link|label] or [label|link|tip].
_AFTER_BAR = {"<": re.compile(r"([^<>\n]{0,300}+)>"), "[": re.compile(r"([^\[\]|\n]{0,300}+)[^\[\]\n]{0,300}+\]")}
_LABEL_BEFORE_BAR = lazy_pattern(r"\[([^\[\]|\n]*+)\|\Z")
_MARKDOWN_TARGET = lazy_pattern(r"\]\(h[tx]{2}ps?(?::|\[:\])//[^\W_]")
# A line that is a plain link, or one word, or starts with a link that has a query, which may hold spaces.
# Most lines start with two plain words, and are turned away first.
_LONE_WORD = lazy_pattern(
    r"\n(?![A-Za-z,.]++ [A-Za-z])"
    rf"[^\S\n]*+(?:({PLAIN_LINK})(?<![.:?])(?![^\n])|(https?://[^\s?]*+\?[^\n]*+|\S++(?=[^\S\n]*+(?![^\n]))))"
)
# With a scheme, the search finds it.
_QUOTED_WITHOUT_SCHEME = lazy_pattern(r"""[<"'`“]((?:[^<>"'`“”|:]|:(?=[0-9]))++)[>"'`”],?""")
_OTHER_LINE_BREAK = lazy_pattern(r"[\r\x0b\x85\u2028\u2029](?!\n)")
_UNFINISHED_SENTENCE = lazy_pattern(r" (?:\w+,?|\(\w*) ?\n[ \t]*\Z")


def _link_with_scheme(text: str, colon: int, searched_to: int) -> Extent | None:
    before = text[max(searched_to, colon - limits.SCHEME_LENGTH) : colon]
    scheme = before[len(before.rstrip(_SCHEME_CHARACTERS)) :].lstrip(string.digits + "+-")
    # A word may be glued to the front, as in "seehttps://".
    if (web := _WEB_SCHEME.search(scheme)) and "+" not in scheme and scheme.lower() not in ("sftp", "tftp"):
        scheme = web[0]
    if "]" in before[-6:] and (bracketed := _BRACKETED_SCHEME.search(before)):
        is_web = _WEB_SCHEME.fullmatch(bracketed[0].replace("[", "").replace("]", ""))
        scheme, web = (bracketed[0], is_web) if is_web else (scheme, web)
    start, authority_start = colon - len(scheme), end_of_run(_COLON_AND_SLASHES, text, colon, len(text))
    slashes = text.count("/", colon, authority_start) + (text.count("\\", colon, authority_start) if web else 0)
    if len(scheme) < 2 or (slashes < 2 and not _LINK_WITHOUT_SLASHES.match(text, start)):
        return None
    end = link_end(text, start, authority_start, may_have_user=bool(slashes or web))
    if not any(map(str.isalnum, text[authority_start:end])):
        return None
    return Extent(start - len("jdbc:") if text.endswith("jdbc:", searched_to, start) else start, authority_start, end)


def _link_at(text: str, sign: re.Match[str], searched_to: int, least: Likelihood) -> Extent | None:
    if sign[0] == "(//":
        # Markdown and CSS mark such a reference as a link.
        start, is_marked = sign.start() + 1, text.endswith(("]", "url"), 0, sign.start())
        return Extent(start, sign.end(), link_end(text, start, sign.end())) if is_marked else None
    if ":" in sign[0][:2]:
        return _link_with_scheme(text, sign.start(), searched_to)
    return link_without_scheme(text, sign, searched_to, least)


def _unfolded_end(text: str, start: int, end: int) -> int:
    """RFC 3986 lets a link in angle brackets run over several lines."""
    may_be_folded = text.endswith("<", 0, start) and text[end : end + 1].isspace()
    return folded.end() if may_be_folded and (folded := _FOLDED.match(text, start)) else end


def _with_bar(text: str, extent: Extent, end: int) -> tuple[int, str | None, int] | None:
    """Where a bar divides a link from its label: the link's end, the label, and where the search goes on."""
    opener, bar = text[extent.start - 1], text.find("|", extent.authority_start, end + 1)
    if opener == "|":
        before = _LABEL_BEFORE_BAR.search(text, max(extent.start - 300, 0), extent.start)
        return (end if bar < 0 else bar, before[1] or None, end if bar < 0 else bar) if before else None
    after = _AFTER_BAR[opener].match(text, bar + 1) if bar >= 0 else None
    if after is None:
        return None
    # In square brackets, an address after the bar is where Jira goes, so it is searched as a link.
    return (bar, None, bar) if opener == "[" and "://" in after[1] else (bar, after[1] or None, after.end())


def _readings(written: str) -> list[str]:
    """The link without spaces or JSON's escapes. A live link before a space counts too, if joining changes its host."""
    pieces = (_FOLD.sub(" ", written) if "\n" in written else written).split()
    url = "".join(pieces)
    if ":\\/\\/" in url[:20]:
        url = url.replace("\\/", "/").replace("\\u0026", "&")
    live_host = host_of(pieces[0]) if len(pieces) > 1 and url.lower().startswith("http") else None
    return [pieces[0], url] if live_host and can_exist(live_host) and live_host != host_of(url) else [url]


def _whole_lines(text: str) -> Iterator[Found]:
    for line in _LONE_WORD.finditer("\n" + text):
        if line[1]:
            yield Found(line.start(1) - 1, line.end(1) - 1, line[1])
            continue
        start, word = line.start(2) - 1, line[2].rstrip()
        if quoted := _QUOTED_WITHOUT_SCHEME.fullmatch(word):
            start, word = start + 1, quoted[1]
        # Where a sentence runs on from the line above, the closing punctuation is the sentence's.
        ends_a_sentence = word[-1] in ".,;:!?)" and _UNFINISHED_SENTENCE.search(text, max(start - 40, 0), start)
        if not ends_a_sentence and is_one_link(word, is_cell=False):
            yield Found(start, start + len(word), word)


def _unbroken_links(text: str, least: Likelihood, bare_domains: bool, has_lines: bool) -> Iterator[Found]:
    find_sign = _find_sign_or_dot if bare_domains else _find_sign if least is Likelihood.LINK else _find_sign_or_tld
    whole_lines = _whole_lines(text) if has_lines else iter(())
    line = next(whole_lines, None)
    # No look back goes beyond the last link or label, and no look ahead is repeated, so the time stays linear.
    position = searched_to = labelled_to = read_on_to = 0
    while True:
        while line and line.start == searched_to + 1:
            # In a list of links, there is nothing between the lines to search.
            yield line
            position = searched_to = line.end
            line = next(whole_lines, None)
        sign = find_sign(text, position)
        while line and (sign is None or line.start <= sign.start()):
            if line.start >= searched_to:
                yield line
                searched_to = line.end
                position = max(position, searched_to)
            line = next(whole_lines, None)
        if sign is None:
            return
        colon = sign.start()
        if colon < position:
            continue
        position = sign.end()
        if sign.lastgroup and not is_known_tld(sign["tld"].lower()) and not sign[0].startswith(".xn--"):
            continue
        start = colon - (5 if text[colon - 1] == "s" else 4)
        if start >= searched_to and text[start - 1 : start] in " \n\t" and (plain := _match_plain(text, start)):
            position = searched_to = plain.end()
            yield Found(start, position, text[start:position])
            continue
        if start > searched_to and (plain := _match_enclosed(text, start - 1)):
            position = searched_to = plain.end() - 1
            yield Found(start, position, text[start:position])
            continue
        extent = _link_at(text, sign, searched_to, least)
        if extent is None:
            # The rest of this name is no link either.
            is_inside_name = ":" not in sign[0] and not sign.lastgroup
            position = end_of_run(_REST_OF_NAME, text, position, len(text)) if is_inside_name else position
            continue
        start, end = extent.start, _unfolded_end(text, extent.start, extent.end)
        position = searched_to = max(end, position)
        label = None
        if text.endswith(("](", "](<"), 0, start):
            opening, labelled_to = text.rfind("[", labelled_to, start), start
            label = text[opening + 1 : text.rindex("]", 0, start)] if opening >= 0 else None
        elif text.endswith("[", 0, start) and _MARKDOWN_TARGET.match(text, end):
            # This is the label of the next link.
            continue
        elif text.startswith(("<", "[", "|"), start - 1) and (barred := _with_bar(text, extent, end)):
            end, label, position = barred
            searched_to = position
        uncut, read_on_to = read_on(text, start, extent.authority_start, end, read_on_to)
        if ellipsis := _ELLIPSIS.match(text, end):
            uncut = uncut or text[start : ellipsis.end()]
        for url in _readings(text[start:end]):
            yield Found(start, end, url, label, uncut or extent.glued, extent.likelihood)


def _with_broken_links(text: str, least: Likelihood, bare_domains: bool) -> Iterator[Found]:
    """A broken link takes the place of its pieces. A piece that has a scheme of its own stays."""
    links_in = partial(_unbroken_links, least=Likelihood.UNLIKELY, bare_domains=False, has_lines=False)
    broken = list(broken_links(text, links_in, by_chance=least is Likelihood.UNLIKELY and not bare_domains))
    pieces = _unbroken_links(text, least, bare_domains, has_lines=True)
    if not broken:
        return pieces
    by_start = {each.start: each for each in broken if each.likelihood is not Likelihood.UNLIKELY}
    joined, kept = Stretches((each.start, each.end) for each in by_start.values()), []
    for piece in pieces:
        if (whole := by_start.get(piece.start)) and piece.end >= whole.end:
            by_start[piece.start] = piece
        elif whole:
            by_start[piece.start] = whole._replace(
                label=piece.label, likelihood=max(whole.likelihood, piece.likelihood)
            )
        elif not joined.within((piece.start, piece.start + 1)) or _WEB_LINK.match(piece.url):
            kept.append(piece)
    by_chance_only = (each for each in broken if each.likelihood is Likelihood.UNLIKELY)
    return merge(by_start.values(), kept, by_chance_only, key=attrgetter("start"))


def find_links(
    text: str, least: Likelihood = Likelihood.LINK, *, bare_domains: bool = False, has_lines: bool = True
) -> Iterator[Found]:
    """Each link in order, down to the `least` likely. With `bare_domains`, every name and address is a sure link.

    Without `has_lines`, as in a script, standing alone on a line makes nothing a link, and no lines are joined.
    """
    least = Likelihood.UNLIKELY if bare_domains else least
    text = _OTHER_LINE_BREAK.sub("\n", text) if has_lines else text
    if has_lines and "\n" in text:
        links = _with_broken_links(text, least, bare_domains)
    else:
        links = _unbroken_links(text, least, bare_domains, has_lines)
    if bare_domains:
        return (each._replace(likelihood=Likelihood.LINK) for each in links)
    return (each for each in links if each.likelihood >= least)
