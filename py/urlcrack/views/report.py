"""All that the Crack view and the terminal show of a report."""

from urlcrack.analysis.findings.subject import Finding
from urlcrack.analysis.readings import cause_of_disagreement
from urlcrack.analysis.report import Report
from urlcrack.analysis.secrets.links import secret_spans
from urlcrack.analysis.secrets.signs import PASSWORD
from urlcrack.views import hop as hop_view
from urlcrack.views.destination import chain_of, guesses_of, headline_of
from urlcrack.views.facts import GENERAL, fact_groups
from urlcrack.views.text import Json, Shown, show, show_link


def _finding(finding: Finding) -> Json:
    title, stop, rest = finding.message.partition(". ")
    return finding._asdict() | {"title": title + stop.strip(), "detail": show(rest)}


def report_view(report: Report, hop: int | None = None, reveal: bool = False, rows: int = 100) -> Json:
    """`hop` is the one whose anatomy is shown, by default the last; `rows` bounds each table."""
    last = len(report.subjects) - 1
    hop = last if hop is None else min(hop, last)
    subject = report.subjects[hop].whole()
    link = subject.link
    passwords = secret_spans(link, PASSWORD)
    shown = Shown(link.text, () if reveal else passwords)
    error = link.error if link.form not in ("relative", "host-list") else None
    query, fragment = (
        hop_view.parameters(subject, shown, params, rows) for params in (link.params, link.fragment_params)
    )
    loose = hop_view.loose_values(subject, shown)
    spans = [span for finding in report.findings if finding.hop == hop for span in finding.spans]
    spans += [row["span"] for row in (*query["rows"], *fragment["rows"], *loose)]
    spans += [error.span] if error else [] if link.form == "canonical" else [cause_of_disagreement(link)]
    # A cut inside a mask would tell how long the password is.
    spans = [(edge, edge) for span in spans for edge in span if not shown.hides((edge, edge))]
    headline, sentence = headline_of(report)
    url, _, certainty = report.destination
    groups = fact_groups(subject, shown, report.base if hop == 0 else None) if link.text else {}
    return {
        "headline": headline,
        "names_host": len(headline) > 1,
        "sentence": sentence,
        "shows_destination": url is not None and url != link.text,
        "certainty": certainty,
        "destination": url and show_link(url, reveal, 400),
        "chain": chain_of(report),
        "guesses": guesses_of(report, reveal),
        "repairs": [repair.message for repair in report.repairs],
        "offers": [offer._asdict() | {"shown": show_link(offer.text, reveal, 300)} for offer in report.offers],
        "problems": [each.message for each in report.errors if each.code == "invalid-base"],
        "findings": [_finding(finding) for finding in report.findings],
        "hop": hop,
        "has_password": bool(passwords),
        "error": error and {"message": show(error.message), "code": error.code, "span": error.span},
        "anatomy": hop_view.anatomy(link, shown, spans),
        "query": query,
        "fragment": fragment,
        "loose": loose,
        "components": hop_view.components(link, shown),
        "facts": [group for group in groups.items() if group[0] not in GENERAL],
        "general": [group for group in groups.items() if group[0] in GENERAL],
    }
