"""Operations of the Crack view."""

import json
from typing import Literal, TypedDict

from urlcrack.analysis.link.cleaning import clean_hop
from urlcrack.analysis.link.opening import opened
from urlcrack.analysis.masked import BrowserReading, MaskedReport, Masker, Masking
from urlcrack.analysis.masked.filter_trial import FilterTrial, as_pasted
from urlcrack.analysis.parsers.readings import text_for_browser, text_to_read
from urlcrack.analysis.report import Report
from urlcrack.bridge.cleaning_names import CleaningNames, own_names
from urlcrack.bridge.crack_input import needs_base, replaces_input
from urlcrack.bridge.session import Session
from urlcrack.editing.fang import defang
from urlcrack.syntax.forms import Form
from urlcrack.text import limits
from urlcrack.text.errors import unknown_choice
from urlcrack.views.screen.filtering import FilterAnswer, filter_answer
from urlcrack.views.screen.masked_preview import Preview, preview
from urlcrack.views.screen.readings import ReadingsView, readings_view
from urlcrack.views.screen.report import ReportView, report_view
from urlcrack.views.share import SentFinding, as_findings
from urlcrack.views.tickets.report import markdown


class CrackInput(TypedDict):
    text: str
    base: str
    link_text: str


class Cracked(TypedDict):
    report: ReportView
    # What to ask the browser's own parser: for the readings of the hop, and for the filter.
    revealed_to_read: str | None
    revealed_to_filter: str


class Opened(TypedDict):
    text: str
    base: str


def _masked(
    report: Report, reveal: bool, names: CleaningNames | None = None, sent: list[SentFinding] | None = None
) -> MaskedReport:
    masker = Masker(Masking.NOTHING if reveal else Masking.PASSWORDS)
    return MaskedReport(report, masker, own_names(names), as_findings(sent or ()))


def crack(
    session: Session,
    given: CrackInput,
    hop: int | None = None,
    reveal: bool = False,
    rows: int = limits.SHOWN_ROWS,
    names: CleaningNames | None = None,
    sent: list[SentFinding] | None = None,
) -> Cracked | None:
    report = session.report(**given)
    if not report.text and len(report.input) <= limits.URL_LENGTH:
        return None
    view = report_view(_masked(report, reveal, names, sent), hop, rows)
    link = report.chain[view["hop"]].written
    return {
        "report": view,
        "revealed_to_read": text_to_read(link) if link.text and link.form not in (Form.RELATIVE, Form.VALUE) else None,
        "revealed_to_filter": text_for_browser(as_pasted(report)),
    }


def readings(
    session: Session, given: CrackInput, hop: int, reveal: bool, browser: BrowserReading | Literal[False]
) -> ReadingsView:
    return readings_view(_masked(session.report(**given), reveal).chain[hop], browser)


def try_filter(
    session: Session,
    given: CrackInput,
    reveal: bool,
    browser: BrowserReading | Literal[False],
    checked_by: str = "",
    fetched_by: str = "",
) -> FilterAnswer:
    """What becomes of the pasted text if one parser checks it against the session's lists and another fetches it."""
    report = session.report(**given)
    trial = FilterTrial(report, _masked(report, reveal), browser, session.lists)
    for name in (checked_by, fetched_by) if checked_by else ():
        if name not in trial.parsers:
            raise unknown_choice("parser", name, trial.parsers)
    return filter_answer(trial, trial.result(checked_by, fetched_by) if checked_by else trial.most_telling())


def copy_text(
    session: Session,
    given: CrackInput,
    what: Literal["link", "defanged", "clean", "json"],
    hop: int = -1,
    names: CleaningNames | None = None,
) -> str:
    """A hop, by default the last that is known, or the whole report, in the form that a button asks for."""
    report = session.report(**given)
    link = report.chain[hop].written.absolute
    return {
        "link": lambda: link,
        "defanged": lambda: defang(link),
        "clean": lambda: clean_hop(report.chain[hop], own_names(names)).url,
        "json": lambda: json.dumps(report.to_dict(), indent=2),
    }[what]()


def open_value(session: Session, given: CrackInput, hop: int, text: str, holders: list[str]) -> Opened:
    """What to crack for a value of a hop. `holders` are the links between the two, the outermost first."""
    # The input may have changed since the hop was drawn.
    holder = session.report(**given).chain[: hop + 1][-1]
    text, base = opened(text, [holder.written.absolute, *holders])
    return {"text": text, "base": base}


def ticket(session: Session, given: CrackInput, keep: list[int], sent: list[SentFinding] | None = None) -> Preview:
    masker = Masker(Masking.SECRETS, keep)
    return preview(markdown(MaskedReport(session.report(**given), masker, sent=as_findings(sent or ()))), masker)


OPERATIONS = (crack, readings, try_filter, copy_text, open_value, ticket, replaces_input, needs_base)
