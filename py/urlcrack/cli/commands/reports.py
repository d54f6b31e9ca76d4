"""The `crack` and `compare` commands. The analysis loads only once a line needs it."""

import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import urlcrack
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.commands.line_by_line import Converter, LineResult, convert_lines
from urlcrack.cli.lines import line_too_long, numbered_inputs
from urlcrack.cli.output import FAILED, FOUND, OK, writer
from urlcrack.text.charsets import well_formed
from urlcrack.text.percent import on_one_line
from urlcrack.text.visible import visible

if TYPE_CHECKING:
    from urlcrack.analysis.lists.host_list import Lists
    from urlcrack.analysis.masked import Masker
    from urlcrack.analysis.report import Report
    from urlcrack.cli.commands.fields import Template


def _masker(options: Namespace) -> Masker:
    from urlcrack.analysis.masked import Masker, Masking

    return Masker(Masking.NOTHING if options.reveal else Masking.PASSWORDS)


def _in_one_cell(value: str) -> str:
    return value if value.isprintable() else on_one_line(well_formed(value)).replace("\t", "%09")


def _template(options: Namespace) -> Template | None:
    if options.get is None:
        return None
    from urlcrack.cli.commands.fields import Template

    return Template(options.get, visible if sys.stdout.isatty() else _in_one_cell)


def _formatter(options: Namespace, template: Template | None) -> Callable[[Report], str | None]:
    """From a report to what is printed of it."""
    if template:
        return template.fill
    if options.json:
        from urlcrack.cli.json_lines import json_line

        return lambda report: json_line(report.to_dict())
    from urlcrack.analysis.masked import MaskedReport, Masker, Masking

    if options.markdown:
        from urlcrack.views.tickets.report import markdown

        return lambda report: markdown(MaskedReport(report, Masker(Masking.SECRETS)))
    from urlcrack.cli.terminal.report import draw

    return lambda report: draw(MaskedReport(report, _masker(options))) if report.input else None


def _failures(report: Report) -> list[str]:
    from urlcrack.analysis.masked import MaskedReport, Masker

    return MaskedReport(report, Masker()).failures


def _cracker(options: Namespace, lists: Lists | None, template: Template | None, ignored: frozenset[str]) -> Converter:
    from urlcrack.analysis.cracking import report_for
    from urlcrack.analysis.rules.finding import NO_CONTEXT, RANK, Context, without

    show, context = _formatter(options, template), Context(lists=lists) if lists else NO_CONTEXT

    def result_of(text: str | None, report: Report, shown: str | None) -> str | LineResult:
        failures = [line_too_long().message] if text is None else _failures(report) if text and report.failures else []
        is_found = options.fail_on and report.findings and RANK[report.findings[0].severity] >= RANK[options.fail_on]
        status = FOUND if is_found else FAILED if failures else OK
        return shown if shown is not None and status == OK else LineResult(shown, failures, status)

    def convert(lines: Sequence[str | None]) -> Iterator[str | LineResult]:
        reports = [report_for(text or "", options.base, context) for text in lines]
        if ignored:
            reports = [each._replace(findings=without(each.findings, ignored)) for each in reports]
        return map(result_of, lines, reports, list(map(show, reports)), strict=False)

    return convert


def crack(options: Namespace) -> int:
    template, lists, ignored = _template(options), None, frozenset[str]()
    if options.block or options.allow or options.protect:
        from urlcrack.cli.host_lists import read_lists

        lists = read_lists(options)
    if options.ignore:
        from urlcrack.scan.ignoring import codes_to_ignore

        ignored = codes_to_ignore(options.ignore)
    cracker = cache(lambda: _cracker(options, lists, template, ignored))

    def convert(lines: Sequence[str | None]) -> Iterable[str | LineResult]:
        if not template or template.needs_findings or options.base or options.fail_on or lists:
            return cracker()(lines)
        filled = [None if text is None else template.fill_from_text(text) for text in lines]
        if None not in filled:
            return filled  # type: ignore[return-value]
        # Only the whole report says what is wrong with a line.
        others = iter(cracker()([text for text, result in zip(lines, filled, strict=True) if result is None]))
        return [next(others) if result is None else result for result in filled]

    return convert_lines(options, convert, is_escaped=not options.json and not options.markdown, takes_pastes=True)


def compare(options: Namespace) -> int:
    import json

    from urlcrack.analysis.masked import Verdict, masked_comparison
    from urlcrack.views.screen.comparison import MEANINGS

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
