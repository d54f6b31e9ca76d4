"""From a text to its report: repair, read, unwrap, follow the guesses, and run the rules."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from urlcrack.analysis.findings import findings_for
from urlcrack.analysis.link.bare_values import read_input, without_token_guesses
from urlcrack.analysis.link.guesses import Candidate, with_guesses
from urlcrack.analysis.link.hops import Hop, hops_of
from urlcrack.analysis.link.pasted_text import Pasted, read_pasted
from urlcrack.analysis.link.text_guesses import text_guesses
from urlcrack.analysis.lists.host_list import HostList, Listing, Lists
from urlcrack.analysis.report import Report
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, Context, Finding
from urlcrack.analysis.rules.traits import cache_host_traits
from urlcrack.editing.prose.found import Found
from urlcrack.editing.repair import Repair, repair
from urlcrack.syntax.parsed import read, read_canonical
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.arguments import URLOrText, as_text
from urlcrack.text.errors import Problem, URLError


def _read_base(base: str) -> tuple[URL | None, tuple[Problem, ...]]:
    try:
        limits.check_length(base)
    except URLError as error:
        return None, (Problem("invalid-base", f"The base was not used. {error.message}", (0, 0)),)
    # A base such as a:/ is a URL; only backslashes make it a Windows path.
    parent = read(repair(base, has_base="\\" not in base).text)
    if parent.error:
        return None, (Problem("invalid-base", f"The base was not used. {parent.error.message}", (0, 0)),)
    return parent.url, ()


def _listing(findings: tuple[Finding, ...], lists: Lists) -> Listing | None:
    codes = {finding.code for finding in findings}
    if "blocked" in codes:
        return Listing.BLOCKED
    if lists.allow is None:
        return None
    return Listing.NOT_ALLOWED if "not-allowed" in codes else Listing.ALLOWED


def _with_guesses(hops: tuple[Hop, ...], readings: list[Candidate]) -> tuple[Hop, ...]:
    all_hops = with_guesses(hops[0], hops, readings), *[with_guesses(hop, hops) for hop in hops[1:]]
    return without_token_guesses(all_hops) if all_hops[0].guesses else all_hops


def _with_later_links(findings: tuple[Finding, ...], later: Sequence[Found], lists: Lists) -> tuple[Finding, ...]:
    """What is wrong with another link of the text is as bad as if it came first."""
    by_code: dict[str, list[Finding]] = {}
    for each in later:
        report = report_for(each.url, None, Context(each.label, lists, each.uncut), is_pasted=False)
        host = report.chain[0].link.host
        for finding in report.findings:
            if finding.severity is not NOTE or finding.code == "not-allowed":
                sentence = t"This is about another link in the text{': ' + host.ascii if host else ''}."
                by_code.setdefault(finding.code, []).append(finding._replace(hop=0, spans=()).adding(sentence))
    worst = (sorted(each, key=_worst_first)[: limits.FINDINGS_PER_RULE] for each in by_code.values())
    return tuple(sorted([*findings, *chain.from_iterable(worst)], key=_worst_first))


def _worst_first(finding: Finding) -> int:
    return -RANK[finding.severity]


class _Unchecked(NamedTuple):
    """A link that is read and unwrapped, before the rules have run."""

    text: str
    parent: URL | None
    repairs: tuple[Repair, ...]
    errors: tuple[Problem, ...]
    hops: tuple[Hop, ...]
    # None for a text that is too long to be checked.
    context: Context | None
    later: Sequence[Found] = ()


def _unchecked(text: str, base: str | None, context: Context, is_pasted: bool) -> _Unchecked:
    if len(text) > limits.URL_LENGTH:
        too_long = limits.too_long(len(text)).problem._replace(span=(0, 0))
        return _Unchecked(text, None, (), (too_long,), hops_of(read("")), None)
    parent, errors = _read_base(base) if base else (None, ())
    if canonical := read_canonical(text):
        given = Pasted(canonical, [], [])
    else:
        given = (
            read_pasted(text, parent, context.lists.block) if is_pasted else Pasted(*read_input(text, parent, False))
        )
    link, repairs, others, later, label, uncut = given
    if label or uncut:
        context = context._replace(link_text=context.link_text or label, uncut=uncut)
    if not link.is_canonical and link.scheme_is_assumed:
        repairs.append(Repair("assumed-scheme", f"There is no scheme, so {link.scheme} is assumed."))
    readings = text_guesses(given, parent, context.uncut) if others or later or context.uncut else []
    hops = _with_guesses(hops_of(link), readings)
    errors = (*errors, link.error) if link.error else errors
    return _Unchecked(text, parent, tuple(repairs), errors, hops, context, later)


def _checked(link: _Unchecked) -> Report:
    text, parent, repairs, errors, hops, context, later = link
    if context is None:
        return Report(text, parent, repairs, errors, (), hops)
    findings = findings_for(hops, context)
    if later:
        findings = _with_later_links(findings, later, context.lists)
    listing = None if context is NO_CONTEXT else _listing(findings, context.lists)
    return Report(text, parent, repairs, errors, findings, hops, listing)


def report_for(text: str, base: str | None = None, context: Context = NO_CONTEXT, is_pasted: bool = True) -> Report:
    """`crack`, for the callers inside the package. A link from a file is never read as a text, command or value."""
    return _checked(_unchecked(text, base, context, is_pasted))


def reports_for(links: Iterable[tuple[str, Context]]) -> list[Report]:
    """For links from a file. Each step is taken for all of them, which keeps its code in the processor's caches."""
    unchecked = [_unchecked(text, None, context, False) for text, context in links]
    cache_host_traits(hop for link in unchecked for hop in link.hops)
    return list(map(_checked, unchecked))


def crack(
    text: URLOrText,
    base: URLOrText | None = None,
    *,
    link_text: URLOrText | None = None,
    block: HostList | None = None,
    allow: HostList | None = None,
    protect: HostList | None = None,
) -> Report:
    """What is in a link and where it really goes. No text makes it raise: faults are in `errors`.

    A message or a scrap of markup gives its first link, and its other links are checked too.
    `link_text` is what the link shows to a reader; `block` and `allow` are checked at every hop and guess;
    `protect` has the caller's own domains, whose look-alikes are a danger.
    """
    text, base = as_text(text), None if base is None else as_text(base)
    if link_text or block is not None or allow is not None or protect is not None:
        shown = None if link_text is None else as_text(link_text)
        return report_for(text, base, Context(shown, Lists.checked(block, allow, protect)))
    return report_for(text, base)
