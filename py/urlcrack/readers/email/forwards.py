"""An email that was forwarded inline: the block of headers that the forwarding program quotes in the body.

A reply quotes the same block, so the subject decides. Anyone can type such a block, so it proves nothing.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from urlcrack.catalog.forwarding import (
    FORWARD_PREFIXES,
    HEADER_LABELS,
    ON_BEHALF_OF,
    REPLY_PREFIXES,
    WORDS_BEFORE_AUTHOR,
)
from urlcrack.readers.email.mime import header_text
from urlcrack.readers.events import Attachment, EmailHeaders, Event, Headers
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_DIRECTION_MARKS = lazy_pattern("[\ufeff\u200e\u200f\u202a-\u202c]")
# Gmail turns bold labels into *From:*.
_LABELLED = lazy_pattern(r"\*?([^\W\d][^:：*<>@]{0,24}+)\*?[:：](?!//)\*?(.*)")
_FROM_LABELS = "|".join(label for label, header in HEADER_LABELS.items() if header == "from")
_FROM_LABEL = lazy_pattern(
    rf"[>\n][\s*]{{0,40}}+(?:{_FROM_LABELS})(?:[\s*]|&nbsp;|</\w++>){{0,9}}+[:：]", re.IGNORECASE
)
_TITLED_RULE = lazy_pattern(r"-{2,}+[^-].*--")
# A gateway puts tags such as [EXTERNAL] among the prefixes.
_PREFIX = lazy_pattern(r"(?:\[[^\[\]]*+\]|\*++[^*]*+\*++|[\s\[])*+([^:：\[\]]{1,16}+)(?:\[[0-9]++\])?[:：]")
_ADDRESS = r"[^\s<>()\[\]@\"]++@[^\s<>()\[\]@\"]++"
_ATTRIBUTION = lazy_pattern(rf"(.*?)[<(] ?({_ADDRESS}) ?[>)].*:")
_TIME = lazy_pattern(r"[0-9]{1,2}[:.][0-9]{2}(?::[0-9]{2})?")
# In plain text, Outlook writes a name or an address that is a link as TEXT<mailto:a@b.example>.
_MAILTO = lazy_pattern(r" ?<mailto:([^<>]*+)>", re.IGNORECASE)
_ON_BEHALF = lazy_pattern(rf"(?<=>) (?:{ON_BEHALF_OF}) (?=[^@]{{0,200}}+@)", re.IGNORECASE)
_BRACKETED_ADDRESS = lazy_pattern(rf"\[(?:mailto:)? ?({_ADDRESS}) ?\]", re.IGNORECASE)
# Programs wrap plain text at about 75 characters, before the word that does not fit.
_WRAPPED_LENGTH = 50


class _Block(NamedTuple):
    headers: dict[str, str]
    # The line above it.
    intro: str = ""
    # It is a line such as "On DATE, NAME <ADDRESS> wrote:".
    is_attribution: bool = False
    is_finnish: bool = False


def _prefix_of(subject: str) -> tuple[str, str]:
    """The first prefix that marks a forward or a reply, and what follows it."""
    position = 0
    while found := _PREFIX.match(subject, position):
        prefix, position = found[1].strip(" .\xa0").replace("İ", "I").lower(), found.end()
        if prefix in FORWARD_PREFIXES or prefix in REPLY_PREFIXES:
            return prefix, subject[position:].strip()
    return "", subject


def _is_forward(subject: str, block: _Block) -> bool:
    prefix, headers = _prefix_of(subject)[0], block.headers
    # VS marks a forward in Danish and Norwegian, and a reply in Finnish.
    if prefix in REPLY_PREFIXES or (prefix == "vs" and block.is_finnish):
        return False
    if prefix or _TITLED_RULE.fullmatch(block.intro):
        return True
    # Someone who reports an email may write a new subject. A ticket or a contact form has fewer of these labels.
    return "@" in headers["from"] and headers.keys() >= {"to", "subject", "date"}


def _is_cut(header: str, value: str, last_line: str) -> bool:
    """Whether the header goes on in the next line."""
    if not value or value.count("<") > value.count(">"):
        return True
    return len(last_line) >= _WRAPPED_LENGTH and not (header == "from" and "@" in value)


def _header_block(lines: list[str], start: int) -> tuple[dict[str, str], int]:
    """The headers that start at this line, and the line after them."""
    headers: dict[str, str] = {}
    last, end = "", start
    for at in range(start, min(start + limits.QUOTED_HEADER_LINES, len(lines))):
        labelled = _LABELLED.match(lines[at])
        header = HEADER_LABELS.get(labelled[1].strip().lower(), "") if labelled else ""
        if header in headers or (not header and (at == start or not lines[at - 1])):
            break
        if labelled and (header or last != "subject"):
            last = header
            headers |= {header: labelled[2].strip(" *")} if header else {}
        elif last and _is_cut(last, headers[last], lines[at - 1]):
            headers[last] = f"{headers[last]} {lines[at]}".strip()
        else:
            last = ""
        end = at + 1 if header else end
    return headers, end


def _attribution(line: str) -> dict[str, str] | None:
    """Outlook 2019 for Mac forwards with the line that other programs reply with."""
    found = _ATTRIBUTION.fullmatch(line) if len(line) < limits.SENDER_NAME_LENGTH and line.endswith(":") else None
    if found is None or not _TIME.search(line):
        return None
    words = _TIME.split(found[1])[-1].replace(",", " ").split()
    while words and words[0].lower() in WORDS_BEFORE_AUTHOR:
        del words[0]
    return {"from": f"{' '.join(words).strip('"„“”«»( ')} <{found[2]}>"}


def _blocks(text: str) -> Iterator[_Block]:
    lines = [" ".join(line.split()).lstrip("> ") for line in _DIRECTION_MARKS.sub("", text).splitlines()]
    at, intro = 0, ""
    while at < len(lines):
        headers, end = _header_block(lines, at)
        # A journey has a From and a Date too.
        if "from" in headers and ("subject" in headers or ("date" in headers and "@" in headers["from"])):
            yield _Block(headers, intro, is_finnish=any(line.startswith("Lähettäjä") for line in lines[at:end]))
            at = end
            continue
        if author := _attribution(lines[at]):
            yield _Block(author, is_attribution=True, is_finnish=" kirjoitti " in lines[at])
        at, intro = at + 1, lines[at] or intro


def _as_header(name: str, value: str) -> str:
    if name in ("subject", "date"):
        return value
    without_links = _MAILTO.sub("", value)
    return _BRACKETED_ADDRESS.sub(r"<\1>", without_links if "@" in without_links else _MAILTO.sub(r" <\1>", value))


def forwarded_headers(subject: str, text: str) -> Iterator[Headers]:
    """Those of the forwarded email, and if that is a forward too, of the one inside it."""
    for block in islice(_blocks(text), limits.ATTACHMENT_DEPTH):
        if not _is_forward(subject, block):
            return
        headers = {"subject": _prefix_of(subject)[1]} | block.headers if block.is_attribution else block.headers
        headers = {name: _as_header(name, value) for name, value in headers.items()}
        if len(people := _ON_BEHALF.split(headers["from"], 1)) == 2:
            headers["sender"], headers["from"] = people
        yield tuple(headers.items())
        subject = headers.get("subject", "")
        if _prefix_of(subject)[0] not in FORWARD_PREFIXES:
            return


def _forwards_in(body: Attachment, subject: str) -> list[Headers]:
    prefix = _prefix_of(subject)[0]
    if not isinstance(text := body.content, str) or prefix in REPLY_PREFIXES:
        return []
    if not prefix and not _FROM_LABEL.search(f"\n{text}"):
        return []
    if body.format == "html":
        from urlcrack.readers.web.plain_text import plain_text

        text = plain_text(text)
    return list(forwarded_headers(subject, text))


def with_forwards(events: Iterable[Event]) -> Iterator[Event]:
    """An email's events, with the headers of each email that its body forwards."""
    subject, is_found = "", False
    for event in events:
        if isinstance(event, EmailHeaders):
            subject = header_text(dict(event.headers).get("subject", ""))
        elif isinstance(event, Attachment) and event.embedding.in_email and event.format in ("text", "html"):
            forwards = [] if is_found else _forwards_in(event, subject)
            is_found = is_found or bool(forwards)
            yield from (EmailHeaders(headers, event.where, is_quoted=True) for headers in forwards)
        yield event
