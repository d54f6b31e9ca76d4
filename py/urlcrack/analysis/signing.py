"""Whether a link is signed, and by whom."""

from urlcrack.catalog.signatures import SIGNATURE_KEYS, Signature, seconds_in
from urlcrack.catalog.sites import SIGNERS
from urlcrack.syntax.parsed import Parsed

_LAST_SECOND = 253_402_300_799


def signature_of(link: Parsed) -> Signature | None:
    fields = {param.key.lower(): param.value or "" for param in link.params}
    if SIGNATURE_KEYS.isdisjoint(fields):
        return None
    signature = next(filter(None, (signer(fields) for signer in SIGNERS)), None)
    signature = signature or Signature("Unknown signer", seconds_in(fields.get("expires")))
    return signature if 0 <= (signature.expires or 0) <= _LAST_SECOND else signature._replace(expires=None)
