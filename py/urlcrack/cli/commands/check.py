"""The `check` command."""

import json
import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from functools import cache
from multiprocessing.pool import ThreadPool

from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.cli.checked import Checked
from urlcrack.cli.files import paths_in
from urlcrack.cli.host_lists import read_list
from urlcrack.cli.lines import line_too_long, numbered_inputs
from urlcrack.cli.local_links import LocalLinks
from urlcrack.cli.network.visits import Visitor
from urlcrack.cli.output import FAILED, OK, complain
from urlcrack.cli.parallel.read_ahead import read_ahead
from urlcrack.cli.scan_input import ScanInput
from urlcrack.cli.terminal.colours import paint
from urlcrack.readers.events import Link, inside
from urlcrack.readers.examples import is_placeholder
from urlcrack.readers.outcomes import CheckState, Outcome
from urlcrack.readers.recognition import format_of_file_name
from urlcrack.scan.job import Job
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import scheme_of
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.views.text import show

_STYLES = {
    CheckState.WORKING: "path",
    CheckState.MOVED: "warning",
    CheckState.NEEDS_LOGIN: "warning",
    CheckState.UNKNOWN: "warning",
    CheckState.BROKEN: "danger",
    CheckState.REFUSED: "danger",
    CheckState.SKIPPED: "note",
}


def _links_in(path: str, files: ScanInput) -> Iterator[Link]:
    """Each web link once. One that stands both in code and outside it is checked."""
    is_markdown = (format := format_of_file_name(path)) is not None and format.name == "markdown"
    wanted: dict[str, Link | None] = {}
    for link in (each for batch in files.batches([path]) for each in batch.found if isinstance(each, Link)):
        if scheme_of(link.url) in WEB or link.url.lower().startswith(("www.", "//")):
            is_no_page = link.is_hint or link.is_example or (is_markdown and is_placeholder(link.url))
            wanted[link.url] = wanted.get(link.url) or (None if is_no_page else link)
    if skipped := sum(link is None for link in wanted.values()):
        complain(f"{path}: {skipped:,} of its links skipped: in code, a placeholder, or only a hint to connect early.")
    yield from filter(None, wanted.values())


def _names_file(argument: str) -> bool:
    """A bare name may be a mistyped file, and notes.md must not become a request to Moldova."""
    return os.path.exists(argument) or not (":" in argument or argument.startswith("www."))


class _Run:
    """Starts the check of each link. What it yields waits for the result."""

    def __init__(self, options: Namespace, pool: ThreadPool) -> None:
        permissions, block = (options.allow_private, options.allow_danger), read_list(options.block)
        self._visitor = Visitor(options.timeout, *permissions, block, options.exclude, options.anchors)
        self._local, self._is_offline = LocalLinks(options.root), options.offline
        self.files = ScanInput(Job(), passwords=options.passwords)
        # A link that stands in many files is requested once.
        self._start = cache(lambda url: pool.apply_async(self._visitor.check, (url,)))

    def _on_web(self, url: str, where: str | None = None) -> Callable[[], Checked]:
        if self._is_offline:
            return _known(Checked(url, Outcome(CheckState.SKIPPED, ()), ("--offline",), is_excluded=True))
        started = self._start(url)
        return lambda: started.get()._replace(where=where)

    def _on_disk(self, path: str, given: str) -> Iterator[Callable[[], Checked]]:
        try:
            for (text, line), (state, reason) in self._local.verdicts(path, given):
                checked = self._visitor.excluded(text) or Checked(text, Outcome(state, ()), (reason,) if reason else ())
                yield _known(checked._replace(where=inside(path, f"line {line}")))
        except URLError as error:
            complain(f"{path}: Its relative links were not checked. {error.message}")
            self.files.has_failed = True

    def _in_files(self, given: str) -> Iterator[Callable[[], Checked]]:
        for path in paths_in([given]):
            for link in _links_in(path, self.files):
                if not self._is_offline:
                    yield self._on_web(link.url, inside(path, link.where))
            yield from self._on_disk(path, given)

    def checks(self, inputs: list[str]) -> Iterator[Callable[[], Checked]]:
        for place, text in numbered_inputs(inputs):
            if text is None:
                complain(f"{place}: {line_too_long().message}")
                self.files.has_failed = True
            elif place.startswith("argument") and _names_file(text):
                yield from self._in_files(text)
            elif text.strip():
                yield self._on_web(text)


def _known(checked: Checked) -> Callable[[], Checked]:
    return lambda: checked


def _describe(checked: Checked) -> str:
    state, visits, replacement = checked.outcome
    masked = Masker().link
    lines = [f"{visit.status or '---'} {show(masked(visit.url), 300)}" for visit in visits if len(visits) > 1]
    status = f" ({visits[0].status})" if len(visits) == 1 and visits[0].status else ""
    lines += [f"use instead: {show(masked(replacement))}"] if replacement else []
    lines += map(show, checked.notes)
    lines += [f"in {show(masked(checked.where))}"] if checked.where and state is not CheckState.WORKING else []
    findings = MaskedReport(checked.end, Masker()).findings if checked.end else ()
    lines += [f"{paint(each.severity, each.severity)} where it ends: {show(each.message)}" for each in findings]
    return f"\n{' ' * 15}".join(
        [f"{paint(state.ljust(14), _STYLES[state])} {show(masked(checked.url))}{status}", *lines]
    )


def check(options: Namespace) -> int:
    jobs, has_links, has_failed = min(options.jobs, limits.CHECKS_AT_ONCE), False, False
    # Unlike those of a `ThreadPoolExecutor`, these threads do not make Ctrl-C wait for their requests.
    with ThreadPool(jobs) as pool:
        run = _Run(options, pool)
        for checked in (result() for result in read_ahead(run.checks(options.inputs), 16 * jobs)):
            print(json.dumps(checked.to_dict()) if options.json else _describe(checked), flush=True)
            has_links, has_failed = True, has_failed or checked.has_failed
    if not has_links and not run.files.has_failed:
        complain("There was no link to check.")
    return FAILED if has_failed or run.files.has_failed else OK
