"""Finding the format of a list's text, and giving each line to that format's reader."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

from urlcrack.analysis.lists.formats import json_lists, misp, plain, stix, table
from urlcrack.analysis.lists.formats.adblock import Adblock
from urlcrack.analysis.lists.formats.columns import is_like_an_entry, names_entries
from urlcrack.analysis.lists.formats.dnsmasq import Dnsmasq
from urlcrack.analysis.lists.formats.hosts import Hosts
from urlcrack.analysis.lists.formats.rpz import Rpz
from urlcrack.analysis.lists.formats.unbound import Unbound
from urlcrack.analysis.lists.lines import Line, LineFormat, NumberedLine
from urlcrack.text import limits
from urlcrack.text.errors import URLError

PLAIN = "a plain list"
_LINE_FORMATS: tuple[type[LineFormat], ...] = (Adblock, Dnsmasq, Unbound, Hosts, Rpz)
_SAMPLE_LINES = 200
_CODE_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_BEFORE_JSON = re.compile(r'(?:\s*+(?:#|//).*+)*+\s*+(?=\[\s*["{\[\]]|\{\s*["}])')
_ADBLOCK_HEADER = re.compile(r"(?:\s*+!.*+)*?\s*+! Title:")
_MARKUP_START = re.compile(r"\s*<(?:[!?]|[a-zA-Z][\w:-]*(?:>|\s))")
_CONTENT_LINE = re.compile(r"^[ \t]*+[^\s!;#].*", re.MULTILINE)
# A name that needs no parsing: no address, no RPZ trigger and none of a hosts file's own names.
_PLAIN_NAME = r"(?!localhost)(?:[a-z0-9_-]++\.)+[a-z]++"
_WORDS_IN_CELLS = re.compile(r'[\w "]++(?:[,;\t][\w "]++)++')
_NAMES_AT_ONCE = 20_000
_HEADED_WITHIN = 10


class ListText(NamedTuple):
    format: str
    # What the numbers of `lines` count.
    unit: str
    lines: Iterator[NumberedLine]


def _parsed_json(text: str, at: int) -> Any:
    """Several values in a row, as in JSON Lines, are an array."""
    decoder, values = json.JSONDecoder(), []
    while start := re.compile(r"\S").search(text, at):
        try:
            value, at = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise URLError("invalid-list", f"The list starts as JSON, but is not valid JSON: {error}.") from error
        values.append(value)
    if len(values) == 1:
        return values[0]
    return [each for value in values for each in (value if isinstance(value, list) else [value])]


def _line_format(line: str) -> type[LineFormat] | None:
    return next((each for each in _LINE_FORMATS if each.signature.match(line)), None)


def _main_format(text: str) -> type[LineFormat] | None:
    """The format for lines that would fit several. Lists of names with some Adblock rules are plain."""
    if _ADBLOCK_HEADER.match(text):
        return Adblock
    sample = [found[0] for found in islice(_CONTENT_LINE.finditer(text), _SAMPLE_LINES)]
    if sample and sample[0].startswith(("[", "$")) and (declared := _line_format(sample[0])):
        return declared
    votes = Counter(map(_line_format, sample))
    others = votes.pop(None, 0)
    return next((each for each, count in votes.most_common(1) if 2 * count >= others), None)


def _format_among(line: str, main: type[LineFormat] | None) -> type[LineFormat] | None:
    """People paste lists together, so a line that can only be in another format is read by that one."""
    if main and main.signature.match(line):
        return main
    starts_table = main and _WORDS_IN_CELLS.fullmatch(line) and table.has_headings(line)
    return _line_format(line) or (None if starts_table else main)


def _only_name(line: Line) -> str | None:
    is_one_host = len(line.entries) == 1 and not line.problems and line.entries[0].is_host
    return line.entries[0].name if is_one_host else None


def _names_that_follow(text: str, start: int, lines: str, name: str) -> tuple[list[str], int]:
    """The names in the repeats of `lines` from `start` on, which differ only in `name`, and where those end."""
    before, *afters = lines.split(name)
    # Compiling takes longer than reading a line, so the next line must look the same.
    first_end = "".join(afters[:1]).partition("\n")[0]
    is_repeated = text.startswith(before, start) and text.endswith(first_end, 0, text.find("\n", start))
    if not (
        is_repeated and len(afters) == lines.count("\n") and "\n" not in before and re.fullmatch(_PLAIN_NAME, name)
    ):
        return [], start
    same = f"{re.escape(before)}({_PLAIN_NAME})" + r"(?:\1)".join(map(re.escape, afters))
    if not (run := re.compile(f"(?:{same}){{1,{_NAMES_AT_ONCE}}}+").match(text, start)):
        return [], start
    place = slice(len(before), -len(first_end) or None)
    return [line[place] for line in run[0].split("\n")[: -1 : len(afters)]], run.end()


def _read_lines(text: str, main: type[LineFormat] | None) -> Iterator[NumberedLine]:
    """Large lists repeat a line, or a pair of lines, with only the name changed. Of a run, only the first is read."""
    readers = {form: cache(partial(form, text)) for form in _LINE_FORMATS}
    start, number, comment, previous = 0, 1, "", ("", Line())
    while start < len(text):
        end = text.index("\n", start) + 1
        line = text[start : end - 1]
        form = _format_among(line, main)
        reader = readers[form]() if form else None
        is_comment = not (reader or _CONTENT_LINE.match(line) or line.startswith(";"))
        if is_comment:
            comment = line if line.strip("#! ") else comment
        elif not reader and (found := table.read(text, start, number, comment, _line_format)):
            yield from found.lines
            end = found.end
        elif result := (reader.read if reader else plain.read)(line):
            yield number, result
            name, repeated = _only_name(result), [(f"{line}\n", result)]
            if name and number > limits.SHOWN_LIST_LINES and not (reader and reader.has_cross_references):
                repeated = [previous, *repeated] if _only_name(previous[1]) == name else repeated
                names, end = _names_that_follow(text, end, "".join(each for each, _ in repeated), name)
                yield from ((number + 1, each._replace(other_names=names)) for _, each in repeated if names)
            previous = repeated[-1]
        comment = comment if is_comment else ""
        number += text.count("\n", start, end)
        start = end


def _headings_at(text: str) -> int | None:
    """The number of the line with a table's headings, if only titles stand above it."""
    for found in islice(_CONTENT_LINE.finditer(text), _HEADED_WITHIN):
        if _line_format(found[0]):
            break
        if table.has_headings(found[0]) or (names_entries(found[0]) and not is_like_an_entry(found[0])):
            return text.count("\n", 0, found.start()) + 1
        if is_like_an_entry(found[0].split()[0]):
            break
    return None


def _is_title(line: Line) -> bool:
    return all(entry.is_word for entry in line.entries)


def read_text(text: str) -> ListText:
    """Raises URLError for broken JSON, and for HTML and XML."""
    # Files that were joined have a byte order mark in the middle.
    text = text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    text = text if text.endswith("\n") else text + "\n"
    text = _CODE_FENCE.sub("", text) if "```" in text else text
    if _MARKUP_START.match(text):
        raise URLError(
            "invalid-list", "This is HTML or XML, and not a list. If it is a web page, download the raw file."
        )
    if before_json := _BEFORE_JSON.match(text):
        document = _parsed_json(text, before_json.end())
        module = stix if stix.recognises(document) else misp if misp.recognises(document) else json_lists
        return ListText(module.NAME, "Item", enumerate(module.read(document), 1))
    if headings := _headings_at(text):
        lines = (each for each in _read_lines(text, None) if each[0] > headings or not _is_title(each[1]))
        return ListText(table.NAME, "Line", lines)
    main = _main_format(text)
    return ListText(main.name if main else PLAIN, "Line", _read_lines(text, main))
