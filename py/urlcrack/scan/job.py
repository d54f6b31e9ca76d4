"""A scan of several sources, in three steps that a caller drives.

`batches` extracts a source's links a few at a time. The caller has each batch's new links assessed, here or in
another process, and gives the results to `enter` in the same order, which fills the table. Between any two steps it
may show progress, or stop.

A link that a file repeats, as a log does, is in no later batch: it only adds to the tally of its row. So memory grows
with the distinct links.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from urlcrack.analysis.link.cleaning import OwnNames
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.analysis.rules.finding import without
from urlcrack.readers.events import (
    Attachment,
    Feature,
    Link,
    Notice,
    Origin,
    Progress,
    Unread,
    inside,
)
from urlcrack.readers.extract import Extraction
from urlcrack.readers.native import NativeRunner
from urlcrack.readers.visits import Visit
from urlcrack.scan.assess import Assessment, LinkToAssess, assess, assess_unread
from urlcrack.scan.parts import ListedPart
from urlcrack.scan.profiles import left_out_of_profiles
from urlcrack.scan.reading import SHEET_FORMATS, AssessedFile, Found, found_in, is_passed_over
from urlcrack.scan.retention import Retention
from urlcrack.scan.rows import Row
from urlcrack.scan.source_name import ListedEmail
from urlcrack.scan.sources import Source
from urlcrack.scan.table import Table
from urlcrack.scan.tally import Tally
from urlcrack.scan.timeline.instants import instant_of
from urlcrack.scan.timeline.sightings import Sightings
from urlcrack.text import limits

UNFINISHED = "The scan had not finished it, so these results are partial."


class Sheet(NamedTuple):
    """A CSV file, or a workbook with all its sheets."""

    source: str
    # Of the file.
    name: str
    format: str
    content: str | bytes


class Batch(NamedTuple):
    source: str
    found: list[Found]
    to_assess: list[LinkToAssess]
    # One for each link in `found`.
    tallies: list[Tally]
    # How much of the source has been read.
    fraction: float
    is_last: bool = False


def _unread_row(source: Source, unread: Unread) -> Row:
    link = Link("", unread.where, row=unread.row, origin=unread.origin)
    return Row(link, source, assess_unread(unread), (Tally(),))


class Job:
    def __init__(
        self,
        lists: Lists = NO_LISTS,
        bare_domains: bool = False,
        *,
        ignored: Iterable[str] = (),
        is_capped: bool = False,
        keeps_places: bool = True,
        sightings: Sightings | None = None,
    ) -> None:
        """With `keeps_places`, each occurrence has a row of its own, unless it is a visit outside a sheet.

        A timeline or a range of time needs `sightings` to keep the visits in. A job that `is_capped` has its own.
        """
        # The codes of the findings to drop.
        self.ignored = frozenset(ignored)
        self.lists, self.bare_domains, self._is_capped = lists, bare_domains, is_capped
        self._keeps_places, self._tally_numbers = keeps_places, count(1)
        self.table = Table((), Sightings(limits.TIMELINE_VISITS) if is_capped else sightings)
        # They apply when a row is exported, so a change needs no new scan.
        self.own_names: OwnNames | None = None
        # Each with its file, as a place and a message.
        self.notices: list[tuple[str, tuple[str, str]]] = []
        self.sheets: dict[str, Sheet] = {}
        # By the caller's key, the name under which each file is shown.
        self.files: dict[int, str] = {}
        # By a file's name: its own source under None, then one for each email that it holds.
        self._sources: dict[str, dict[Origin | None, Source]] = {}
        # Each source's number, by its file and its place there. A job for other settings takes them over.
        self.numbers: dict[tuple[str, int], int] = {}
        self.finished: set[str] = set()
        # System files, such as .DS_Store.
        self.passed_over: set[str] = set()
        # None while it is being assessed.
        self._assessed: dict[LinkToAssess, Assessment | None] = {}
        self.retention = Retention()

    def plan(self, names: Mapping[int, str], cancelled: Collection[int] = ()) -> list[int]:
        """Make these the files, and give the keys of the unfinished. Only cancelled ones keep partial results."""
        left_out, profiles = left_out_of_profiles(names)
        names = {key: name for key, name in names.items() if key not in left_out}
        kept = {
            key: file
            for key, file in self.files.items()
            if key in names and (file in self.finished or key in cancelled)
        }
        self.finished &= set(kept.values())
        if len(self.finished) < len(self.files):
            self._forget_all_but(set(kept.values()))
        self.files = dict(kept)
        # A profile has a source of its own, which says what was left out.
        folders = {-number: folder for number, folder in enumerate(profiles, 1)}
        for key, name in (folders | names).items():
            if key not in kept:
                file, copies = name, count(len(self.files) + 1)
                while file in self._sources:
                    file = f"{name} ({next(copies)})"
                self.files[key], self._sources[file] = file, {None: self._new_source(file, 0)}
        for key, folder in folders.items():
            self.enter(self.refusal(key, "")._replace(found=[profiles[folder]]), [])
        return [key for key in names if self.files[key] not in self.finished]

    def _new_source(self, file: str, place: int) -> Source:
        return Source(self.numbers.setdefault((file, place), len(self.numbers)), file, self.lists, self.ignored)

    def _forget_all_but(self, kept: set[str]) -> None:
        self.table = Table((row for row in self.table.rows if row.source.file in kept), self.table.sightings)
        if self.table.sightings is not None:
            self.table.sightings.keep_only({row.tallies[0].number for row in self.table.rows})
        self._sources = {file: sources for file, sources in self._sources.items() if file in kept}
        self.notices = [each for each in self.notices if each[0] in kept]
        self.sheets = {key: sheet for key, sheet in self.sheets.items() if sheet.source in kept}
        self.passed_over &= kept
        self._assessed = {}

    @property
    def sources(self) -> list[Source]:
        """In the order of finding. A file that holds emails and nothing else is no source beside them."""
        return [
            source
            for own, *emails in map(dict.values, self._sources.values())
            if own.file not in self.passed_over
            for source in ([own, *emails] if own.rows or own.emails or not emails else emails)
        ]

    def is_finished(self, source: Source) -> bool:
        last = next(reversed(self._sources[source.file].values()))
        return source.file in self.finished or (bool(source.emails) and source is not last)

    def refusal(self, key: int, reason: str) -> Batch:
        """For a source whose content cannot be had."""
        return Batch(self.files[key], [Unread("", reason)], [], [], 1, is_last=True)

    def batches(
        self, key: int, file: Attachment, size: int, passwords: Sequence[str] = (), runner: NativeRunner | None = None
    ) -> Iterator[Batch]:
        """Each stands for at most `size` results."""
        source, extraction = self.files[key], Extraction(self.bare_domains, passwords, runner, self.lists)
        if is_passed_over(file):
            self.passed_over.add(source)
            yield Batch(source, [], [], [], 0, is_last=True)
            return
        for batch in self._in_batches(source, found_in(file, extraction, self.lists), size):
            format = extraction.format or ""
            is_sheet = format in SHEET_FORMATS and not file.rest
            if is_sheet and any(isinstance(each, ListedEmail) or each.where for each in batch.found):
                self.sheets[source] = Sheet(source, file.name, format, file.content)
            yield batch

    def batches_from_worker(self, key: int, file: AssessedFile, size: int) -> Iterator[Batch]:
        new = [link for link in file.assessments if link not in self._assessed]
        self._assessed |= self._by_link(new, [file.assessments[link] for link in new])
        return self._in_batches(self.files[key], file.found, size)

    def _in_batches(self, source: str, results: Iterable[Found | Progress], size: int) -> Iterator[Batch]:
        batch = Batch(source, [], [], [], 0)
        tallies: dict[object, Tally] = {}
        for number, result in enumerate(results, 1):
            if isinstance(result, Link):
                if tally := tallies.get(tally_key := self._tally_key(result)):
                    tally.count += 1
                elif self._is_capped and (reason := self._reason_to_stop(result, batch)):
                    batch.found.append(Unread(result.where, reason))
                    yield batch
                    return
                else:
                    tally = self._add_new(result, batch)
                    if tally_key:
                        tallies[tally_key] = tally
                if result.visit:
                    self._record(result.visit, result.where, tally)
            elif isinstance(result, Progress):
                yield batch
                batch = Batch(source, [], [], [], max(batch.fraction, result.fraction))
                continue
            else:
                batch.found.append(result)
            if number % size == 0 or len(batch.found) == size:
                yield batch
                batch = Batch(source, [], [], [], batch.fraction)
        yield batch._replace(is_last=True)

    def _add_new(self, link: Link, batch: Batch) -> Tally:
        if (seen := LinkToAssess.of(link)) not in self._assessed:
            if len(self._assessed) < self.retention.most_assessments:
                self._assessed[seen] = None
            batch.to_assess.append(seen)
        batch.found.append(link)
        batch.tallies.append(Tally(next(self._tally_numbers)))
        return batch.tallies[-1]

    def _tally_key(self, link: Link) -> object:
        """All of a link but its place and its visit. None where it needs a row of its own."""
        # The rules for an email look at all its links.
        if link.sender or (self._keeps_places and (link.visit is None or link.row)):
            return None
        return link.url, link.text, link.outcome, link.uncut, link.role, link.origin and link.origin.number

    def _record(self, visit: Visit, where: str, tally: Tally) -> None:
        kind, time, client, title, referrer, status = visit
        tally.add_visit(instant := instant_of(time), client)
        if instant and (sightings := self.table.sightings) is not None:
            sightings.add((instant[0], tally.number, instant[1], kind, where, client, status, title, referrer))

    def _reason_to_stop(self, link: Link, batch: Batch) -> str | None:
        is_full = len(self.table.rows) + len(batch.found) >= limits.TABLE_ROWS
        if is_full or (len(self._assessed) >= limits.DISTINCT_LINKS and LinkToAssess.of(link) not in self._assessed):
            most = f"{limits.DISTINCT_LINKS:,} distinct links or {limits.TABLE_ROWS:,} in all"
            return f"The scan stopped here: the table holds at most {most}. The urlcrack command has no such limit."
        return None

    def _by_link(
        self, links: Sequence[LinkToAssess], assessments: Sequence[Assessment]
    ) -> dict[LinkToAssess, Assessment]:
        if self.ignored:
            assessments = [each._replace(findings=without(each.findings, self.ignored)) for each in assessments]
        return dict(zip(links, assessments, strict=True))

    def enter(self, batch: Batch, assessments: Sequence[Assessment]) -> None:
        new = self._by_link(batch.to_assess, assessments)
        is_full = len(self._assessed) >= self.retention.most_assessments
        self._assessed |= {link: new[link] for link in new if link in self._assessed} if is_full else new
        self.table.version += 1
        sources, tallies = self._sources[batch.source], iter(batch.tallies)
        for found in batch.found:
            emails = found.origin.emails if found.origin else []
            # An email with no place inside the file is the file itself.
            outermost = emails[0] if emails and emails[0].where else None
            if outermost not in sources:
                sources[outermost] = self._new_source(batch.source, len(sources))
            source = sources[outermost]
            if isinstance(found, Link):
                assessment = self._assessed.get(seen := LinkToAssess.of(found)) or new.get(seen)
                assert assessment is not None  # Batches are entered in order.
                tally = next(tallies)
                if emails and found.visit is None:
                    tally.first = tally.last = source.date_of(emails)
                self.retention.add(Row(found, source, assessment, (tally,)), source, self.table)
            elif isinstance(found, Unread):
                self.retention.add(_unread_row(source, found), source, self.table)
            elif isinstance(found, ListedPart):
                source.parts.append(found)
            elif isinstance(found, Feature):
                source.features.append(found)
            elif isinstance(found, Notice):
                self.notices.append((batch.source, (inside(batch.source, found.where), found.message)))
            else:
                source.add_email(found)
        if batch.is_last:
            self.finished.add(batch.source)

    def assess_and_enter(self, batch: Batch) -> None:
        self.enter(batch, assess(batch.to_assess, self.lists))

    def unfinished_rows(self) -> list[Row]:
        """An export ends with these, so that a partial one does not pass for the whole."""
        return [
            _unread_row(sources[None], Unread("", UNFINISHED))
            for file, sources in self._sources.items()
            if file not in self.finished
        ]

    def exported(self, rows: Iterable[Row]) -> list[Row]:
        """With what only an export shows."""
        return [row.cleaned_by(self.own_names) for row in self.table.with_sources(rows)]
