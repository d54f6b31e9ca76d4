"""Who an email says it is from, and what a mail server recorded of that.

The standard library's address parser gives up on a malformed header, which email clients still show.
"""

import re
from collections.abc import Iterator
from datetime import UTC

from urlcrack.analysis.emails.headers import COMPAUTH, FAILURES, Address, Authentication, Email
from urlcrack.analysis.emails.route import handover_of
from urlcrack.readers.email.mime import COMMENT, header_text, without_comments
from urlcrack.readers.email.received import address_checked, route_of
from urlcrack.readers.events import Headers
from urlcrack.syntax.suffixes import last_two_labels
from urlcrack.text import limits
from urlcrack.text.patterns import lazy_pattern

_ADDRESS_HEADERS = ("From", "Reply-To", "Return-Path", "Sender")
_METHODS = ("SPF", "DKIM", "DMARC", COMPAUTH)
_RESULTS = "authentication-results"
# Microsoft 365 renames the header of a gateway in front of it.
_ORIGINAL_RESULTS = "authentication-results-original"
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_TOKEN = lazy_pattern(rf"{_QUOTED}|{COMMENT}|\\.|<[^<>]*+>|[^\"<(,;\\]++|.", re.DOTALL)
_GROUP_NAME = lazy_pattern(r"\A[^@\"<(:]*+:(?=[^;]*+;\s*+\Z)")
_BARE_ADDRESS = lazy_pattern(rf"(?:{_QUOTED}|(?<!\S)[^\s@\"]++)\s*+@\s*+\S++\s*+\Z")
_BOUNCE_SENDER = lazy_pattern(r"\bmailer-daemon\b|\bpostmaster@", re.IGNORECASE)
# resinfo = method ["/" version] "=" result, then properties, by RFC 8601
_RESULT = lazy_pattern(r"\s*+(spf|dkim|dmarc|compauth)(?:/[0-9]++)?\s*+=\s*+([a-z]++)", re.IGNORECASE)
_NO_POLICY = lazy_pattern(r"(?:\(p|policy|policy\.dmarc)=none\b", re.IGNORECASE)
_DMARC_PASSED = lazy_pattern(r" dmarc=pass\b", re.IGNORECASE)
_DOMAIN = lazy_pattern(
    r"\b(?:header\.(?:d|i|from)|smtp\.mailfrom)\s*+=\s*+\"?(?:[^\s@]*+@)?([\w-]++\.[\w.-]++)", re.IGNORECASE
)


def _pieces(value: str, separators: tuple[str, ...]) -> Iterator[tuple[list[str], str]]:
    """Each as its tokens and its comments. The sender's own words stand in comments and quotes, and divide nothing."""
    tokens: list[str] = []
    comments: list[str] = []
    for token in [*_TOKEN.findall(value), separators[0]]:
        if token in separators:
            yield tokens, " ".join(comments)
            tokens, comments = [], []
        else:
            (comments if token[0] == "(" and len(token) > 1 else tokens).append(token)


def _words(tokens: list[str]) -> str:
    unquoted = (re.sub(r"\\(.)", r"\1", each[1:-1]) if re.fullmatch(_QUOTED, each) else each for each in tokens)
    return " ".join(header_text("".join(unquoted)).split())


def _without_spaces(address: str) -> str:
    """The old syntax allows comments and spaces around the @ and the dots."""
    return (
        " ".join(without_comments(address).split()).replace(" @", "@").replace("@ ", "@") if "@" in address else address
    )


def _addresses(header: str, value: str) -> Iterator[Address]:
    # In `Doe, Jane <j@a.example>` the comma belongs to the name.
    before: list[str] = []
    for tokens, comment in _pieces(_GROUP_NAME.sub("", value), (",", ";")):
        angled = [at for at, token in enumerate(tokens) if token.startswith("<") and token.endswith(">")]
        text = "".join(tokens)
        if angled:
            name = _words([*before, *tokens[: angled[-1]], *tokens[angled[-1] + 1 :], " ", comment])
            yield Address(header, name, _without_spaces(tokens[angled[-1]][1:-1].strip()))
        elif "@" in text and (bare := _BARE_ADDRESS.search(text[-limits.SENDER_NAME_LENGTH :])):
            name = _words([*before, *_TOKEN.findall(text.removesuffix(bare[0])), " ", comment[1:-1]])
            yield Address(header, name, _without_spaces(bare[0].lstrip("<")))
        else:
            before += [*tokens, comment, ","]
            continue
        before = []
    if name := _words(before).strip(", "):
        yield Address(header, name, "")


def _date(value: str) -> str:
    from email.utils import parsedate_to_datetime

    try:
        time = parsedate_to_datetime(value)
    except ValueError, OverflowError:
        return value
    # By RFC 5322, section 3.3, -0000 is UTC too. It only keeps the sender's own zone back.
    return (time.replace(tzinfo=UTC) if time.tzinfo is None and "-0000" in value else time).isoformat()


def _results(statements: list[str], is_topmost: bool) -> Iterator[Authentication]:
    for text in statements:
        if found := _RESULT.match(text):
            domain = _DOMAIN.search(text)
            yield Authentication(found[1].upper(), found[2].lower(), domain[1] if domain else "", is_topmost)


def _statements(value: str) -> list[str]:
    return ["".join(tokens) for tokens, _ in _pieces(value, (";",))]


def _server_of(value: str) -> str:
    """Microsoft leaves its name out."""
    server = re.match(r"\s*+([\w.-]++)(?:\s|\Z)", _statements(value)[0])
    return server[1] if server else ""


def _receivers_headers(recorded: dict[int, tuple[str, str]], top: int) -> list[int]:
    """Some servers write a header for each check, side by side. SPF is checked first, so its header is their lowest."""
    own, site = [top], last_two_labels(_server_of(recorded[top][1]))
    while not any(each.method == "SPF" for each in _results(_statements(recorded[own[-1]][1]), True)):
        name, value = recorded.get(own[-1] + 1, ("", ""))
        if name != _RESULTS or not site or last_two_labels(_server_of(value)) != site:
            break
        own.append(own[-1] + 1)
    return own


def _gateways_results(recorded: dict[int, tuple[str, str]], own: list[Authentication]) -> list[Authentication]:
    """A sender can write this header too. So a pass counts only if Microsoft 365 left the verdict to a gateway."""
    values = [value for name, value in recorded.values() if name == _ORIGINAL_RESULTS]
    failures = [each for value in values for each in _results(value.split(";"), False) if each[:2] == ("DMARC", "fail")]
    if failures or not values or (COMPAUTH, "none") not in (each[:2] for each in own):
        return failures
    return [each for each in _results(_statements(values[0]), False) if each[:2] == ("DMARC", "pass")]


def _authentication(headers: Headers) -> tuple[tuple[Authentication, ...], str]:
    """The sender may have written any header below the topmost, so those count only where they tell of a failure."""
    recorded = {
        at: (name, "spf=" * (name == "received-spf") + header_text(value))
        for at, (name, value) in enumerate(headers)
        if name in (_RESULTS, _ORIGINAL_RESULTS, "received-spf")
    }
    others = [at for at, (name, _) in recorded.items() if name != _ORIGINAL_RESULTS]
    if not others:
        return tuple(_gateways_results(recorded, [])), ""
    top = next((at for at in others if recorded[at][0] == _RESULTS), others[0])
    own = _receivers_headers(recorded, top)
    results = [each for at in own for each in _results(_statements(recorded[at][1]), True)]
    told, methods = {each[:2] for each in results}, {each.method for each in results}
    # Without regard to brackets, since an odd one in the sender's address must not hide a failure.
    for at in others:
        for each in _results(recorded[at][1].split(";"), top <= at <= own[-1]):
            if each.result in FAILURES and each[:2] not in told and (at <= own[-1] or each.method not in methods):
                told.add(each[:2])
                results.append(each)
    results += _gateways_results(recorded, results)
    results.sort(key=lambda each: (_METHODS.index(each.method), each.result not in FAILURES))
    return tuple(dict.fromkeys(results)), _server_of(recorded[top][1])


def _is_notice(headers: Headers) -> bool:
    named = dict(reversed(headers))
    kind = named.get("content-type", "").lower()
    # A provider's abuse report is built like a bounce.
    return "feedback-report" not in kind and (
        kind.startswith(("multipart/report", "multipart/digest"))
        or "x-failed-recipients" in named
        or _BOUNCE_SENDER.search(named.get("from", "")) is not None
    )


def _all_say(headers: Headers, start: str, words: re.Pattern[str]) -> bool:
    """Of the statements in the topmost results that start so, with their comments."""
    topmost = next((header_text(value) for name, value in headers if name == _RESULTS), "")
    statements = (("".join(tokens), comment) for tokens, comment in _pieces(topmost, (";",)))
    wanted = [f"{text} {comment}" for text, comment in statements if text.strip().lower().startswith(start)]
    return bool(wanted) and all(map(words.search, wanted))


def email_of(headers: Headers, is_quoted: bool = False) -> Email:
    def values(header: str) -> list[str]:
        return list(dict.fromkeys(value for name, value in headers if name == header.lower()))

    addresses = [
        each
        for header in _ADDRESS_HEADERS
        # Each server that delivers an email adds a Return-Path, and the topmost is the last one's.
        for value in values(header)[: 1 if header == "Return-Path" else None]
        for each in _addresses(header, value)
        if str(each)
    ]
    # Email clients differ on which of several they show.
    subject = " | ".join(map(header_text, values("Subject"))) or None
    # A quoted date is in the reporter's language and time zone, so it stays as written.
    date = next(iter(values("Date")) if is_quoted else map(_date, values("Date")), None)
    route = route_of(headers)
    return Email(
        tuple(dict.fromkeys(addresses)),
        subject,
        date,
        *_authentication(headers),
        to=tuple(each for value in values("To") for each in _addresses("To", value) if str(each)),
        message_id=next(filter(None, values("Message-ID")), None),
        route=route,
        handover=handover_of(route, address_checked(headers)),
        is_notice=_is_notice(headers),
        is_quoted=is_quoted,
        has_no_policy=_all_say(headers, "dmarc", _NO_POLICY),
        has_passed_before=_all_say(headers, "arc=pass", _DMARC_PASSED),
    )
