"""The `crack` and `compare` commands."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import islice

import urlcrack
from urlcrack.analysis.findings.rules import RANK
from urlcrack.analysis.report import Report
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.streams import (
    FAILED,
    FOUND,
    OK,
    complain,
    line_too_long,
    numbered_inputs,
    read_list,
    writer,
)
from urlcrack.text.charsets import well_formed
from urlcrack.text.percent import on_one_line
from urlcrack.text.visible import visible


def _printer(options: Namespace) -> Callable[[Report], None]:
    write = writer()
    if options.json:
        return lambda report: write(json.dumps(report.to_dict()))
    if options.markdown:
        from urlcrack.views.ticket import markdown

        return lambda report: write(markdown(report))
    if options.get is not None:
        from urlcrack.cli.fields import formatter

        def in_one_cell(value: str) -> str:
            return on_one_line(well_formed(value)).replace("\t", "%09")

        fill = formatter(options.get, visible if sys.stdout.isatty() else in_one_cell)
        return lambda report: print(fill(report), flush=True)
    from urlcrack.cli.drawing import draw

    return lambda report: print(draw(report, options.reveal), flush=True) if report.input else None


def crack(options: Namespace) -> int:
    show, status = _printer(options), OK
    block, allow = read_list(options.block), read_list(options.allow)
    for place, text in numbered_inputs(options.inputs):
        report = urlcrack.crack(text or "", options.base, block=block, allow=allow)
        show(report)
        errors = [line_too_long().problem] if text is None else report.errors
        is_readable = report.link.form in ("relative", "host-list")
        for error in errors:
            if not is_readable or error != report.link.error:
                complain(f"{place}: {error.message}")
                status = max(status, FAILED)
        if options.fail_on and report.findings and RANK[report.findings[0].severity] >= RANK[options.fail_on]:
            status = FOUND
    return status


def compare(options: Namespace) -> int:
    from urlcrack.editing.compare import VERDICTS

    urls = [text or "" for _, text in islice(numbered_inputs(options.inputs), 3) if text != ""]
    if len(urls) != 2:
        command_parser("compare").error("give exactly two URLs")
    comparison, write = urlcrack.compare(*urls), writer()
    if options.json:
        write(json.dumps(comparison.to_dict()))
    else:
        write(f"{comparison.verdict}: {VERDICTS[comparison.verdict]}")
        for where, a, b, _, message in comparison.differences:
            sides = [f"  {sign} {'(absent)' if text is None else visible(text)}" for sign, text in (("-", a), ("+", b))]
            write("\n".join(["", visible(f"{' › '.join(where)}: {message}"), *sides]))
    return OK if comparison.verdict in ("identical", "equivalent") else FAILED
