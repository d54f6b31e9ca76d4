"""Defanging makes a link unclickable for tickets and chat; refanging undoes it."""

import re

from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.patterns import lazy_pattern

_INSIDES = r"\.|dot|:|:/|://|/|//|@|at|\\|[。．｡]"
_IN_BRACES = r"\.|dot|:|://|at|@"
# Doubled braces are a template's placeholder, as in {{.}}.
_MARKER = lazy_pattern(
    rf" ?\[ ?({_INSIDES}) ?\] ?| ?(?!(?<=\{{)\{{(?:{_IN_BRACES})\}}\}})[({{]({_IN_BRACES})[)}}] ?", re.IGNORECASE
)
# A bracket with no partner, as in a[.b, a.]b and http[://. A pair, as in [::1] or filter[.name], is content.
_HALF_MARKER = lazy_pattern(
    r"\[[^\[\]\s]*+\]|(?<=\w)(?:\[([.@](?=\w)|:(?=//|\d))|([.@](?=\]\w)|:(?=\](?://|\d))|://(?=\]\w))\])"
)
# a\.b\.c, unless a plain or bracketed dot shows that the backslash is the link's own.
_HAS_ESCAPED_DOTS = lazy_pattern(r"(?![/\\])[^.\\]*+\\\.\w")
_PATH_BEGUN = lazy_pattern(r"[^/:\[\]]/|[?#]|\[/\]")
# Brackets round some letters of the scheme, as in h[tt]ps.
_BRACKETS_IN_SCHEME = lazy_pattern(
    r"(?<![A-Za-z0-9])(?=[][htxpsf]{5,8}:[/\\])([htxpf]{0,4})\[([htxpsf]{1,4})\]([txps]{0,4})", re.IGNORECASE
)
_WEB_SCHEME = lazy_pattern(r"h[tx]{2}ps?|f[tx]p", re.IGNORECASE)
# Every marker has a bracket or a backslash, and every defanged scheme ends in one of these ways.
_may_be_defanged = re.compile(
    r"[\[\]({\\]|:/(?i:(?<=[x*_]p:/)|(?<=[x*_]ps:/)|(?<=xtp:/)|(?<=xtps:/)|(?<=w:/)|(?<=ws:/))"
).search
_WORDS = {"dot": ".", "at": "@"}
_SCHEME = lazy_pattern(
    r"(?<![A-Za-z0-9])(?:(?:h[x*_]{2,3}p|hxtp|htxp|meow|(f)xp)(s?)|\[(https?|ftp)\])(?=:[/\\])", re.IGNORECASE
)

_LIVE_SCHEME = lazy_pattern(r"(?<![A-Za-z0-9])(?:(ht)|f)tps?(?=:[/\\])", re.IGNORECASE)
_LIVE_MARKS = lazy_pattern(
    r"(?P<done>\[[.:/\\@。．｡]\])"
    r"|:(?=[/\\])"
    r"|(?<=\S)[.。．｡](?=\S)"
    r"|(?:\A|(?<=\s))[/\\](?=[/\\])"
    r"|(?:(?<=script)|(?<=data)|(?<=mailto)|(?<=http)|(?<=https)):(?=\S)",
    re.IGNORECASE,
)
_LEADING_SCHEME = lazy_pattern(r"\A([\x00-\x20]*[A-Za-z][A-Za-z0-9+\t\n\r-]*):(?=\S)")


def _is_content(marker: re.Match[str]) -> bool:
    """In a path, filter[at], Foo_(dot) and a lone bracket are, unless the host was defanged in the same way."""
    before = marker.string[max(marker.start() - 300, 0) : marker.start()].rpartition(" ")[2]
    return bool(_PATH_BEGUN.search(before)) and marker[0].strip() not in before[: before.rfind("/")]


def _unmark(match: re.Match[str]) -> str:
    inside = match[match.lastindex or 0]
    if inside.lower() not in _WORDS:
        return inside
    return match[0] if _is_content(match) else _WORDS[inside.lower()]


def _unmark_half(match: re.Match[str]) -> str:
    return match[match.lastindex] if match.lastindex and not _is_content(match) else match[0]


def _unbracketed(match: re.Match[str]) -> str:
    letters = "".join(match.groups())
    return letters if _WEB_SCHEME.fullmatch(letters) else match[0]


def _real_scheme(match: re.Match[str]) -> str:
    return match[3] or ("ftp" if match[1] else "http") + match[2].lower()


def refang(text: URLOrText) -> str:
    """Undo `hxxps[:]//a[.]b` and its other spellings."""
    text = as_text(text)
    if not _may_be_defanged(text):
        return text
    if _HAS_ESCAPED_DOTS.match(text):
        text = text.replace("\\.", ".")
    text = _MARKER.sub(_unmark, text)
    if "[" in text or "]" in text:
        text = _HALF_MARKER.sub(_unmark_half, text)
        text = _BRACKETS_IN_SCHEME.sub(_unbracketed, text)
    return _SCHEME.sub(_real_scheme, text)


def defang(text: URLOrText) -> str:
    """Make every link in the text unclickable, also those inside other links."""
    text = _LIVE_SCHEME.sub(lambda match: "hxx" + match[0][3:] if match[1] else "fx" + match[0][2:], as_text(text))
    text = _LEADING_SCHEME.sub(r"\1[:]", text)
    return _LIVE_MARKS.sub(lambda match: match["done"] or f"[{match[0]}]", text)
