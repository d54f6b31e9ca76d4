"""A report as Markdown for a ticket: links defanged, passwords and tokens masked."""

import re

from urlcrack.analysis.masked import Certainty, MaskedReport
from urlcrack.editing.fang import defang
from urlcrack.text import limits
from urlcrack.text.visible import shorten, visible
from urlcrack.views.destination import timeline_view
from urlcrack.views.passing_on import masked_names
from urlcrack.views.text import first_items

_MARKUP = re.compile(r"[\\`*_<>&|~!#]|\](?=[(\[])")


def _code(text: str) -> str:
    text = visible(defang(shorten(text, limits.TICKET_LINK_LENGTH)))
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"`{text}`" if len(fence) == 1 else f"{fence} {text} {fence}"


def _prose(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(defang(text)))


def _where(report: MaskedReport) -> str:
    host = _code(report.host.ascii) if report.host else None
    meant = _code(report.meant_host.ascii) if report.meant_host else None
    if report.certainty in (Certainty.HINT, Certainty.OPAQUE):
        return "cannot be known offline" + (f"; the wrapper names {host}" if host else "")
    if report.has_masked_host:
        return "a host that seems to be a piece of the password" + (
            f"; it may have been meant for {meant}" if meant else ""
        )
    return host or (f"probably {meant}" if meant else "no host")


def markdown(report: MaskedReport) -> str:
    lines = ["## Link report", "", f"**Destination:** {_where(report)} ({report.certainty})"]
    lines += ["", _code(report.destination)] if report.destination else []
    about, (times, more_times) = report.about, timeline_view(report)
    lines += ["", _prose(about.summary)] if about else []
    lines += ["", _prose(report.place)] if report.place else []
    lines += ["", "### Chain", ""]
    for number, hop in enumerate(report.chain, 1):
        name = hop.wrapping.name if hop.wrapping else "Destination"
        lines.append(f"{number}. {name} ({hop.certainty}): {_code(str(hop.text))}")
        lines += [f"   - {label}: {_code(value)}" for label, value in hop.reveals]
    guesses, total = report.guesses(limits.LEADS)
    sections = {
        "May lead to": [f"{_code(guess.text)}, from {_prose(guess.about)}" for guess in guesses]
        + [f"and {total - len(guesses):,} more"] * (total > len(guesses)),
        "Findings": [
            f"**{finding.severity.title()}** (`{finding.code}`, hop {finding.hop + 1}): {_prose(finding.message)}"
            for finding in report.findings
        ],
        "Timeline": [f"{each['text']}: {_prose(each['meaning'])}" for each in times]
        + [f"and {more_times:,} more"] * bool(more_times),
        "Parts of the path": [f"{_code(text)}: {meaning}" for text, meaning in (about.segments if about else ())],
        "Errors": list(map(_prose, report.failures)),
        "Repairs": list(map(_prose, report.repairs)),
    }
    for title, items in sections.items():
        lines += ["", f"### {title}", "", *(f"- {item}" for item in items)] if items else []
    names = first_items(masked_names(report.masker))
    masked = f"Masked as {report.masker.mask}: {_prose('; '.join(names))}." if names else "Nothing was masked."
    return "\n".join([*lines, "", masked, "Links are defanged. No link was opened.", ""])
