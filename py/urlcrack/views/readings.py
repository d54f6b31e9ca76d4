"""The parsers' readings, with those that agree folded into one line."""

from typing import Literal, TypedDict

from urlcrack.analysis.masked import BrowserReading, HostKind, MaskedHop, Reading
from urlcrack.text.spans import Span
from urlcrack.views.text import show


class ReadingRow(TypedDict):
    parsers: list[str]
    refuses: bool
    host: str | None
    extras: str
    difference: str | None


class ReadingsView(TypedDict):
    rows: list[ReadingRow]
    spans: list[Span]
    consequence: str | None


def _difference(hop: MaskedHop, reading: Reading) -> str | None:
    if "host" not in reading.differs:
        return f"{', '.join(reading.differs)} differs" if reading.differs else None
    written = next((part.raw for part in hop.parts() if part.name == "host"), "")
    is_name = hop.host and hop.host.kind is HostKind.IPV4 and (reading.host or "").lower() == written.lower()
    return "a name, not an address" if is_name else "differs"


def readings_view(hop: MaskedHop, browser: BrowserReading | Literal[False] | None = None) -> ReadingsView:
    readings = hop.readings(browser)
    fields = [name for name in ("port", "user", "path") if any(name in each.differs for each in readings)]
    # Those that refuse the link stand under None.
    groups: dict[tuple[str, tuple[str, ...]] | None, list[Reading]] = {}
    for each in readings:
        refuses = each.refuses or (not hop.is_valid and each.error and each.host is None)
        host = each.host.lower() if each.host and (each.differs or not hop.is_valid) else ""
        groups.setdefault(None if refuses else (host, each.differs), []).append(each)
    rows: list[ReadingRow] = []
    for key, members in groups.items():
        first = members[0]
        extras = ", ".join(f"{name} {getattr(first, name) or 'none'}" for name in fields)
        rows.append(
            {
                "parsers": [each.parser + (f" ({each.version})" if each.version else "") for each in members],
                "refuses": key is None,
                "host": first.host and show(first.host, 120),
                "extras": "" if hop.text.hidden or key is None else show(extras, 200),
                "difference": _difference(hop, first),
            }
        )
    disagrees = any("host" in each.differs for each in readings)
    return {
        "rows": rows,
        "spans": [hop.disputed_span] if disagrees and hop.disputed_span else [],
        "consequence": "A filter that checks one host lets a browser go to another." if disagrees else None,
    }
