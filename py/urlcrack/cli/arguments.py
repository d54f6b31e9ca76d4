"""The command line's grammar and its help."""

from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import NamedTuple, NoReturn

from urlcrack import __version__
from urlcrack.text.visible import visible

PARTS = ("scheme", "user", "password", "host", "port", "path", "fragment")
_STATUSES = """exit status:
  0    done
  1    a bad line or file, URLs that differ (compare), or a link that is broken or was not checked (check)
  2    wrong usage
  3    a finding at or above --fail-on
  130  interrupted
  141  the output was closed"""
_CHECK_WARNING = """Request each link and report: working, broken, needs a login, moved or could not tell.
Relative links in Markdown and HTML files, and their anchors, are checked on disk.

This is the only command that uses the network. A request tells the site that the
link was opened, from where and when, and may use up a one-time link."""


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        # The message quotes the arguments.
        super().error(visible(message))


def _positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise ArgumentTypeError(f"{text} is not a positive number")
    return float(text)


def _count(text: str) -> int:
    return max(1, int(_positive(text)))


def _since(text: str) -> float:
    from urlcrack.text.times import iso_seconds

    if (seconds := iso_seconds(text.strip().removesuffix(" UTC"))) is None:
        raise ArgumentTypeError(f"{text} is not a time such as 2026-01-12, 2026-01-12T09:30 or 2026-01-12T09:30+01:00")
    return seconds


def _until(text: str) -> float:
    """A day alone counts whole."""
    return _since(text) + 86_400 * (len(text.strip()) <= len("2026-01-12"))


def _repeated(parser: ArgumentParser, option: str, metavar: str, help: str) -> None:
    parser.add_argument(option, action="append", default=[], metavar=metavar, help=help)


def _jobs(parser: ArgumentParser) -> None:
    parser.add_argument("--jobs", type=_count, metavar="N", help="worker processes; default: one for each core")


def _inputs(parser: ArgumentParser, name: str = "URL", has_jobs: bool = True) -> None:
    parser.add_argument("inputs", nargs="*", metavar=name, help="default: one on each line of standard input")
    if has_jobs:
        _jobs(parser)


def _lists(parser: ArgumentParser) -> None:
    _repeated(
        parser, "--block", "FILE", "a block list: domains, a hosts file, Adblock or DNS rules, a table, STIX or MISP"
    )
    _repeated(parser, "--allow", "FILE", "an allow list, in the same formats")
    _repeated(parser, "--protect", "FILE", "your own domains, whose look-alikes are a danger")


def _fail_on(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--fail-on", choices=("note", "warning", "danger"), help="exit with status 3 on a finding this severe or worse"
    )
    _repeated(parser, "--ignore", "CODE", "drop the findings with this code; commas separate codes")


def _crack(parser: ArgumentParser) -> None:
    _inputs(parser)
    parser.add_argument("--base", metavar="URL", help="resolve relative links against this URL")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print the whole report as JSON, unmasked")
    output.add_argument("--markdown", action="store_true", help="print a ticket: defanged, with secrets masked")
    output.add_argument(
        "-g", "--get", metavar="FORMAT", help="print fields such as {host}, {query:id} or {destination}"
    )
    parser.add_argument("--reveal", action="store_true", help="show passwords")
    _lists(parser)
    _fail_on(parser)


def _coding(parser: ArgumentParser, *modes: str) -> None:
    _inputs(parser, "TEXT")
    parser.add_argument("--mode", choices=modes, default=modes[0], help="default: %(default)s")
    parser.add_argument("--charset", default="utf-8", help="any web charset; default: %(default)s")


def _encode(parser: ArgumentParser) -> None:
    _coding(parser, "component", "form", "path", "url", "all")
    parser.add_argument("--safe", default="", metavar="CHARS", help="characters to keep as they are")


def _decode(parser: ArgumentParser) -> None:
    _coding(parser, "percent", "form", "legacy")


def _parts(parser: ArgumentParser) -> None:
    for part in PARTS:
        parser.add_argument(f"--{part}", metavar="TEXT", help=f"the {part}, as plain text")


def _build(parser: ArgumentParser) -> None:
    _parts(parser)
    parser.add_argument("--query", "--param", action="append", default=[], metavar="KEY=VALUE", help="add a parameter")
    parser.add_argument(
        "--template",
        metavar="TEXT",
        help="a URI template that names FILE's columns, such as https://example.com/{id}{?q}",
    )
    parser.add_argument(
        "rows",
        nargs="?",
        metavar="FILE",
        help="for --template: a CSV, TSV or .xlsx file, printed with a link added to each row; default: standard input",
    )


def _edit(parser: ArgumentParser) -> None:
    _inputs(parser)
    _parts(parser)
    parser.add_argument("--drop", action="append", default=[], choices=PARTS, help="remove a part")
    _repeated(parser, "--set", "KEY=VALUE", "replace a parameter, or add it")
    _repeated(parser, "--append", "KEY=VALUE", "add a parameter")
    _repeated(parser, "--remove", "KEY", r"remove a parameter; * is any text, and \* a star")
    _repeated(parser, "--inside", "KEY", "edit the URL in this parameter; repeat to go deeper")


def _own_names(parser: ArgumentParser) -> None:
    _repeated(parser, "--remove", "NAMES", "also remove these parameters; commas separate names, and * is any text")
    _repeated(parser, "--keep", "NAMES", "never remove these; commas separate names, and * is any text")


def _clean(parser: ArgumentParser) -> None:
    _inputs(parser)
    _own_names(parser)
    parser.add_argument("--nested", action="store_true", help="also clean the links inside parameters")
    parser.add_argument("--unwrap", action="store_true", help="first replace a redirect with its destination")


def _resolve(parser: ArgumentParser) -> None:
    parser.add_argument("base", metavar="BASE", help="the URL that the links are relative to")
    _inputs(parser, "REFERENCE")


def _compare(parser: ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="*", metavar="URL", help="two URLs; default: two lines of standard input")
    parser.add_argument("--json", action="store_true", help="print JSON, which is not masked")
    parser.add_argument("--reveal", action="store_true", help="show passwords")


def _passwords(parser: ArgumentParser) -> None:
    words = "a password to try on encrypted PDF, ZIP and Office files; repeat for more"
    parser.add_argument("--password", dest="passwords", action="append", default=[], metavar="TEXT", help=words)


def _scan(parser: ArgumentParser) -> None:
    from urlcrack.readers.formats import all_formats

    parser.add_argument("inputs", nargs="*", metavar="PATH", help="files and folders; default: standard input")
    parser.add_argument(
        "--format",
        choices=("table", "csv", "xlsx", "jsonl", "indicators", "stix", "misp"),
        default="table",
        help="indicators (CSV), stix and misp list only the suspect values, unmasked; default: %(default)s",
    )
    parser.add_argument("--json", dest="format", action="store_const", const="jsonl", help="the same as --format jsonl")
    parser.add_argument("--rows", action="store_true", help="print your spreadsheet with the results in new columns")
    parser.add_argument(
        "--by", choices=("link", "source"), default="link", help="an entry for each link, or for each file or email"
    )
    parser.add_argument(
        "--markdown",
        dest="format",
        action="store_const",
        const="markdown",
        help="print a ticket: defanged, with secrets masked",
    )
    parser.add_argument("--full", action="store_true", help="with --markdown, list every finding and link")
    parser.add_argument("--timeline", action="store_true", help="list visits, emails and other events in order of time")
    parser.add_argument(
        "--filter",
        default="",
        metavar="TEXT",
        help="show only rows with this text; also domain:NAME, client:NAME, finding:CODE or blocked",
    )
    parser.add_argument(
        "--since", type=_since, metavar="TIME", help="start at a day or a time in UTC, such as 2026-01-12T09:30"
    )
    parser.add_argument("--until", type=_until, metavar="TIME", help="end before this time, or at the end of this day")
    parser.add_argument("--loads", action="store_true", help="also show images and styles that have no warning")
    parser.add_argument(
        "--input-format",
        choices=sorted(all_formats()),
        metavar="FORMAT",
        help="read the input as one of: %(choices)s; default: detect it",
    )
    parser.add_argument("--bare-domains", action="store_true", help="also list domains that a text only mentions")
    _jobs(parser)
    _passwords(parser)
    _lists(parser)
    _own_names(parser)
    _fail_on(parser)


def _check(parser: ArgumentParser) -> None:
    _inputs(parser, "URL-OR-FILE", has_jobs=False)
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each link")
    parser.add_argument(
        "--timeout", type=_positive, default=10, metavar="SECONDS", help="for each request; default: 10"
    )
    parser.add_argument(
        "--jobs", type=_count, default=8, metavar="N", help="requests at once, one per host; default: 8"
    )
    parser.add_argument("--anchors", action="store_true", help="also read web pages, to find a link's #anchor")
    parser.add_argument("--offline", action="store_true", help="check only relative links, and request nothing")
    parser.add_argument("--root", metavar="FOLDER", help="the folder for links that start with /")
    parser.add_argument("--allow-private", action="store_true", help="also connect to addresses that are not public")
    parser.add_argument("--allow-danger", action="store_true", help="also request links with a danger finding")
    _repeated(parser, "--block", "FILE", "a block list")
    _repeated(parser, "--exclude", "TEXT", "skip links that contain this text; * is any text; repeat for more")
    _passwords(parser)


class Command(NamedTuple):
    about: str
    add_arguments: Callable[[ArgumentParser], None]
    example: str


COMMANDS = {
    "crack": Command(
        "Show the destination, findings and parts of a link, also one inside a message.",
        _crack,
        "--get '{host} {query:id}' < urls.txt",
    ),
    "unwrap": Command(
        "Print where a link goes, as far as that is known offline.",
        _inputs,
        "'https://www.google.com/url?q=https://example.com/'",
    ),
    "encode": Command("Percent-encode text.", _encode, "--mode form 'Señor Günter'"),
    "decode": Command("Undo one layer of percent-encoding.", _decode, "--charset windows-1252 K%F6ln"),
    "build": Command(
        "Make a URL from plain-text parts, or one for each row of a sheet.",
        _build,
        "--scheme https --host example.com --query 'q=a&b'",
    ),
    "edit": Command(
        "Change parts of a URL, and leave the rest as it is.",
        _edit,
        "--inside redirect_uri --set next=/home < urls.txt",
    ),
    "resolve": Command("Make relative links absolute.", _resolve, "https://example.com/a/b ../c"),
    "normalize": Command(
        "Write a URL in its standard form, with the same meaning.", _inputs, "HTTP://Example.com:80/a/../%7Eb"
    ),
    "compare": Command("Compare two URLs part by part.", _compare, "https://example.com/cb https://example.com/cb/"),
    "clean": Command("Remove tracking parameters.", _clean, "--remove 'ref_*' --keep utm_campaign < urls.txt"),
    "defang": Command("Make links unclickable.", _inputs, "https://example.com/"),
    "refang": Command("Undo defanging.", _inputs, "'hxxps[:]//example[.]com/'"),
    "scan": Command(
        "List and analyse the links in emails, documents, logs and browser histories.",
        _scan,
        "--by source --protect ours.txt emails/",
    ),
    "check": Command(_CHECK_WARNING, _check, "README.md https://example.com/"),
}


def command_parser(name: str) -> ArgumentParser:
    command = COMMANDS[name]
    parser = _Parser(
        f"urlcrack {name}",
        description=command.about,
        epilog=f"example:\n  urlcrack {name} {command.example}\n\n{_STATUSES}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    command.add_arguments(parser)
    return parser


def main_parser() -> ArgumentParser:
    commands = "\n".join(f"  {name:<10} {command.about.splitlines()[0]}" for name, command in COMMANDS.items())
    examples = "\n".join(f"  urlcrack {name} {COMMANDS[name].example}" for name in ("unwrap", "crack", "scan"))
    parser = _Parser(
        "urlcrack",
        usage="urlcrack URL\n       urlcrack COMMAND [--help] ...",
        description=f"What is in this URL, and where does it really go?\n\ncommands:\n{commands}",
        epilog=f"examples:\n  urlcrack 'http://example.com@0x7f.1/'\n{examples}\n\n{_STATUSES}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"urlcrack {__version__}")
    return parser
