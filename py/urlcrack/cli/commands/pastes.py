"""Standard input has a link on each line, but a curl command, an HTTP request or a SAML message takes several."""

import re
from collections.abc import Iterable, Iterator

from urlcrack.cli.lines import Block
from urlcrack.text import limits

_LINK = re.compile(r"[A-Za-z]{2,10}(?:://|\[:)")
_SAML = re.compile(r"<\?xml |<(?:\w+:)?(?:\w*Request|\w*Response|Assertion)(?:\s|\Z)")
_find_possible_paste = re.compile(" |\n[:<]").search
_CONTINUED = ("\\", "^", "`")


def _continues_paste(lines: list[str], line: str) -> bool:
    if lines[-1].rstrip().endswith(_CONTINUED) or lines[-1].startswith(("$session", "<?xml")):
        return True
    return not (_LINK.match(line) or (not line.startswith((":", "<")) and _starts_paste(line)))


def _starts_paste(line: str) -> bool:
    # Loaded late, since a link has no space and most input is links.
    if " " not in line and not line.startswith((":", "<")):
        return False
    from urlcrack.editing.requests import starts_request

    return starts_request(line) or _SAML.match(line) is not None


def whole_pastes(blocks: Iterable[Block]) -> Iterator[Block]:
    """Such a paste runs up to the next line that starts a link or a request. It has the number of its first line."""
    start = length = 0
    paste: list[str] = []
    for block in blocks:
        first, lines = block
        if not paste and not _find_possible_paste("\n".join(["", *filter(None, lines)])):
            yield block
            continue
        plain = 0
        for at, line in enumerate(lines):
            if paste and line is not None and _continues_paste(paste, line):
                # Past the limit it is refused anyway, and its other lines must not be taken for links.
                paste += [line] * (length <= limits.URL_LENGTH)
                length, plain = length + len(line) + 1, at + 1
                continue
            if paste:
                yield Block(start, ["\n".join(paste)])
                paste = []
            if line and _starts_paste(line):
                yield from [Block(first + plain, lines[plain:at])] * (plain < at)
                start, paste, length, plain = first + at, [line], len(line), at + 1
        yield from [Block(first + plain, lines[plain:])] * (plain < len(lines))
    if paste:
        yield Block(start, ["\n".join(paste)])
