"""`urlcrack build`: one link from its parts, or a link for each row of a sheet."""

from argparse import Namespace

import urlcrack
from urlcrack.cli.arguments import PARTS, command_parser
from urlcrack.cli.commands.filters import pairs_in
from urlcrack.cli.files import read_file
from urlcrack.cli.output import FAILED, OK, complain, writer
from urlcrack.text.errors import URLError
from urlcrack.views.text import first_items


def _from_rows(template: str, path: str) -> int:
    from urlcrack.cli.commands.scan_exports import write_spreadsheet
    from urlcrack.readers.sheets.row_links import links_for_rows
    from urlcrack.views.exports.sheet_links import places, remarks_on, sheet_with_links

    source = "standard input" if path == "-" else path
    try:
        content = read_file(path)
        links = links_for_rows(template, content)
    except URLError as error:
        is_of_template = error.code == "invalid-template"
        raise URLError(error.code, error.message if is_of_template else f"{source}: {error.message}") from error
    name, file = sheet_with_links(path, content, links)
    write_spreadsheet(file, name)
    problems = [f"{place}: {problem}" for place, _, problem in places(links) if problem]
    for note in (*remarks_on(source, content, links), *first_items(problems)):
        complain(note)
    return FAILED if problems else OK


def build(options: Namespace) -> int:
    parts = {part: getattr(options, part) for part in PARTS}
    if options.template is None:
        if options.rows is not None:
            command_parser("build").error("a file of rows needs --template")
        writer()(urlcrack.build(**parts, query=pairs_in(options.query)))
        return OK
    if options.query or any(part is not None for part in parts.values()):
        command_parser("build").error("--template holds the whole link, and takes no options for parts")
    return _from_rows(options.template, options.rows or "-")
