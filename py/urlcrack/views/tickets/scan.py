"""An email, or a whole scan, as Markdown for a ticket: masked and defanged as the report on one link is.

The conclusion comes first. A short ticket fits on a screen or two, and says what it leaves out.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from urlcrack.analysis.masked import Email, Masker, Severity, label_of
from urlcrack.readers.events import Role
from urlcrack.scan.indicators.collection import indicators_of
from urlcrack.scan.indicators.indicator import Indicator, IndicatorType
from urlcrack.scan.job import UNFINISHED, Job
from urlcrack.scan.masked_row import MaskedRow
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.sources import RowFinding, Source, worst_first
from urlcrack.text import limits
from urlcrack.text.visible import shorten
from urlcrack.views.screen import emails
from urlcrack.views.screen.sources import masked_finding, size_in_words
from urlcrack.views.text import counted
from urlcrack.views.tickets.markup import closing, code, name, prose

# A short ticket has so many examples of findings in all, and at least one of each code.
_EXAMPLES, _EXAMPLES_OF_A_CODE = 4, 3
_ATTACHMENTS = 4
_FOUND_AS = {
    Role.CLICK: "Found in",
    Role.QR: "Found in a QR code in",
    Role.SUBMIT: "A form's target in",
    Role.SCRIPT: "Opened by a script or by itself in",
    Role.TEXT: "Written in",
    Role.LOAD: "Loaded by",
}


def _is_alarming(source: Source) -> bool:
    return bool(source.findings) and source.findings[0].finding.severity is not Severity.NOTE


def _varied_first(findings: list[RowFinding]) -> list[RowFinding]:
    """One for each host, and then the rest."""
    first: dict[str | None, int] = {}
    for at, each in enumerate(findings):
        first.setdefault(each.row and (each.row.assessment.host or each.row.assessment.last_host), at)
    places = set(first.values())
    return [findings[at] for at in sorted(range(len(findings)), key=lambda at: at not in places)]


class _Ticket:
    def __init__(self, job: Job, masker: Masker, is_full: bool) -> None:
        self._job, self._masker, self._is_full = job, masker, is_full
        self._items = limits.TICKET_ITEMS if is_full else limits.SHORT_TICKET_ITEMS
        self._length = limits.TICKET_LINK_LENGTH if is_full else limits.SHORT_TICKET_LENGTH
        self._rest = "which the exports have" if is_full else "which the full report has"

    def _list[Item](self, items: Sequence[Item], line: Callable[[Item], str], most: int) -> list[str]:
        """Only the items that are listed are masked, so that the account of masks is of this text."""
        most = self._items if self._is_full else most
        lines = [f"- {each}" for each in dict.fromkeys(map(line, items[:most]))]
        return lines + [f"- and {len(items) - most:,} more, {self._rest}"] * (len(items) > most)

    def _section[Item](self, title: str, items: Sequence[Item], line: Callable[[Item], str], most: int) -> list[str]:
        return ["", title, "", *self._list(items, line, most)] if items else []

    def _code(self, text: str) -> str:
        return code(text, self._length)

    def _name(self, text: str) -> str:
        return name(self._masker.link(text), self._length)

    def _header_lines(self, email: Email, only: Sequence[str] | None = None) -> Iterator[str]:
        for header, value in emails.headers_of(email, self._masker, only):
            yield f"- **{header}:** {(name if header == 'Message-ID' else code)(value, self._length)}"
        results, caveat = emails.authentication_of(email)
        said = f"{shorten('; '.join(words for words, _ in results), self._length)}. " if results else ""
        label = "Caution" if email.is_quoted else "Authentication"
        yield f"- **{label}:** {prose(said + shorten(caveat, self._length))}"
        if handover := emails.handover_in_words(email):
            yield f"- **Handed over by:** {self._code(handover[0])}. {prose(handover[1])}"
        if email.route and not only:
            yield f"- **Route:** {emails.route_in_words(email)}"
        for relay in emails.route_view(email) if self._is_full else ():
            sender = f"{relay['sender']} {relay['address']}".strip()
            yield f"  - {f'{code(sender)} to ' * bool(sender)}{code(relay['by'] or '?')} {relay['when']}".rstrip()

    def _link(self, row: MaskedRow) -> str:
        if row.destination:
            return self._code(row.destination)
        known = f"it names {self._code(row.host)}" if row.host else "its destination is unknown"
        return f"{self._code(row.url)} ({known})"

    def _example(self, found: RowFinding) -> str:
        message = prose(shorten(masked_finding(found, self._masker).message, 2 * self._length))
        if found.row is None or found.row.is_unread:
            return message
        row = MaskedRow(found.row, self._masker)
        lines = [message, f"Link: {self._link(row)}"]
        if wrappers := row.wrappers(self._job.lists):
            named = [f"{prose(wrapper)}{f' at {self._code(host)}' * bool(host)}" for wrapper, host in wrappers[:3]]
            lines.append(f"Wrapped by {', then '.join(named)}{f', and {len(wrappers) - 3} more' * (len(wrappers) > 3)}")
        lines.append(f"{_FOUND_AS[row.role]} {name(row.place, self._length) if row.place else 'the file'}")
        return "\n    - ".join(lines)

    def _group(self, group: list[RowFinding], examples: int) -> str:
        first = group[0].finding
        links = len({each.row.link.url for each in group if each.row and not each.row.is_unread})
        count = f", {counted(links, 'link')}" if links else f", {len(group):,} times" * (len(group) > 1)
        heading = f"**{first.severity.title()}: {label_of(first.code)}** (`{first.code}`{count})"
        return "\n  ".join([heading, *self._list(_varied_first(group), self._example, examples)])

    def _finding_lines(self, source: Source, level: str) -> list[str]:
        groups: dict[str, list[RowFinding]] = {}
        for each in source.main_findings:
            groups.setdefault(each.finding.code, []).append(each)
        examples = min(max(_EXAMPLES // max(len(groups), 1), 1), _EXAMPLES_OF_A_CODE)
        return self._section(
            f"{level} Findings", list(groups.values()), lambda group: self._group(group, examples), self._items
        )

    def _attachment(self, part: ListedPart) -> str:
        return f"{self._name(part.name or part.media_type)}, {size_in_words(part.size or 0)}: `{part.sha256}`"

    def _conclusion(self, source: Source) -> str:
        partial = f" {UNFINISHED}" * (not self._job.is_finished(source))
        if not _is_alarming(source):
            what = "sender or links" if source.emails else "links"
            return f"**Nothing stands out** in its {what}. That says nothing of the pages behind them.{partial}"
        worst = masked_finding(source.findings[0], self._masker)
        codes = {each.finding.code for each in source.findings if each.finding.severity is not Severity.NOTE}
        more = f" And {counted(len(codes) - 1, 'more kind')} of finding." * (len(codes) > 1)
        return f"**{worst.severity.title()}:** {prose(shorten(worst.title, self._length))}{more}{partial}"

    def _links_line(self, source: Source) -> str:
        sites = source.sites
        named = ", ".join(code(site, self._length // 2) for site in sites[: self._items])
        named += f" and {len(sites) - self._items:,} more" * (len(sites) > self._items)
        unknown = f"; {source.unknown_ends:,} whose destination cannot be known offline" * bool(source.unknown_ends)
        return f"- **Links:** {source.link_count:,}{f', to {named}' * bool(sites)}{unknown}"

    def _source_lines(self, source: Source, level: str) -> Iterator[str]:
        others = emails.shown_emails(source)[1:]
        yield from self._header_lines(source.email) if source.email else ()
        if source.reporter:
            yield f"- **Reported by:** {self._code(emails.sender_of(source.reporter, self._masker))}"
        yield self._links_line(source)
        yield from self._finding_lines(source, level)
        # The full report has every destination.
        pages = [] if self._is_full else source.shared_pages
        yield from self._section(f"{level} Forms and shared files", pages, lambda url: code(self._masker.link(url)), 3)
        most = limits.SHOWN_ITEMS if self._is_full else 2
        for title, email in others[:most]:
            only = None if self._is_full else ("From", "Subject", "Date")
            yield from ("", f"{level} {title}", "", *self._header_lines(email, only))
        if len(others) > most:
            yield from ("", f"And {counted(len(others) - most, 'more email')} inside it, {self._rest}.")
        files = list({part.sha256: part for part in source.parts if part.sha256}.values())
        files.sort(key=lambda part: part.media_type.startswith("image/"))
        yield from self._section(f"{level} Attachments (SHA-256)", files, self._attachment, _ATTACHMENTS)

    def _indicator(self, indicator: Indicator) -> str:
        value = self._masker.link(indicator.value) if indicator.type is IndicatorType.URL else indicator.value
        return f"{indicator.role}: {self._code(value)}"

    def _indicator_lines(self, sources: Sequence[Source]) -> list[str]:
        indicators = indicators_of(sources, self._job.lists)
        # The findings show examples of the links already.
        listed = [each for each in indicators if self._is_full or each.type is not IndicatorType.URL]
        lines = self._list(listed, self._indicator, self._items)
        if links := len(indicators) - len(listed):
            lines.append(f"- {counted(links, 'suspect link')}, listed in full in the export of indicators")
        return ["", "### Indicators", "", *lines] if lines else []

    def _every_link(self, sources: Sequence[Source]) -> Iterator[str]:
        masker, most = self._masker, self._items
        links = [row for source in sources for row in source.rows if not row.is_unread]
        rows = sorted((row for row in links if not row.is_background), key=lambda row: -row.assessment.rank)
        ends = list({row.assessment.destination or row.link.url: row for row in rows}.values())
        guesses = list(dict.fromkeys(guess.url for row in rows for guess in row.assessment.guesses))
        # The masker must have seen a link before its guesses, which may be its secrets.
        for row in islice((row for row in rows if row.assessment.guesses), most):
            masker.link(row.assessment.destination or row.link.url)
        yield from self._section("### All destinations", ends, lambda row: self._link(MaskedRow(row, masker)), most)
        yield from self._section("### May lead to", guesses, lambda url: code(masker.link(url)), most)
        if left_out := len({row.link.url for row in links} - {row.link.url for row in rows}):
            yield from (
                "",
                f"Left out: {counted(left_out, 'link')} that nobody clicks, such as images, with no warning.",
            )

    def _of_one(self, source: Source) -> Iterator[str]:
        yield from (f"## {'Email' if source.emails else 'Scan'} report", "", self._conclusion(source), "")
        yield f"- **Source:** {self._name(source.name)}"
        yield from self._source_lines(source, "###")

    def _of_several(self, sources: Sequence[Source]) -> Iterator[str]:
        worst = [source.findings[0].finding.severity for source in sources if source.findings]
        counts = f"{worst.count(Severity.DANGER):,} with a danger, {worst.count(Severity.WARNING):,} with a warning"
        yield from ("## Scan report", "", f"{counted(len(sources), 'source')}, the worst first: {counts}.")
        yield from [UNFINISHED] * (not all(map(self._job.is_finished, sources)))
        shown = (
            sources[: limits.TICKET_SOURCES] if self._is_full else list(filter(_is_alarming, sources[: self._items]))
        )
        for source in shown:
            yield from ("", f"### {self._name(source.name)}", "", self._conclusion(source), "")
            yield from self._source_lines(source, "####")
        yield from self._section("### Other sources", sources[len(shown) :], self._other_source, self._items)

    def _other_source(self, source: Source) -> str:
        verdict = source.findings[0].finding.severity if _is_alarming(source) else "no warning"
        return f"{self._name(source.name)}: {verdict}"

    def lines(self, sources: Sequence[Source]) -> Iterator[str]:
        yield from self._of_one(sources[0]) if len(sources) == 1 else self._of_several(sources)
        yield from self._indicator_lines(sources)
        yield from self._every_link(sources) if self._is_full else ()
        yield from closing(self._masker)


def scan_markdown(sources: Sequence[Source], job: Job, masker: Masker, is_full: bool = False) -> str:
    return "\n".join(_Ticket(job, masker, is_full).lines(worst_first(list(sources))))
