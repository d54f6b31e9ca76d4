"""From a text to its report: repair, read, unwrap, follow the leads, and judge."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from urlcrack.analysis.link.bare_values import read_input, without_idle_guesses
from urlcrack.analysis.link.guesses import Sighting, with_guesses
from urlcrack.analysis.link.hops import Hop, Origin, hops_of
from urlcrack.analysis.lists.host_list import HostList, Listing, Lists
from urlcrack.analysis.report import Report
from urlcrack.analysis.rules.finding import NO_CONTEXT, Context, Finding
from urlcrack.analysis.rules.rules import findings_for
from urlcrack.analysis.rules.traits import quiet_host, quiet_hosts, traits_of_host
from urlcrack.editing.repair import Offer, Repair, repair
from urlcrack.syntax.parsed import Parsed, read, read_canonical
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.errors import Problem, URLError

# So many links take each step together, which keeps that step's code in the processor's cache.
_IN_STEP = 100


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


class _Opened(NamedTuple):
    """A report as far as its input has been read."""

    base: URL | None
    errors: tuple[Problem, ...]
    link: Parsed
    repairs: list[Repair]
    other_readings: list[Sighting]


def _opened(text: str, base: str | None, context: Context, is_pasted: bool) -> _Opened:
    if len(text) > limits.URL_LENGTH:
        return _Opened(None, (limits.too_long(len(text)).problem._replace(span=(0, 0)),), read(""), [], [])
    parent, errors = _read_base(base) if base else (None, ())
    link = read_canonical(text)
    link, repairs, others = (link, [], []) if link else read_input(text, parent, is_pasted)
    if context.uncut:
        others.append(Offer("uncut", "the text that follows the link", context.uncut))
    readings = (
        [Sighting(read(each.text, parent), Origin.READING, each.code, each.message) for each in others]
        if others
        else []
    )
    if not link.is_canonical and link.scheme_is_assumed:
        repairs.append(Repair("assumed-scheme", f"There is no scheme, so {link.scheme} is assumed."))
    return tuple.__new__(_Opened, (parent, (*errors, link.error) if link.error else errors, link, repairs, readings))


def _chain_of(opened: _Opened, hops: tuple[Hop, ...]) -> tuple[Hop, ...]:
    if len(hops) == 1:
        chain = (with_guesses(hops[0], (), opened.other_readings),)
        return without_idle_guesses(chain) if chain[0].guesses else chain
    known = [hop.url for hop in hops]
    return with_guesses(hops[0], known, opened.other_readings), *[with_guesses(hop, known) for hop in hops[1:]]


def _report(text: str, context: Context, opened: _Opened, chain: tuple[Hop, ...]) -> Report:
    findings: tuple[Finding, ...] = ()
    listing = None
    if len(text) <= limits.URL_LENGTH:
        findings = findings_for(chain, context)
        listing = None if context is NO_CONTEXT else _listing(findings, context.lists)
    return tuple.__new__(Report, (text, opened.base, tuple(opened.repairs), opened.errors, findings, chain, listing))


def _quiet_report(text: str, context: Context) -> Report:
    link = read(text)
    chain = (tuple.__new__(Hop, (link, link, None, None, True, (), (), False)),)
    if context is NO_CONTEXT:
        return tuple.__new__(Report, (text, None, (), (), (), chain, None))
    findings = findings_for(chain, context)
    return Report(text, None, (), (), findings, chain, _listing(findings, context.lists))


def examine(text: str, base: str | None = None, context: Context = NO_CONTEXT, is_pasted: bool = True) -> Report:
    """`crack`, for the callers inside the package. What a file has as a link is never a command or a bare value."""
    if not base and not context.uncut and quiet_host(text):
        return _quiet_report(text, context)
    opened = _opened(text, base, context, is_pasted)
    return _report(text, context, opened, _chain_of(opened, hops_of(opened.link)))


def examine_fully(cases: Iterable[tuple[str, Context]], base: str | None, is_pasted: bool) -> Iterator[Report]:
    """For links that are not quiet; see findings/traits.py."""
    waiting = iter(cases)
    while batch := list(islice(waiting, _IN_STEP)):
        texts, contexts = zip(*batch, strict=True)
        opened = [_opened(text, base, context, is_pasted) for text, context in batch]
        chains = list(map(_chain_of, opened, [hops_of(each.link) for each in opened], strict=False))
        for host in [hop.link.host for chain in chains for hop in chain if hop.link.host]:
            traits_of_host(host)
        yield from list(map(_report, texts, contexts, opened, chains, strict=False))


def examine_all(texts: Sequence[str], base: str | None, lists: Lists | None) -> list[Report]:
    """`examine` for each of the texts, but faster."""
    context = Context(lists=lists) if lists else NO_CONTEXT
    cases = list(zip(texts, [None] * len(texts) if base else quiet_hosts(texts), strict=True))
    others = iter(list(examine_fully([(text, context) for text, host in cases if not host], base, is_pasted=True)))
    return [_quiet_report(text, context) if host else next(others) for text, host in cases]


def crack(
    text: str,
    base: str | None = None,
    *,
    link_text: str | None = None,
    block: HostList | None = None,
    allow: HostList | None = None,
    protect: HostList | None = None,
) -> Report:
    """What is in a link and where it really goes. Never raises: faults are in `errors`.

    `link_text` is what the link shows to a reader; `block` and `allow` are checked at every hop and lead;
    `protect` has the caller's own domains, whose look-alikes are a danger.
    """
    if link_text or block is not None or allow is not None or protect is not None:
        lists = Lists(block, allow, protect)
        if not all(each is None or isinstance(each, HostList) for each in lists):
            raise TypeError('block, allow and protect each take a HostList, as in HostList("example.com").')
        return examine(text, base, Context(link_text, lists))
    return examine(text, base)
