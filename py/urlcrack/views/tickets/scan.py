"""An email, or a whole scan, as Markdown for a ticket: masked and defanged as the report on one link is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from urlcrack.analysis.masked import Email, Masker, Severity
from urlcrack.scan.job import UNFINISHED, Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.sources import ListedPart, RowFinding, Source, worst_first
from urlcrack.text import limits
from urlcrack.views.screen.sources import authentication_of, headers_of, masked_finding, size_in_words
from urlcrack.views.text import counted
from urlcrack.views.tickets.markup import closing, code, prose


def _list[Item](title: str, items: Sequence[Item], line: Callable[[Item], str], most: int) -> list[str]:
    """Only the items that are listed are masked, so that the account of masks is of this text."""
    lines = [f"- {each}" for each in dict.fromkeys(map(line, items[:most]))]
    lines += [f"- and {len(items) - most:,} more, listed in the exports"] * (len(items) > most)
    return ["", title, "", *lines] if lines else []


def _email_lines(email: Email, masker: Masker) -> Iterator[str]:
    for name, value in headers_of(email, masker):
        yield f"- **{name}:** {code(value)}"
    results, caveat = authentication_of(email)
    said = f"{'; '.join(words for words, _ in results)}. " if results else ""
    yield f"- **Authentication:** {prose(said + caveat)}"


def _link(row: MaskedRow) -> str:
    if row.destination:
        return code(row.destination)
    return f"{code(row.url)} ({'it names ' + code(row.host) if row.host else 'its destination is unknown'})"


def _finding(found: RowFinding, masker: Masker) -> str:
    finding = masked_finding(found, masker)
    link = f" Link: {_link(MaskedRow(found.row, masker))}" if found.row and not found.row.is_unread else ""
    return f"**{finding.severity.title()}** (`{finding.code}`): {prose(finding.message)}{link}"


def _attachment(part: ListedPart, masker: Masker) -> str:
    return f"{code(masker.link(part.name) or part.media_type)}, {size_in_words(part.size or 0)}: `{part.sha256}`"


def _source_lines(source: Source, job: Job, masker: Masker, level: str) -> Iterator[str]:
    yield from _email_lines(source.email, masker) if source.email else ()
    sites = source.sites
    named = ", ".join(map(code, sites[: limits.SHOWN_ITEMS])) + " and more" * (len(sites) > limits.SHOWN_ITEMS)
    unknown = f"; {source.unknown_ends:,} whose destination cannot be known offline" * bool(source.unknown_ends)
    yield f"- **Links:** {source.link_count:,}" + (f", to {named}" if sites else "") + unknown
    if not job.is_finished(source):
        yield f"- **Not read:** {UNFINISHED}"
    for listed in source.emails[1 : limits.SHOWN_ITEMS]:
        yield from ("", f"{level} Attached email", "", *_email_lines(listed.email, masker))
    if (more := len(source.emails) - limits.SHOWN_ITEMS) > 0:
        yield from ("", f"And {counted(more, 'more attached email')}, listed in the export of sources.")
    findings = source.main_findings
    yield from _list(f"{level} Findings", findings, lambda each: _finding(each, masker), limits.SHOWN_ITEMS)


def _indicator_lines(sources: Sequence[Source], masker: Masker, level: str) -> Iterator[str]:
    links = [row for source in sources for row in source.rows if not row.is_unread]
    rows = sorted((row for row in links if not row.is_background), key=lambda row: -row.assessment.rank)
    ends = {row.assessment.destination or row.link.url: row for row in rows}
    guesses = {guess.url: guess for row in rows for guess in row.assessment.guesses}
    most = limits.TICKET_INDICATORS
    # The masker must have seen a link before its guesses, which may be its secrets.
    for row in islice((row for row in rows if row.assessment.guesses), most):
        masker.link(row.assessment.destination or row.link.url)
    shown_guesses = [masker.guess(guess) for guess in islice(guesses.values(), most)]
    hosts = [row.assessment.host for row in rows if row.assessment.domain] + [guess.host for guess in shown_guesses]
    hosts += [row.assessment.last_host for row in rows]
    hosts += [
        host.ascii
        for source in sources
        for listed in source.emails
        for address in listed.email.addresses
        for host in address.hosts
    ]
    files = {part.sha256: part for source in sources for part in source.parts if part.sha256}
    yield from _list(f"{level} Destinations", list(ends.values()), lambda row: _link(MaskedRow(row, masker)), most)
    yield from _list(f"{level} May lead to", list(guesses), lambda url: code(masker.link(url)), most)
    yield from _list(f"{level} Hosts of links and senders", list(dict.fromkeys(filter(None, hosts))), code, most)
    yield from _list(
        f"{level} Attachments (SHA-256)", list(files.values()), lambda part: _attachment(part, masker), most
    )
    if left_out := len({row.link.url for row in links} - {row.link.url for row in rows}):
        yield from ("", f"Left out: {counted(left_out, 'link')} that nobody clicks, such as images, with no warning.")


def scan_markdown(sources: Sequence[Source], job: Job, masker: Masker) -> str:
    sources = worst_first(list(sources))
    if len(sources) == 1:
        (source,) = sources
        lines = [
            f"## {'Email' if source.email else 'Scan'} report",
            "",
            f"- **Source:** {code(masker.link(source.name))}",
        ]
        lines += _source_lines(source, job, masker, "###")
        return "\n".join([*lines, *_indicator_lines(sources, masker, "###"), *closing(masker)])
    worst = [source.findings[0].finding.severity for source in sources if source.findings]
    counts = f"{worst.count(Severity.DANGER):,} with a danger, {worst.count(Severity.WARNING):,} with a warning"
    lines = ["## Scan report", "", f"{counted(len(sources), 'source')}, the worst first: {counts}."]
    lines += [UNFINISHED] * (not all(map(job.is_finished, sources)))
    for source in sources[: limits.TICKET_SOURCES]:
        lines += ["", f"### {code(masker.link(source.name))}", "", *_source_lines(source, job, masker, "####")]
    if (more := len(sources) - limits.TICKET_SOURCES) > 0:
        lines += ["", f"And {counted(more, 'more source')}, listed in the export of sources."]
    indicators = list(_indicator_lines(sources, masker, "####"))
    return "\n".join([*lines, *["", "### Indicators"] * bool(indicators), *indicators, *closing(masker)])
