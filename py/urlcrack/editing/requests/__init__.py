"""The URL in a pasted curl command, PowerShell web request or HTTP request."""

import re
from collections.abc import Iterator
from itertools import pairwise

from urlcrack.editing.requests import http
from urlcrack.editing.requests.request import Request, Word
from urlcrack.syntax.url import try_url
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_CMDLET = "invoke-(?:webrequest|restmethod)|iwr|irm"
_PROGRAM = lazy_pattern(rf"(?:[\w./-]{{0,80}}/|\.\\)?curl(?:\.exe)?|({_CMDLET})", re.IGNORECASE)
# A code fence, comments, and a prompt.
_FRONT = lazy_pattern(
    r"(?:```\w*+\s++|`)?(?:# (?!curl )[^\n]*+\n\s*+)*+(?:(?:[$%#>❯&]|PS[^>\n]{0,200}>|\S{1,200}[$#%]) ++)?(?:sudo ++)?"
)
# Chrome's "Copy as PowerShell" sets up a session first.
_COMMAND = lazy_pattern(rf"(?:{_PROGRAM.pattern}) |(\$session = New-Object )", re.IGNORECASE)
_TAKES_A_VALUE = lazy_pattern(r"-(?!use[bd]|skip|allow|disable|passthru|resume|noproxy|verbose)", re.IGNORECASE)
_BARE_LINK = lazy_pattern(r"\w[\w-]*+(?:\.[\w-]++)++(?:[:/?]|\Z)")


def _command_start(text: str) -> re.Match[str] | None:
    front = _FRONT.match(text)
    return _COMMAND.match(text, front.end() if front else 0)


def starts_request(text: str) -> bool:
    if " " not in text and not text.startswith(":"):
        return False
    is_like_one = _command_start(text) or http.REQUEST_LINE.match(text) or http.PSEUDO_HEADER.match(text)
    return bool(is_like_one) and try_url(text) is None


def _of_cmdlet(words: list[Word]) -> Request:
    kind = "PowerShell command"
    named = {name.text.lower(): value for name, value in pairwise(words)}
    url = named.get("-uri") or next((word for word in words if re.match("(?i)https?://", word.text)), None)
    # Without a scheme, it is the first word that is no option's value.
    unnamed = (word for before, word in pairwise([Word(""), *words]) if not _TAKES_A_VALUE.match(before.text))
    url = url or next((word for word in unnamed if _BARE_LINK.match(word.text)), None)
    if url is None:
        return Request(kind, None)
    remarks = ("A variable in it is not filled in, so the real URL differs.",) * url.has_variable
    return Request(kind, url.text, remarks, body=named.get("-body", Word("")).text)


def _requests(text: str, is_powershell: bool) -> Iterator[Request]:
    # Their patterns are slow to compile, and most input is no command.
    from urlcrack.editing.requests import curl, shells

    for name, *words in shells.commands_in(text, is_powershell):
        if program := _PROGRAM.fullmatch(name.text):
            # In Windows PowerShell, curl is another name of the cmdlet.
            is_cmdlet = program[1] or any(word.text.lower() == "-uri" for word in words)
            yield from [_of_cmdlet(words)] if is_cmdlet else curl.requests_of(words)


def request_in(text: str) -> Request | None:
    """The first request of a text that starts as one, with the URLs of the others as its later ones."""
    if not starts_request(text):
        return None
    start = _command_start(text)
    if start is None:
        return http.request_of(text)
    command = text[start.start() :].removeprefix(".\\")
    found = _requests(command.rstrip("`") if text.startswith("`") else command, bool(start[1] or start[2]))
    first = Request("command", None)
    urls: list[str] = []
    for request in found:
        first = first if first.url else request
        urls += filter(None, (request.url, *request.later))
        if request.has_more or len(urls) > limits.REQUEST_URLS:
            del urls[limits.REQUEST_URLS :]
            first = first._replace(remarks=(*first.remarks, f"Only its first {len(urls)} URLs were read."))
            break
    return first._replace(later=tuple(urls[1:]))
