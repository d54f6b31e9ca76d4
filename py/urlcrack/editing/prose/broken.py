"""Whether a link goes on in the next line.

A list has one link on each line, and a log or a letter has other words there, so a line break ends a link unless
something speaks against that: the link is unfinished, or the next word can only be the rest of one. Where the first
line is a link without the rest too, or the rest is one without the first line, that reading goes along.
"""

import re
from collections.abc import Callable, Iterator

from urlcrack.editing.fang import refang
from urlcrack.editing.prose.bare import PATH
from urlcrack.editing.prose.found import Found, Likelihood
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.hosts_in_text import IPV4
from urlcrack.syntax.suffixes import is_known_tld, tld_exists
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_NEW_LINE = (
    r"[(\[]?(?:(?![tx]{1,2}ps?[:\[])[A-Za-z]{3,8}(?:://|\[:)|mailto:"
    rf"|[0-9]{{4}}[-/][0-9]{{2}}[-/][0-9]{{2}}[T ]|{IPV4}[ \t])"
)
# A line's first word, unless it starts a link or a log's record. In a quoted reply, each line starts with its marks.
_NEXT_WORD = lazy_pattern(rf'\n(?<![\n"]\n)[ \t>]*+(?!{_NEW_LINE})([^\s<>"]++)')
_LINE_END = lazy_pattern(r"[ \t\r]*+(?:\n|\Z)")
_may_be_link = re.compile(r"[.\[:/]\S*\w|://").search
_START = lazy_pattern(r"://|\bwww\.|\[\.\]", re.IGNORECASE)
_SCHEME = lazy_pattern(r"(?i:h[tx]{2}ps?|ftp)(?:\[://\]|(?::|\[:\])//)")
# The host in which the text ends: the link's own, or that of a link inside it.
_OPEN_HOST = lazy_pattern(r"(?:\A|//\]?|%2F%2F)((?:(?!%2F)[^/?#&])*+)(?<!%)(?<!%2)\Z", re.IGNORECASE)
_HOST = lazy_pattern(r"(?:[^/?#@]*@)?([\w.-]*+)")
_AUTHORITY = lazy_pattern(r"[\w.:@\[\]-]++")
_REST_OF_HOST = lazy_pattern(r"[.@-]\w|\[\.\]\w|:[^/@]*+@")
_OWN_NAME = lazy_pattern(rf"[(\[]?([^\W_][\w.-]*+)(?={PATH}|:[0-9]|[#.,;:!?)\]]|\Z)")
_HAS_PATH = lazy_pattern(rf"[\w.\[\]-]*+{PATH}")
_AFTER_HOST = lazy_pattern(r"/(?:[\w?#~@]|\Z)|\?[\w-]++=|:[0-9]++/")
_REST_OF_PORT = lazy_pattern(r"[0-9]{1,5}+/[A-Za-z]")
_DATE_OR_ADDRESS = lazy_pattern(rf"\[?(?:[0-9]{{1,4}}[-/:.][0-9A-Za-z]{{1,3}}[-/:.][0-9]|{IPV4})")
_UNFINISHED_PATH = lazy_pattern(r"(?:[?&][\w.-]++=|&|[a-z]-)\Z")
_BROKEN_ESCAPE = lazy_pattern(r"%(?:\n[0-9A-F]|[0-9A-F]\n)[0-9A-F]")
_REST_OF_PATH = lazy_pattern(r"[/.][a-z0-9]|[?&#][\w.-]++=|\S*?(?:%[0-9A-F]{2}|[?&][\w.-]++=)")
# After a slash: a further path, a file, or an id, which mixes letters with digits or capitals.
_SEGMENT = lazy_pattern(
    r"[\w.-]++/[\w-]*+[/.-]\w|[\w-]++\.(?:html?|php|aspx?|pdf)\b|(?=[\w-]{5})[\w-]*?(?:[A-Za-z][0-9]++[A-Za-z]|[a-z][A-Z]{2})"
)
_PIECE = lazy_pattern(r"[\w/.~%&=+?#:@$!*,;-]*\w[/=.,;!?)\]'_-]*+", re.ASCII)
_LETTERS = lazy_pattern(r"[a-z]*+")
_LONG_PIECE = 40


def _exists(name: str) -> bool:
    host = read_host(name)
    return host is not None and (name in (host.address, "localhost") or ("." in name and is_known_tld(host.tld)))


def _host_at(text: str) -> str:
    name: str = _HOST.findall(refang(text[: limits.BARE_NAME_LENGTH]))[0]
    return name.partition("..")[0].rstrip(".")


def _is_link_itself(word: str) -> bool:
    name = _OWN_NAME.match(refang(word[: limits.BARE_NAME_LENGTH]))
    return name is not None and _exists(name[1].rstrip("."))


def _completes_tld(link: str, word: str) -> bool:
    """As in `https://a.co⏎m-x.top`. In a list, the second line would have a scheme like the first."""
    letters: str = _LETTERS.findall(word)[0]
    host = _open_host(link) if letters and _SCHEME.search(link) and not word.startswith("www") else None
    return host is not None and _exists(name := refang(host)) and tld_exists(name.rpartition(".")[2] + letters)


def _host_goes_on(link: str, host: str, word: str, ends_line: bool) -> bool:
    """`host` is as much of the host as `link` has."""
    first, joined = _host_at(host), _host_at(host + word)
    if not _exists(joined) or (word[:4].lower() == "www." and host):
        return False
    if not _exists(first) or refang(host + "a").endswith(("-a", "@a")) or host.endswith(("[.]", "[.", "[")):
        # Without a scheme, the line may as well end in a word of a sentence.
        return bool(_START.search(link)) or host.endswith("-") or not ("@" in word or _is_link_itself(word))
    if joined == first and "@" not in word:
        return bool(_AFTER_HOST.match(word)) or (":" in host and bool(_REST_OF_PORT.match(word)))
    if host.endswith("."):
        # The dot may end a sentence.
        return bool(_HAS_PATH.match(word)) or (ends_line and word.islower() and bool(_START.search(link)))
    if _REST_OF_HOST.match(word):
        return True
    return ":" in host if "@" in word else not _is_link_itself(word) or _completes_tld(link, word)


def _path_goes_on(link: str, word: str, is_all: bool, follows_full_line: bool) -> bool:
    if _DATE_OR_ADDRESS.match(word) or "@" in word.partition("/")[0] or _is_link_itself(word):
        return False
    if _REST_OF_PATH.match(word) or (link[-1] in "/=?#" and _SEGMENT.match(word)):
        return True
    if _BROKEN_ESCAPE.search(link[-2:] + "\n" + word[:2]):
        return True
    is_word = word.rstrip(".,:!").istitle() and word.rstrip(".,:!").isalpha()
    may_go_on = is_all or _UNFINISHED_PATH.search(link[-80:]) or (follows_full_line and _SEGMENT.match(word))
    return bool(may_go_on) and not is_word and bool(_PIECE.fullmatch(word))


def _open_host(link: str) -> str | None:
    host = _OPEN_HOST.search(link, max(len(link) - limits.BARE_NAME_LENGTH, 0))
    return host[1] if host else None


def _goes_on(link: str, word: str, ends_line: bool, is_all: bool, follows_full_line: bool) -> bool:
    """`is_all` says that the text holds nothing but these two pieces."""
    scheme = _SCHEME.search(link[-12:] + word[:12])
    if scheme and scheme.start() < len(link[-12:]) < scheme.end():
        return True
    host = _open_host(link)
    if host is not None and _host_goes_on(link, host, word, ends_line):
        return True
    is_in_path = host is None or "/" in link.removesuffix(host).partition("//")[2]
    return is_in_path and _path_goes_on(link, word, is_all, follows_full_line)


def _other_reading(pieces: list[str], url: str) -> str | None:
    """The link without its later lines, or else its second line alone. A doubt about a host comes first."""
    for count in range(1, len(pieces)):
        front = "".join(pieces[:count])
        host = _open_host(front)
        if host and _exists(first := _host_at(host)) and first != _host_at(host + pieces[count]):
            return refang(front).removesuffix(".") if front.endswith("[.]") else front.rstrip(".-@")
        if host and _is_link_itself(pieces[count]):
            return url[len(front) :]
    return None if _open_host(pieces[0]) is not None or _UNFINISHED_PATH.search(pieces[0]) else pieces[0].rstrip(".,?")


def broken_links(text: str, links_in: Callable[[str], Iterator[Found]], by_chance: bool) -> Iterator[Found]:
    """The links that run over a line break, in order. `links_in` searches one word.

    With `by_chance`, also the unlikely link that two lines spell if each is a link of its own.
    """
    done, is_raw_email = 0, "=3D" in text and "=\n" in text
    for below in _NEXT_WORD.finditer(text):
        if below.start() < done:
            continue
        above = text[text.rfind("\n", 0, below.start()) + 1 : below.start()]
        words = above.rsplit(None, 1)
        if not words or not _may_be_link(words[-1][-100:] + below[1][:100]):
            continue
        last = words[-1].lstrip(">")
        start = below.start() - len(above) + len(above.rstrip()) - len(last)
        pieces, end = _pieces(text, last, start, below, is_raw_email)
        last = pieces[0]
        is_chance = len(pieces) == 1
        if is_chance and not (by_chance and "." in last and _open_host(last) and below[1].count(".") == 1):
            continue
        pieces, end = ([last, below[1]], below.end()) if is_chance else (pieces, end)
        joined = "".join(pieces)
        found = next((each for each in links_in(joined) if each.start < len(last) < each.end), None)
        if found is None or start + found.start < done:
            continue
        pieces[0] = last[found.start :]
        uncut = found.uncut or _other_reading(pieces, found.url)
        found = found._replace(start=start + found.start, end=end - len(joined) + found.end, uncut=uncut)
        if is_chance:
            yield found._replace(uncut=None, likelihood=Likelihood.UNLIKELY)
        elif (
            found.likelihood is Likelihood.LINK or last.endswith("-") or ("." in last and _REST_OF_HOST.match(below[1]))
        ):
            done = found.end
            yield found
            # Each line is a link too, and only the first fits into `uncut`.
            if _completes_tld(pieces[0], below[1]) and _is_link_itself(below[1]):
                for each in links_in(below[1]):
                    yield each._replace(start=below.start(1) + each.start, end=below.start(1) + each.end)


def _may_be_middle_of_host(link: str, word: str) -> bool:
    host = _open_host(link)
    if host is None or not _START.search(link) or not _AUTHORITY.fullmatch(word):
        return False
    return not _exists(_host_at(host)) or host.endswith("-") or bool(_REST_OF_HOST.match(word)) or ":" in host


def _pieces(text: str, last: str, start: int, first: re.Match[str], is_raw_email: bool) -> tuple[list[str], int]:
    """The word that ends a line with the words that continue it, and where the last of them ends."""
    pieces, link, count, end = [last], last, 1, start
    below: re.Match[str] | None = first
    while below and len(pieces) <= limits.WRAPPED_LINES:
        word, line_end = below[1], _LINE_END.match(text, below.end())
        is_all = start == 0 and len(text) - below.end() < 4 and line_end is not None and bool(_START.search(link))
        # Raw email and shells mark a break. No host ends in either mark.
        is_marked = link.endswith(("=", "\\")) and word[0] != "-" and _REST_OF_HOST.match(word) and _open_host(link)
        if is_soft_break := is_marked or (is_raw_email and link.endswith("=")):
            link, pieces[-1] = link[:-1], pieces[-1][:-1]
        if is_soft_break or _goes_on(link, word, line_end is not None, is_all, len(pieces[-1]) >= _LONG_PIECE):
            count, end = len(pieces) + 1, below.end()
        # Such a piece counts only if a later one completes the host.
        elif len(pieces) - count > 1 or not _may_be_middle_of_host(link, word):
            break
        pieces.append(word)
        link += word
        below = _NEXT_WORD.match(text, line_end.end() - 1) if line_end else None
    return pieces[:count], end
