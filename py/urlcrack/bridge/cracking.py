"""Operations of the Crack view."""

import json
from functools import lru_cache

from urlcrack.analysis import report
from urlcrack.analysis.cleaning import explain_cleaning
from urlcrack.analysis.hostlists import HostList
from urlcrack.analysis.readings import text_to_read
from urlcrack.bridge import lists
from urlcrack.editing.fang import defang
from urlcrack.editing.resolve import explain_resolution
from urlcrack.syntax.parsed import read
from urlcrack.views.readings import readings_view
from urlcrack.views.report import report_view
from urlcrack.views.text import Json, show
from urlcrack.views.ticket import markdown


@lru_cache(maxsize=1)
def _cracked(text: str, base: str, link_text: str, block: HostList | None, allow: HostList | None) -> report.Report:
    return report.crack(text, base.strip() or None, link_text=link_text, block=block, allow=allow)


def _report(text: str, base: str, link_text: str) -> report.Report:
    return _cracked(text, base, link_text, lists.active["block"], lists.active["allow"])


def _resolution(cracked: report.Report) -> list[str]:
    if cracked.base is None or cracked.link.form != "resolved" or not cracked.valid:
        return []
    _, standard, merged, dots = explain_resolution(cracked.base.href, cracked.text)
    steps = [f"Resolved by {standard}. Joined to the base, the path is {merged or 'empty'}"]
    for segment, taken in dots[:50]:
        steps.append(f"“{segment}” is dropped" if taken is None else f"“{segment}” removes “{taken}”")
    return [show(step, 300) for step in steps]


def crack(
    text: str,
    base: str = "",
    link_text: str = "",
    hop: int | None = None,
    reveal: bool = False,
    rows: int = 100,
) -> Json | None:
    cracked = _report(text, base, link_text)
    if not cracked.text and not any(error.code == "too-long" for error in cracked.errors):
        return None
    view = report_view(cracked, hop, reveal, rows)
    link = cracked.subjects[view["hop"]].link
    cleaning = explain_cleaning(cracked.subjects[-1].link)
    return view | {
        "resolution": _resolution(cracked),
        "trackers": [(show(name, 60), purpose) for name, purpose in cleaning.removed[:50]],
        "to_read": text_to_read(link) if link.text and link.form != "relative" else None,
    }


def readings(text: str, base: str, link_text: str, hop: int, reveal: bool, browser: dict[str, str]) -> Json:
    return readings_view(_report(text, base, link_text).subjects[hop].link, browser, reveal)


def copy_text(what: str, text: str, base: str = "", link_text: str = "", hop: int = -1) -> str:
    """The destination, or else the last hop that is known, in the form that a button asks for."""
    cracked = _report(text, base, link_text)
    last = cracked.subjects[-1].link.absolute
    return {
        "destination": lambda: last,
        "defanged": lambda: defang(last),
        "clean": lambda: explain_cleaning(read(last)).url,
        "hop": lambda: cracked.subjects[hop].link.absolute,
        "report": lambda: markdown(cracked),
        "json": lambda: json.dumps(cracked.to_dict(), indent=2),
    }[what]()
