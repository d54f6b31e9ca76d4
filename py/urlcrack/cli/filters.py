"""Commands that turn a line into a line."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

import urlcrack
from urlcrack.cli.arguments import PARTS
from urlcrack.cli.streams import FAILED, OK, complain, each_line, line_too_long, numbered_inputs, writer
from urlcrack.syntax.forms import Form
from urlcrack.text.charsets import charset_named
from urlcrack.text.errors import URLError
from urlcrack.text.limits import check_length
from urlcrack.text.percent import on_one_line


def _pairs(texts: list[str]) -> list[tuple[str, str | None]]:
    return [(key, value if equals else None) for key, equals, value in (text.partition("=") for text in texts)]


def _last_known_hop(text: str) -> str:
    report = urlcrack.crack(text)
    last = report.chain[-1].written
    if last.url is None and last.form != Form.HOST_LIST:
        raise URLError(*(report.errors[0] if report.errors else last.error or ("invalid", "It is not a URL.")))
    return last.absolute.replace("\n", "").replace("\r", "")


def _each_line_with_remarks(inputs: list[str], convert: Callable[[str], tuple[str, list[str]]]) -> int:
    """As `each_line`. A remark goes to standard error with the line's number, and is no failure."""
    status, write = OK, writer()
    for place, text in numbered_inputs(inputs):
        try:
            if text is None:
                raise line_too_long()
            result, remarks = convert(text) if text else ("", [])
        except URLError as error:
            result, remarks, status = "", [error.message], FAILED
        write(result)
        for remark in remarks:
            complain(f"{place}: {remark}")
    return status


def _minding_signatures(inputs: list[str], change: Callable[[str], str]) -> int:
    def convert(url: str) -> tuple[str, list[str]]:
        result = change(url)
        if result == url:
            return result, []
        # The catalog takes as long to load as all the rest.
        from urlcrack.analysis.breakage import broken_signatures

        return result, broken_signatures(url, result)

    return _each_line_with_remarks(inputs, convert)


def unwrap(options: Namespace) -> int:
    return each_line(options.inputs, _last_known_hop)


def encode(options: Namespace) -> int:
    charset_named(options.charset)
    return each_line(options.inputs, lambda text: urlcrack.encode(text, options.mode, options.charset, options.safe))


def decode(options: Namespace) -> int:
    charset_named(options.charset)
    is_alone = len(options.inputs) == 1 and options.inputs != ["-"]

    def convert(text: str) -> str:
        decoded = urlcrack.decode(text, options.mode, options.charset)
        return decoded if is_alone else on_one_line(decoded)

    return each_line(options.inputs, convert)


def build(options: Namespace) -> int:
    writer()(urlcrack.build(**{part: getattr(options, part) for part in PARTS}, query=_pairs(options.query)))
    return OK


def edit(options: Namespace) -> int:
    changes: dict[str, Any] = {
        part: value for part in PARTS if (value := getattr(options, part)) is not None
    } | dict.fromkeys(options.drop)
    changes |= {
        "set": _pairs(options.set),
        "append": _pairs(options.append),
        "remove": options.remove,
        "inside": options.inside,
    }
    return _minding_signatures(options.inputs, lambda url: urlcrack.edit(url, **changes))


def resolve(options: Namespace) -> int:
    return each_line(options.inputs, lambda reference: urlcrack.resolve(options.base, reference))


def normalize(options: Namespace) -> int:
    return _minding_signatures(options.inputs, urlcrack.normalize)


def clean(options: Namespace) -> int:
    from urlcrack.analysis.cleaning import OwnNames, explain_cleaning
    from urlcrack.syntax.parsed import read

    remove, keep = ",".join(options.remove), ",".join(options.keep)
    names = OwnNames.from_text(remove, keep) if remove or keep else None

    def convert(url: str) -> tuple[str, list[str]]:
        check_length(url)
        cleaning = explain_cleaning(read(url), names)
        return cleaning.url, [cleaning.note] if cleaning.note else []

    return _each_line_with_remarks(options.inputs, convert)


def defang(options: Namespace) -> int:
    return each_line(options.inputs, urlcrack.defang)


def refang(options: Namespace) -> int:
    return each_line(options.inputs, urlcrack.refang)
