"""The rule on why a SAML message fails. "Bindings" is SAML 2.0 Bindings; §3.4 is its HTTP-Redirect."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.values import Node
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, On, rule
from urlcrack.analysis.rules.traits import trait
from urlcrack.analysis.secrets.secret import is_mask
from urlcrack.catalog import sign_in_errors
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param

_KEYS = frozenset({"samlrequest", "samlresponse"})
_STATUS = "urn:oasis:names:tc:SAML:2.0:status:"
_RELAY_STATE_BYTES = 80
SAML = trait(key=lambda key: key.lower() in _KEYS, kinds=[NodeKind.TOKEN, NodeKind.DOCUMENT])


def _message_in(node: Node) -> Node | None:
    return next((each for each in node.walk() if each.label.startswith("SAML ")), None)


def _packing(param: Param, node: Node | None, message: Node | None) -> Iterator[Hit]:
    name, raw, spans = param.key, param.raw_value or "", [param.span]
    if "+" in raw:
        yield Hit(WARNING, t"The {name} has a raw +.", t"The server reads it as a space. Write it as %2B.", spans)
    if "%20" in raw:
        detail = t"Each was a + of its base64, which was read as a space and encoded again. Write it as %2B."
        yield Hit(WARNING, t"The {name} has %20 in place of +.", detail, spans)
    if has_breaks := re.search("%0[AaDd]", raw):
        detail = t"The base64 must be on one line (Bindings §3.4.4.1)."
        yield Hit(WARNING, t"The {name} has line breaks.", detail, spans)
    if re.search("%25(?:2[BbFf]|3[Dd])", raw):
        detail = t"Decoded once, it still has escapes, and is not base64."
        yield Hit(WARNING, t"The {name} is encoded twice.", detail, spans)
    layers = [each.label for each in node.walk() if each.kind is NodeKind.COMPRESSION] if node else []
    if has_breaks or (node and any(each.kind is NodeKind.LIMIT for each in node.walk())):
        return
    if message is None:
        detail = t"It should be XML, deflated and then in base64. It may have been cut short."
        yield Hit(WARNING, t"The {name} does not decode.", detail, spans)
    elif layers and layers[0] != "deflate":
        detail = t"It must be raw DEFLATE, without a header or checksum (Bindings §3.4.4.1)."
        yield Hit(WARNING, t"The {name} is compressed as {layers[0]}.", detail, spans)
    elif not layers and name == "SAMLRequest":
        detail = t"That is right in a posted form. In a URL it must be deflated first (Bindings §3.4.4.1)."
        yield Hit(NOTE, t"The {name} is not compressed.", detail, spans)


def _address(link: Parsed) -> object:
    return link.url and (link.url.origin, link.url.pathname)


def _in_link(hop: Hop, param: Param) -> Iterator[Hit]:
    link = hop.link
    node = next((value.node for value in hop.values if value.span == param.value_span), None)
    message = node and _message_in(node)
    yield from _packing(param, node, message)
    named = next((each.text for each in message.children if each.name == "Destination"), None) if message else None
    if named and link.url and _address(read(named)) != _address(link):
        detail = t"Its Destination is {quoted(named)}, and the receiver must find its own address there."
        # A provider hands a request on to its own sign-in page as it is.
        yield Hit(NOTE, t"The {param.key} is addressed to another URL.", detail, [param.span])
    given = {each.key: each for each in link.params if each.value}
    for present, absent in (("Signature", "SigAlg"), ("SigAlg", "Signature")):
        if present in given and absent not in given:
            detail = t"A signed message needs both (Bindings §3.4.4.1)."
            yield Hit(WARNING, t"The link has {present} but no {absent}.", detail, [given[present].span])
    relay = given.get("RelayState")
    if relay and len((relay.value or "").encode("utf-8", "replace")) > _RELAY_STATE_BYTES:
        detail = t"Most providers take more, but some cut it or refuse (Bindings §3.4.3)."
        yield Hit(NOTE, t"The RelayState is longer than {_RELAY_STATE_BYTES} bytes.", detail, [relay.span])


@rule("saml-message", "SAML message", 23, SAML, On.HOP | On.VALUE, is_sign_of_attack=False)
def saml_message(hop: Hop, context: Context) -> Iterator[Hit]:
    """A SAML message is packed or addressed wrongly, or reports a failure."""
    if not hop.is_last:
        return
    param = next((each for each in hop.link.params if each.key.lower() in _KEYS and each.value), None)
    if param and not is_mask(param.value or ""):
        yield from _in_link(hop, param)
    for value in hop.values:
        message = _message_in(value.node)
        fields = [each.text for each in message.children if each.name == "Value"] if message else []
        codes = [text.removeprefix(_STATUS) for text in fields if text.startswith(_STATUS)]
        if failures := [code for code in codes if code != "Success"]:
            meanings = [sign_in_errors.SAML[code] for code in failures[:2] if code in sign_in_errors.SAML]
            code = failures[-1] if failures[-1] in sign_in_errors.SAML else quoted(failures[-1])
            detail = t"{' '.join(meanings)}" if meanings else t"The provider's documentation has this code."
            yield Hit(NOTE, t"The SAML response reports the status {code}.", detail, [value.span])
