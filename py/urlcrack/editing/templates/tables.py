"""A link for each row of a table, from a URI template whose variables name the table's columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from urlcrack.editing.tail import cut_tail, joined
from urlcrack.editing.templates.uri_templates import EXPRESSION, Variable, expand, parse_template
from urlcrack.syntax.split import scheme_of
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.errors import URLError
from urlcrack.text.percent import escape_bytes, escape_table, unescape
from urlcrack.text.visible import shorten, visible

_NAME_SIGNS = escape_table("".join(filter(re.compile(r"[\w.%,:*]", re.ASCII).match, map(chr, range(128)))))
_NOT_IN_WORD = re.compile(r"[\W_]+")
_CELL_ERROR = re.compile(r"#(?:N/A|(?:VALUE|REF|DIV/0|NUM|NULL|SPILL|CALC)!|NAME\?)")
_STARTS_WITH_LINK = re.compile(r"\s*https?://", re.IGNORECASE)
_LINK_BEFORE_PARAMETERS = re.compile(r"\{\+[^{},]++\}(?=\{?[?&])")
_SHOWN_COLUMNS = 30
_TITLE_ROWS = 3

type _Row = tuple[int, Sequence[str]]


class RowLink(NamedTuple):
    """It has either a link or a problem."""

    # From 0.
    row: int
    link: str
    problem: str


class TableLinks(NamedTuple):
    heading_row: int
    headings: Sequence[str]
    rows: list[RowLink]


def no_rows() -> URLError:
    return URLError("no-rows", "The table has no rows. It needs a row of headings, and then a row for each link.")


def _name(variable: Variable) -> str:
    return unescape(variable.name)


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{visible(shorten(name, 40))}”" for name in islice(names, _SHOWN_COLUMNS))


def _loosely(name: str) -> str:
    return _NOT_IN_WORD.sub("_", name.casefold()).strip("_") or name


def _columns_named(name: str, cells: Sequence[str]) -> list[int]:
    """Those with exactly this heading, or else those that differ only in case and punctuation."""
    exact = [column for column, cell in enumerate(cells) if cell.strip() == name]
    return exact or [column for column, cell in enumerate(cells) if _loosely(cell) == _loosely(name)]


def _with_encoded_names(expression: re.Match[str]) -> str:
    """A heading may hold spaces and other signs, which RFC 6570 allows in a name only as escapes."""
    names = ",".join(name.strip() for name in expression[2].split(","))
    return f"{{{expression[1]}{escape_bytes(names.encode(errors='replace'), _NAME_SIGNS)}}}"


def _with_parameters(link: str, tail: str) -> str:
    """In a column of links, some have a query or a fragment and some do not, which no one template can allow for."""
    head, query, fragment, _ = cut_tail(link)
    added, has_fragment, new_fragment = tail.partition("#")
    if added := added[added.startswith(("?", "&")) :]:
        query = f"{query.removesuffix('&')}&{added}" if query else added
    return joined(head, query, new_fragment if has_fragment else fragment)


class RowTemplate:
    def __init__(self, template: str) -> None:
        # First as it was typed, so that the position of a stray brace is the user's.
        parse_template(EXPRESSION.sub(lambda found: "x" * len(found[0]), template))
        self._text = EXPRESSION.sub(_with_encoded_names, template.strip())
        self._variables = parse_template(self._text).variables
        if not self._variables:
            message = "The template names no column. Put a heading in braces, as in https://example.com/users/{name}."
            raise URLError("invalid-template", message)
        self._names = list(dict.fromkeys(map(_name, self._variables)))
        tail = re.search("[?#]", self._text)
        self._tail_start = tail.start() if tail else None
        column = _LINK_BEFORE_PARAMETERS.match(self._text)
        self._parameters_start = column.end() if column else None

    def _missing(self, row: _Row) -> list[str]:
        return [name for name in self._names if not _columns_named(name, row[1])]

    def _heading(self, top: Sequence[_Row]) -> _Row:
        """A title may stand above the headings."""
        if not top:
            raise no_rows()
        best = min(top, key=lambda row: len(self._missing(row)))
        if len(self._missing(best)) == len(self._names):
            best = next((row for row in top[:_TITLE_ROWS] if sum(map(bool, row[1])) > 1), best)
        if missing := self._missing(best):
            columns = _quoted(cell.strip() for cell in best[1] if cell.strip())
            raise URLError("unknown-column", f"There is no column {_quoted(missing)}. The columns are {columns}.")
        if twice := [name for name in self._names if len(_columns_named(name, best[1])) > 1]:
            raise URLError("ambiguous-column", f"Several columns have the heading {_quoted(twice)}. Rename one.")
        return best

    def _problem(self, variable: Variable, cell: str) -> str | None:
        """What would give a link, but not the one that was meant."""
        is_before_tail = self._tail_start is None or variable.end <= self._tail_start
        if _CELL_ERROR.fullmatch(cell):
            return f"holds the error {cell}."
        if variable.operator not in ("", "+") or not is_before_tail:
            return None
        if not cell.strip():
            return "is empty."
        if variable.operator == "+" and variable.end not in (len(self._text), self._parameters_start):
            is_closed = "#" in cell or ("?" in cell and not self._text.startswith(("#", "{#"), variable.end))
            return "has a ? or a #, so the rest of the template would not stay in its place." if is_closed else None
        if self._text[: variable.end] == f"{{{variable.name}}}" and _STARTS_WITH_LINK.match(cell):
            return f"is a link, which would be encoded. Write {{+{_name(variable)}}} to keep it whole."
        return None

    def _link(self, cells: Sequence[str], columns: dict[str, int], width: int) -> str:
        if "".join(cells[width:]).strip():
            raise URLError("bad-row", "The row has more cells than the headings, so its cells may have shifted.")
        values = {name: cells[column] if column < len(cells) else "" for name, column in columns.items()}
        for variable in self._variables:
            if problem := self._problem(variable, values[variable.name]):
                raise URLError("bad-row", f"{_quoted([_name(variable)])} {problem}")
        filled, start = {name: cell or None for name, cell in values.items()}, self._parameters_start
        link = expand(self._text[:start], filled)
        if start is not None:
            link = _with_parameters(link, expand(self._text[start:], filled))
        if scheme_of(link):
            URL(link)
        return link

    def _links(self, rows: Iterable[_Row], headings: Sequence[str], may_shift: bool) -> Iterator[RowLink]:
        columns = {each.name: _columns_named(_name(each), headings)[0] for each in self._variables}
        for number, cells in rows:
            try:
                yield RowLink(number, self._link(cells, columns, len(headings if may_shift else cells)), "")
            except URLError as error:
                yield RowLink(number, "", error.message)

    def links(self, table: Iterable[Sequence[str]], *, may_shift: bool) -> TableLinks:
        """For each row below the headings that is not blank. In CSV, a separator that lacks quotes shifts cells."""
        rows = ((number, cells) for number, cells in enumerate(table) if "".join(cells).strip())
        top = list(islice(rows, limits.HEADING_ROWS))
        number, headings = heading = self._heading(top)
        below = chain(top[top.index(heading) + 1 :], rows)
        return TableLinks(number, headings, list(self._links(below, headings, may_shift)))
