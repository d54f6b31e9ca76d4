"""The input of a view without its secrets, and what its reader could no longer find out for themselves."""

from collections.abc import Mapping
from typing import NamedTuple

from urlcrack.analysis.cracking import crack, report_for
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.analysis.masked.masker import MaskedFinding, Masker
from urlcrack.analysis.masked.report import MaskedReport
from urlcrack.analysis.rules.finding import Context
from urlcrack.analysis.secrets.prose import link_spans
from urlcrack.editing.repair import REQUEST
from urlcrack.syntax.parsed import read
from urlcrack.text import limits
from urlcrack.text.spans import Span, covered

# The names of a view's fields, by what they hold. Any other is a setting.
_PROSE_FIELDS = ("text", "link_text")
_LINK_FIELDS = ("url", "base")
_COMPARED_FIELDS = ("first", "second")


class MaskedInput(NamedTuple):
    fields: dict[str, str | bool]
    findings: list[MaskedFinding]
    # What is not passed on at all, in words.
    left_out: list[str]


def _masked_link(text: str, masker: Masker, left_out: list[str]) -> str:
    report = crack(text)
    masked = MaskedReport(report, masker)
    link = masked.chain[0].text
    # Any header or field of a request may be a secret, so only its URLs are passed on.
    if any(repair.code == REQUEST for repair in report.repairs):
        left_out.append("all of the request but its URL")
    elif not link.hidden:
        return text if text == report.text else str(masker.prose(text))
    # A wrapper that had to be masked whole says nothing, so its destination goes in its place.
    is_whole = len(crack(str(link)).chain) == len(report.chain)
    return "\n".join([str(link if is_whole else masked.chain[-1].text), *(each.text for each in masked.later_links)])


def _masked_pair(texts: list[str], masker: Masker) -> list[str]:
    """Secrets that differ get masks that differ, or the reader would find the two links identical."""
    numbers: dict[str, int] = {}

    def mask(secret: str) -> str:
        return f"{masker.mask}-{numbers.setdefault(secret, len(numbers) + 1)}"

    return [covered(text, masker.parsed(read(text)).hidden, mask) for text in texts]


def _host_span(link: str, shift: int) -> Span:
    start, end = read(link).reference.span("host")
    return start + shift, end + shift


def _findings_lost_in(text: str, masker: Masker) -> list[MaskedFinding]:
    masked = masker.prose(text)
    links = [
        text[start:end]
        for start, end in link_spans(text)
        # Findings name a host, so one that is masked must have none.
        if masked.hides((start, end)) and not masked.hides(_host_span(text[start:end], start))
    ]
    reports = (MaskedReport(crack(link), masker) for link in links[: limits.SHOWN_ITEMS])
    return [finding for report in reports for finding in report.findings]


def masked_input(fields: Mapping[str, str | bool], masker: Masker, lists: Lists = NO_LISTS) -> MaskedInput:
    texts = {name: value for name, value in fields.items() if isinstance(value, str) and value}
    masked = {name: str(masker.prose(texts[name])) for name in _PROSE_FIELDS if name in texts}
    left_out: list[str] = []
    masked |= {name: _masked_link(texts[name], masker, left_out) for name in _LINK_FIELDS if name in texts}
    compared = [name for name in _COMPARED_FIELDS if name in texts]
    masked |= zip(compared, _masked_pair([texts[name] for name in compared], masker), strict=True)
    findings = _findings_lost_in(texts["text"], masker) if "text" in texts else []
    if "url" in texts:
        report = report_for(texts["url"], texts.get("base"), Context(texts.get("link_text"), lists))
        findings = MaskedReport(report, masker).findings
    return MaskedInput({**fields, **masked}, findings, left_out)
