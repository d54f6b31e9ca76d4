"""The input of a view without its secrets, and what its reader could no longer find out for themselves."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from urlcrack.analysis.cracking import crack, report_for
from urlcrack.analysis.lists.host_list import NO_LISTS, Lists
from urlcrack.analysis.masked.comparison import masked_pair
from urlcrack.analysis.masked.masker import MaskedFinding, Masker
from urlcrack.analysis.masked.report import MaskedReport
from urlcrack.analysis.masked.sent import missing_from
from urlcrack.analysis.masked.shapes import in_its_shape, shape
from urlcrack.analysis.masked.text import MaskedText
from urlcrack.analysis.rules.finding import NOTE, Context
from urlcrack.analysis.rules.rule import label_of
from urlcrack.editing.fang import defang
from urlcrack.editing.prose.links import find_links
from urlcrack.editing.repair import REQUEST
from urlcrack.text import limits
from urlcrack.text.spans import Span

_SOFT_BREAK = re.compile("=\r?\n")


class MaskedInput(NamedTuple):
    fields: dict[str, str | bool]
    findings: list[MaskedFinding]
    # What is not passed on at all, in words.
    left_out: list[str]


def _findings(text: str, base: str | None, context: Context, masker: Masker) -> list[MaskedFinding]:
    """One that comes from the sender's lists may quote an entry, so only its kind is passed on."""
    unlisted = report_for(text, base, context._replace(lists=NO_LISTS))
    report = unlisted if context.lists == NO_LISTS else report_for(text, base, context)
    masked = MaskedReport(report, masker)

    def without_entry(finding: MaskedFinding) -> MaskedFinding:
        host = masked.chain[finding.hop].host
        detail = f"The sender's own lists gave this{f' for {host.ascii}' if host else ''}."
        return finding._replace(title=f"{label_of(finding.code)}.", detail=detail)

    messages = {finding.message for finding in unlisted.findings}
    pairs = zip(report.findings, masked.findings, strict=True)
    return [shown if finding.message in messages else without_entry(shown) for finding, shown in pairs]


def _masked_link(text: str, base: str | None, masker: Masker, left_out: list[str]) -> str:
    report = crack(text, base)
    masked = MaskedReport(report, masker)
    link = in_its_shape(report, masker)
    # Any header or field of a request may be a secret, so only its URLs are passed on.
    if any(repair.code == REQUEST for repair in report.repairs):
        left_out.append("all of the request but its URL")
    elif text != report.text:
        # The text as it was pasted can go if its link comes out of it with every mask in place.
        pasted = _masked_prose(text, masker)
        if not masked.chain[0].text.hidden or crack(pasted, base).text == link:
            return pasted
        left_out.append("all of the text but its links")
    if link is None:
        # A wrapper that had to be masked whole says nothing, so its destination goes in its place.
        left_out += [f"the wrapper {hop.wrapper}" for hop in report.chain[:-1]]
        link = in_its_shape(report._replace(chain=report.chain[-1:]), masker) or str(masked.chain[-1].text)
    return "\n".join([link, *(each.text for each in masked.later_links)])


def _links_in(text: str) -> Iterator[tuple[Span, str]]:
    return (
        ((each.start, each.start + len(each.url)), each.url)
        for each in find_links(text)
        if text.startswith(each.url, each.start)
    )


def _is_piece(text: str, masked: MaskedText, span: Span) -> bool:
    """A piece of a link may hold a secret that only the whole gives away."""
    return masked.straddles(span) or _SOFT_BREAK.search(text, max(span[0] - 3, 0), span[1] + 3) is not None


def _masked_prose(text: str, masker: Masker) -> str:
    """Its first links keep their shape."""
    masked, position = masker.prose(text), 0
    pieces: list[str] = []
    for (start, end), link in islice((each for each in _links_in(text) if masked.hides(each[0])), limits.SHOWN_ROWS):
        report = crack(link)
        is_piece = _is_piece(text, masked, (start, end))
        if start < position or is_piece or shape(crack(masked.at((start, end)))) == shape(report):
            continue
        if kept := in_its_shape(report, masker):
            pieces += masked.at((position, start)), kept if report.text == link else defang(kept)
            position = end
    return "".join(pieces) + masked.at((position, len(text)))


def _findings_lost_in(text: str, masker: Masker, lists: Lists) -> Iterator[MaskedFinding]:
    masked = masker.prose(text)
    links = (each for each in _links_in(text) if lists != NO_LISTS or masked.hides(each[0]))
    for span, link in islice(links, limits.SHOWN_ROWS):
        report, as_masked = crack(link), crack(masked.at(span))
        # Findings name a host, so a link whose host is masked must have none.
        if as_masked.chain[0].link.host != report.chain[0].link.host:
            continue
        kept = in_its_shape(report, masker)
        # A mask that reaches past the link keeps it from being put in its shape.
        theirs = _findings(kept if kept and not masked.straddles(span) else as_masked.text, None, Context(), Masker())
        host = report.link.host
        for finding in missing_from(theirs, _findings(link, None, Context(lists=lists), masker)):
            yield (
                finding._replace(detail=f"{finding.detail} This is about the link to {host.ascii}.")
                if host
                else finding
            )
        title, last = f"A masked link of {report.chain[0].wrapper} leads to:", report.chain[-1]
        if not kept and len(report.chain) > 1:
            yield MaskedFinding("destination", NOTE, title, masker.link(last.url), 0)
        elif last.link.host and last.link.host != as_masked.chain[-1].link.host and _is_piece(text, masked, span):
            yield MaskedFinding("destination", NOTE, title, masker.link(last.link.host.ascii), 0)


def masked_input(fields: Mapping[str, str | bool], masker: Masker, lists: Lists = NO_LISTS) -> MaskedInput:
    """A field is known by its name. Any other than those named here is a setting."""
    texts = {name: value for name, value in fields.items() if isinstance(value, str) and value}
    masked = {name: _masked_prose(text, masker) for name, text in texts.items() if name in ("text", "link_text")}
    left_out: list[str] = []
    findings = list(dict.fromkeys(_findings_lost_in(texts["text"], masker, lists))) if "text" in texts else []
    if base := texts.get("base", "").strip() or None:
        masked["base"] = _masked_link(texts["base"], None, masker, left_out)
    if url := texts.get("url"):
        masked["url"] = _masked_link(url, base, masker, left_out)
        findings = _findings(url, base, Context(texts.get("link_text"), lists), masker)
    if "first" in texts or "second" in texts:
        pair, findings = masked_pair(texts.get("first", ""), texts.get("second", ""), masker)
        masked |= {name: text for name, text in zip(("first", "second"), pair, strict=True) if name in texts}
    return MaskedInput({**fields, **masked}, findings, left_out)
