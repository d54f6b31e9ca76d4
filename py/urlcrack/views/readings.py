"""The parsers' readings, with those that agree folded into one line."""

from collections.abc import Mapping

from urlcrack.analysis.readings import Reading, cause_of_disagreement, readings_of
from urlcrack.syntax.parsed import Parsed
from urlcrack.views.text import BULLETS, Json, show


def _badge(link: Parsed, reading: Reading) -> str | None:
    if "host" in reading.differs:
        is_name = (
            link.host
            and link.host.kind == "ipv4"
            and (reading.host or "").lower() == (link.reference.host or "").lower()
        )
        return "a name, not an address" if is_name else "differs"
    return f"{', '.join(reading.differs)} differs" if reading.differs else None


def readings_view(link: Parsed, browser: Mapping[str, str] | None = None, reveal: bool = False) -> Json:
    readings = readings_of(link, browser)
    # A parser that splits the credentials elsewhere would show a piece of the password.
    hides = not reveal and bool(link.reference.password or link.likely)
    fields = [name for name in ("port", "user", "path") if any(name in each.differs for each in readings)]
    groups: dict[tuple[object, ...], list[Reading]] = {}
    for each in readings:
        refuses = each.error is not None and each.host is None and (each.parser != "RFC 3986" or link.url is None)
        key: tuple[object, ...] = (
            ("refuses",)
            if refuses
            else (each.host.lower() if each.host and (each.differs or link.url is None) else "", each.differs)
        )
        groups.setdefault(key, []).append(each)
    rows = []
    for key, members in groups.items():
        first = members[0]
        is_hidden = hides and (link.is_misread or (first.host or "").lower() in (link.reference.password or "").lower())
        extras = ", ".join(f"{name} {getattr(first, name) or 'none'}" for name in fields)
        rows.append(
            {
                "parsers": [each.parser + (f" ({each.version})" if each.version else "") for each in members],
                "host": None if first.host is None else BULLETS if is_hidden else show(first.host, 120),
                "extras": "" if hides or key == ("refuses",) else show(extras, 200),
                "badge": "refuses it" if key == ("refuses",) else _badge(link, first),
            }
        )
    disagrees = any("host" in each.differs for each in readings)
    return {
        "rows": rows,
        "agree": len(rows) == 1,
        "spans": [cause_of_disagreement(link)] if disagrees else [],
        "consequence": "A filter that checks one host lets a browser go to another." if disagrees else None,
    }
