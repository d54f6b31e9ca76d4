"""The other parsers' readings, with a shortcut for links so plain that what each will say is known."""

import re
from functools import cache

from urlcrack.catalog.parsers import all_models, real_parsers
from urlcrack.catalog.parsers.parser import READ, Reading

_SIGN = "A-Za-z0-9._~!$&()*+,;=:@-"
_LABEL = "(?![Xx][Nn]--)[A-Za-z0-9][A-Za-z0-9-]{0,62}+(?<!-)"
# Some parsers decode the escapes of letters, digits and -._~, and some respell those in lower case.
_KEPT_ESCAPE = "%(?:[0189A-F][0-9A-F]|2[0-9ABCF]|3[A-F]|40|5[B-E]|60|7[BCDF])"


@cache
def _pattern(in_path: str = "", after_path: str = "") -> re.Pattern[str]:
    """plain = "http" [ "s" ] "://" [ user [ ":" password ] "@" ] name [ ":" port ] path [ "?" query ] [ "#" fragment ]

    The arguments are further characters to let stand.
    """
    return re.compile(
        r"(?ai:https?)://(?:([A-Za-z0-9._~-]++)(?::[A-Za-z0-9._~-]*+)?@)?"
        rf"(?![^/?#]{{254}})((?:{_LABEL}\.)*+(?=[A-Za-z]){_LABEL})"
        r"(?::(?!80\b|443\b)([1-5][0-9]{4}|[1-9][0-9]{0,3}))?"
        rf"((?:/(?!\.)(?:[{in_path}{_SIGN}]++|{_KEPT_ESCAPE})*+)*+)"
        rf"(?:\?(?:[/?'\[\]{after_path}{_SIGN}]++|%[0-9A-Fa-f]{{2}})*+)?"
        rf"(?:#(?:[/?'{after_path}{_SIGN}]++|%[0-9A-Fa-f]{{2}})*+)?"
    )


@cache
def _habits(with_real: bool) -> list[tuple[str, str | None, bool, str, bool]]:
    """Unpacking these takes half the time of asking each parser for them."""
    real = [(each.name, each.version(), each.lowers_host, "", False) for each in real_parsers() if with_real]
    return [*real, *((each.name, each.version, each.lowers_host, each.empty_path, True) for each in all_models())]


def _as_plain(match: re.Match[str], with_real: bool) -> list[Reading]:
    user, host, digits, path = match.groups()
    port, lower = int(digits) if digits else None, host.lower()
    return [
        Reading(name, version, lower if lowers else host, port, user, path or root, None, (), READ, is_modelled)
        for name, version, lowers, root, is_modelled in _habits(with_real)
    ]


def match_plain(text: str) -> re.Match[str] | None:
    # RFC 3986 has no place for brackets in a query.
    return _pattern().fullmatch(text) if "[" not in text and "]" not in text else None


def other_readings(text: str) -> tuple[list[Reading], bool]:
    """Each parser's reading, and whether the link is plain, so that all agree on it."""
    if plain := match_plain(text):
        return _as_plain(plain, with_real=True), True
    plain, real = _pattern().fullmatch(text), [parser.read(text) for parser in real_parsers()]
    # Letters beyond ASCII, and a few signs after the path, matter only to the strict parsers.
    match = plain or _pattern(r"\w", r"\w|^{}\[\]").fullmatch(text)
    if match is None:
        return real + [model.read(text) for model in all_models()], False
    known = zip(all_models(), _as_plain(match, with_real=False), strict=True)
    return real + [model.read(text) if model.is_fussy and not plain else each for model, each in known], bool(plain)
