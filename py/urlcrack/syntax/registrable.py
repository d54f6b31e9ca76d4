"""The registrable domain of a link or a host."""

import re

from urlcrack.syntax.forms import Form
from urlcrack.syntax.host_parser import PLAIN_NAME
from urlcrack.syntax.hosts import read_host
from urlcrack.syntax.parsed import broken_password, read
from urlcrack.syntax.suffixes import registrable_part, suffix_length
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import URLError
from urlcrack.text.limits import URL_LENGTH, check_length

# Such a host needs no parsing, and nothing after it can change it.
_plain_start = re.compile(rf"(?:https?://)?+({PLAIN_NAME})(?![^/?#])").match


def registrable(url_or_host: URLOrText) -> str | None:
    """The domain that someone registered, in ASCII. None for an address, a public suffix, or a link without a host."""
    text = url_or_host if type(url_or_host) is str else as_text(url_or_host)
    if (match := _plain_start(text)) and "xn--" not in (name := match[1]) and len(text) <= URL_LENGTH:
        labels = name.split(".")
        return registrable_part(labels, suffix_length(labels))
    check_length(text)
    link = read(text := text.strip())
    if link.form is Form.RELATIVE and text[:1] not in "/?#.":
        # An IPv6 address may come without its brackets.
        link = read(f"//[{text}]" if read_host(f"[{text}]") else f"//{text}")
    if link.is_broken_by_password and not link.is_for_browsers:
        raise broken_password()
    if link.failure:
        raise URLError(*link.failure)
    return link.host.registrable if link.host else None
