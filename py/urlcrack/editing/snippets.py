"""A URL as a curl command, and as Python or JavaScript that builds exactly that text."""

import json
import shlex
from collections.abc import Callable

from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed
from urlcrack.syntax.query import Param
from urlcrack.text.percent import encode, escape, escape_table

_PRINTABLE = escape_table("".join(map(chr, range(0x21, 0x7F))))


def curl(link: Parsed) -> str:
    # The browser's serialization, so that curl cannot read another host out of it.
    url = link.url.href if link.url and link.form != Form.JDBC else link.text
    return f"curl --globoff --url {shlex.quote(escape(url, _PRINTABLE))}"


def _code(link: Parsed, literal: Callable[[str], str], call: Callable[[Param], str | None]) -> list[str]:
    """Expressions whose sum is the URL. A value is shown decoded where encoding gives its bytes back."""
    pieces, position = [], 0
    for param in link.params:
        if param.value != param.raw_value and (encoded := call(param)):
            start, end = param.value_span
            pieces.append(f"{literal(link.text[position:start])} + {encoded}")
            position = end
    return [*pieces, literal(link.text[position:])] if position < len(link.text) or not pieces else pieces


def python(link: Parsed) -> str:
    def call(param: Param) -> str | None:
        for function, mode in (("quote", "component"), ("quote_plus", "form")):
            if encode(param.value or "", mode) == param.raw_value:
                return f"{function}({param.value!r}, safe='')"
        return None

    body = "\n    + ".join(_code(link, repr, call))
    return f"from urllib.parse import quote, quote_plus\n\nurl = (\n    {body}\n)\n"


def javascript(link: Parsed) -> str:
    def literal(text: str) -> str:
        return json.dumps(text, ensure_ascii=not text.isprintable()).replace("</", "<\\/")

    def call(param: Param) -> str | None:
        is_exact = encode(param.value or "", safe="!'()*") == param.raw_value
        return f"encodeURIComponent({literal(param.value or '')})" if is_exact else None

    return "const url =\n  " + " +\n  ".join(_code(link, literal, call)) + ";\n"


SNIPPETS = {"curl": curl, "python": python, "javascript": javascript}
