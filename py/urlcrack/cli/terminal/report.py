"""A report drawn for a terminal. Every text comes from `views`, which has made it safe to print."""

import shutil
import textwrap
import unicodedata
from collections.abc import Iterator

from urlcrack.analysis.masked import MaskedReport, NodeKind
from urlcrack.cli.terminal.colours import paint
from urlcrack.views.screen.destination import Explained
from urlcrack.views.screen.hop import Parameters, Tree
from urlcrack.views.screen.readings import readings_view
from urlcrack.views.screen.report import FindingGroup, ReportView, report_view


def _padded(text: str, width: int) -> str:
    return text + " " * (width - sum(2 if unicodedata.east_asian_width(each) in "WF" else 1 for each in text))


def _wrapped(text: str, indent: int) -> str:
    width = max(shutil.get_terminal_size().columns - indent, 30)
    return f"\n{' ' * indent}".join(textwrap.wrap(text, width, break_on_hyphens=False, break_long_words=False))


def _tree(node: Tree | None, indent: int) -> Iterator[str]:
    if node:
        label = f"{node['name']} =" if node["kind"] is NodeKind.FIELD else paint(f"↳ {node['label']}", "dim")
        yield f"{' ' * indent}{label} {node['text']}".rstrip()
        for child in node["children"]:
            yield from _tree(child, indent + 2)


def _anatomy(view: ReportView) -> Iterator[str]:
    blocks = [(block, "".join(piece[0] for piece in block["pieces"])) for block in view["anatomy"]]
    yield "  " + "".join(paint(text, block["part"]) for block, text in blocks)
    for block, text in blocks:
        if block["label"]:
            yield f"  {paint(block['label'].ljust(10), 'dim')}{paint(text, block['part'])}"
    if error := view["failure"]:
        yield f"  {paint('error'.ljust(10), 'danger')}{error['message']} (position {error['span'][0]})"


def _finding(finding: FindingGroup) -> str:
    severity = finding["severity"]
    line = f"  {paint(severity.ljust(9), severity)}{_wrapped(finding['title'] + ' ' + finding['detail'], 11)}"
    return f"{line}\n{' ' * 11}{paint(finding['also'], 'dim')}" if finding["also"] else line


def _advice(view: ReportView) -> Iterator[str]:
    for advice in view["advice"]:
        yield f"  {paint(_wrapped(advice['title'], 2), advice['severity'])}"
        yield f"  {_wrapped(advice['action'], 2)}"


def _parameters(table: Parameters) -> Iterator[str]:
    width = min(max((len(row["key"]) for row in table["rows"]), default=0), 28)
    for row in table["rows"]:
        meaning = paint(f"  # {row['meaning']}", "dim") if row["meaning"] else ""
        yield f"  {paint(_padded(row['key'], width), 'query')}  {row['value'] or ''}{meaning}".rstrip()
        yield from _tree(row["decoded"], width + 4)
    if table["total"] > len(table["rows"]):
        yield f"  … and {table['total'] - len(table['rows']):,} more; --json has all"


def _explained(rows: list[Explained]) -> list[str]:
    width = min(max((len(row["text"]) for row in rows), default=0), 28)
    return [f"  {_padded(row['text'], width)}  {paint(row['meaning'], 'dim')}" for row in rows]


def _disagreement(report: MaskedReport, view: ReportView) -> Iterator[str]:
    if any(finding["code"] == "parser-disagreement" and finding["hop"] == view["hop"] for finding in view["findings"]):
        for row in readings_view(report.chain[-1])["rows"]:
            yield f"  {row['host'] or row['instead']}"
            yield f"    {paint(_wrapped(', '.join(row['parsers']), 4), 'dim')}"
            if row["why"]:
                yield "    " + "".join(paint(text, "danger" if is_fault else None) for text, is_fault in row["fault"])
                yield f"    {_wrapped(row['why'], 4)}"


def draw(report: MaskedReport) -> str:
    view = report_view(report)
    end = view["destination"]
    headline = "".join(paint(text, "bold" if matters else None) for text, matters in end["headline"])
    chain = [f"  {number}. {hop['title']}  {paint(hop['detail'], 'dim')}" for number, hop in enumerate(end["chain"], 1)]
    sentences = end["sentence"], end["summary"], end["place"], end["known_site"]
    sections = {
        "Destination": [
            f"  {headline}",
            *(f"  {_wrapped(each, 2)}" for each in sentences if each),
        ]
        + [f"  may lead to {guess['shown']} {paint('from ' + guess['about'], 'dim')}" for guess in end["guesses"]]
        + [f"  … and {end['more_guesses']:,} more; --json has all"] * bool(end["more_guesses"]),
        "What to do": list(_advice(view)),
        "Findings": list(map(_finding, view["findings"])),
        "Repairs": [f"  {repair}" for repair in view["repairs"]]
        + [f"  Not applied: {offer['about']}\n    {offer['shown']}" for offer in view["offers"]],
        "Chain": chain if len(chain) > 1 else [],
        "Anatomy": list(_anatomy(view)) if view["anatomy"] else [],
        "Host, as each parser reads it": list(_disagreement(report, view)),
        "Timeline": _explained(end["timeline"])
        + [f"  … and {end['more_times']:,} more; --json has all"] * bool(end["more_times"]),
        "Parts of the path": _explained(end["segments"]),
        "Query": list(_parameters(view["query"])),
        "Fragment parameters": list(_parameters(view["fragment"])),
        "Decoded values": [line for each in view["loose"] for line in (f"  {each['raw']}", *_tree(each["decoded"], 4))],
        **{
            group["title"]: [f"  {paint(fact['label'].ljust(14), 'dim')} {fact['shown']}" for fact in group["facts"]]
            for group in (view["facts"]["particular"] if view["facts"] else ())
        },
    }
    return (
        "\n\n".join("\n".join([paint(title.upper(), "dim"), *lines]) for title, lines in sections.items() if lines)
        + "\n"
    )
