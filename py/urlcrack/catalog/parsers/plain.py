"""The models' readings, with a shortcut for links so plain that what a model will say is known."""

import re
from functools import cache

from urlcrack.catalog.parsers import all_models
from urlcrack.catalog.parsers.record import READ, Model, Reading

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
def _habits() -> list[tuple[Model, str, str, bool, str, bool]]:
    """Unpacking these takes half the time of asking each model for them."""
    return [(each, each.name, each.version, each.lowers_host, each.empty_path, each.is_fussy) for each in all_models()]


def model_readings(text: str) -> tuple[list[Reading], bool]:
    """Each model's reading, and whether the link is plain, so that all parsers agree on it."""
    plain = _pattern().fullmatch(text)
    # Letters beyond ASCII, and a few signs after the path, matter only to the fussy.
    match = plain or _pattern(r"\w", r"\w|^{}\[\]").fullmatch(text)
    if match is None:
        return [model.read(text) for model in all_models()], False
    user, host, digits, path = match.groups()
    port, lower, new = digits and int(digits), host.lower(), tuple.__new__
    return [
        model.read(text)
        if is_fussy and not plain
        else new(Reading, (name, version, lower if lowers else host, port, user, path or root, None, (), READ, True))
        for model, name, version, lowers, root, is_fussy in _habits()
    ], plain is not None
