"""A report as Markdown for a ticket: links defanged, passwords and tokens masked."""

import re

from urlcrack.analysis.report import Report
from urlcrack.analysis.secrets.links import masked
from urlcrack.editing.fang import defang
from urlcrack.text.visible import shorten, visible

_MARKUP = re.compile(r"[\\`*_<>&|~!#]|\](?=[(\[])")
_LINK_LENGTH = 4000


def _code(text: str) -> str:
    text = visible(defang(shorten(text, _LINK_LENGTH)))
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"`{text}`" if len(fence) == 1 else f"{fence} {text} {fence}"


def _prose(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", visible(defang(text)))


def markdown(report: Report) -> str:
    url, host, certainty = report.destination
    known = {"hint": "cannot be known offline; the wrapper names ", "opaque": "cannot be known offline"}
    # Where a password has broken the link, what passes for its host may be a piece of that password.
    host = None if report.subjects[-1].link.is_misread else host
    where = known.get(certainty, "" if host else "no host") + (_code(host) if host else "")
    lines = ["## Link report", "", f"**Destination:** {where} ({certainty})"]
    lines += ["", _code(masked(url))] if url else []
    lines += ["", "### Chain", ""]
    for number, hop in enumerate(report.chain, 1):
        lines.append(f"{number}. {hop.wrapper or 'Destination'} ({hop.certainty}): {_code(masked(hop.url))}")
        lines += [f"   - {label}: {_code(value)}" for label, value in hop.reveals]
    sections = {
        "May redirect to": [_code(masked(guess.url)) for guess in report.guesses[:20]],
        "Findings": [
            f"**{finding.severity.title()}** (`{finding.code}`, hop {finding.hop + 1}): {_prose(finding.message)}"
            for finding in report.findings
        ],
        "Errors": [_prose(error.message) for error in report.errors],
        "Repairs": [_prose(repair.message) for repair in report.repairs],
    }
    for title, items in sections.items():
        lines += ["", f"### {title}", "", *(f"- {item}" for item in items)] if items else []
    return "\n".join([*lines, "", "Links are defanged; passwords and tokens are masked. No link was opened.", ""])
