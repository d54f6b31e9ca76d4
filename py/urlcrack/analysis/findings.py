"""Running the rules over a link's hops and guesses."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from pkgutil import iter_modules

from urlcrack.analysis import rules
from urlcrack.analysis.emails.trust import is_at_familiar_site, is_odd_only_as_a_mail_host, is_senders_redirect
from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.link.unwrapping import is_click_tracker
from urlcrack.analysis.lists.host_list import NO_LISTS
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, WARNING, Context, Finding
from urlcrack.analysis.rules.rule import RULES, On, Rule, rules_on
from urlcrack.analysis.rules.signs import path_signs
from urlcrack.analysis.rules.traits import ALWAYS, CONTEXT, traits_of
from urlcrack.catalog.email_servers import GATEWAYS
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts_in_text import EMAIL
from urlcrack.text import limits

# Importing a module declares its rules. A subject with a folder of its own keeps them there.
for _module in (*(f"rules.{each.name}" for each in iter_modules(rules.__path__)), "parsers.rules", "signing.rules"):
    import_module(f"{__package__}.{_module}")

# These are about a page that someone opens, or a name that someone reads.
_NOT_FOR_LOADS = frozenset(
    {"redirect-parameter", "reveals-recipient", "script-scheme", "sign-in-handoff"}
    | {"odd-name", "shared-host", "cms-folder", "brand-in-path", "brand-in-host", "domain-decoy"}
)
# The link that holds a guess has these findings for it.
_ABOUT_GUESSES = frozenset({"blocked", "not-allowed", "filter-bypass", "text-mismatch"})


def _traits(hop: Hop, context: Context) -> int:
    has_context = context.link_text or context.uncut or context.lists != NO_LISTS
    return traits_of(hop) | (CONTEXT if has_context else 0)


def _is_harmless(code: str, hop: Hop, context: Context) -> bool:
    """Whether a finding is no threat in the email, page or log where the link was found."""
    sender = context.sender
    if context.is_loaded and code in _NOT_FOR_LOADS:
        return True
    if context.is_recorded:
        # That rule tells an ordinary token from a password itself.
        return not RULES[code].is_sign_of_attack and code != "secret-in-url"
    if sender is None or not sender.is_email:
        return False
    if code == "odd-name":
        host = hop.link.host
        if host and (host.site in GATEWAYS or (is_odd_only_as_a_mail_host(host) and not any(path_signs(hop)))):
            return True
        # Few people visit the sites that serve a company's email, so those are not among the known ones.
        is_namesake = host is not None and sender.site.partition(".")[0] in host.site
        return sender.is_established and (is_namesake or is_click_tracker(hop.link, hop.wrapping))
    if code == "credentials":
        return is_at_familiar_site(hop.link, context) or EMAIL.fullmatch(hop.url) is not None
    # A link to a TLD that does not exist opens nothing.
    return code == "unknown-tld" or not RULES[code].is_sign_of_attack


def _run(wanted: Iterable[Rule[Hop]], hop: Hop, context: Context, number: int, url: str) -> list[Finding]:
    found = [each for rule in wanted for each in rule.findings(hop, context, number, url)]
    if context.sender is None and not context.is_recorded:
        return found
    return [each._replace(severity=NOTE) if _is_harmless(each.code, hop, context) else each for each in found]


def _rules_for_guess(hop: Hop, target: Hop, context: Context) -> list[Rule[Hop]]:
    """In an email, a redirect may be a mere note. So where it leads is checked like a link that stands there itself."""
    if context.sender is None or not (target is hop.guessed_target or is_senders_redirect(hop, context)):
        return rules_on(On.GUESS, _traits(target, context))
    wanted = rules_on(On.HOP, _traits(target, context))
    return [each for each in wanted if each.is_sign_of_attack and each.code not in _ABOUT_GUESSES]


def _in_guesses(hop: Hop, number: int, context: Context) -> list[Finding]:
    """Only the site knows whether it redirects to a guess, so what is wrong with one is at most a warning."""
    findings = [
        finding._replace(severity=WARNING, spans=guess.spans).adding(
            t"This is about a guess: the URL in {guess.place}."
        )
        for guess, target in hop.guesses
        # A phone would open the last line of a broken link alone.
        if guess.origin in (Origin.CONTENT, Origin.WRAPPER) or guess.via == "last-line"
        for finding in _run(_rules_for_guess(hop, target, context), target, context, number, hop.url)
        if finding.severity is not NOTE
    ]
    return findings[: limits.FINDINGS_PER_RULE]


def findings_for(hops: Sequence[Hop], context: Context = NO_CONTEXT) -> tuple[Finding, ...]:
    """The findings of every hop, the worst first."""
    findings: list[Finding] = []
    for number, hop in enumerate(hops):
        is_value = not hop.link.is_canonical and hop.link.form is Form.VALUE
        wanted = rules_on(On.VALUE, ALWAYS) if is_value else rules_on(On.HOP, _traits(hop, context))
        findings += (own := _run(wanted, hop, context, number, hop.url))
        if hop.guesses:
            # That finding already names the guess's host.
            repeated = {each.code for each in own} & {"remote-open"}
            findings += [each for each in _in_guesses(hop, number, context) if each.code not in repeated]
    if len(findings) > 1:
        findings.sort(key=lambda finding: -RANK[finding.severity])
    return tuple(findings)
