"""Links in running text.

A quick search finds the few characters that every link has, and only then is its start and end worked out.
"""

import re
import string
from collections.abc import Iterator

from urlcrack.editing.fang import refang
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.suffixes import is_known_tld, tld_exists

_SIGNS = (
    r":(?:/|\\|(?<=[mM]ailto:)|(?<=MAILTO:)|(?<=[sS]cript:)|(?<=data:)|(?<=http:)|(?<=https:))"
    r"|\[(?:\.|dot|DOT|:/*)\]|\((?:\.|dot|:)\)|\{\.\}|\(//|\.(?<=[wW]{3}\.)"
)
_find_sign = re.compile(_SIGNS).search
_find_sign_or_dot = re.compile(_SIGNS + r"|\.(?=\w)").search

_SCHEME_CHARACTERS = string.ascii_letters + string.digits + "+-"
_WEB_SCHEME = re.compile(r"(?:h[tx]{2}ps?|f[tx]p)\Z", re.IGNORECASE)
_NAME_BACKWARDS = re.compile(r"[\w.-]*")
_REST_OF_NAME = re.compile(r"(?:[\w.-]|[\[({](?:\.|dot)[\])}])*+")
_NAME_LENGTH = 400
_AFTER_SCHEME = re.compile(r"(?:\[://\]|(?::|\[:\]|\(:\))(?:\\?/|\\){0,4})")
_WITHOUT_SLASHES = re.compile(
    r"mailto:[^\s@]{1,200}@\w|(?:java|vb)script:[^\s,.]|data:\w+/[\w.+-]+[;,]|https?:/?[\w-]{1,63}\.\w",
    re.IGNORECASE,
)

# Wide and curly punctuation ends a link, since Chinese and Japanese prose has no spaces.
_STOPS = r"\s<>\"`\x00-\x1f\x7f、。，；：！？（）【】〈〉《》「」『』〔〕［］｛｝｜“”‘’«»„…．｡"
_USERINFO = re.compile(r"[^\s/?#<>]{0,4000}@(?=[\w\[%])")
# Punctuation stays in a host where more of a name follows it, since a browser would read on too.
_HOST = re.compile(
    rf"(?: ?\[\.\] ?(?=\w)|[^{_STOPS}/?#,;|'—\[]++|\["
    r"|[。．｡](?=[A-Za-z0-9-]+[./。]|[a-z]{2})"
    r"|[,;'](?=\.\w|(?!www\.)[\w-]{1,63}(?:\.[\w-]{1,63}){1,9}/))*+"
)
_WIDE_PROSE = re.compile("[、。，；：！？）][\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]")
# A line break as logs write it.
_ESCAPED_BREAK = re.compile(r"\\[nrt](?=h[tx]{2}p|\\[nrt]|\Z)")
_REST = re.compile(rf"[^{_STOPS}]*")
_FOLDED = re.compile(r"[^<>\s]+(?:[ \t]*\r?\n[ \t]*[^<>\s]+){1,50}(?=>)")
_BRACKET = re.compile(r"[()\[\]{}]")
_OPENER = {")": "(", "]": "[", "}": "{"}
_NEXT_LINK = re.compile(r"[,;|](?=h[tx]{2}ps?[:\[])|[?#]")
_PROSE_AFTER_TLD = re.compile(r"\.([a-z]{2,24})(?=[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af][^.]*\Z)")
_TRAILING = ".,;:!?'*\\|([{"
_LABEL_LENGTH = 2000
_match_plain = re.compile(
    r"//[a-z0-9.-]*[a-z0-9](?::[0-9]+)?(?:/[A-Za-z0-9/._~%&=+?#:@$-]*)?(?<![.:?])(?=[.,]?(?:\s|\Z))"
).match


def _before_unmatched_bracket(text: str, start: int, end: int) -> int:
    opened: list[str] = []
    for bracket in _BRACKET.finditer(text, start, end):
        if bracket[0] not in _OPENER:
            opened.append(bracket[0])
        elif not opened or opened.pop() != _OPENER[bracket[0]]:
            return bracket.start()
    return end


def _run_end(pattern: re.Pattern[str], text: str, start: int, limit: int) -> int:
    match = pattern.match(text, start, limit)
    return match.end() if match else start


def _end_within(text: str, start: int, host_start: int, limit: int, has_host: bool) -> int:
    opener = text[start - 1] if start else " "
    # What stands before an @ is no reason to stop, or the decoy would pass for the link.
    after_user = _run_end(_USERINFO, text, host_start, limit) if has_host else host_start
    userinfo = text[host_start:after_user]
    closer = {"(": ")", "[": "]", "{": "}"}.get(opener, opener)
    if (
        "](" in userinfo
        or _WIDE_PROSE.search(userinfo)
        or '","' in userinfo
        or (closer in ")]}\"'|`" and closer in userinfo)
    ):
        after_user = host_start
    end = host_end = _run_end(_HOST, text, after_user, limit)
    is_web = host_start == start or _WEB_SCHEME.match(text[start:host_start].partition(":")[0])
    if not is_web or text[end : end + 1] in ("/", "?", "#"):
        end = _run_end(_REST, text, end, limit)
    if (glued := _PROSE_AFTER_TLD.search(text, after_user, host_end)) and tld_exists(glued[1]):
        end = glued.end()
    end = _before_unmatched_bracket(text, after_user, end)
    if (separator := _NEXT_LINK.search(text, host_end, end)) and separator[0] not in "?#":
        end = separator.start()
    if escaped := _ESCAPED_BREAK.search(text, after_user, end):
        end = escaped.start()
    if opener in "'|<" and (closing := text.find("|" if opener == "<" else opener, after_user, end)) >= 0:
        end = closing
    return end


def _link_end(text: str, start: int, host_start: int, has_host: bool = True) -> int:
    # Looking only so far ahead keeps many links without a blank between them linear.
    reach = 4096
    while (end := _end_within(text, start, host_start, host_start + reach, has_host)) > host_start + reach - 16:
        reach *= 4
    opener = text[start - 1] if start else ""
    link = text[start:end].rstrip(_TRAILING + opener if opener in ("_", "~") else _TRAILING)
    closes_quote = link.count("'") % 2 == 1 and text.startswith("'", start + len(link), end)
    return start + len(link) + closes_quote


def _with_scheme(text: str, colon: int, floor: int) -> tuple[int, int] | None:
    before = text[max(floor, colon - 32) : colon]
    scheme = before[len(before.rstrip(_SCHEME_CHARACTERS)) :].lstrip(string.digits + "+-")
    if (web := _WEB_SCHEME.search(scheme)) and "+" not in scheme and scheme.lower() not in ("sftp", "tftp"):
        scheme = web[0]
    start, host_start = colon - len(scheme), _run_end(_AFTER_SCHEME, text, colon, len(text))
    slashes = text.count("/", colon, host_start) or text.count("\\", colon, host_start) * bool(web)
    if len(scheme) < 2 or (slashes < 2 and not _WITHOUT_SLASHES.match(text, start)):
        return None
    end = _link_end(text, start, host_start, has_host=bool(slashes or web))
    if not any(map(str.isalnum, text[host_start : min(end, host_start + 50)])):
        return None
    return (start - 5 if text.endswith("jdbc:", floor, start) else start), end


def _without_scheme(text: str, sign: re.Match[str], floor: int) -> tuple[int, int] | None:
    before = text[max(floor, sign.start() - 254) : sign.start()]
    before = before.removesuffix(" ") if sign[0] == "[.]" else before
    name = before[len(before) - _run_end(_NAME_BACKWARDS, before[::-1], 0, len(before)) :].lstrip(".-_")
    is_www = (name.lower().endswith("www") and not name[-4:-3].isascii()) or name.lower() == "www"
    start = max(floor, sign.start() - 254) + len(before) - (3 if is_www else len(name))
    if not name or (start and text[start - 1] in "@/\\"):
        return None
    # The name is judged on a short stretch first: most dots belong to no link.
    head = text[start : _end_within(text, start, start, start + _NAME_LENGTH, has_host=False)]
    authority = re.split("[/?#]", refang(head), maxsplit=1)[0].rstrip(_TRAILING + "_~")
    return (start, _link_end(text, start, start, has_host=False)) if _is_a_site(authority, is_www) else None


def _is_a_site(authority: str, is_www: bool) -> bool:
    host = read_host(re.sub(r":[0-9]{1,5}\Z", "", authority.rpartition("@")[2] if is_www else authority))
    if host is None or host.name.count(".") < 1 + (is_www and "@" not in authority):
        return False
    if host.address:
        return is_www or authority.startswith(host.address)
    tld = host.tld
    return is_known_tld(tld) or (is_www and tld.isalnum())


def _markdown_label(text: str, start: int) -> str | None:
    if not text.endswith(("](", "](<"), 0, start):
        return None
    opening = text.rfind("[", max(0, start - _LABEL_LENGTH), start)
    return text[opening + 1 : text.rindex("]", 0, start)] if opening >= 0 else None


def find_links(text: str, bare_domains: bool = False) -> Iterator[tuple[int, str, str | None]]:
    """The position, the refanged URL and the Markdown label of each link."""
    search = _find_sign_or_dot if bare_domains else _find_sign
    position = floor = 0
    while sign := search(text, position):
        at, position = sign.span()
        scheme = "https" if text.endswith("https", floor, at) else "http" if text.endswith("http", floor, at) else ""
        start = at - len(scheme)
        if scheme and text[start - 1 : start] in " \n\t" and (plain := _match_plain(text, at + 1)) and sign[0] == ":/":
            position = floor = plain.end()
            yield start, text[start:floor], None
            continue
        if sign[0] == "(//":
            # Markdown and CSS mark such a reference as a link.
            span = (at + 1, _link_end(text, at + 1, position)) if text.endswith(("]", "url"), 0, at) else None
        else:
            span = _with_scheme(text, at, floor) if ":" in sign[0] else _without_scheme(text, sign, floor)
        if span is None:
            # The rest of this name is no link either.
            position = position if ":" in sign[0] else _run_end(_REST_OF_NAME, text, position, len(text))
            continue
        start, end = span
        if (
            start
            and text[start - 1] == "<"
            and text[end : end + 1].isspace()
            and (folded := _FOLDED.match(text, start))
        ):
            end = folded.end()
        position = floor = max(end, position)
        url = "".join(text[start:end].split())
        if ":\\/\\/" in url[:20]:
            url = url.replace("\\/", "/").replace("\\u0026", "&")
        if not text.startswith(("](http", "](hxxp"), end):
            yield start, url, _markdown_label(text, start)
