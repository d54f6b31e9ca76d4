"""Domains, addresses, ranges and URLs as people write them: one or several on a line, with comments."""

import re

from urlcrack.analysis.lists.entries import entry_of
from urlcrack.analysis.lists.lines import Line, joined, line_of, not_read
from urlcrack.editing.fang import refang
from urlcrack.editing.refanging import is_defanged
from urlcrack.syntax.hosts_in_text import IPV4

# After a host, # starts a comment even without a space. After a path it starts a fragment.
_COMMENT = re.compile(r"(?:\A|\s)(?:[!;#]|//\s).*|\A([^/#?]*+)#.*", re.DOTALL)
_BEFORE_MASK = re.compile(rf"(?<![\w.])({IPV4})\s++(?:(?:net)?mask\s++)?(?=255\.|0\.0\.[0-9.]*[1-9])")
_RANGE_DASH = re.compile(rf"(?<![\w.])({IPV4})\s*+(?:[-‐-―−]|to\b|\.\.)\s*+(?={IPV4}|[0-9]{{1,3}}(?:[\s,;]|\Z))")
# Once its path or query has begun, commas and semicolons belong to a URL. An address range has no path.
URL_START = re.compile(
    rf"(?:[A-Za-z*]++://[^\s,;|/?#]++|(?!{IPV4}/[0-9.]++(?![^\s,;|]))[\w*-]++\.[\w.-]++(?::[0-9]++)?)[/?#]"
)
_WORD = re.compile(rf"""["“”]([^"“”\s]++)["“”]|['‘]([^'‘’\s]++)['’]|({URL_START.pattern}\S*|[^\s,;|]+)""")
_SECOND_URL = re.compile(r"[,;|](?:https?|ftp)://")
# A word with this was meant as an entry, whether or not it is one.
LIKE_AN_ENTRY = re.compile(r"\w\.+[^\W\d]|\d\.\d+\.[\d*]|::|://")


def without_comment(line: str) -> str:
    return _COMMENT.sub(r"\1", line).strip()


def _read_word(word: str) -> Line:
    entry = entry_of(word)
    if entry and "*" in entry.path:
        why = "has a * in its path, which was taken as written. For a wildcard, write an Adblock rule"
    elif entry and _SECOND_URL.search(entry.path):
        why = "was read as one URL. If it is several, give each a line of its own"
    else:
        return line_of(entry, word)
    return not_read(word, why)._replace(entries=[entry])


def _also_as_written(line: Line, written: str) -> Line:
    """A URL such as `https://a.example/b[.]exe` may be defanged, but it also works as it stands."""
    is_live = URL_START.match(written) and refang(written) != written and not is_defanged(written)
    return joined([line, _read_word(written)]) if is_live and len(written.split()) == 1 else line


def read_value(value: str) -> Line:
    """A cell or a string, in which a URL keeps every character."""
    text = refang(value.strip())
    is_one_url = URL_START.match(text) and not re.search(r"\n|\s\S+://", text)
    if is_one_url:
        return _also_as_written(_read_word(text), value.strip())
    return joined(filter(None, map(read, text.split("\n"))))


def read(line: str) -> Line | None:
    """Entries, up to the first plain word among them: there a comment starts."""
    written = _RANGE_DASH.sub(r"\1-", _BEFORE_MASK.sub(r"\1/", without_comment(line)))
    text = refang(written)
    words = ["".join(groups).rstrip(",;") for groups in _WORD.findall(text)]
    if not words:
        return None
    parts, is_comment = [], False
    for word in words:
        part = _read_word(word)
        if len(words) > 1 and not LIKE_AN_ENTRY.search(word) and all(entry.is_word for entry in part.entries):
            is_comment = True
        elif not is_comment:
            parts.append(part)
        elif parts:
            parts.append(not_read(word, "was left out; give it a line of its own"))
    is_series = len(parts) > 1 and (re.match(r"\S+[,;]\s", text) or any("://" in word for word in words[1:]))
    if parts and text != words[0] and URL_START.match(text) and not is_series:
        # Feeds hold URLs with spaces, so what follows is a comment or the rest of the URL, but no entry of its own.
        others = [word for word in words[1:] if LIKE_AN_ENTRY.search(word)]
        why = "may be part of the URL before it; if not, give it a line of its own"
        parts = [parts[0], _read_word(text), *(not_read(word, why) for word in others)]
    return _also_as_written(joined(parts), written) if parts else not_read(text)
