"""What a wrapper gives away besides its target. The layouts are undocumented, so each field's shape is checked."""

import re
from collections.abc import Callable

from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.shapes import EMAIL, time_text

Facts = tuple[tuple[str, str], ...]
Revealer = Callable[[Parsed], Facts]

_GUID = re.compile("([0-9a-f]{8})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{4})([0-9a-f]{12})", re.IGNORECASE)
_TICKS = re.compile("6[3-4][0-9]{16}")
_TICKS_AT_UNIX_EPOCH = 621_355_968_000_000_000


def _value(link: Parsed, name: str) -> str:
    return next((each.value or "" for each in link.params if each.key.removeprefix("amp;") == name), "")


def safe_links(link: Parsed) -> Facts:
    fields = _value(link, "data").split("|")[:12]
    facts = [("recipient", field) for field in fields[2:3] if EMAIL.fullmatch(field)]
    guids = [guid for field in fields if (guid := _GUID.fullmatch(field))]
    if len(guids) == 2:
        facts += ("message id", guids[0][0]), ("tenant", "-".join(guids[1].groups()))
    for ticks in filter(_TICKS.fullmatch, fields):
        facts.append(("time", time_text((int(ticks) - _TICKS_AT_UNIX_EPOCH) // 10_000_000)))
    return tuple(facts)


def fields(**labels: str) -> Revealer:
    """Facts that stand plainly in parameters, as `label="parameter"`."""
    return lambda link: tuple(
        (label.replace("_", " "), value) for label, name in labels.items() if (value := _value(link, name))
    )
