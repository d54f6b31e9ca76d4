"""From what was pasted to the text to read. What could alter a valid URL is only offered."""

import re
from typing import NamedTuple

from urlcrack.editing.fang import refang
from urlcrack.editing.prose.links import find_links
from urlcrack.editing.refanging import browsers_host, is_defanged, refanged
from urlcrack.editing.requests import request_in
from urlcrack.editing.requests.request import Request, with_query
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import could_resolve
from urlcrack.syntax.hosts_in_text import IPV4, domains_in
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import looks_like_pairs
from urlcrack.syntax.schemes import SCHEMES
from urlcrack.syntax.shorthand import file_url_of
from urlcrack.syntax.split import C0_OR_SPACE, scheme_of, without_breaks
from urlcrack.syntax.url import try_url
from urlcrack.text.patterns import lazy_pattern

# The code of the repair that takes the URL out of a command or an HTTP request.
REQUEST = "request"
# The code of another link that the same text holds.
NEXT_LINK = "next-link"
_WHITESPACE = C0_OR_SPACE + "\x85\xa0\u2028\u2029\u200b\u202f\u3000\ufeff"
_CLOSERS = dict(zip("<\"'`“‘«„(", ">\"'`”’»“)", strict=True))
_AFTER_LONE_OPENER = lazy_pattern(r"[A-Za-z]+(?::|\[:)")
_LINE_END = lazy_pattern(r"\r\n?|\n")
# A line that ends in one of these goes on with the URL that a wrapper holds.
_LINK_BELOW = lazy_pattern(r"(?<![=?&_\s])[ \t]*+[\r\n][\s>]*+(?=<?h[tx]{2}ps?(?:://|\[:))", re.IGNORECASE)
_LINE = lazy_pattern(r"[^\r\n]+")
_LEADING_NAME = lazy_pattern(rf"(?:[a-z]++://)?(?:({IPV4})|(\w[\w.-]*+))(?=[/:?#]|\Z)", re.IGNORECASE)
_HOLDS_A_LINK = lazy_pattern(r"https?|www\.|%[24][F0]|-2F|=3D", re.IGNORECASE)
# "Link: ", "Click here" before a link in angle brackets, or a bullet.
_LABEL = lazy_pattern(
    r"""(?:[^\W_][\w ]{0,40}(?::[ \t]+|[ \t]*(?=<))|[-*•][ \t]+)(?=["'<(]?(?:[A-Za-z]{3,8}(?:://|\[:)|www[.\[]))"""
)
# A canonical link gets an offer only for an entity, quoted-printable, defanging or a password.
_find_odd_mark = re.compile(r"&amp|&#|=3D|\[|\]|\(|\{|@|\\|:/").search
_JSON_ESCAPE = lazy_pattern(r"\\(?:u00[2-7][0-9A-Fa-f]|/)")
_STOPS = ".,;:!?"
_QP_ESCAPES = lazy_pattern("(?:=[0-9A-F]{2})+")
# A key does not go on into an escaped link.
_PAST_A_KEY = lazy_pattern("=|%3[DdFf]|%2[Ff]")
_AMPERSAND = lazy_pattern("&(?:amp;)+|&#(?:0*38|[xX]0*26);")


class Repair(NamedTuple):
    code: str
    message: str


class Offer(NamedTuple):
    code: str
    message: str
    text: str


class Repaired(NamedTuple):
    text: str
    repairs: list[Repair]
    # Readings of the same input that name another host, each with the words for it.
    others: list[Offer]


def _unwrapped(text: str) -> str:
    start, end = 0, len(text)
    while end - start > 1 and _CLOSERS.get(text[start]) == text[end - 1]:
        start, end = start + 1, end - 1
    # A selection often takes the opening quote along and not the closing one.
    start = start or int(_AFTER_LONE_OPENER.match(text, 1) is not None and _CLOSERS[text[0]] not in text[1:])
    return text[start:end].strip(_WHITESPACE).removeprefix("URL:") if start else text


def _from_quoted_printable(text: str) -> str:
    return _QP_ESCAPES.sub(lambda run: bytes.fromhex(run[0].replace("=", "")).decode("utf-8", "backslashreplace"), text)


def _lines(text: str) -> list[str]:
    first, *rest = _LINE_END.split(text)
    return [first.rstrip(" \t"), *(line.lstrip("> \t").rstrip(" \t") for line in rest)]


def _joined(text: str) -> tuple[str, Repair]:
    """A `=` at a line's end is a soft break, unless the query needs it there."""
    lines = _lines(text)
    is_encoded = "=3D" in "".join(lines)
    in_query = has_value = has_soft_break = False
    for number, line in enumerate(lines[:-1]):
        body = line.removesuffix("=")
        pair_start = max(body.rfind("&"), body.rfind("#"), -1 if in_query else body.find("?"))
        in_query = in_query or "?" in body or "#" in body
        has_value = bool(_PAST_A_KEY.search(body, pair_start + 1)) or (has_value and pair_start < 0)
        is_needed = (in_query and not has_value) or lines[number + 1].startswith(("&", "#", "="))
        if body != line and (is_encoded or not is_needed):
            lines[number], has_soft_break = body, True
        elif body != line:
            has_value = True
    text = "".join(lines)
    if not has_soft_break:
        return text, Repair("joined-lines", f"Joined {len(lines)} lines into one.")
    repair = Repair("quoted-printable", "Undid the quoted-printable encoding of raw email.")
    return _from_quoted_printable(text) if is_encoded else text, repair


def _starts_with_a_host(line: str) -> bool:
    name = _LEADING_NAME.match(refang(line[:300]))
    return name is not None and (name[1] is not None or any(domains_in(name[2])))


def _bare_links_on_lines(text: str) -> list[str]:
    """A link that holds another may be broken anywhere in that one's host, so no line after it starts a new one."""
    links, start, may_end = [], 0, False
    for line in _LINE.finditer(text):
        words = line[0].strip("> \t")
        has_host = _starts_with_a_host(words)
        if may_end and has_host and "://" not in words[:12]:
            links.append(text[start : line.start()].rstrip())
            start = line.start()
        is_plain = line.start() == start and has_host and not _HOLDS_A_LINK.search(words, 8)
        may_end = is_plain and not refang(words[-300:] + "a")[:-1].endswith(tuple("=?&_-.@#"))
    return [*links, text[start:]]


def _links_on_lines(text: str) -> list[str]:
    """The text cut before each line that starts a link of its own."""
    if "\n" not in text and "\r" not in text:
        return [text]
    return [link for piece in _LINK_BELOW.split(text) for link in _bare_links_on_lines(piece)]


def _without_surroundings(text: str) -> tuple[str, list[Repair]]:
    repairs = []
    if text.startswith(">"):
        text = text.lstrip("> \t")
        repairs.append(Repair("unquoted", "Removed the > that quotes the link."))
    if (label := _LABEL.match(text)) and scheme_of(text) not in SCHEMES:
        text = text[label.end() :]
        repairs.append(Repair("unlabelled", "Removed the label before the link."))
    if text[:1] in _CLOSERS:
        stopped = text.rstrip(_STOPS)
        stopped = stopped if stopped.endswith(_CLOSERS[text[0]]) else text
        if (inner := _unwrapped(stopped)) != stopped:
            text = inner
            repairs.append(Repair("unquoted", "Removed the quotes or brackets around the link."))
    return text, repairs


def _fully_repaired(text: str, has_base: bool) -> tuple[str, list[Repair]]:
    text, repairs = _without_surroundings(text)
    if "\n" in text or "\r" in text:
        text, joined = _joined(text)
        repairs.append(joined)
    if not has_base and (file_url := file_url_of(text)):
        return file_url, [*repairs, Repair("windows-path", "Read the Windows path as a file: URL.")]
    if (live := refang(text)) != text and is_defanged(text):
        text = live
        repairs.append(Repair("refanged", "Refanged the link."))
    return text, repairs


def _repaired(given: str, has_base: bool) -> Repaired:
    """No repair takes a link that a browser opens to another host. Either way, the other reading is kept."""
    text, repairs = _fully_repaired(given, has_base)
    if not repairs:
        return Repaired(text, repairs, [])
    host = browsers_host(given)
    has_same_host = host == read(text).host
    is_spoilt = has_same_host and try_url(given) is not None and read(text).url is None
    if host is None or (has_same_host and not is_spoilt):
        return Repaired(text, repairs, [])
    as_it_stands = without_breaks(given)
    if not could_resolve(host) and not is_spoilt:
        return Repaired(text, repairs, [Offer("unrepaired", "the text as it stands", as_it_stands)])
    kept = [Repair("joined-lines", "Removed the line breaks, as a browser does.")] if as_it_stands != given else []
    return Repaired(as_it_stands, kept, [Offer("repaired", "the repaired text", text)])


def _from_request(request: Request, url: str) -> Repaired:
    """No other repair is made but refanging, so that the URL stays the one that was asked for."""
    count = f"the first of {len(request.later) + 1:,} URLs" if request.later else "the URL"
    repairs = [Repair(REQUEST, " ".join([f"Took {count} out of the {request.kind}.", *request.remarks]))]
    if (live := refanged(url)) != url:
        repairs.append(Repair("refanged", "Refanged the link."))
    others = [Offer(NEXT_LINK, f"a later URL of the {request.kind}", refanged(each)) for each in request.later]
    return Repaired(live, repairs, others + [Offer("detour", words, each) for words, each in request.detours])


def _offers_of_request(request: Request, text: str) -> list[Offer]:
    offers = []
    if request.uncut:
        offers.append(Offer("unquoted-url", "In quotes, the URL would be this.", request.uncut))
    if looks_like_pairs(request.body) and "\n" not in request.body:
        message = "The request sends a form. Read as part of the query, its values are decoded too."
        offers.append(Offer("request-body", message, with_query(text, request.body.replace("#", "%23"))))
    return offers


def repair(given: str, has_base: bool = False, takes_requests: bool = False) -> Repaired:
    text = given.strip(_WHITESPACE)
    if takes_requests and (request := request_in(text)) and request.url:
        return _from_request(request, request.url)
    first, *later = _links_on_lines(text)
    # Only a line end that a browser reads through may join two links.
    fused = browsers_host(text) if later else None
    if fused and could_resolve(fused) and fused != browsers_host(first):
        first, later = text, []
    text, repairs, others = _repaired(first.strip(_WHITESPACE), has_base)
    if later:
        repairs.append(
            Repair("first-link", f"The text has {len(later) + 1:,} links on lines of their own; this is the first.")
        )
        others += [
            Offer(NEXT_LINK, "the link on a later line", _fully_repaired(each.strip(_WHITESPACE), has_base)[0])
            for each in later
        ]
    if given[:1] in _WHITESPACE or given[-1:] in _WHITESPACE:
        repairs[:0] = [Repair("trimmed", "Removed whitespace around the link.")] if given else []
    return Repaired(text, repairs, others)


def offers_for(given: str, link: Parsed) -> list[Offer]:
    text, offers = link.text, []
    if (link.is_canonical and given == text and not _find_odd_mark(text, len("https://"))) or link.form is Form.VALUE:
        return []
    if given != text and (request := request_in(given.strip(_WHITESPACE))) and request.url:
        given, offers = text, _offers_of_request(request, text)
    for other in [] if given == text and link.is_canonical else repair(given).others:
        if other.code == "repaired":
            offers.append(other._replace(message="Repaired, the text would name another host than a browser reaches."))
    if _AMPERSAND.search(text):
        message = "This looks copied from HTML source, where &amp; stands for &."
        offers.append(Offer("html-entities", message, _AMPERSAND.sub("&", text)))
    if link.host and _JSON_ESCAPE.search(text):
        message = "This looks copied from JSON, where \\u0026 stands for & and \\/ for /."
        unescaped = _JSON_ESCAPE.sub(lambda each: "/" if each[0] == "\\/" else chr(int(each[0][2:], 16)), text)
        offers.append(Offer("json-escapes", message, unescaped))
    first = next(find_links(text), None) if " " in text and link.is_for_browsers else None
    if first and first.start == 0 and first.url != text:
        offers.append(Offer("without-words", "The words after the space may be no part of the link.", first.url))
    if "=3D" in text:
        message = "This looks copied from raw email, where =3D stands for =."
        repaired = _from_quoted_printable(text) if text.count("=3D") == text.count("=") else text.replace("=3D", "=")
        offers.append(Offer("quoted-printable", message, repaired))
    if link.form not in (Form.RELATIVE, Form.RESOLVED) and (live := refang(text)) != text:
        offers.append(Offer("refang", "The link works as it stands, but parts of it look defanged.", live))
    if ("=\n" in given or "=\r" in given) and repair(given).text == text:
        lines = _lines(given.strip(_WHITESPACE))
        readings = {
            "A = at the end of a line may belong to the link.": "".join(lines),
            "A = at the end of a line may be a soft break.": "\n".join(lines).replace("=\n", "").replace("\n", ""),
        }
        if "=3D" not in given:
            offers += [Offer("soft-break", why, other) for why, other in readings.items() if repair(other).text != text]
    if link.form == Form.RELATIVE and looks_like_pairs(text) and link.reference.query is None:
        offers.append(Offer("bare-query", "This looks like a query without its question mark.", "?" + text))
    if spilled := link.spilled_password:
        message = "The password seems to hold a #, / or ? that is not escaped, which ends the host too early."
        offers.append(Offer("password-delimiter", message, spilled.repaired))
    return list({offer.text: offer for offer in reversed(offers)}.values())[::-1]
