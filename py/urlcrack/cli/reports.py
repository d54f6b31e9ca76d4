"""The `crack` and `compare` commands."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable
from itertools import islice

import urlcrack
from urlcrack.analysis.findings.record import NO_CONTEXT, RANK, Context
from urlcrack.analysis.hostlists import NO_LISTS
from urlcrack.analysis.masked import MaskedReport, Masker, Masking, Verdict, masked_comparison
from urlcrack.analysis.report import Report, examine
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.pastes import whole_pastes
from urlcrack.cli.streams import (
    FAILED,
    FOUND,
    OK,
    complain,
    line_too_long,
    numbered_inputs,
    read_lists,
    writer,
)
from urlcrack.text.charsets import well_formed
from urlcrack.text.percent import on_one_line
from urlcrack.text.visible import visible


def _masker(options: Namespace) -> Masker:
    return Masker(Masking.NOTHING if options.reveal else Masking.PASSWORDS)


def _printer(options: Namespace) -> Callable[[Report], None]:
    write = writer()
    if options.json:
        return lambda report: write(json.dumps(report.to_dict()))
    if options.markdown:
        from urlcrack.views.ticket import markdown

        return lambda report: write(markdown(MaskedReport(report, Masker(Masking.SECRETS))))
    if options.get is not None:
        from urlcrack.cli.fields import formatter

        def in_one_cell(value: str) -> str:
            return on_one_line(well_formed(value)).replace("\t", "%09")

        fill = formatter(options.get, visible if sys.stdout.isatty() else in_one_cell)
        return lambda report: print(fill(report), flush=True)
    from urlcrack.cli.drawing import draw

    return lambda report: print(draw(MaskedReport(report, _masker(options))), flush=True) if report.input else None


def crack(options: Namespace) -> int:
    show, status = _printer(options), OK
    lists = read_lists(options)
    context = NO_CONTEXT if lists == NO_LISTS else Context(lists=lists)
    for place, text in whole_pastes(numbered_inputs(options.inputs)):
        report = examine(text or "", options.base, context)
        show(report)
        if text is None or (text and report.failures):
            for message in [line_too_long().message] if text is None else MaskedReport(report, Masker()).failures:
                complain(f"{place}: {message}")
            status = max(status, FAILED)
        if options.fail_on and report.findings and RANK[report.findings[0].severity] >= RANK[options.fail_on]:
            status = FOUND
    return status


def compare(options: Namespace) -> int:
    from urlcrack.views.comparison import MEANINGS

    urls = [text or "" for _, text in islice(numbered_inputs(options.inputs), 3) if text != ""]
    if len(urls) != 2:
        command_parser("compare").error("give exactly two URLs")
    write = writer()
    comparison = urlcrack.compare(*urls) if options.json else masked_comparison(urls[0], urls[1], _masker(options))
    if options.json:
        write(json.dumps(comparison.to_dict()))
    else:
        write(f"{comparison.verdict}: {MEANINGS[comparison.verdict]}")
        for where, a, b, _, message in comparison.differences:
            sides = [f"  {sign} {'(absent)' if text is None else visible(text)}" for sign, text in (("-", a), ("+", b))]
            write("\n".join(["", visible(f"{' › '.join(where)}: {message}"), *sides]))
    return OK if comparison.verdict in (Verdict.IDENTICAL, Verdict.EQUIVALENT) else FAILED
