"""All that the Crack view and the terminal show of a report."""

from collections import Counter
from typing import TypedDict

from urlcrack.analysis.masked import Form, MaskedFinding, MaskedReport, Severity, label_of
from urlcrack.text import limits
from urlcrack.text.spans import Span
from urlcrack.views.screen.advice import Advice, advice_for
from urlcrack.views.screen.clean_link import LinkToCopy, clean_link
from urlcrack.views.screen.destination import DestinationView, Openable, destination_view
from urlcrack.views.screen.facts import HopFacts, hop_facts
from urlcrack.views.screen.hop import (
    Block,
    Component,
    LooseValue,
    Parameters,
    anatomy,
    components,
    loose_values,
    parameters,
)
from urlcrack.views.screen.repeats import grouped
from urlcrack.views.text import counted, show


class FindingView(TypedDict):
    code: str
    severity: Severity
    title: str
    detail: str
    hop: int
    spans: list[Span]


class FindingGroup(FindingView):
    # The findings that have the same cause, and a line that names them.
    repeats: list[FindingView]
    also: str


class OfferView(Openable):
    # Otherwise it is another link of the same input.
    is_repair: bool


class FailureView(TypedDict):
    code: str
    message: str
    span: Span


class ReportView(TypedDict):
    destination: DestinationView
    advice: list[Advice]
    clean_link: LinkToCopy | None
    repairs: list[str]
    offers: list[OfferView]
    problems: list[str]
    has_later_links: bool
    findings: list[FindingGroup]
    # How many there are of each severity, in words, since the findings may be out of sight.
    counts: list[tuple[Severity, str]]
    # The rest is about this hop.
    hop: int
    # It is a pasted value, which has no parts: all that it says is in `loose`.
    is_value: bool
    # It is a message or a command that holds no link, and so is no value to copy either.
    lacks_link: bool
    has_password: bool
    failure: FailureView | None
    anatomy: list[Block]
    query: Parameters
    fragment: Parameters
    loose: list[LooseValue]
    loose_total: int
    components: list[Component]
    facts: HopFacts | None


def finding_view(finding: MaskedFinding) -> FindingView:
    code, severity, title, detail, hop, spans, _ = finding
    return {
        "code": code,
        "severity": severity,
        "title": show(title),
        "detail": show(detail),
        "hop": hop,
        "spans": list(spans),
    }


def _group_view(group: list[MaskedFinding]) -> FindingGroup:
    first, *rest = group
    repeats = [each for each in rest if each.message != first.message]
    names = (show(each.title).removesuffix(".") if each.code == first.code else label_of(each.code) for each in repeats)
    labels = "; ".join(dict.fromkeys(names))
    return {**finding_view(first), "repeats": list(map(finding_view, repeats)), "also": labels and f"Also: {labels}"}


def report_view(report: MaskedReport, hop: int | None = None, rows: int = limits.SHOWN_ROWS) -> ReportView:
    """`hop` is the one whose anatomy is shown, by default the last; `rows` bounds each table."""
    last = len(report.chain) - 1
    number = last if hop is None else min(hop, last)
    shown, findings = report.chain[number], report.findings
    groups = grouped(findings)
    counts = Counter(group[0].severity for group in groups)
    is_value = shown.form is Form.VALUE
    failure, later = shown.failure, report.later_links
    query, fragment = parameters(shown, "query", rows), parameters(shown, "fragment", rows)
    loose, loose_total = loose_values(shown, rows)
    spans = [span for finding in findings if finding.hop == number for span in finding.spans]
    spans += [row["span"] for row in (*query["rows"], *fragment["rows"])] + [value["span"] for value in loose]
    spans += filter(None, [failure.span if failure else shown.disputed_span])
    return {
        "destination": destination_view(report),
        "advice": advice_for(report, findings),
        "clean_link": clean_link(report),
        "repairs": report.repairs,
        "offers": [
            {"about": offer.about, "shown": show(offer.text, 300), "revealed": offer.revealed, "is_repair": is_repair}
            for is_repair, offers in ((True, report.offers), (False, later[:1]))
            for offer in offers
        ],
        "problems": report.input_failures if shown.text else [],
        "has_later_links": bool(later),
        "findings": list(map(_group_view, groups)),
        "counts": [(severity, counted(count, severity)) for severity, count in counts.items()],
        "hop": number,
        "is_value": is_value,
        "lacks_link": failure is not None and failure.code == "no-url",
        "has_password": shown.has_password,
        "failure": {"code": failure.code, "message": show(failure.message), "span": failure.span} if failure else None,
        "anatomy": [] if is_value else anatomy(shown, spans),
        "query": query,
        "fragment": fragment,
        "loose": loose,
        "loose_total": loose_total,
        "components": [] if is_value else components(shown),
        "facts": hop_facts(shown) if shown.text and not is_value else None,
    }
