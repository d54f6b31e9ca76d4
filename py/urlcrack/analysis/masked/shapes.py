"""Masks that keep a link's shape, so that whoever cracks the masked link finds the same hops, hosts and faults.

The plain mask nearly always does. Where it does not, other ways to write it are tried, and each is checked by cracking
the result.
"""

import base64
import re
from collections.abc import Iterator
from itertools import batched

from urlcrack.analysis.cracking import crack
from urlcrack.analysis.link.hops import Hop, payload_spans
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.masked.masker import Masker
from urlcrack.analysis.report import Report
from urlcrack.analysis.secrets.secret import MASK
from urlcrack.syntax.packing import from_base64
from urlcrack.text.percent import unescape
from urlcrack.text.spans import Span, Stretches, covered

_DELIMITERS = re.compile(r"(?:[/\\?#@&;=:]|%(?:25)*(?i:2F|5C|3F|23|40|26|3B|3D|3A))++")
_BASE64 = re.compile(r"([A-Za-z0-9+/_-]{24,}+)(?:=|%3[Dd])*+")
_LETTERS = re.compile("[A-Za-z0-9]+")
# Shorter than this, a secret's length and punctuation would tell too much of it.
_SHORTEST_ZEROED = 15
_MOST_REPACKED = 20


def shape(report: Report) -> list[object]:
    def of_hop(hop: Hop) -> object:
        wrapping = hop.wrapping and (hop.wrapping.name, hop.wrapping.certainty)
        return hop.link.scheme, hop.link.host, hop.written.url is None, wrapping or shape_of(hop.link)

    return list(map(of_hop, report.chain))


def between_delimiters(text: str, span: Span) -> list[Span]:
    """The pieces of a secret. The # of `u:pass#word@host` is what breaks that link, so it may have to stay."""
    cuts = [span[0], *(at for each in _DELIMITERS.finditer(text, *span) for at in each.span()), span[1]]
    return [(start, end) for start, end in batched(cuts, 2, strict=True) if start < end]


def _zeroed(secret: str) -> str:
    """Some click trackers are known by the length and alphabet of their ids."""
    if len(secret) < _SHORTEST_ZEROED:
        return MASK
    return re.sub(r"%[0-9A-Fa-f]{2}|([^\W_])", lambda each: "0" if each[1] else each[0], secret)


def _in_any_escapes(secret: str) -> str | None:
    """A pattern for it, since wrappers have their own escapes for punctuation."""
    first, *rest = _LETTERS.findall(unescape(secret)) or [""]
    return first + "".join(f"(?>.{{1,9}}?{run})" for run in rest) if len(rest) < _MOST_REPACKED else None


def _repacked(payload: str, secrets: re.Pattern[str]) -> str:
    """A wrapper's payload with the secrets masked inside it, also under base64."""

    def in_base64(run: re.Match[str]) -> str:
        # Up to three characters may name the format.
        for start in range(4):
            if len(data := run[1][start:]) % 4 != 1:
                text, count = secrets.subn(MASK, from_base64(data).decode("latin-1"))
                if count:
                    return run[1][:start] + base64.urlsafe_b64encode(text.encode("latin-1")).decode().rstrip("=")
        return run[0]

    return _BASE64.sub(in_base64, secrets.sub(MASK, payload))


def _packed_and_own(hop: Hop, masker: Masker) -> tuple[list[str], list[str]]:
    """The hidden stretches in its payload, and the others."""
    payload = Stretches(payload_spans(hop.link, hop.wrapping))
    stretches: tuple[list[str], list[str]] = [], []
    for span in masker.parsed(hop.written).hidden:
        stretches[not payload.within(span)].append(hop.url[slice(*span)])
    return stretches


def _with_repacked_payload(report: Report, masker: Masker) -> Iterator[str]:
    first, *rest = report.chain
    packed, _ = _packed_and_own(first, masker)
    secrets = sorted({each for hop in rest for each in _packed_and_own(hop, masker)[1]}, key=len, reverse=True)
    spellings = list(filter(None, map(_in_any_escapes, secrets)))
    if not packed or not 0 < len(spellings) <= _MOST_REPACKED:
        return
    pattern = re.compile("|".join(spellings))
    hidden = masker.parsed(first.written).hidden
    text = covered(first.url, hidden, lambda each: _repacked(each, pattern) if each in packed else MASK)
    chain = crack(text).chain
    is_clean = not any(masker.parsed(hop.written).hidden for hop in chain)
    if is_clean and chain[-1].url == str(masker.parsed(rest[-1].written)):
        yield text


def _spellings(report: Report, masker: Masker) -> Iterator[str]:
    first = report.chain[0]
    hidden = masker.parsed(first.written).hidden
    yield covered(first.url, hidden, MASK)
    yield from _with_repacked_payload(report, masker)
    yield covered(first.url, [piece for span in hidden for piece in between_delimiters(first.url, span)], MASK)
    yield covered(first.url, hidden, _zeroed)


def in_its_shape(report: Report, masker: Masker) -> str | None:
    """The masked text of its first hop, or None if no mask leaves its shape as it is."""
    base, wanted = report.base.href if report.base else None, shape(report)
    return next((text for text in _spellings(report, masker) if shape(crack(text, base)) == wanted), None)
