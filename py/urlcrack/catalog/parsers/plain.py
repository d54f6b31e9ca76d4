"""The other parsers' readings, with a shortcut for links so plain that what each will say is known."""

from functools import cache

from urlcrack.catalog.parsers import all_models, all_parsers, real_parsers
from urlcrack.catalog.parsers.parser import READ, Reading
from urlcrack.text.patterns import lazy_pattern

_SIGN = "A-Za-z0-9._~!$&()*+,;=:@-"
_LABEL = "(?![Xx][Nn]--)[A-Za-z0-9][A-Za-z0-9-]{0,62}+(?<!-)"
# Some parsers decode the escapes of letters, digits and -._~, and some respell those in lower case.
_KEPT_ESCAPE = "%(?:[0189A-F][0-9A-F]|2[0-9ABCF]|3[A-F]|40|5[B-E]|60|7[BCDF])"
# plain = "http" [ "s" ] "://" [ user [ ":" password ] "@" ] name [ ":" port ] path [ "?" query ] [ "#" fragment ]
_PLAIN = lazy_pattern(
    r"(?ai:https?)://(?:([A-Za-z0-9._~-]++)(?::[A-Za-z0-9._~-]*+)?@)?"
    rf"(?![^/?#]{{254}})((?:{_LABEL}\.)*+(?=[A-Za-z]){_LABEL})"
    r"(?::(?!80\b|443\b)([1-5][0-9]{4}|[1-9][0-9]{0,3}))?"
    rf"((?:/(?!\.)(?:[{_SIGN}]++|{_KEPT_ESCAPE})*+)*+)"
    rf"(?:\?(?:[/?'{_SIGN}]++|%[0-9A-Fa-f]{{2}})*+)?"
    rf"(?:#(?:[/?'{_SIGN}]++|%[0-9A-Fa-f]{{2}})*+)?"
)


@cache
def _habits() -> list[tuple[str, str | None, bool, str, bool]]:
    """Unpacking these takes half the time of asking each parser for them."""
    real = [(each.name, each.version(), each.lowers_host, "", False) for each in real_parsers()]
    return [*real, *((each.name, each.version, each.lowers_host, each.empty_path, True) for each in all_models())]


def other_readings(text: str) -> tuple[list[Reading], bool]:
    """Each parser's reading, and whether the link is plain, so that all agree on it."""
    plain = _PLAIN.fullmatch(text)
    if plain is None:
        return [parser.read(text) for parser in all_parsers()], False
    user, host, digits, path = plain.groups()
    port, lower = int(digits) if digits else None, host.lower()
    readings = [
        Reading(name, version, lower if lowers else host, port, user, path or root, None, (), READ, is_modelled)
        for name, version, lowers, root, is_modelled in _habits()
    ]
    return readings, True
