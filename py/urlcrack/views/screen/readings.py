"""The parsers' readings: one line where they agree, and where not, a row for each host with the reason."""

from typing import Literal, TypedDict

from urlcrack.analysis.masked import (
    BrowserReading,
    Cause,
    Fault,
    Group,
    MaskedHop,
    MaskedReadings,
    Outcome,
    Reading,
    with_language,
)
from urlcrack.text.spans import Span
from urlcrack.text.visible import describe
from urlcrack.views.text import Marked, show

_HOST_LENGTH = 120
_FIELD_LENGTH = 200
_WHY = {
    Cause.BACKSLASH: "A browser takes \\ for /, while {these} as an ordinary character.",
    Cause.KEPT_BACKSLASH: "In this scheme a browser takes \\ as an ordinary character, while {these} for /.",
    Cause.SCHEME: "A browser lets a scheme hold a dot, while {these} as the sign of a host.",
    Cause.WHITESPACE: "A browser drops {sign}, while {these} as part of the link.",
    Cause.SLASHES: "A browser takes any number of slashes after the scheme for two, while {these} as it is written.",
    Cause.SIGN: "A browser takes {sign} as part of the host, while {these} as the host's end.",
    Cause.ESCAPE: "A browser decodes an escape in the host, while {these} without decoding.",
    Cause.MAPPED: "A browser replaces or drops {sign}, while {these} as it is written.",
    Cause.AT_SIGNS: "A browser ends the user name at the last @, while {these} to end at an earlier one.",
    Cause.NUMBER: "A browser works this number out as an IP address, while {these} as a name.",
    Cause.HOST: "A browser keeps this host whole, while {these} by other rules.",
}
_INSTEAD = {Outcome.READ: "no host", Outcome.REFUSED: "refused", Outcome.UNKNOWN: "the model does not know"}
_WHY_USER = "A browser takes \\ for /, while {these} as part of a user name."
_WHY_CUT = "A browser decodes an escape in the host, while {these} as the host's end."
_WHY_SECRET = "They diverge at a character in a secret, which is hidden."


class ReadingRow(TypedDict):
    """The parsers that read one host."""

    parsers: list[str]
    # The same without their versions, for the page, which has those in `each`.
    names: str
    outcome: Outcome
    host: str | None
    # What to say where there is no host.
    instead: str
    difference: str | None
    # The front of the link with the character at fault, and the reason.
    fault: Marked
    why: str | None


class ParserRow(TypedDict):
    parser: str
    version: str
    outcome: Outcome
    # Host, port, user and path, each with its name and whether it differs from the standard's.
    fields: list[tuple[str, str, bool]]
    error: str | None


class ReadingsView(TypedDict):
    rows: list[ReadingRow]
    each: list[ParserRow]
    # The one line, where there is no disagreement: its title and its text.
    summary: tuple[str, str] | None
    spans: list[Span]
    consequence: str | None
    # For the headline.
    browser_note: str | None


def _label(reading: Reading) -> str:
    version = f"{reading.version}, modelled" if reading.modelled else reading.version
    return f"{reading.parser} ({version})" if version else reading.parser


def _names(readings: list[Reading]) -> str:
    run, modelled = (", ".join(each.parser for each in readings if each.modelled is kind) for kind in (False, True))
    return "; ".join(filter(None, (run, modelled and f"modelled: {modelled}")))


def _marked(fault: Fault | None) -> Marked:
    pieces = [(fault.before, False), (fault.text, True), (fault.after, False)] if fault else []
    return [(show(text, _HOST_LENGTH), is_fault) for text, is_fault in pieces]


def _why(fault: Fault, count: int) -> str:
    if fault.cause is None:
        return _WHY_SECRET
    template = _WHY[fault.cause]
    if fault.cause is Cause.BACKSLASH and fault.makes_user:
        template = _WHY_USER
    elif fault.cause is Cause.ESCAPE and not fault.is_in_host:
        template = _WHY_CUT
    these = "these take it" if count > 1 else "this one takes it"
    return template.format(these=these, sign=describe(fault.text[0]) if fault.text else "this")


def _why_refused(fault: Fault) -> str:
    if fault.cause is None:
        return _WHY_SECRET
    place = describe(fault.text) if len(fault.text) == 1 else "the marked text"
    return f"A browser refuses the link, while others read it and diverge at {place}."


def _difference(group: Group) -> str | None:
    if group.fault and group.fault.cause is Cause.NUMBER and group.host == group.fault.text:
        return "a name, not an address"
    return "differs" if "host" in group.readings[0].differs and (group.host or group.fault) else None


def _row(group: Group, readings: MaskedReadings) -> ReadingRow:
    fault, why = group.fault, group.fault and _why(group.fault, len(group.readings))
    if group.readings[0] is readings.standard and (fault := readings.fault_of_refused):
        why = _why_refused(fault)
    return {
        "parsers": list(map(_label, group.readings)),
        "names": _names(group.readings),
        "outcome": group.outcome,
        "host": group.host and show(group.host, _HOST_LENGTH),
        "instead": _INSTEAD[group.outcome],
        "difference": _difference(group) if readings.is_disputed else None,
        "fault": _marked(fault),
        "why": why,
    }


def _parser_row(reading: Reading) -> ParserRow:
    fields = {"host": reading.host, "port": reading.port, "user": reading.user, "path": reading.path}
    shown = {name: show(str(value), _FIELD_LENGTH) for name, value in fields.items() if value not in (None, "")}
    return {
        "parser": with_language(reading.parser),
        "version": f"model of {reading.version}" if reading.modelled else reading.version or "",
        "outcome": reading.outcome,
        "fields": [
            (name, shown.get(name, "none"), name in reading.differs)
            for name in fields
            if name in shown or name in reading.differs
        ],
        "error": reading.error and show(reading.error),
    }


def _summary(groups: list[Group], is_filled_in: bool) -> tuple[str, str]:
    agreeing, *rest = groups
    everyone = [each for group in groups for each in group.readings]
    what = "this host" if agreeing.host else "no host"
    what += " once the scheme or the base is filled in" * is_filled_in
    fields = [name for name in ("port", "user", "path") if any(name in each.differs for each in agreeing.readings)]
    aside = f" Some read another {' or '.join(fields)}." if fields else ""
    if not rest:
        modelled = sum(each.modelled for each in everyone)
        return "All agree", f"{len(everyone)} parsers, {modelled} of them modelled, read {what}.{aside}"
    others = "".join(f" {_standing(group)} {', '.join(each.parser for each in group.readings)}." for group in rest)
    return "No disagreement", f"{len(agreeing.readings)} of {len(everyone)} parsers read {what}.{aside}{others}"


def _standing(group: Group) -> str:
    if group.outcome is Outcome.READ:
        return "Read otherwise by" if group.host else "No host is found by"
    return "Refused by" if group.outcome is Outcome.REFUSED else "Not known for"


def _browser_note(readings: MaskedReadings) -> str | None:
    own = readings.differing_browser
    if own is None:
        return None
    if own.outcome is Outcome.REFUSED:
        return "Your browser differs from the URL Standard: it refuses this link."
    server = show(own.host, _HOST_LENGTH) + (f":{own.port}" if own.port else "") if own.host else "no host"
    verb = "reads" if readings.is_valid else "accepts this link and reads"
    return f"Your browser differs from the URL Standard: it {verb} {server}."


def readings_view(hop: MaskedHop, browser: BrowserReading | Literal[False] | None = None) -> ReadingsView:
    readings = hop.readings(browser)
    groups = readings.groups()
    faults = [*(group.fault for group in groups), readings.fault_of_refused]
    return {
        "rows": [_row(group, readings) for group in groups],
        "each": list(map(_parser_row, readings.by_parser.values())),
        "summary": _summary(groups, readings.has_text_filled_in)
        if readings.is_valid and not readings.is_disputed
        else None,
        "spans": sorted({fault.span for fault in faults if fault}),
        "consequence": "A filter that checks one host lets a request go to another." if readings.is_disputed else None,
        "browser_note": _browser_note(readings),
    }
