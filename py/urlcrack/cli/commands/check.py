"""The `check` command."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from multiprocessing.pool import ThreadPool

from urlcrack.analysis.masked import MaskedReport, Masker
from urlcrack.cli.files import paths_in
from urlcrack.cli.host_lists import read_list
from urlcrack.cli.lines import line_too_long, numbered_inputs
from urlcrack.cli.network.visits import Checked, Visitor
from urlcrack.cli.output import FAILED, OK, complain
from urlcrack.cli.parallel.read_ahead import read_ahead
from urlcrack.cli.scan_input import ScanInput
from urlcrack.cli.terminal.colours import paint
from urlcrack.readers.events import Link
from urlcrack.readers.examples import is_placeholder
from urlcrack.readers.outcomes import CheckState
from urlcrack.readers.recognition import format_of_file_name
from urlcrack.scan.job import Job
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.split import scheme_of
from urlcrack.text import limits
from urlcrack.views.text import show

_STYLES = {
    CheckState.WORKING: "path",
    CheckState.MOVED: "warning",
    CheckState.NEEDS_LOGIN: "warning",
    CheckState.BROKEN: "danger",
    CheckState.REFUSED: "danger",
    CheckState.SKIPPED: "note",
}


def _links_in(path: str, files: ScanInput) -> Iterator[str]:
    """Each web link once. One that stands both in code and outside it is checked."""
    is_markdown = (format := format_of_file_name(path)) is not None and format.name == "markdown"
    is_wanted: dict[str, bool] = {}
    for link in (each for batch in files.batches([path]) for each in batch.found if isinstance(each, Link)):
        if scheme_of(link.url) in WEB or link.url.lower().startswith("www."):
            is_no_page = link.is_hint or link.is_example or (is_markdown and is_placeholder(link.url))
            is_wanted[link.url] = is_wanted.get(link.url) or not is_no_page
    if skipped := len(is_wanted) - sum(is_wanted.values()):
        complain(f"{path}: {skipped:,} of its links skipped: in code, a placeholder, or only a hint to connect early.")
    yield from (url for url in is_wanted if is_wanted[url])


def _urls(inputs: list[str], files: ScanInput) -> Iterator[str]:
    for place, text in numbered_inputs(inputs):
        if text is None:
            complain(f"{place}: {line_too_long().message}")
            files.has_failed = True
        # A bare name may be a mistyped file, and notes.md must not become a request to Moldova.
        elif place.startswith("argument") and (os.path.exists(text) or not (":" in text or text.startswith("www."))):
            yield from (url for path in paths_in([text]) for url in _links_in(path, files))
        elif text.strip():
            yield text


def _describe(checked: Checked) -> str:
    state, visits, replacement = checked.outcome
    masked = Masker().link
    lines = [f"{visit.status or '---'} {show(masked(visit.url), 300)}" for visit in visits if len(visits) > 1]
    status = f" ({visits[0].status})" if len(visits) == 1 and visits[0].status else ""
    lines += [f"use instead: {show(masked(replacement))}"] if replacement else []
    lines += map(show, checked.notes)
    findings = MaskedReport(checked.end, Masker()).findings if checked.end else ()
    lines += [f"{paint(each.severity, each.severity)} where it ends: {show(each.message)}" for each in findings]
    return f"\n{' ' * 15}".join(
        [f"{paint(state.ljust(14), _STYLES[state])} {show(masked(checked.url))}{status}", *lines]
    )


def check(options: Namespace) -> int:
    visitor = Visitor(
        options.timeout, options.allow_private, options.allow_danger, read_list(options.block), options.exclude
    )
    files, has_failed = ScanInput(Job(), passwords=options.passwords), False
    jobs = min(options.jobs, limits.CHECKS_AT_ONCE)
    # Unlike those of a `ThreadPoolExecutor`, these threads do not make Ctrl-C wait for their requests.
    with ThreadPool(jobs) as pool:
        started = (pool.apply_async(visitor.check, (url,)) for url in _urls(options.inputs, files))
        for checked in (each.get() for each in read_ahead(started, 16 * jobs)):
            print(json.dumps(checked.to_dict()) if options.json else _describe(checked), flush=True)
            has_failed = has_failed or checked.has_failed
    return FAILED if has_failed or files.has_failed else OK
