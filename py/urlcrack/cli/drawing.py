"""A report drawn for a terminal. Every text comes from `present`, which has made it safe to print."""

import os
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterator

from urlcrack.analysis.report import Report
from urlcrack.views.readings import readings_view
from urlcrack.views.report import report_view
from urlcrack.views.text import Json

_STYLES = {"bold": "1", "dim": "2", "danger": "1;31", "warning": "1;33", "note": "2"} | {
    "scheme": "35",
    "user": "31",
    "password": "31",
    "host": "1;34",
    "port": "36",
    "path": "32",
    "query": "33",
    "fragment": "95",
}


def paint(text: str, style: str | None) -> str:
    if (
        style is None
        or not text
        or os.environ.get("NO_COLOR")
        or os.environ.get("TERM") == "dumb"
        or not sys.stdout.isatty()
    ):
        return text
    return f"\x1b[{_STYLES[style]}m{text}\x1b[0m"


def _padded(text: str, width: int) -> str:
    return text + " " * (width - sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text))


def _wrapped(text: str, indent: int) -> str:
    width = max(shutil.get_terminal_size().columns - indent, 30)
    return f"\n{' ' * indent}".join(textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False))


def _tree(node: Json | None, indent: int) -> Iterator[str]:
    if node:
        label = node["name"] + " =" if node["kind"] == "field" else paint(f"↳ {node['kind']}", "dim")
        yield f"{' ' * indent}{label} {node['text']}".rstrip()
        for child in node["children"]:
            yield from _tree(child, indent + 2)


def _anatomy(view: Json) -> Iterator[str]:
    blocks = [(block, "".join(piece[0] for piece in block["pieces"])) for block in view["anatomy"]]
    yield "  " + "".join(paint(text, block["part"]) for block, text in blocks)
    for block, text in blocks:
        if block["part"]:
            yield f"  {paint(block['label'].ljust(10), 'dim')}{paint(text, block['part'])}"
    if error := view["error"]:
        yield f"  {paint('error'.ljust(10), 'danger')}{error['message']} (position {error['span'][0]})"


def _finding(finding: Json) -> str:
    severity = finding["severity"]
    return f"  {paint(severity.ljust(9), severity)}{_wrapped(finding['title'] + ' ' + finding['detail'], 11)}"


def _parameters(table: Json) -> Iterator[str]:
    width = min(max((len(row["key"]) for row in table["rows"]), default=0), 28)
    for row in table["rows"]:
        meaning = paint(f"  # {row['meaning']}", "dim") if row["meaning"] else ""
        yield f"  {paint(_padded(row['key'], width), 'query')}  {row['value'] or ''}{meaning}".rstrip()
        yield from _tree(row["reading"], width + 4)
    if table["total"] > len(table["rows"]):
        yield f"  … and {table['total'] - len(table['rows']):,} more; --json has all"


def _disagreement(report: Report, reveal: bool) -> Iterator[str]:
    if any(
        finding.code == "parser-disagreement" and finding.hop == len(report.subjects) - 1 for finding in report.findings
    ):
        for row in readings_view(report.subjects[-1].link, reveal=reveal)["rows"]:
            yield f"  {(row['host'] or 'no host').ljust(24)} {paint(', '.join(row['parsers']), 'dim')}"


def draw(report: Report, reveal: bool) -> str:
    view = report_view(report, reveal=reveal)
    headline = "".join(paint(text, "bold" if matters else None) for text, matters in view["headline"])
    chain = [
        f"  {number}. {hop['title']}  {paint(hop['detail'], 'dim')}" for number, hop in enumerate(view["chain"], 1)
    ]
    sections = {
        "Destination": [f"  {headline}", f"  {_wrapped(view['sentence'], 2)}"]
        + [f"  may redirect to {guess['shown']}" for guess in view["guesses"]],
        "Repairs": [f"  {repair}" for repair in view["repairs"]]
        + [f"  Not applied: {offer['message']}\n    {offer['shown']}" for offer in view["offers"]],
        "Chain": chain if len(chain) > 1 else [],
        "Anatomy": list(_anatomy(view)) if report.text else [],
        "Findings": list(map(_finding, view["findings"])),
        "Host, as each parser reads it": list(_disagreement(report, reveal)),
        "Query": list(_parameters(view["query"])),
        "Fragment parameters": list(_parameters(view["fragment"])),
        "Decoded values": [line for each in view["loose"] for line in (f"  {each['raw']}", *_tree(each["reading"], 4))],
        **{
            title: [f"  {paint(label.ljust(14), 'dim')} {text}" for label, text, _ in rows]
            for title, rows in view["facts"]
        },
    }
    return (
        "\n\n".join("\n".join([paint(title.upper(), "dim"), *lines]) for title, lines in sections.items() if lines)
        + "\n"
    )
