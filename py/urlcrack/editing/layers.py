"""Links that were percent-encoded as a whole, as a redirect_uri is when it is copied out of a query."""

import re

from urlcrack.syntax.split import SCHEME
from urlcrack.text import limits
from urlcrack.text.percent import decode, unescape

# Up to the first delimiter: a scheme's colon, a first slash, or the slash after a bare host.
_LINK_START = re.compile(rf"\s*+(?:{SCHEME}:|/|[\w-]++\.[\w.-]++/)")


def layers_of(text: str) -> list[str]:
    """The text, and what each decoding gives until it is a link. Only the text, if it is one or never becomes one."""
    layers = [text]
    while not _LINK_START.match(layers[-1]):
        if "%" not in layers[-1] or len(layers) > limits.VALUE_DEPTH:
            return [text]
        layers.append(unescape(layers[-1]))
    return layers


def layers_beside(text: str, other: str) -> list[str]:
    """As `layers_of`, where `other` may show that a form wrote the text, or that it was encoded from its path on."""
    layers = layers_of(text)
    is_encoded = len(layers) > 1 or ("?" in other and "?" not in text)
    return [text, other] if is_encoded and other in (unescape(text), decode(text, "form")) else layers
