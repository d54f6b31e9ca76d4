"""Commands that turn a line into a line."""

from argparse import Namespace
from collections.abc import Callable

import urlcrack
from urlcrack.cli.arguments import PARTS
from urlcrack.cli.commands.line_by_line import LineResult, each_line
from urlcrack.text.charsets import charset_named
from urlcrack.text.percent import on_one_line


def pairs_in(texts: list[str]) -> list[tuple[str, str | None]]:
    return [(key, value if equals else None) for key, equals, value in (text.partition("=") for text in texts)]


def _with_signature_warnings(change: Callable[[str], str]) -> Callable[[str], str | LineResult]:
    from urlcrack.analysis.signing.breakage import broken_signatures

    def convert(url: str) -> str | LineResult:
        result = change(url)
        return LineResult(result, warnings) if (warnings := broken_signatures(url, result)) else result

    return convert


def unwrap(options: Namespace) -> int:
    from urlcrack.analysis.link.last_hop import last_hop

    def convert(text: str) -> str | LineResult:
        url, notes = last_hop(text)
        return LineResult(url, notes) if notes else url

    return each_line(options, convert)


def encode(options: Namespace) -> int:
    charset_named(options.charset)
    return each_line(options, lambda text: urlcrack.encode(text, options.mode, options.charset, options.safe))


def decode(options: Namespace) -> int:
    charset_named(options.charset)
    is_alone = len(options.inputs) == 1 and options.inputs != ["-"]

    def convert(text: str) -> str:
        decoded = urlcrack.decode(text, options.mode, options.charset)
        return decoded if is_alone else on_one_line(decoded)

    return each_line(options, convert)


def edit(options: Namespace) -> int:
    from urlcrack.editing.edit import Edit

    parts = {part: value for part in PARTS if (value := getattr(options, part)) is not None}
    change = Edit(
        parts | dict.fromkeys(options.drop),
        pairs_in(options.set),
        pairs_in(options.append),
        options.remove,
        options.inside,
    )
    return each_line(options, _with_signature_warnings(change.on))


def resolve(options: Namespace) -> int:
    return each_line(options, lambda reference: urlcrack.resolve(options.base, reference))


def normalize(options: Namespace) -> int:
    return each_line(options, _with_signature_warnings(urlcrack.normalize))


def clean(options: Namespace) -> int:
    from urlcrack.analysis.link.cleaning import OwnNames
    from urlcrack.analysis.link.nested_cleaning import explain_full_cleaning

    names = OwnNames.from_text(",".join(options.remove), ",".join(options.keep))

    def convert(url: str) -> str | LineResult:
        cleaned, _, note = explain_full_cleaning(url, names, nested=options.nested, unwrap=options.unwrap)
        return LineResult(cleaned, [str(note)]) if note else cleaned

    return each_line(options, convert)


def defang(options: Namespace) -> int:
    return each_line(options, urlcrack.defang)


def refang(options: Namespace) -> int:
    return each_line(options, urlcrack.refang)
