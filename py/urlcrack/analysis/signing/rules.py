"""The rule on why a service will refuse a signed link. No signature is verified: that takes the key."""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import trait
from urlcrack.analysis.secrets.secret import MASK
from urlcrack.catalog.signing.requirements import Rules
from urlcrack.catalog.signing.signatures import SIGNATURE_KEYS
from urlcrack.catalog.sites import SITES
from urlcrack.syntax.query import Param

_CHECKS = [check for site in SITES for check in site.checks]
_KEYS = SIGNATURE_KEYS | {mark for check in _CHECKS for mark in check.marks.split()}
# They are base64 as a signature is, and break in the same ways.
_SESSION_TOKENS = ("x-amz-security-token", "x-oss-security-token", "security-token")
# These have slashes, colons or an @ to escape.
_ESCAPED = ("x-amz-credential", "x-goog-credential", "x-oss-credential", "googleaccessid", "se", "st")
_TWICE = re.compile("%25(?:2[BbFf]|3[AaDd]|40)")
_BASE64 = re.compile("[A-Za-z0-9+/ ]{16,}+={0,2}")


def _plain_key(key: str) -> str:
    """A field's name, without what a careless join leaves in front of it."""
    return key.lower().removeprefix("amp;").removeprefix("?")


SIGNED = trait(key=lambda key: _plain_key(key) in _KEYS)


def _spelling(param: Param, what: str, is_known: bool) -> Iterator[Hit]:
    """How another signer reads its links is not known, so there it is only a note."""
    raw, severity, spans = param.raw_value or "", WARNING if is_known else NOTE, [param.span]
    if _TWICE.search(raw):
        detail = t"Decoded once, it still has escapes. Something encoded a link that was already complete."
        yield Hit(severity, t"The {what} is encoded twice.", detail, spans)
    elif "+" in raw and (is_known or _BASE64.fullmatch(param.value or "")):
        detail = t"The server reads it as a space. Write it as %2B; something may have decoded the link on its way."
        yield Hit(severity, t"The {what} has a raw +.", detail, spans)
    elif " " in (param.value or "") and _BASE64.fullmatch(param.value or ""):
        detail = t"It was probably a + that went through a form decoder. Write it as %2B."
        yield Hit(severity, t"The {what} has a space.", detail, spans)


def _fields(rules: Rules, params: dict[str, Param]) -> Iterator[Hit]:
    spans = [params[name.lower()].span for name in rules.required if name.lower() in params]
    if missing := [name for name in rules.required if not (name.lower() in params and params[name.lower()].value)]:
        detail = (
            t"{rules.name} needs {'it' if len(missing) == 1 else 'them'}. The link may have been cut short at an &."
        )
        yield Hit(WARNING, t"The signed link is missing {', '.join(missing)}.", detail, spans[-1:])
    own = [params[name.lower()] for name in rules.required if name.lower() in params]
    if spoiled := [param for param in own if param.key.lower() != _plain_key(param.key)]:
        cause = "a second ?" if spoiled[0].key.startswith("?") else "the &amp; of HTML source"
        detail = t"Because of {cause}, the server reads its name as {quoted(spoiled[0].key)}."
        yield Hit(WARNING, t"A field of the signed link is misnamed.", detail, [param.span for param in spoiled])
    for key in _ESCAPED:
        if key in params and _TWICE.search(params[key].raw_value or ""):
            yield from _spelling(params[key], f"field {key}", True)
    for title, why, keys, is_fatal in rules.faults:
        spans = [params[key].span for key in keys if key in params]
        yield Hit(WARNING if is_fatal else NOTE, t"{title}", t"{why}", spans)


@rule("signature-fault", "Faulty signed link", 30, SIGNED, is_sign_of_attack=False)
def signature_fault(hop: Hop, context: Context) -> Iterator[Hit]:
    """A signed link lacks a field, is valid for longer than its service allows, or has a damaged signature."""
    link = hop.link
    params = {_plain_key(param.key): param for param in link.params}
    if _KEYS.isdisjoint(params) or not hop.is_last:
        return
    # A share link has masks in place of some values, of which nothing can be said.
    fields = {key: "" if MASK in (param.value or "") else param.value or "" for key, param in params.items()}
    rules = next(filter(None, (check.rules_for(fields, link) for check in _CHECKS)), None)
    signature = (
        params.get(rules.signature_key)
        if rules
        else next((params[key] for key in params if key in SIGNATURE_KEYS), None)
    )
    hits = list(_spelling(signature, "signature", rules is not None or "sigalg" in params)) if signature else []
    yield from hits
    if rules is None:
        return
    if signature and (value := fields[rules.signature_key]) and not hits and not re.fullmatch(rules.shape, value):
        detail = (
            t"Its {len(value):,} characters are not the format of {rules.name}. Text may have been cut off or added."
        )
        yield Hit(NOTE, t"The signature looks incomplete.", detail, [signature.span])
    for key in _SESSION_TOKENS:
        yield from _spelling(params[key], "session token", True) if key in params else ()
    yield from _fields(rules, params)
