"""The `scan` command."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from urlcrack.analysis.link.cleaning import OwnNames
from urlcrack.analysis.masked import Masker, Masking
from urlcrack.analysis.rules.finding import RANK
from urlcrack.cli.arguments import command_parser
from urlcrack.cli.commands.scan_exports import write_rows, write_table
from urlcrack.cli.files import Files
from urlcrack.cli.streams import FAILED, FOUND, OK, complain, process_count, read_lists, writer
from urlcrack.scan.job import Batch, Job
from urlcrack.scan.loans import Loans
from urlcrack.scan.sources import worst_first
from urlcrack.views.exports import table as exports
from urlcrack.views.screen.sources import masked_finding

# Below this many links, starting processes costs more than it saves.
_PARALLEL_FROM = 5000


def _run(job: Job, batches: Iterator[Batch], processes: int) -> None:
    loans = Loans(job)
    for batch in batches:
        loans.take(batch, may_lend=False)
        if processes > 1 and loans.links_taken >= _PARALLEL_FROM:
            from urlcrack.cli.parallel.assessors import lend_all

            lend_all(batches, loans, job.lists, processes)
    loans.flush()


def _write(job: Job, options: Namespace) -> None:
    by_source = options.by == "source"
    if options.format == "markdown":
        from urlcrack.views.tickets.scan import scan_markdown

        writer()(scan_markdown(job.sources, job, Masker(Masking.SECRETS)))
    elif options.format == "table":
        from urlcrack.cli.terminal import scan as scan_drawing

        lines = scan_drawing.by_source(job) if by_source else scan_drawing.by_link(job, options.loads)
        sys.stdout.writelines(line + "\n" for line in lines)
    elif options.format == "jsonl":
        from urlcrack.cli.json_lines import json_line

        records = (
            map(exports.source_record, worst_first(job.sources))
            if by_source
            else map(exports.record, job.exported(job.table.distinct))
        )
        sys.stdout.writelines(json_line(record) + "\n" for record in records)
    elif by_source:
        write_table(exports.sources_as_cells(job), options)
    else:
        write_table(exports.table_as_cells(job.exported(job.table.distinct)), options)


def _fails(job: Job, options: Namespace) -> bool:
    least = RANK[options.fail_on]
    has_failed = any(row.assessment.rank >= least for row in job.table.distinct)
    for source in (source for source in job.sources if source.mail):
        for seen in (each for each in source.findings if not each.row and RANK[each.finding.severity] >= least):
            has_failed = True
            # A list of links has no place for a finding on the sender.
            if options.by == "link" and options.format not in ("table", "markdown"):
                complain(f"{Masker().link(source.name)}: {masked_finding(seen, Masker()).message}")
    return has_failed


def scan(options: Namespace) -> int:
    if options.rows and (options.format in ("jsonl", "markdown") or options.by == "source"):
        command_parser("scan").error("--rows writes a spreadsheet's own rows, not JSON, a ticket or sources")
    job = Job(read_lists(options), options.bare_domains)
    files = Files(job, options.input_format, options.passwords)
    _run(job, files.batches(options.inputs), process_count(options.jobs))
    job.own_names = OwnNames.from_text(",".join(options.remove), ",".join(options.keep))
    (write_rows if options.rows else _write)(job, options)
    if options.fail_on and _fails(job, options):
        return FOUND
    return FAILED if files.has_failed else OK
