"""The `scan` command."""

import sys
from argparse import Namespace

from urlcrack.analysis.link.cleaning import OwnNames
from urlcrack.analysis.masked import Masker, Masking
from urlcrack.analysis.rules.finding import RANK
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.host_lists import read_lists
from urlcrack.cli.output import FAILED, FOUND, OK, complain, writer
from urlcrack.cli.scan_input import ScanInput
from urlcrack.scan.ignoring import codes_to_ignore
from urlcrack.scan.job import Job
from urlcrack.scan.retention import DistinctLinks, PassingOn
from urlcrack.scan.selection import Selection
from urlcrack.views.screen.sources import masked_finding

_INDICATOR_FORMATS = ("indicators", "stix", "misp")


def _write(job: Job, options: Namespace) -> None:
    by_source, loads = options.by == "source", options.loads or options.format != "table"
    wanted = Selection(text=options.filter, loads=loads, since=options.since, until=options.until)
    if options.timeline:
        from urlcrack.cli.commands.scan_timeline import write_timeline

        write_timeline(job, wanted, options.format)
    elif options.format in ("csv", "xlsx"):
        from urlcrack.cli.commands.scan_exports import write_table

        write_table(job, job.table.selected(wanted, keep_spellings=True), options)
    elif options.format == "markdown":
        from urlcrack.views.tickets.scan import scan_markdown

        writer()(scan_markdown(job.sources, job, Masker(Masking.SECRETS), options.full))
    elif options.format in _INDICATOR_FORMATS:
        from urlcrack.cli.commands.scan_exports import write_indicators

        write_indicators(job, options.format)
    elif options.format == "table":
        from urlcrack.cli.terminal import scan as scan_drawing

        lines = scan_drawing.by_source(job) if by_source else scan_drawing.by_link(job, wanted)
        sys.stdout.writelines(line + "\n" for line in lines)
    else:
        from urlcrack.cli.commands.scan_json import write_links, write_sources

        if by_source:
            write_sources(job)
        else:
            write_links(job.exported(job.table.selected(wanted, keep_spellings=True)), options.jobs)


def _fails(job: Job, options: Namespace) -> bool:
    least = RANK[options.fail_on]
    has_failed = any(row.assessment.rank >= least for row in job.table.distinct)
    for source in (source for source in job.sources if source.emails):
        for found in (each for each in source.findings if not each.row and RANK[each.finding.severity] >= least):
            has_failed = True
            # A list of links has no place for a finding on the sender.
            if options.by == "link" and not options.timeline and options.format not in ("table", "markdown"):
                complain(f"{Masker().link(source.name)}: {masked_finding(found, Masker()).message}")
    return has_failed


def _has_range(options: Namespace) -> bool:
    return options.since is not None or options.until is not None


def _lists_links(options: Namespace) -> bool:
    return options.by == "link" and not options.rows and options.format not in ("markdown", *_INDICATOR_FORMATS)


def _check_options(options: Namespace) -> None:
    lists_links = _lists_links(options)
    if options.timeline and (not lists_links or options.format == "xlsx"):
        command_parser("scan").error("--timeline writes a table, --json or --format csv, and takes no --by or --rows")
    if (options.filter or _has_range(options)) and not lists_links:
        command_parser("scan").error(
            "--filter, --since and --until choose links or events, not sources, a ticket, indicators or --rows"
        )
    if options.since is not None and options.until is not None and options.since >= options.until:
        command_parser("scan").error("--since must come before --until")
    if options.rows and (options.format in ("jsonl", "markdown", *_INDICATOR_FORMATS) or options.by == "source"):
        command_parser("scan").error(
            "--rows writes a spreadsheet's own rows, not JSON, a ticket, indicators or sources"
        )
    if options.full and options.format != "markdown":
        command_parser("scan").error("--full is for a ticket; add --markdown")


def _new_job(options: Namespace) -> Job:
    sightings = None
    if options.timeline or _has_range(options):
        from urlcrack.cli.sorted_runs import SortedRuns

        sightings = SortedRuns()
    lists, ignored = read_lists(options), codes_to_ignore(options.ignore)
    return Job(lists, options.bare_domains, ignored=ignored, keeps_places=options.rows, sightings=sightings)


def scan(options: Namespace) -> int:
    _check_options(options)
    job = _new_job(options)
    files = ScanInput(job, options.input_format, options.passwords, keeps_files=options.rows)
    job.own_names = OwnNames.from_text(",".join(options.remove), ",".join(options.keep))
    if options.rows:
        from urlcrack.cli.commands.scan_exports import write_rows
        from urlcrack.views.exports.sheet_lines import SheetLines

        job.retention = PassingOn((lines := SheetLines(job)).add)
        files.scan(options.inputs, options.jobs)
        write_rows(job, lines, options)
    else:
        if _lists_links(options) and not (options.timeline or options.filter or _has_range(options)):
            job.retention = DistinctLinks()
        files.scan(options.inputs, options.jobs)
        _write(job, options)
    if options.fail_on and _fails(job, options):
        return FOUND
    return FAILED if files.has_failed else OK
