"""Commands that turn a line into a line."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

import urlcrack
from urlcrack.cli.arguments import PARTS
from urlcrack.cli.streams import OK, each_line, writer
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


def _minding_signatures(inputs: list[str], change: Callable[[str], str]) -> int:
    remarks: list[str] = []

    def convert(url: str) -> str:
        result = change(url)
        if result != url:
            # The catalog takes as long to load as all the rest.
            from urlcrack.analysis.breakage import broken_signatures

            remarks.extend(broken_signatures(url, result))
        return result

    return each_line(inputs, convert, remarks)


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

    names = OwnNames.from_text(",".join(options.remove), ",".join(options.keep))
    remarks: list[str] = []

    def convert(url: str) -> str:
        check_length(url)
        cleaned, _, note = explain_cleaning(read(url), names)
        remarks.extend([note] if note else [])
        return cleaned

    return each_line(options.inputs, convert, remarks)


def defang(options: Namespace) -> int:
    return each_line(options.inputs, urlcrack.defang)


def refang(options: Namespace) -> int:
    return each_line(options.inputs, urlcrack.refang)
