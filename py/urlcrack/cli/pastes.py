"""Standard input has a link on each line, but a curl command, an HTTP request or a SAML message takes several."""

import re
from collections.abc import Iterable, Iterator

from urlcrack.editing.requests import starts_request
from urlcrack.text import limits

_LINK = re.compile(r"[A-Za-z]{2,10}(?:://|\[:)")
_SAML = re.compile(r"<\?xml |<(?:\w+:)?(?:\w*Request|\w*Response|Assertion)(?:\s|\Z)")
_CONTINUED = ("\\", "^", "`")


def _goes_on(lines: list[str], line: str) -> bool:
    if lines[-1].rstrip().endswith(_CONTINUED) or lines[-1].startswith(("$session", "<?xml")):
        return True
    return not (_LINK.match(line) or starts_request(line))


def whole_pastes(inputs: Iterable[tuple[str, str | None]]) -> Iterator[tuple[str, str | None]]:
    """Such a paste runs up to the next line that starts a link or a request. Its place is that of its first line."""
    start, length = "", 0
    lines: list[str] = []
    for place, line in inputs:
        if lines and line is not None and _goes_on(lines, line):
            # Past the limit it is refused anyway, and its other lines must not be taken for links.
            lines += [line] * (length <= limits.URL_LENGTH)
            length += len(line) + 1
            continue
        if lines:
            yield start, "\n".join(lines)
        lines = []
        if line and place.startswith("line") and (starts_request(line) or _SAML.match(line)):
            start, lines, length = place, [line], len(line)
        else:
            yield place, line
    if lines:
        yield start, "\n".join(lines)
