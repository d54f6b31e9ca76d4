"""What becomes of Crack's earlier input when more text arrives."""

import re

from urlcrack.analysis.cracking import report_for
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.syntax.forms import Form
from urlcrack.syntax.schemes import scheme_named

# The start of a path, a query, a fragment or a parameter.
_PART_OF_A_LINK = re.compile(r"[?&#]|/(?!/)|[\w.-]++=")
_EMPTY_VALUE = re.compile(r"[?&#;][^?&#;=]{1,100}+=\Z")
_OPENERS = (*" \t\n\"'(<=",)


def _stands_alone(text: str) -> bool:
    """It is a link, a message with a link, or a token."""
    if _PART_OF_A_LINK.match(text.lstrip()):
        return False
    hop = report_for(text, None).chain[0]
    link = hop.link
    if link.form is Form.VALUE:
        return any(node.kind in (NodeKind.TOKEN, NodeKind.DOCUMENT) for each in hop.values for node in each.node.walk())
    if link.form is Form.BARE_HOST and link.host:
        # `index.html` is a file's name.
        return bool(link.reference.path or link.port or link.host.address or link.host.tld_exists)
    return link.host is not None or scheme_named(link.scheme or "") is not None


def replaces_input(pasted: str, before: str, after: str, was_typing: bool) -> bool:
    """Whether a paste between `before` and `after` is another input, and not an addition to this one."""
    fills_a_value = _EMPTY_VALUE.search(before) is not None and after[:1] in "&#;"
    return not fills_a_value and not (was_typing and before.endswith(_OPENERS)) and _stands_alone(pasted)


def needs_base(text: str) -> bool:
    return report_for(text, None).link.form is Form.RELATIVE
