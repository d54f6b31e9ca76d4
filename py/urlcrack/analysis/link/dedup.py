"""One key for the spellings of one page.

Two keys for one page cost a second visit, but one key for two pages loses a page. So where servers differ, links stay
apart.
"""

import re
from collections.abc import Callable

from urlcrack.analysis.link.cleaning import explain_cleaning, may_have_trackers
from urlcrack.editing.normalize import normalize
from urlcrack.editing.tail import cut_tail
from urlcrack.syntax.parsed import read
from urlcrack.syntax.parser import Fields
from urlcrack.syntax.schemes import SPECIAL_PORTS
from urlcrack.syntax.url import fields_of, href_of
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import check_length
from urlcrack.text.percent import UNRESERVED, escape_table

# Encoders disagree on these, and they divide nothing in a path or a query.
_NO_DELIMITERS = UNRESERVED + "!'()*[]|^`{}"
_divides_at_semicolon = re.compile(r";[^&;=]*+=").search
# A route, or the state of a page's script, as in #/cart, #!cart, #inbox/7 and #gid=7.
_may_be_route = re.compile(r"[!@].|/.|.*[/?=]").match
# The text that a browser is to scroll to, and the time in a video.
_PLACE = re.compile(r":~:.*|\At=[0-9hms.,:]++\Z")
_HEX = "0123456789ABCDEFabcdef"
_split_at_escapes = re.compile(f"(%(?:[{_HEX}][{_HEX}]|))").split


def _respeller(decoded: str) -> Callable[[str], str]:
    """It decodes the escapes of these characters, and writes the others in upper case."""
    table = escape_table(decoded)
    spellings = {"%": "%25"} | {f"%{high}{low}": table[int(high + low, 16)] for high in _HEX for low in _HEX}

    def respell(text: str) -> str:
        if "%" not in text:
            return text
        pieces = _split_at_escapes(text)
        pieces[1::2] = map(spellings.__getitem__, pieces[1::2])
        return "".join(pieces)

    return respell


_respelled = _respeller(_NO_DELIMITERS)
_respelled_value = _respeller(_NO_DELIMITERS + "/:@$=\\")


def _parameter(piece: str) -> str:
    key, equals, value = piece.partition("=")
    if not equals:
        # A query that is no pairs is not read as a form, so its + is no space.
        return _respelled(piece)
    return f"{_respelled(key)}={_respelled_value(value)}".replace("+", "%20")


def _list_name(piece: str) -> str:
    """The order within one list counts. Some servers ignore a key's case, and `a[][b]` belongs to the list `a`."""
    return piece.partition("=")[0].partition("[]")[0].lower()


def _query(query: str) -> str:
    pieces = query.split("&")
    if "%" in query or "+" in query:
        pieces = [_parameter(piece) if "%" in piece or "+" in piece else piece for piece in pieces]
    # A link that is not escaped may own the parameters after it, and some servers also divide at a semicolon.
    if len(pieces) > 1 and "?" not in query and not (";" in query and _divides_at_semicolon(query)):
        pieces.sort(key=_list_name)
    return "&".join(filter(None, pieces))


def _route(fragment: str) -> str | None:
    fragment = _PLACE.sub("", _respelled(fragment))
    return fragment if fragment != "/" and _may_be_route(fragment) else None


def _fields(text: str) -> Fields:
    """Also of a host without a scheme, such as `localhost:3000`, which the standard would take for one."""
    if text.startswith(("https://", "http://")):
        return fields_of(text)
    check_length(text)
    link = read(text.strip())
    if link.url is None:
        raise URLError(*link.error or ("invalid", "It is not a URL."))
    return link.url.record


def dedup_key(url: URLOrText) -> str:
    """The same text for links to one page. It is for comparing, and may not work as a link."""
    text = as_text(url)
    scheme, user, password, host, port, path, query, fragment = fields = _fields(text)
    if (query or fragment) and may_have_trackers(href := href_of(fields)):
        query, fragment = cut_tail(explain_cleaning(read(href)).url)[1:3]
    if not SPECIAL_PORTS.get(scheme):
        return normalize(text)
    host = host and host.removesuffix(".")
    path = _respelled(path) if "%" in path else path
    query = (query and _query(query)) or None
    # A PDF file has no routes, whatever its viewer makes of #page=2.
    fragment = _route(fragment) if fragment and not path.endswith(".pdf") else None
    return href_of((scheme, user, password, host, port, path, query, fragment))
