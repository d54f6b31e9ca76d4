"""Who a mail says it is from, and what a mail server recorded of that.

The standard library's address parser gives up on a malformed header, and not alike in every version of Python.
"""

import re
from collections.abc import Iterator

from urlcrack.analysis.senders import Address, Authentication, Mail
from urlcrack.readers.events import Envelope
from urlcrack.readers.mail.mime import header_text
from urlcrack.text import limits

_ADDRESS_HEADERS = ("From", "Reply-To", "Return-Path", "Sender")
_METHODS = ("spf", "dkim", "dmarc")
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = re.compile(rf"{_QUOTED}|\\.|<[^<>]*+>|[^\"<(),;\\]++|.", re.DOTALL)
# resinfo = method ["/" version] "=" result, then properties, by RFC 8601
_RESULT = re.compile(r"\s*+([a-z]++)(?:/[0-9]++)?\s*+=\s*+([a-z]++)", re.IGNORECASE)
_DOMAIN = re.compile(r"\b(?:header\.(?:d|i|from)|smtp\.mailfrom)\s*+=\s*+(?:[^\s@]*+@)?([\w.-]++)", re.IGNORECASE)


def _pieces(value: str, separators: tuple[str, ...]) -> Iterator[tuple[list[str], str]]:
    """Each as its tokens and its comments. The sender's own words stand in comments and quotes, and divide nothing."""
    tokens: list[str] = []
    comment: list[str] = []
    depth = 0
    for token in _TOKEN.findall(value):
        if token == "(" or depth:
            depth += (token == "(") - (token == ")")
            comment.append(token)
        elif token in separators:
            yield tokens, "".join(comment)
            tokens, comment = [], []
        else:
            tokens.append(token)
    # A comment that never ends is none.
    yield (tokens + comment, "") if depth else (tokens, "".join(comment))


def _words(tokens: list[str]) -> str:
    unquoted = (re.sub(r"\\(.)", r"\1", each[1:-1]) if re.fullmatch(_QUOTED, each) else each for each in tokens)
    return " ".join(header_text("".join(unquoted)).split())


def _addresses(header: str, value: str) -> Iterator[Address]:
    # In `Doe, Jane <j@a.example>` the comma belongs to the name.
    before: list[str] = []
    for tokens, comment in _pieces(value, (",", ";")):
        angled = [at for at, token in enumerate(tokens) if token.startswith("<") and token.endswith(">")]
        bare = "".join(token for token in tokens if not token.startswith('"')).split()
        if angled:
            name = _words([*before, *tokens[: angled[-1]], *tokens[angled[-1] + 1 :], " ", comment])
            yield Address(header, name, tokens[angled[-1]][1:-1].strip())
        elif with_at := [word for word in bare if "@" in word]:
            name = _words([*before, *tokens, " ", comment[1:-1]]).replace(with_at[-1], "").strip()
            yield Address(header, name, with_at[-1].lstrip("<"))
        else:
            before += [*tokens, ","]
            continue
        before = []
    if name := _words(before).strip(", "):
        yield Address(header, name, "")


def _date(value: str) -> str:
    from email.utils import parsedate_to_datetime

    try:
        return parsedate_to_datetime(value).isoformat()
    except (ValueError, OverflowError):
        return value


def _authentication(first: dict[str, str]) -> tuple[tuple[Authentication, ...], str]:
    """Only the topmost header counts, since the sender may have written any below it."""
    if "authentication-results" not in first:
        result = re.match("[A-Za-z]+", first.get("received-spf", ""))
        return (Authentication("SPF", result[0].lower(), ""),) if result else (), ""
    pieces = _pieces(first["authentication-results"], (";",))
    texts = ["".join(token for token in tokens if not token.startswith('"')) for tokens, _ in pieces]
    results = [
        Authentication(found[1].upper(), found[2].lower(), domain[1] if (domain := _DOMAIN.search(text)) else "")
        for text in texts
        if (found := _RESULT.match(text)) and found[1].lower() in _METHODS
    ]
    results.sort(key=lambda each: _METHODS.index(each.method.lower()))
    # Microsoft leaves the server's name out.
    server = "" if "=" in texts[0] else "".join(texts[0].split()[:1])
    return tuple(dict.fromkeys(results))[: limits.SHOWN_ITEMS], server


def mail_of(envelope: Envelope) -> Mail:
    first = dict(reversed(envelope.headers))
    addresses: list[Address] = []
    for header in _ADDRESS_HEADERS:
        values = [value for name, value in envelope.headers if name == header.lower()]
        # Each server that delivers a mail adds a Return-Path, and the topmost is the last one's.
        values = values[:1] if header == "Return-Path" else values
        found = dict.fromkeys(each for value in values for each in _addresses(header, value) if str(each))
        addresses += list(found)[: limits.SHOWN_ITEMS]
    subject, date = first.get("subject"), first.get("date")
    return Mail(tuple(addresses), subject and header_text(subject), date and _date(date), *_authentication(first))
