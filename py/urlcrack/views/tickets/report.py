"""A report as Markdown for a ticket: links defanged, passwords and tokens masked."""

from urlcrack.analysis.masked import Certainty, Form, MaskedHop, MaskedReport
from urlcrack.text import limits
from urlcrack.views.screen.destination import timeline_view
from urlcrack.views.screen.value import value_headline
from urlcrack.views.tickets.markup import closing, code, prose


def _where(report: MaskedReport) -> str:
    host = code(report.host.ascii) if report.host else None
    meant = code(report.meant_host.ascii) if report.meant_host else None
    if report.certainty in (Certainty.HINT, Certainty.OPAQUE):
        return "cannot be known offline" + (f"; the wrapper names {host}" if host else "")
    if report.has_masked_host:
        return "a host that seems to be a piece of the password" + (
            f"; it may have been meant for {meant}" if meant else ""
        )
    return host or (f"probably {meant}" if meant else "no host")


def _of_value(hop: MaskedHop) -> list[str]:
    title, words = value_headline(hop)
    return ["## Value report", "", f"**{prose(title)}.** {prose(words)}", "", code(str(hop.text))]


def _of_link(report: MaskedReport, summary: str | None) -> list[str]:
    lines = ["## Link report", "", f"**Destination:** {_where(report)} ({report.certainty})"]
    lines += ["", code(report.destination)] if report.destination else []
    lines += ["", prose(summary)] if summary else []
    lines += ["", prose(report.place)] if report.place else []
    lines += ["", prose(report.known_site)] if report.known_site else []
    lines += ["", "### Chain", ""]
    for number, hop in enumerate(report.chain, 1):
        name = hop.wrapping.name if hop.wrapping else "Destination"
        lines.append(f"{number}. {name} ({hop.certainty}): {code(str(hop.text))}")
        lines += [f"   - {label}: {code(value)}" for label, value in hop.reveals]
    return lines


def markdown(report: MaskedReport) -> str:
    first, about, (times, more_times) = report.chain[0], report.about, timeline_view(report)
    lines = _of_value(first) if first.form is Form.VALUE else _of_link(report, about.summary if about else None)
    guesses, total = report.guesses(limits.GUESSES)
    sections = {
        "May lead to": [f"{code(guess.text)}, from {prose(guess.about)}" for guess in guesses]
        + [f"and {total - len(guesses):,} more"] * (total > len(guesses)),
        "Findings": [
            f"**{finding.severity.title()}** (`{finding.code}`, hop {finding.hop + 1}): {prose(finding.message)}"
            for finding in report.findings
        ],
        "Timeline": [f"{each['text']}: {prose(each['meaning'])}" for each in times]
        + [f"and {more_times:,} more"] * bool(more_times),
        "Parts of the path": [f"{code(text)}: {meaning}" for text, meaning in (about.segments if about else ())],
        "Errors": list(map(prose, report.failures)),
        "Repairs": list(map(prose, report.repairs)),
    }
    for title, items in sections.items():
        lines += ["", f"### {title}", "", *(f"- {item}" for item in items)] if items else []
    return "\n".join(lines + closing(report.masker))
