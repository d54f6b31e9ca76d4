"""Running the rules over a link's hops and guesses."""

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from urlcrack.analysis import rules
from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, WARNING, Context, Finding
from urlcrack.analysis.rules.rule import On, rules_on
from urlcrack.analysis.rules.traits import ALWAYS, CONTEXT, traits_of
from urlcrack.syntax.forms import Form
from urlcrack.text import limits

# Importing a module declares its rules. A subject with a folder of its own keeps them there.
for _module in (*(f"rules.{each.name}" for each in iter_modules(rules.__path__)), "parsers.rules", "signing.rules"):
    import_module(f"{__package__}.{_module}")


def _traits(hop: Hop, context: Context) -> int:
    return traits_of(hop) | (0 if context is NO_CONTEXT else CONTEXT)


def _in_guesses(hop: Hop, number: int, context: Context) -> list[Finding]:
    """Only the site knows whether it redirects to a guess, so what is wrong with one is at most a warning."""
    findings = [
        finding._replace(severity=WARNING, spans=guess.spans).adding(
            t"This is about a guess: the URL in {guess.place}."
        )
        for guess, target in hop.guesses
        if guess.origin is not Origin.READING
        for rule in rules_on(On.GUESS, _traits(target, context))
        for finding in rule.findings(target, context, number, hop.url)
        if finding.severity is not NOTE
    ]
    return findings[: limits.FINDINGS_PER_RULE]


def findings_for(hops: Sequence[Hop], context: Context = NO_CONTEXT) -> tuple[Finding, ...]:
    """The findings of every hop, the worst first."""
    findings: list[Finding] = []
    for number, hop in enumerate(hops):
        is_value = not hop.link.is_canonical and hop.link.form is Form.VALUE
        wanted = rules_on(On.VALUE, ALWAYS) if is_value else rules_on(On.HOP, _traits(hop, context))
        findings += (own := [each for rule in wanted for each in rule.findings(hop, context, number, hop.url)])
        if hop.guesses:
            # That finding already names the guess's host.
            repeated = {each.code for each in own} & {"remote-open"}
            findings += [each for each in _in_guesses(hop, number, context) if each.code not in repeated]
    if len(findings) > 1:
        findings.sort(key=lambda finding: -RANK[finding.severity])
    return tuple(findings)
