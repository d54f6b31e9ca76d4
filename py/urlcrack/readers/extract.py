"""Run the readers: choose one, search the prose that it hands on, and open its attachments."""

import re
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain, count
from typing import TYPE_CHECKING

from urlcrack.editing.prose.coded import with_coded_links
from urlcrack.editing.prose.found import Likelihood
from urlcrack.editing.prose.links import find_links
from urlcrack.editing.prose.whole import is_one_link
from urlcrack.editing.refanging import live_links
from urlcrack.readers.budget import SizeBudget
from urlcrack.readers.context import ReadContext
from urlcrack.readers.databases.files import LOG_SUFFIX, SIGNATURE, is_write_ahead_log
from urlcrack.readers.errors import cause_of
from urlcrack.readers.events import (
    Attachment,
    EmailHeaders,
    Event,
    Link,
    Notice,
    Origin,
    Part,
    Progress,
    Prose,
    Result,
    Role,
    ServerAddress,
    Unread,
    inside,
)
from urlcrack.readers.format import Format
from urlcrack.readers.native import NativeRunner
from urlcrack.readers.prose.names import counts_as_link
from urlcrack.readers.recognition import format_named, has_signature, recognised
from urlcrack.readers.streams import blocks_for
from urlcrack.readers.web.inline_files import inline_file
from urlcrack.text import limits
from urlcrack.text.arguments import URLOrText, as_content
from urlcrack.text.errors import URLError
from urlcrack.text.spans import Stretches

if TYPE_CHECKING:
    from urlcrack.analysis.lists.host_list import Lists

_MOST_REMEMBERED = 16_384
_LONGEST_REMEMBERED = 500
# In plain text, Outlook writes a link as text<target>, and Gmail puts a space between the two.
_SHOWN_ADDRESS = re.compile(r"(?<!\S)((?:https?://|www\.)[^\s<>]++) ?<\Z")


def _shown_address(text: str, start: int) -> str | None:
    is_enclosed = text.endswith("<", 0, start)
    shown = _SHOWN_ADDRESS.search(text, max(start - limits.BARE_NAME_LENGTH, 0), start) if is_enclosed else None
    return shown[1] if shown else None


class Extraction:
    """The reading of one file, with all that is attached to it."""

    def __init__(
        self,
        bare_domains: bool = False,
        passwords: Iterable[str] = (),
        runner: NativeRunner | None = None,
        lists: Lists | None = None,
        *,
        wants_only_links: bool = False,
    ) -> None:
        self._lists, self._wants_only_links = lists, wants_only_links
        self._runner = runner or NativeRunner()
        self._bare_domains = bare_domains
        self._passwords = (passwords,) if isinstance(passwords, str) else tuple(passwords)
        self._unpacked = 0
        self._budget = SizeBudget()
        self._numbers = count()
        self._searched: dict[tuple[str, bool, bool, Role], list[Link]] = {}
        # The format that the file itself turned out to have.
        self.format: str | None = None

    def events(self, file: Attachment) -> Iterator[Result]:
        """Raises URLError if the file cannot be read; an attachment that cannot be read is `Unread`."""
        limits.check_file_size(len(file.content), is_database=file.content[: len(SIGNATURE)] == SIGNATURE)
        yield from self._open(file, self._origin_of(file, None), 0)

    def _origin_of(self, file: Attachment, parent: Origin | None) -> Origin:
        return Origin(next(self._numbers), file.where, file.name, parent)

    def _links_in(self, prose: Prose, origin: Origin) -> Iterator[Link]:
        text, where, line, row, has_lines, role, examples, has_names, visit = prose
        where = inside(origin.where, where)
        if line is None and has_lines and is_one_link(cell := text.strip(), is_cell=True):
            yield from (Link(url, where, row=row, role=role, visit=visit, origin=origin) for url in live_links(cell))
            return
        counted, stretches = 0, Stretches(examples) if examples else None
        # A cell of one line has been judged already, unless it is in quotes.
        has_lines = has_lines and (line is not None or "\n" in text or text.startswith(tuple("<\"'`“")))
        # In code, a name is a field far more often than a site.
        has_names = has_names and role is not Role.SCRIPT
        least = Likelihood.NAME if has_names else Likelihood.LINK
        least = Likelihood.UNLIKELY if self._lists and self._lists.block is not None else least
        found = find_links(text, least, bare_domains=self._bare_domains, has_lines=has_lines)
        for start, end, url, label, uncut, likelihood in with_coded_links(text, found):
            if likelihood is not Likelihood.LINK and not counts_as_link(
                url, has_names and likelihood is Likelihood.NAME, self._lists
            ):
                continue
            if line is not None:
                line, counted = line + text.count("\n", counted, start), start
            place = where if line is None else inside(where, f"line {line}")
            is_example = bool(stretches and stretches.within((start, end)))
            label, uncut = label or _shown_address(text, start), uncut and live_links(uncut)[0]
            for live in live_links(url):
                yield Link(live, place, label, None, row, uncut, role, is_example, visit=visit, origin=origin)

    def _links_in_record(self, prose: Prose, origin: Origin) -> list[Link]:
        """A log repeats its links, user agents and the like, so each text is searched once."""
        text, where, _, row, has_lines, role, _, has_names, visit = prose
        if (found := self._searched.get(key := (text, has_lines, has_names, role))) is None:
            found = list(self._links_in(prose, origin))
            if len(text) <= _LONGEST_REMEMBERED:
                if len(self._searched) >= _MOST_REMEMBERED:
                    self._searched.clear()
                self._searched[key] = found
        if not found:
            return found
        where = inside(origin.where, where)
        return [
            Link(each.url, where, each.text, None, row, each.uncut, role, False, False, visit, origin) for each in found
        ]

    def _chunks(self, file: Attachment) -> Iterator[bytes]:
        assert isinstance(file.content, bytes)  # Only bytes are streamed.
        for chunk in chain([file.content], file.rest or ()):
            self._budget.extend(len(chunk))
            self._unpacked = max(self._unpacked - len(chunk) * limits.STREAMED_GROWTH, 0)
            yield chunk

    def _streamed(self, file: Attachment) -> tuple[Format, str | bytes, Iterator[str | bytes]]:
        format = format_named(file.format or "")
        blocks: Iterator[str | bytes] = blocks_for(format, self._chunks(file))
        return format, next(blocks), blocks

    def _read(self, file: Attachment, origin: Origin) -> Iterator[Event]:
        format, content, rest = (*recognised(file), None) if file.rest is None else self._streamed(file)
        origin.format = format.name
        self.format = self.format or format.name
        if isinstance(log := file.write_ahead_log, URLError):
            yield Unread("", f"Its {LOG_SUFFIX} file, which holds the newest changes, was not read. {log.message}")
            log = b""
        elif log and not (format.name == "sqlite" and is_write_ahead_log(log)):
            # Only their names made the two a pair.
            yield Attachment(log, f"{LOG_SUFFIX} file")
            log = b""
        try:
            shared = self._passwords, self._budget, self._runner
            yield from format.read(
                content, ReadContext(file.name, file.embedding, *shared, rest, self._wants_only_links, log)
            )
        except URLError as error:
            if file.format or not format.falls_back_to_text:
                raise
            yield Notice("", f"{error.message} It was searched as plain text.")
            yield Attachment(content, "", format="text")
        if format.outranks_signature and isinstance(file.content, bytes) and has_signature(file.content):
            # Another program would open it as what it starts as.
            yield Attachment(file.content, "")

    def _open(self, file: Attachment, origin: Origin, depth: int) -> Iterator[Result]:
        if (unpacked := self._unpacked + len(file.content)) > limits.UNPACKED_SIZE:
            raise limits.too_large("It unpacks to", unpacked, limits.UNPACKED_SIZE)
        self._unpacked = unpacked
        if depth > limits.ATTACHMENT_DEPTH:
            raise limits.nested_too_deeply()
        try:
            yield from self._results(file, origin, depth)
        except URLError, MemoryError:
            raise
        except Exception as error:
            # One file must not end the scan of the others, and the file is not to blame.
            message = f"urlcrack failed on this file ({cause_of(error)}). The fault is urlcrack's; please report it."
            raise URLError("reader-fault", message) from error

    def _results(self, file: Attachment, origin: Origin, depth: int) -> Iterator[Result]:
        fraction = 0.0
        # The depth of the part that the reader has named last. Without one, its named attachments are its parts.
        part_depth: int | None = None
        for event in self._read(file, origin):
            if isinstance(event, Prose) and event.visit and event.line is None and "data:" not in event.text:
                yield from self._links_in_record(event, origin)
            elif isinstance(event, Prose) and "data:" not in event.text:
                yield from self._links_in(event, origin)
            elif isinstance(event, Prose):
                for link in self._links_in(event, origin):
                    yield link
                    if inline := inline_file(link.url, link.where):
                        yield from self._open_attachment(inline, origin, depth, fraction, 0)
            elif isinstance(event, ServerAddress):
                if self._lists and counts_as_link(event.address, False, self._lists):
                    where = inside(file.where, event.where)
                    yield Link(event.address, where, row=event.row, role=Role.TEXT, visit=event.visit, origin=origin)
            elif isinstance(event, Progress):
                fraction = event.fraction
                yield event
            elif isinstance(event, Attachment):
                inner = event._replace(where=inside(file.where, event.where))
                levels = 0 if part_depth is None else part_depth + 1
                if part_depth is None and inner.name and isinstance(inner.content, bytes):
                    yield Part(inner.name, "", None if inner.rest else inner.content, 0, inner.where, origin)
                    levels = 1
                yield from self._open_attachment(inner, origin, depth, fraction, levels)
            else:
                if isinstance(event, Part):
                    part_depth = event.depth
                elif isinstance(event, EmailHeaders) and not event.is_quoted:
                    origin.is_email = True
                yield event._replace(where=inside(file.where, event.where), origin=origin)

    def _open_attachment(
        self, file: Attachment, parent: Origin, depth: int, fraction: float, levels: int
    ) -> Iterator[Result]:
        origin = self._origin_of(file, parent)
        try:
            for event in self._open(file, origin, depth + 1):
                if isinstance(event, Progress):
                    yield Progress(fraction + (1 - fraction) * event.fraction / 2)
                elif file.row and isinstance(event, Link | Unread):
                    yield event._replace(row=file.row)
                else:
                    yield event._replace(depth=event.depth + levels) if isinstance(event, Part) else event
        except URLError as error:
            yield Unread(file.where, error.message, row=file.row, origin=origin)


def extract(
    data: URLOrText | bytes, format: str | None = None, *, bare_domains: bool = False, passwords: Iterable[str] = ()
) -> Iterator[Link]:
    """Every link in a text or file, in order, with where it was found.

    Without `format` the content decides. Each of `passwords` is tried on whatever is encrypted.
    Whatever is not read gives a UserWarning.
    """
    if format is not None:
        format_named(format)
    content = as_content(data)
    extraction = Extraction(bare_domains, passwords, wants_only_links=True)
    for event in extraction.events(Attachment(content, "", format=format)):
        if isinstance(event, Link):
            yield event._replace(origin=None)
        elif isinstance(event, Unread | Notice):
            warnings.warn(inside(event.where, event.message), stacklevel=2)
