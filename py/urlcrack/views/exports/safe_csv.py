"""CSV that a spreadsheet opens as text: what it would run gets a ' in front, and nothing else does."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

_FORMULA_START = re.compile(r'[\x00-\x20\xa0\ufeff"]*+(?:([=＝].)|[-+@＋－＠])', re.DOTALL)
# After a sign, only these do more than arithmetic. A phone number, an amount or an @name has none.
_ACTION = re.compile(
    # A call. With spaces before the bracket it is a remark, unless an argument follows.
    r'(?<![\w.])[\d.]*+[^\W\d][\w.]*+(?:[(（]|[\x00-\x20]++\(\s*+(?:"|\$?[A-Za-z]{1,3}\$?\d|[A-Za-z][\w.]*+\())'
    # A cell of another file, as in '[book.xlsx]sheet'!A1.
    r"|(?:'|\][\w.]*+)![$\w]"
)
_CELL = r"\$?[A-Za-z]{1,3}\$?\d++(?![\w.])"
_NUMBER = r"(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?"
# Cells with only spaces between them are an intersection. A name is a column, or a range that the workbook defines.
_OPERAND = rf'[-+@\s(]*+(?>{_CELL}(?: ++{_CELL})*|{_NUMBER}|\$?[^\W\d][\w.]*+|"[^"]*+"|\{{[^{{}}]*+\}})[\s)%#]*+'
# A spreadsheet works this out, as in +A1 or -2+3, and shows the result in place of the text.
_CALCULATION = re.compile(rf"{_OPERAND}(?:[-+*/^&=<>:]++{_OPERAND})*+")
_NUMBER_OR_HANDLE = re.compile(rf"\s*+(?:[-+] ?{_NUMBER} ?%?|@(?!{_CELL})[\w.-]++)\s*+")
# With a ! after it, this is program|topic!item.
_PROGRAM = re.compile(r"[^\W\d][\d\x00-\x20']{0,200}+\|")
# A spreadsheet that is set to another separator starts new cells inside this one.
_INNER_CELLS = [re.compile(rf'(?<=[{mark}\r\n])("*+)([-+@=＝＋－＠][^{mark}\r\n]*+)') for mark in ",;\t"]
may_need_guard = re.compile(r'(?:\A|[,;|\t\r\n])[\x00-\x08\x0b\x0c\x0e-\x20\xa0\ufeff"]*+[-+@=＝＋－＠]').search


def _would_act(text: str) -> bool:
    start = _FORMULA_START.match(text)
    if start is None:
        return False
    if start[1] or _ACTION.search(text, start.end()):
        return True
    program = _PROGRAM.search(text)
    return program is not None and "!" in text[program.end() :]


def _would_calculate(text: str) -> bool:
    start = _FORMULA_START.match(text)
    formula = unicodedata.normalize("NFKC", text[start.end() - 1 :]) if start else ""
    return bool(_CALCULATION.fullmatch(formula)) and not _NUMBER_OR_HANDLE.fullmatch(formula)


def would_run(text: str) -> bool:
    return _would_act(text) or _would_calculate(text)


def guarded_inside(text: str) -> str:
    # A guard breaks a link. That is too much for the harmless division in /@40.7,-74.0/data.
    needs_guard = _would_act if "://" in text else would_run
    for cells in _INNER_CELLS:
        text = cells.sub(lambda cell: f"{cell[1]}'{cell[2]}" if needs_guard(cell[2]) else cell[0], text)
    return text


def guarded(text: str) -> str:
    return guarded_inside("'" + text if would_run(text) else text) if may_need_guard(text) else text


def guarded_csv(rows: Iterable[Iterable[object]]) -> tuple[str, int]:
    """With the byte order mark by which Excel knows UTF-8, and with how many cells were guarded."""
    output, count = io.StringIO(), 0
    writer = csv.writer(output)
    for row in rows:
        texts = ["" if cell is None else str(cell) for cell in row]
        # One search of the whole row clears most rows.
        cells = list(map(guarded, texts)) if may_need_guard("\n".join(texts)) else texts
        count += 0 if cells is texts else sum(map(str.__ne__, texts, cells, strict=False))
        writer.writerow(cells)
    return "\ufeff" + output.getvalue(), count
