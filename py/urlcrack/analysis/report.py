"""The report, and how it is made."""

from typing import Any, NamedTuple

from urlcrack.analysis.anatomy import anatomy_of
from urlcrack.analysis.findings.rules import NO_CONTEXT, findings_for
from urlcrack.analysis.findings.subject import Context, Finding, Subject
from urlcrack.analysis.hostlists import HostList
from urlcrack.analysis.unwrapping import follow
from urlcrack.editing.repair import Offer, Repair, offers_for, repair
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.url import URL, match_canonical
from urlcrack.text import limits
from urlcrack.text.errors import Problem, URLError


class Hop(NamedTuple):
    url: str
    # The wrapper that led here, and how sure that step is. The first hop is `direct`.
    via: str | None
    certainty: str
    # The wrapper that this hop is itself, and what it gives away.
    wrapper: str | None
    reveals: tuple[tuple[str, str], ...]


class Destination(NamedTuple):
    url: str | None
    host: str | None
    certainty: str


class Guess(NamedTuple):
    """Where the last hop may lead. It never replaces the destination."""

    url: str
    host: str | None
    via: str


class Report(NamedTuple):
    input: str
    base: URL | None
    repairs: tuple[Repair, ...]
    errors: tuple[Problem, ...]
    findings: tuple[Finding, ...]
    subjects: tuple[Subject, ...]

    @property
    def link(self) -> Parsed:
        return self.subjects[0].link

    @property
    def text(self) -> str:
        return self.link.text

    @property
    def valid(self) -> bool:
        return self.link.url is not None

    @property
    def href(self) -> str | None:
        return self.link.url.href if self.link.url else None

    @property
    def offers(self) -> tuple[Offer, ...]:
        return tuple(offers_for(self.input, self.link)) if self.text else ()

    @property
    def chain(self) -> tuple[Hop, ...]:
        hops, via = [], None
        for link, layer, _ in self.subjects:
            name, reveals = (layer.name, layer.reveals) if layer and layer.certainty != "guess" else (None, ())
            hops.append(Hop(link.text, via, "decoded" if via else "direct", name, reveals))
            via = name
        return tuple(hops)

    @property
    def destination_host(self) -> Host | None:
        link, layer, _ = self.subjects[-1]
        return layer.hinted_host if layer and layer.certainty != "guess" else link.reached_host

    @property
    def destination(self) -> Destination:
        link, layer, _ = self.subjects[-1]
        host = self.destination_host
        if layer and layer.certainty != "guess":
            return Destination(None, host.ascii if host else None, layer.certainty)
        certainty = "decoded" if len(self.subjects) > 1 else "direct"
        return Destination(link.absolute, host.ascii if host else None, certainty)

    @property
    def guesses(self) -> tuple[Guess, ...]:
        last = self.subjects[-1]
        targets = [(last.layer.name, target) for target in last.layer.targets] if last.layer else []
        targets += [(value.key or value.part, target) for value, target in last.embedded_links()]
        return tuple(Guess(target.text, target.host.ascii if target.host else None, via) for via, target in targets)

    def to_dict(self) -> dict[str, Any]:
        """The report as plain JSON. docs/library.md describes its keys."""
        return {
            "input": self.input,
            "text": self.text,
            "repairs": [each._asdict() for each in self.repairs],
            "offers": [each._asdict() for each in self.offers],
            "valid": self.valid,
            "href": self.href,
            "errors": [error._asdict() | {"span": list(error.span)} for error in self.errors],
            **anatomy_of(self.subjects[0].whole(), self.base),
            "chain": [hop._asdict() | {"reveals": dict(hop.reveals)} for hop in self.chain],
            "destination": self.destination._asdict(),
            "guesses": [guess._asdict() for guess in self.guesses],
            "findings": [each._asdict() | {"spans": list(map(list, each.spans))} for each in self.findings],
        }

    def __repr__(self) -> str:
        _, host, certainty = self.destination
        return f"<Report {certainty} {host!r} {[finding.code for finding in self.findings]}>"


def _read_base(base: str) -> tuple[URL | None, tuple[Problem, ...]]:
    try:
        limits.check_length(base)
    except URLError as error:
        return None, (Problem("invalid-base", f"The base was not used. {error.message}", (0, 0)),)
    # A base such as a:/ is a URL; only backslashes make it a Windows path.
    parent = read(repair(base, has_base="\\" not in base)[0])
    if parent.error:
        return None, (Problem("invalid-base", f"The base was not used. {parent.error.message}", (0, 0)),)
    return parent.url, ()


def crack(
    text: str,
    base: str | None = None,
    *,
    link_text: str | None = None,
    block: HostList | None = None,
    allow: HostList | None = None,
) -> Report:
    """What is in a link and where it really goes. Never raises: faults are in `errors`.

    `link_text` is what the link shows to a reader; `block` and `allow` are checked at every hop.
    """
    if len(text) > limits.URL_LENGTH:
        nothing = Subject(read(""), None, ())
        return Report(text, None, (), (limits.too_long(len(text)).problem._replace(span=(0, 0)),), (), (nothing,))
    parent, errors = _read_base(base) if base else (None, ())
    repaired, repairs = (text, []) if match_canonical(text) else repair(text, parent is not None)
    link = read(repaired, parent)
    if link.form != "canonical" and link.scheme_is_assumed:
        repairs.append(Repair("assumed-scheme", f"There is no scheme, so {link.scheme} is assumed."))
    subjects = tuple([Subject.of(hop, layer) for hop, layer in follow(link)])
    has_context = link_text or block is not None or allow is not None
    findings = findings_for(subjects, Context(link_text, block, allow) if has_context else NO_CONTEXT)
    return Report(text, parent, tuple(repairs), (*errors, link.error) if link.error else errors, findings, subjects)
