"""A pasted text that is no link but a value: a token, a SAML message, or something encoded.

Such a text is not cut into parts, since its slashes and question marks mean nothing. It becomes a `Parsed` of the form
VALUE whose path is all of it, and from there on is decoded, judged and masked as a link's one value.
"""

import re

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.values import Node, read_values
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.editing.repair import REQUEST, Offer, Repair, repair
from urlcrack.editing.requests import request_in
from urlcrack.syntax.forms import NOT_A_URL, Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.split import cut
from urlcrack.syntax.url import URL
from urlcrack.text.errors import Problem

_WHOLE = re.compile("(){0}" * 6 + "(.*)" + "(){0}" * 2, re.DOTALL)
# As a header, a log or a network panel names a value.
_LABEL = re.compile(
    r"""(?:["']?[\w-]{0,30}(?:token|jwt|saml\w{1,9}|assertion|authorization)["']?:\s++["']?)?+"""
    r"((?:Bearer|Basic|DPoP) ++)?",
    re.IGNORECASE,
)
_SAML = re.compile(r"<[?\w][^>]{0,200}(?:>\s*<[^>]{0,200})?saml", re.IGNORECASE)
_TOKEN_START = re.compile(r"eyJ[\w-]{7}", re.ASCII)
# The base64 of "<saml" and of "<?xml".
_SAML_START = ("PHNhbW", "PD94bW")
_STATEMENTS = (NodeKind.TOKEN, NodeKind.DOCUMENT)


def as_value(text: str, code: str = NOT_A_URL, message: str = "This is a value, not a URL.") -> Parsed:
    error = Problem(code, message, (0, len(text)))
    return Parsed(cut(_WHOLE, text, len(text)), Form.VALUE, None, None, error, None, (), ())


def _holds_statement(node: Node) -> bool:
    return any(each.kind in _STATEMENTS for each in node.walk())


def _is_more_than_a_reference(node: Node, text: str) -> bool:
    if node.kind in (NodeKind.URL, NodeKind.RELATIVE_URL, NodeKind.EMAIL):
        return False
    if node.kind is NodeKind.QUERY:
        return _holds_statement(node)
    return node.kind is not NodeKind.ESCAPES or (bool(node.children) and not text.startswith(("/", ".", "?", "#")))


def _damage(text: str) -> str | None:
    """What is wrong with a text that starts as a token or a SAML message, and does not decode."""
    if _SAML.match(text):
        cause = "it has a DOCTYPE, which SAML forbids" if "<!DOCTYPE" in text else "its XML is not well-formed"
        return f"It looks like a SAML message, but {cause}."
    if text.startswith(_SAML_START):
        return "It looks like XML in base64, but is cut short or has stray characters."
    if not _TOKEN_START.match(text) or "/" in text:
        return None
    if stray := re.search(r"[^A-Za-z0-9_.-]", text):
        return f"It looks like a JWT, but the character at position {stray.start()} is not of base64url."
    if (parts := text.count(".") + 1) not in (3, 5):
        return f"It looks like a JWT, but has {parts} part{'s' * (parts > 1)} instead of 3. It may be cut short."
    return "It looks like a JWT, but its header or its claims cannot be read."


def _value_of(text: str) -> Parsed | None:
    link = as_value(text)
    values = read_values(link)
    if values and _is_more_than_a_reference(values[0].node, text):
        return link
    return as_value(text, "damaged-value", damage) if not values and (damage := _damage(text)) else None


def _mended(value: Parsed) -> tuple[Parsed, list[Repair]]:
    """People take the signature off a token before they show it, some issuers pad its parts, and terminals fold it."""
    if not value.failure or not _TOKEN_START.match(value.text):
        return value, []
    text = re.sub(r"[=\s]", "", value.text)
    faults = ["Removed the padding or spaces, which a JWT must not have."] * (text != value.text)
    if text.count(".") == 1:
        text += "."
        faults.append("The JWT has no signature part, so an empty one was added.")
    link = as_value(text)
    fields = [field.name or "" for each in read_values(link) for field in each.node.children]
    has_claims = any(not name.startswith("header.") for name in fields)
    return (link, [Repair("mended-token", " ".join(faults))]) if has_claims else (value, [])


def _labelled(text: str) -> Parsed | None:
    label = _LABEL.match(text)
    if not label or not label[0]:
        return None
    rest = "".join(text[label.end() :].rstrip("\"',").splitlines())
    # After the name of a scheme of authentication it is a credential, whether or not it decodes.
    return _value_of(rest) or (as_value(rest) if label[1] and re.fullmatch(r"[\w.~+/-]{8,}=*", rest) else None)


def read_input(given: str, base: URL | None, is_pasted: bool) -> tuple[Parsed, list[Repair], list[Offer]]:
    """The repaired link with its repairs and other readings, unless it is a value. A base says that it is a link."""
    repaired, repairs, others = repair(given, base is not None, takes_requests=is_pasted)
    link, text = read(repaired, base), given.strip()
    if not is_pasted or any(each.code == REQUEST for each in repairs):
        return link, repairs, others
    trimmed = [each for each in repairs if each.code == "trimmed"]
    if request := request_in(text):
        return as_value(text, "no-url", " ".join([f"The {request.kind} names no URL.", *request.remarks])), trimmed, []
    if base:
        return link, repairs, others
    # A repair would take the brackets off these, and join their lines.
    if text.startswith(("<", "{", "[")) and (value := _value_of(text)):
        return value, trimmed, []
    if value := _labelled(text):
        repairs, others = [*trimmed, Repair("unlabelled", "Removed the label before the value.")], []
    elif link.form is not Form.RELATIVE or not (value := _value_of(repaired)):
        return link, repairs, others
    value, mendings = _mended(value)
    return value, repairs + mendings, others


def without_token_guesses(chain: tuple[Hop, ...]) -> tuple[Hop, ...]:
    """A token or a SAML message names its issuer, audience and schemas by URL, and leads to none of them."""
    hop = chain[0]
    if hop.link.form is not Form.VALUE or not any(_holds_statement(value.node) for value in hop.values):
        return chain
    return (hop._replace(guesses=tuple((guess, target) for guess, target in hop.guesses if guess.suggests_redirect)),)
