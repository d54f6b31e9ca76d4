"""The words that a shell hands to a program, for bash, cmd and PowerShell. Nothing is run or filled in.

Each shell is a pattern that cuts a line into spaces, ends of commands and pieces of words, and a function that takes
the quoting off a piece. cmd is read twice, as on Windows: cmd.exe drops its carets, and then the program's C runtime
reads quotes and backslashes. A NUL marks the separators that the first pass left in force.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from urlcrack.editing.requests.request import Word


class _Shell(NamedTuple):
    pattern: re.Pattern[str]
    unquote: Callable[[str], str]
    has_variable: Callable[[str], object]


def _pattern(blank: str, joint: str, end: str, piece: str) -> re.Pattern[str]:
    return re.compile(rf"(?P<blank>{blank})|(?P<joint>{joint})|(?P<end>{end})|(?P<piece>{piece}|.)", re.DOTALL)


# A line that starts with an option goes on with the command, also where its continuation mark got lost.
_BLANK = r"[ \t\r\xa0]++|\n[ \t]*+(?=-)|(?<!\S)#[^\n]*+"
_REDIRECTION = r"(?:(?<!\S)[0-9&])?[<>]++&?[ \t]*+[^\s;|&]*+"
_ANSI_ESCAPE = re.compile(r"\\(?:x([0-9A-Fa-f]{1,2})|u([0-9A-Fa-f]{1,4})|([0-7]{1,3})|(.))", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}
_DOLLAR = re.compile(r"\$[A-Za-z_{(]")


def _ansi_character(escape: re.Match[str]) -> str:
    byte, unit, octal, other = escape.groups()
    if other:
        return _CONTROLS.get(other) or (other if other in "\\'\"?" else escape[0])
    return chr(int(octal, 8) if octal else int(byte or unit, 16))


def _bash_piece(piece: str) -> str:
    if piece.startswith("$'"):
        return _ANSI_ESCAPE.sub(_ansi_character, piece[2:].removesuffix("'"))
    if piece[0] == "'":
        return piece[1:].removesuffix("'")
    if piece[0] == '"':
        return re.sub(r'\\(?:([$`"\\])|\r?\n)', r"\1", piece[1:].removesuffix('"'))
    return piece.removeprefix("\\")


def _has_dollar(escape: str) -> Callable[[str], object]:
    escaped = re.compile(re.escape(escape) + ".")
    return lambda piece: not piece.startswith(("'", "$'")) and _DOLLAR.search(escaped.sub("", piece))


def _powershell_piece(piece: str) -> str:
    if piece[0] == "'":
        return piece[1:].removesuffix("'").replace("''", "'")
    if piece[0] == '"':
        inner = piece[1:].removesuffix('"')
        return re.sub('(?s)`(.)|""', lambda each: _CONTROLS.get(each[1], each[1] or '"'), inner)
    return piece.removeprefix("`")


def _runtime_piece(piece: str) -> str:
    """Backslashes count only before a quote, where each two stand for one."""

    def plain(run: re.Match[str]) -> str:
        slashes, quote = run[1] or "", run[2]
        if not slashes:
            return '"' * (run[0] == '""')
        return "\\" * (len(slashes) // 2) + '"' * (len(slashes) % 2) if quote else slashes

    return re.sub(r'(\\++)(")?|\A"|""?', plain, piece)


_VARIABLE = r"\$(?:\([^()]*+\)|\{[^{}]*+\}|[A-Za-z_]\w*+)"
_BASH = _Shell(
    _pattern(
        rf"{_BLANK}|(?<!\S)\\[ \t]++\r?\n?|{_REDIRECTION}",
        r"\\\r?\n",
        r"[;|&\n]",
        rf"""\$'(?:[^'\\]++|\\.)*+'?|'[^']*+'?|"(?:[^"\\]++|\\.)*+"?|\\.|{_VARIABLE}|[\w:/.=?%@+,~-]++""",
    ),
    _bash_piece,
    _has_dollar("\\"),
)
_POWERSHELL = _Shell(
    _pattern(
        rf"{_BLANK}|`[ \t]*+\r?\n|{_REDIRECTION}",
        "(?!)",
        r"[;|&\n]",
        rf"""'(?:[^']++|'')*+'?|"(?:[^"`]++|`.|"")*+"?|`.|{_VARIABLE}|[\w:/.=?%@+,~-]++""",
    ),
    _powershell_piece,
    _has_dollar("`"),
)
_RUNTIME = _Shell(
    _pattern(
        r"[ \t\r\n\xa0]++|\x00[<>][\x00>& \t]*+[^\s\x00]*+",
        "(?!)",
        r"\x00.",
        r'(?:\\\\)*+\\"|(?:\\\\)*+"(?:[^"\\\x00]++|\\[^\x00]|"")*+"?|\\++|[^\s"\\\x00]++',
    ),
    _runtime_piece,
    re.compile("%[A-Z_]{4,}+%").search,
)
_CMD = re.compile(r'"[^"\n]*+"?|\^(?:\r?\n\r?)?(.?)|([&|<>]|\n(?![ \t]*-))', re.DOTALL)
# What tells the shells apart, and the quotes inside which it tells nothing.
_SIGNS = re.compile(r"""\^"|\^\r?\n|`\r?\n|\\\r?\n|\$?'[^']*+'?|"[^"]*+"?""")
_REST_OF_WORD = re.compile(r"\S*+")


def _after_cmd(match: re.Match[str]) -> str:
    if match[2]:
        return "\x00" + match[2]
    # Some versions of Chrome escape a percent sign inside plain quotes too.
    return match[0].replace("^%^", "%") if match[1] is None else match[1]


def _shell_of(text: str) -> _Shell:
    has_single_quotes = False
    for sign in map(re.Match.group, _SIGNS.finditer(text)):
        if sign[0] in "^`\\":
            return {"^": _RUNTIME, "`": _POWERSHELL, "\\": _BASH}[sign[0]]
        if sign[0] == '"' and "^%^" in sign:
            return _RUNTIME
        has_single_quotes = has_single_quotes or sign[0] != '"'
    if re.match(r"(?i)\S*curl\.exe", text):
        return _POWERSHELL if has_single_quotes or '`"' in text else _RUNTIME
    return _BASH


def commands_in(text: str, is_powershell: bool = False) -> Iterator[list[Word]]:
    shell = _POWERSHELL if is_powershell else _shell_of(text)
    text = (_CMD.sub(_after_cmd, text) if shell is _RUNTIME else text) + " "
    words: list[Word] = []
    pieces: list[str] = []
    reach = 0
    for token in shell.pattern.finditer(text):
        kind = token.lastgroup
        if kind == "piece":
            pieces.append(token[0])
        elif kind != "joint" and pieces:
            # What is cut off runs on to the next space, so it is taken once, for the first word that it follows.
            rest = _REST_OF_WORD.match(text, token.start()) if token.start() >= reach else None
            cut_off, reach = (rest[0].replace("\x00", ""), rest.end()) if rest else ("", reach)
            has_variable = any(map(shell.has_variable, pieces))
            words.append(Word("".join(map(shell.unquote, pieces)), has_variable, cut_off if cut_off[1:] else ""))
            pieces = []
        if kind == "end" and words:
            yield words
            words = []
    # A quote that is never closed runs to the end.
    if pieces:
        words.append(Word("".join(map(shell.unquote, pieces)).rstrip(), any(map(shell.has_variable, pieces))))
    if words:
        yield words
