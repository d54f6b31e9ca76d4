"""Secrets in the options of a curl command, and in the headers and body of a request.

They are found by pattern, not by parsing, so that a command that is cut short or quoted in an email is covered too.
"""

import re
from collections.abc import Iterator

from urlcrack.analysis.message import quoted_name
from urlcrack.analysis.secrets.names import may_name_a_secret
from urlcrack.analysis.secrets.secret import Secret, SecretKind, secret_at
from urlcrack.analysis.secrets.shapes import saml_answers
from urlcrack.text.patterns import lazy_pattern

# A word of cmd, or of bash and PowerShell. A quote that is never closed runs to the end of its line.
_WORD = r"""\^"(?:\\\^"|(?!\^").)*+|(?:\$'(?:[^'\\\n]|\\.)*+'?|'[^'\n]*+'?|"(?:[^"\\\n]|\\.)*+"?|\\.|\S)++"""
_OPTION = lazy_pattern(
    r"(?<!\S)(-[fgGiIkLNsSvO#]{0,9}[uUbE]|--(?:cookie|oauth2-bearer|(?:proxy-)?(?:user|pass|tlspassword|cert))(?![\w-]))"
    rf"(?:[\s=]|[\\^`]\r?\n)*+({_WORD})"
)
# A header's name: at the start of a line, of a quoted word, or of an entry in PowerShell's table.
_NAME = lazy_pattern(
    r"""(?:^[>< \t]{0,9}|['"]|-H ?)([\w-]{1,64}+)(?::[ \t]*+|" ?= ?")(?:Bearer |Basic )?""", re.MULTILINE
)
_LINE = lazy_pattern(r"[^\r\n]*+")
# In quotes, it ends with the quote that the next option, the URL or the end of the line follows.
_IN_QUOTES = lazy_pattern(
    r"""(?:(?!\^?['"](?:[ \t]{1,9}(?:[-\\^`|;&]|['"^$]{0,2}https?:)|[ \t]{0,9}\r?$))[^\r\n])*+""", re.MULTILINE
)
_SECRET_HEADER = lazy_pattern(
    r"(?:set-)?cookie|(?:proxy-)?authorization|(?:x-|api).*|.*-(?:key|token|secret)", re.IGNORECASE
)
_SHORTEST_KEY = 20
_POWERSHELL_COOKIE = lazy_pattern(r'Net\.Cookie\("[^"\n]{0,200}", "((?:[^"`\n]|`.)++)')


def _in_options(text: str) -> Iterator[Secret]:
    for option in _OPTION.finditer(text):
        name, word = option.groups()
        start, end = option.span(2)
        opener = re.match(r"""[$^]?(['"])""", word)
        if opener:
            start, end = start + opener.end(), end - (word.count(opener[1]) == 2 and word.endswith(opener[1]))
        kind = SecretKind.PASSWORD if "pass" in name else SecretKind.TOKEN
        if name.endswith(("u", "U", "E", "user", "cert")):
            colon = text.find(":", start, end)
            if 0 <= colon < end - 1:
                yield from secret_at(SecretKind.PASSWORD, t"curl's {name}", text, (colon + 1, end))
            # Many APIs take their key as the user name.
            is_key = colon == end - 1 or colon - start >= _SHORTEST_KEY
            if name.endswith(("E", "cert")) or not is_key:
                continue
            end = colon
        yield from secret_at(kind, t"curl's {name}", text, (start, end))


def _in_headers(text: str) -> Iterator[Secret]:
    position = 0
    while name := _NAME.search(text, position):
        position = name.end()
        if _SECRET_HEADER.fullmatch(name[1]) and may_name_a_secret(name[1]):
            value = (_IN_QUOTES if name[0][0] in "'\"" else _LINE).match(text, position)
            position = value.end() if value else position
            yield from secret_at(SecretKind.TOKEN, t"the header {quoted_name(name[1])}", text, (name.end(), position))


def request_secrets(text: str) -> Iterator[Secret]:
    if " " not in text:
        return
    if "curl" in text.lower() or text.lstrip().startswith("-"):
        yield from _in_options(text)
    yield from _in_headers(text)
    for span in saml_answers(text):
        yield from secret_at(SecretKind.TOKEN, t"a SAML response", text, span)
    for cookie in _POWERSHELL_COOKIE.finditer(text):
        yield from secret_at(SecretKind.TOKEN, t"a cookie", text, cookie.span(1))
