"""The `scan` command."""

import json
import os
import signal
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from functools import partial

from urlcrack.analysis.findings.rules import RANK
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.drawing import paint
from urlcrack.cli.streams import FAILED, FOUND, OK, complain, read_file, read_list, writer
from urlcrack.readers.events import Attachment, Link, Notice, Unread, inside
from urlcrack.readers.extract import Extraction
from urlcrack.scan.assess import Assessment, Question, assess, question
from urlcrack.scan.job import Sheet, export_sheet, file_events
from urlcrack.scan.table import Row, Table
from urlcrack.text.errors import URLError
from urlcrack.text.visible import visible_lines
from urlcrack.views import exports as export
from urlcrack.views.text import show, show_link

# Below this many links, starting processes costs more than it saves.
_PARALLEL_FROM = 5000
_BATCH = 500


class _Status:
    """A line on the terminal that is rewritten in place."""

    def __init__(self) -> None:
        self._is_terminal, self._due = sys.stderr.isatty(), time.monotonic() + 0.2

    def update(self, text: str) -> None:
        if self._is_terminal and time.monotonic() > self._due:
            self._due = time.monotonic() + 0.1
            print(f"\r{show(text, 70)}\x1b[K", end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._is_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def _files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths or ["-"]:
        if not os.path.isdir(path):
            yield path
            continue
        # A folder that cannot be listed is passed on, to be reported as a file that cannot be read.
        unreadable: list[OSError] = []
        for folder, folders, names in os.walk(path, onerror=unreadable.append):
            folders[:] = sorted(name for name in folders if name != ".git")
            yield from filter(os.path.isfile, (os.path.join(folder, name) for name in sorted(names)))
        yield from (error.filename for error in unreadable)


class Reader:
    """Collects the links of files, reporting what cannot be read."""

    def __init__(self, format: str | None = None, bare_domains: bool = False) -> None:
        self._format, self._bare_domains = format, bare_domains
        self.status = _Status()
        self.has_failed = False
        self.last_sheet: Sheet | None = None

    def links(self, path: str) -> Iterator[Link]:
        source, extraction = "standard input" if path == "-" else path, Extraction(self._bare_domains)
        try:
            file = Attachment(read_file(path), "", path, self._format)
        except URLError as error:
            self._report(Notice(source, error.message), source)
            return
        for event in file_events(source, file, extraction):
            if isinstance(event, Link):
                if event.row and extraction.format in ("csv", "xlsx"):
                    self.last_sheet = Sheet(source, event.row[0], extraction.format, file.content)
                yield event
            elif isinstance(event, Notice | Unread):
                self._report(event, source)
            else:
                self.status.update(f"{event.fraction:4.0%} of {source}")

    def _report(self, notice: Notice | Unread, source: str) -> None:
        self.status.clear()
        complain(f"{notice.where}: {notice.message}")
        # A picture in a mail is worth a word, but is no failure.
        self.has_failed = self.has_failed or notice.where == source


_assess_in_worker = assess


def _start_worker(lists: dict[str, object]) -> None:
    global _assess_in_worker
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _assess_in_worker = partial(assess, **lists)  # type: ignore[arg-type]


def _work(asked: Question) -> Assessment:
    return _assess_in_worker(asked)


def _assess_in_parallel(table: Table, questions: list[Question], jobs: int, status: _Status) -> None:
    from multiprocessing import Pool

    with Pool(jobs, _start_worker, ({"block": table.block, "allow": table.allow},)) as pool:
        for count, found in enumerate(pool.imap(_work, questions, _BATCH)):
            table.assessed[questions[count]] = found
            if count % _BATCH == 0:
                status.update(f"{count:,} of {len(questions):,} links")


def _table_lines(rows: Sequence[Row]) -> Iterator[str]:
    width = min(max((len(row.domain) for row in rows), default=0), 32)
    for row in rows:
        found = row.assessment
        severity = paint((found.severity or "-").ljust(8), found.severity)
        yield f"{severity} {paint(show(row.domain, 80).ljust(width), 'bold')}  {show_link(row.link.url, length=200)}"
        goes_to = found.destination or f"cannot be known offline ({found.certainty})"
        details = [f"→ {show_link(goes_to, length=200)}"] if found.certainty != "direct" else []
        details += [show(found.message)] if found.message else []
        notes = [row.where, f"{row.times} times" * (row.times > 1), found.listed, str(row.link.outcome or "")]
        yield from (" " * 9 + line for line in (*details, paint(show(" · ".join(filter(None, notes))), "dim")))


def _sheets(table: Table, sheets: list[Sheet]) -> str:
    """Several sheets follow one another, each under its name."""
    if len(sheets) == 1:
        return export_sheet(sheets[0], table)
    named = (
        export.as_csv([[inside(sheet.source, sheet.title)]])[1:] + export_sheet(sheet, table)[1:] for sheet in sheets
    )
    return "\ufeff" + "\r\n".join(named)


def _write(options: Namespace, table: Table, sheets: list[Sheet]) -> None:
    rows = list(table.distinct.values())
    if options.rows or options.format == "csv":
        if options.rows and not sheets:
            raise URLError("no-sheet", "--rows needs a CSV or .xlsx file with links in it.")
        text = _sheets(table, sheets) if options.rows else export.table_as_csv(rows)
        text = visible_lines(text.lstrip("\ufeff").replace("\r\n", "\n")) if sys.stdout.isatty() else text
        sys.stdout.buffer.write(text.encode("utf-8", "replace"))
    elif options.format == "jsonl":
        sys.stdout.writelines(json.dumps(export.record(row)) + "\n" for row in rows)
    else:
        counts = [f"{table.severities[name]:,} {name}" for name in ("danger", "warning")]
        sys.stdout.writelines(line + "\n" for line in _table_lines(rows))
        writer()(f"{len(table.rows):,} links, {len(rows):,} distinct: {', '.join(counts)}")


def scan(options: Namespace) -> int:
    if options.rows and options.format == "jsonl":
        command_parser("scan").error("--rows writes CSV")
    table = Table(read_list(options.block), read_list(options.allow))
    reader = Reader(options.input_format, options.bare_domains)
    found, sheets = [], {}
    for path in _files(options.inputs):
        for link in reader.links(path):
            found.append((link, "standard input" if path == "-" else path))
            if options.rows and (sheet := reader.last_sheet):
                sheets[sheet[:2]] = sheet
    questions = list(dict.fromkeys(question(link.url, link.text) for link, _ in found))
    jobs = options.jobs or os.cpu_count() or 1
    if jobs > 1 and len(questions) >= _PARALLEL_FROM:
        _assess_in_parallel(table, questions, jobs, reader.status)
    for count, (link, source) in enumerate(found):
        table.add(link, source)
        if count % _BATCH == 0:
            reader.status.update(f"{count:,} of {len(found):,} links")
    reader.status.clear()
    _write(options, table, list(sheets.values()))
    if options.fail_on and any(row.assessment.rank >= RANK[options.fail_on] for row in table.distinct.values()):
        return FOUND
    return FAILED if reader.has_failed else OK
