"""A scan drawn for a terminal, by link or by source."""

from collections import Counter
from collections.abc import Iterator, Sequence

from urlcrack.analysis.masked import Masker
from urlcrack.cli.terminal.colours import paint
from urlcrack.scan.job import Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.rows import NO_DOMAIN, Row
from urlcrack.scan.selection import Selection
from urlcrack.scan.sources import Source, worst_first
from urlcrack.views.screen.emails import EmailView, RelayView
from urlcrack.views.screen.scan import row_view, summary_view
from urlcrack.views.screen.sources import SourceLine, source_line, source_view
from urlcrack.views.text import counted

INDENT = " " * 9


def severity_column(severity: str | None) -> str:
    return paint((severity or "-").ljust(8), severity)


def _link_lines(rows: Sequence[Row], is_one_email: bool) -> Iterator[str]:
    width = min(max((len(row.domain) for row in rows), default=0), 32)
    for row in (row_view(MaskedRow(each, Masker())) for each in rows):
        domain = row["domain"] or (NO_DOMAIN if row["link"] else "(unread)")
        yield f"{severity_column(row['severity'])} {paint(domain.ljust(width), 'bold')}  {row['link']}".rstrip()
        notes = [row["role"], row["where"], f"{row['count']} times" * (row["count"] > 1), *row["notes"]]
        seen = " ".join(filter(None, (row["seen"], row["clients"] and f"by {row['clients']}")))
        details = [
            row["destination"] and f"→ {row['destination']}",
            f"{row['title']} {row['detail']}".strip(),
            row["about"],
            # A single email has its date above its links.
            f"Seen {seen}" if seen and (row["visits"] or not is_one_email) else "",
            paint(" · ".join(filter(None, notes)), "dim"),
        ]
        yield from (INDENT + line for line in details if line)


def _field(name: str, value: str) -> str:
    return f"  {paint(name.ljust(12), 'dim')}{value}"


def _relay_lines(route: list[RelayView]) -> Iterator[str]:
    for number, relay in enumerate(route, 1):
        sender = " ".join(filter(None, (relay["sender"], relay["address"] and f"[{relay['address']}]")))
        way = (
            f"{paint(sender, 'bold' if relay['is_handover'] else None)} → {relay['by'] or '?'}"
            if sender
            else relay["by"]
        )
        yield _field("", f"{number}. {way}  {paint(relay['when'], 'dim')}").rstrip()


def _header_lines(email: EmailView) -> Iterator[str]:
    yield paint(email["title"].upper(), "dim")
    yield from (_field(name, value) for name, value in email["headers"])
    if email["handover"]:
        yield from (_field("Handover", email["handover"][0]), _field("", paint(email["handover"][1], "dim")))
    if email["route"]:
        yield from (_field("Route", email["route_summary"]), *_relay_lines(email["route"]))
    results = [paint(words, "warning" if has_failed else None) for words, has_failed in email["authentication"]]
    yield from [f"  {' · '.join(results)}"] * bool(results)
    yield from (f"  {paint(email['caveat'], 'warning' if email['is_quoted'] else 'dim')}", "")


def _email_lines(source: Source, job: Job) -> Iterator[str]:
    view = source_view(source, job)
    for email in view["emails"]:
        yield from _header_lines(email)
    if view["findings"]:
        yield paint("FINDINGS", "dim")
        for each in view["findings"]:
            more = f" And {counted(each['more'], 'more link')}." if each["more"] else ""
            yield f"  {severity_column(each['severity'])} {each['title']} {each['detail']}{more}"
        yield ""
    if any(part["sha256"] for part in view["parts"]):
        yield paint("PARTS", "dim")
        for part in view["parts"]:
            about = " ".join(filter(None, (part["about"], part["sha256"] and f"SHA-256 {part['sha256']}")))
            yield f"{'  ' * (part['depth'] + 1)}{part['name']}  {paint(about, 'dim')}".rstrip()
        yield from [f"  … and {view['more_parts']:,} more; --by source --json has all"] * bool(view["more_parts"])
        yield ""
    yield paint("LINKS", "dim")


def _some(items: list[str], more: int) -> str:
    return ", ".join(items) + (f" and {more:,} more" if more else "")


def _source_lines(line: SourceLine) -> Iterator[str]:
    yield f"{severity_column(line['severity'])} {paint(line['name'], 'bold')}"
    links = counted(line["links"], "link") + (
        f" to {_some(line['sites'], line['more_sites'])}" if line["sites"] else ""
    )
    links += f"; {line['unknown_ends']:,} with an unknown destination" * bool(line["unknown_ends"])
    details = [
        " · ".join(filter(None, (line["sender"], line["subject"] and f"“{line['subject']}”", line["date"]))),
        paint(line["reported"], "dim") if line["reported"] else "",
        line["title"],
        paint(links, "dim"),
        paint(f"not read: {_some(line['unread'], line['more_unread'])}", "warning") if line["unread"] else "",
    ]
    yield from (INDENT + each for each in details if each)


def _totals(job: Job, has_severities: bool = True) -> str:
    summary = summary_view(job)
    counts = f": {counted(summary['dangers'], 'danger')}, {counted(summary['warnings'], 'warning')}" * has_severities
    unread = f"; {summary['unread']:,} unread" if summary["unread"] else ""
    return f"{counted(summary['links'], 'link')}, {summary['distinct']:,} distinct{counts}{unread}"


def by_link(job: Job, wanted: Selection) -> Iterator[str]:
    sources = job.sources
    if is_one_email := len(sources) == 1 and sources[0].email is not None:
        yield from _email_lines(sources[0], job)
    rows, folded = job.table.shown(wanted._replace(sort="finding"), keep_spellings=True)
    yield from _link_lines(rows, is_one_email)
    if folded and not wanted.loads:
        yield paint(f"{counted(folded, 'more link')} to images, styles and the like; --loads shows them.", "dim")
    worst = [source.email_severity for source in sources if len(sources) > 1]
    for severity in ("danger", "warning"):
        if count := sum(each == severity for each in worst):
            emails = f"{counted(count, 'email')} with a {severity} about the sender or contents"
            yield paint(f"{emails}; --by source shows which.", severity)
    is_filtered = wanted != Selection(loads=wanted.loads)
    yield f"{counted(len(rows), 'match', 'matches')} among {_totals(job)}" if is_filtered else _totals(job)


def by_source(job: Job) -> Iterator[str]:
    severities = Counter[str | None]()
    for source in worst_first(job.sources):
        line = source_line(source, job)
        severities[line["severity"]] += 1
        yield from _source_lines(line)
    counts = f"{severities['danger']:,} with a danger, {severities['warning']:,} with a warning"
    yield f"{counted(severities.total(), 'source')}: {counts}; {_totals(job, has_severities=False)}"
