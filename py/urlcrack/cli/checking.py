"""The `check` command."""

import json
import os
from argparse import Namespace
from collections import deque
from collections.abc import Iterator
from multiprocessing.pool import AsyncResult, ThreadPool

from urlcrack.analysis.masked import Masker
from urlcrack.cli.colours import paint
from urlcrack.cli.files import Files
from urlcrack.cli.streams import FAILED, OK, complain, line_too_long, numbered_inputs, read_list
from urlcrack.cli.visits import Checked, Visitor
from urlcrack.readers.events import Link
from urlcrack.readers.outcomes import CheckState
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


def _urls(inputs: list[str], files: Files) -> Iterator[str]:
    for place, text in numbered_inputs(inputs):
        if text is None:
            complain(f"{place}: {line_too_long().message}")
            files.has_failed = True
        # A bare name may be a mistyped file, and notes.md must not become a request to Moldova.
        elif place.startswith("argument") and (os.path.exists(text) or not (":" in text or text.startswith("www."))):
            links = dict.fromkeys(
                each.url for batch in files.batches([text]) for each in batch.found if isinstance(each, Link)
            )
            yield from (url for url in links if scheme_of(url) in WEB or url.lower().startswith("www."))
        elif text.strip():
            yield text


def _describe(checked: Checked) -> str:
    state, visits, replacement = checked.outcome
    masked = Masker().link
    lines = [f"{visit.status or '---'} {show(masked(visit.url), 300)}" for visit in visits if len(visits) > 1]
    status = f" ({visits[0].status})" if len(visits) == 1 and visits[0].status else ""
    lines += [f"use instead: {show(masked(replacement))}"] if replacement else []
    lines += map(show, checked.notes)
    return f"\n{' ' * 15}".join(
        [f"{paint(state.ljust(14), _STYLES[state])} {show(masked(checked.url))}{status}", *lines]
    )


def _in_order(urls: Iterator[str], visitor: Visitor, jobs: int) -> Iterator[Checked]:
    """Only a few links wait at a time, so that input of any length streams."""
    waiting: deque[AsyncResult[Checked]] = deque()
    with ThreadPool(jobs) as pool:
        for url in urls:
            waiting.append(pool.apply_async(visitor.check, (url,)))
            while waiting and (len(waiting) > 16 * jobs or waiting[0].ready()):
                yield waiting.popleft().get()
        yield from (result.get() for result in waiting)


def check(options: Namespace) -> int:
    visitor = Visitor(options.timeout, options.allow_private, options.allow_danger, read_list(options.block))
    files, has_failed = Files(Job(), passwords=options.passwords), False
    for checked in _in_order(_urls(options.inputs, files), visitor, min(options.jobs, limits.CHECKS_AT_ONCE)):
        print(json.dumps(checked.to_dict()) if options.json else _describe(checked), flush=True)
        is_unfinished = not checked.outcome.visits or checked.outcome.visits[-1].status is None
        has_failed = has_failed or is_unfinished or checked.outcome.state == CheckState.BROKEN
    return FAILED if has_failed or files.has_failed else OK
