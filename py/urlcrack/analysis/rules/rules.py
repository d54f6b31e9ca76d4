"""The list of rules, and running them over a link's hops. A rule is asked only about hops with one of its traits."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from urlcrack.analysis.link.hops import Hop, Origin
from urlcrack.analysis.rules import (
    authority,
    content,
    downloads,
    hosting,
    link_text,
    lists,
    names,
    oauth,
    parsers,
    recipient,
    remote,
    saml,
    sign_in,
    signed,
    spelling,
)
from urlcrack.analysis.rules import guesses as guesses
from urlcrack.analysis.rules.finding import NO_CONTEXT, NOTE, RANK, WARNING, Check, Context, Finding
from urlcrack.analysis.rules.traits import (
    CONTEXT,
    CUT_SHORT,
    DECOY,
    ESCAPED_PATH,
    FILE,
    GUESSES,
    IRREGULAR,
    MARKS,
    NO_TARGET,
    ODD_ENDING,
    ODD_ESCAPE,
    ODD_NAME,
    ODD_PATH,
    OTHER_SCHEME,
    PROTOCOL,
    REPEATS,
    SCOPED,
    SECRETS,
    SHARED,
    TIMES,
    traits_of,
)
from urlcrack.syntax.forms import Form
from urlcrack.text import limits
from urlcrack.text.visible import visible


class Rule(NamedTuple):
    check: Check
    traits: int
    about: str
    # It finds a way of deceiving, so it is asked about a link's leads as well.
    judges_guesses: bool = False
    # It is asked about a pasted value as well, which has no parts of a link.
    judges_values: bool = False

    @property
    def code(self) -> str:
        return self.check.__name__.replace("_", "-")


RULES = (
    Rule(
        lists.blocked, CONTEXT, "A hop, or a host that the link may lead to, is on the block list.", judges_values=True
    ),
    Rule(
        link_text.text_mismatch,
        CONTEXT,
        "The link's visible text names another site than its destination.",
    ),
    Rule(spelling.script_scheme, IRREGULAR, "`javascript:`, `vbscript:`, or `data:` with HTML, SVG or script."),
    Rule(
        authority.userinfo_decoy,
        IRREGULAR,
        "A domain or address stands before `@`, where it is only a user name.",
        judges_guesses=True,
    ),
    Rule(
        authority.ip_disguised,
        SCOPED,
        "An IPv4 address in decimal, octal, hexadecimal or short form, or inside IPv6.",
        judges_guesses=True,
    ),
    Rule(
        names.lookalike_host,
        ODD_NAME | CONTEXT,
        "Mixed scripts, a label that passes for Latin, a near copy of a brand's name, or a twin of your own domain.",
        judges_guesses=True,
    ),
    Rule(
        names.brand_in_host,
        ODD_NAME,
        "A brand stands among other words, or as a subdomain, in a stranger's host.",
        judges_guesses=True,
    ),
    Rule(
        downloads.risky_download,
        FILE | ESCAPED_PATH | IRREGULAR,
        "A program, script, installer, shortcut or disk image; worse with a double extension or from a bare address.",
        judges_guesses=True,
    ),
    Rule(
        remote.remote_open,
        OTHER_SCHEME,
        "A program other than the browser is told to fetch from a remote host: `file://host`, `ms-word:` and the like.",
        judges_guesses=True,
    ),
    Rule(
        authority.parser_disagreement,
        IRREGULAR | GUESSES,
        "Another parser, or a repair of the text, gives another host than a browser reads.",
    ),
    Rule(
        parsers.filter_bypass,
        CONTEXT,
        "A filter with your list would pass a link that a browser takes elsewhere.",
    ),
    Rule(
        lists.not_allowed,
        CONTEXT,
        "A hop or lead is not on the allow list, the scheme is not the web's, or the end or the reading is unsure.",
        judges_values=True,
    ),
    Rule(
        spelling.hidden_characters,
        IRREGULAR | ODD_ESCAPE,
        "Control, invisible or bidirectional characters, raw or escaped.",
    ),
    Rule(
        names.domain_decoy,
        DECOY,
        "Another domain stands in the subdomain, or in the path of a host without a dot.",
        judges_guesses=True,
    ),
    Rule(
        hosting.odd_name,
        ODD_NAME,
        "A domain is worded as phishing names are, or is machine-made or has sign-in words under a cheap ending.",
    ),
    Rule(
        hosting.brand_in_path,
        ODD_PATH,
        "A stranger's site has a brand and then a sign-in page in its path.",
        judges_guesses=True,
    ),
    Rule(
        hosting.cms_folder, ODD_PATH, "A page lies in a CMS's own folders, such as `wp-includes`.", judges_guesses=True
    ),
    Rule(hosting.bare_address, SCOPED, "A page at a public IP address shows a second sign."),
    Rule(hosting.ip_logger, SHARED, "The service tells the link's maker who opened it.", judges_guesses=True),
    Rule(
        sign_in.sign_in_handoff,
        PROTOCOL,
        "A sign-in request hands the user or a grant to an unrelated site.",
    ),
    Rule(authority.credentials, IRREGULAR, "A password, or on the web a user name, before the host."),
    Rule(
        content.secret_in_url,
        SECRETS | IRREGULAR | OTHER_SCHEME,
        "A token, key, password or signature; worse where it is sent unencrypted.",
        judges_values=True,
    ),
    Rule(
        authority.ip_internal,
        SCOPED,
        "A loopback, private or link-local address, also when mapped into IPv6.",
    ),
    Rule(names.unknown_tld, ODD_ENDING, "The top-level domain does not exist."),
    Rule(
        guesses.redirect_parameter,
        GUESSES,
        "The link holds another URL: a lead. It never becomes the destination.",
    ),
    Rule(
        recipient.reveals_recipient,
        MARKS,
        "The link holds an e-mail address; a warning where it is hidden.",
    ),
    Rule(content.expired, PROTOCOL | TIMES, "A signature, token or expiry time lies in the past.", judges_values=True),
    Rule(content.not_yet_valid, PROTOCOL | TIMES, "A signature or token starts in the future.", judges_values=True),
    Rule(signed.signature_fault, PROTOCOL, "A signed link lacks a field, runs too long, or has a damaged signature."),
    Rule(oauth.oauth_request, PROTOCOL, "An OAuth or OpenID Connect request breaks a rule; a note where it is unwise."),
    Rule(oauth.oauth_error, PROTOCOL, "The link is an OAuth error answer, which is explained."),
    Rule(
        saml.saml_message,
        PROTOCOL,
        "A SAML message is packed or addressed wrongly, or reports a failure.",
        judges_values=True,
    ),
    Rule(content.unknown_destination, NO_TARGET, "A wrapper whose target is not in the link, or is in it twice."),
    Rule(content.invalid_target, NO_TARGET, "What a wrapper holds is not a URL that a browser opens."),
    Rule(
        spelling.dot_segments,
        IRREGULAR | ESCAPED_PATH,
        "`.` or `..` in the path; a warning where they are encoded.",
    ),
    Rule(spelling.double_encoding, ODD_ESCAPE, "An escape of an escape, outside a nested URL."),
    Rule(spelling.duplicate_parameter, REPEATS, "A parameter comes more than once."),
    Rule(
        hosting.shared_host, SHARED, "Anyone can publish there, by host name or by path; a warning with a second sign."
    ),
    Rule(
        content.limit_reached,
        CUT_SHORT | NO_TARGET | GUESSES,
        "Unwrapping, decoding or following leads stopped at a limit.",
        judges_values=True,
    ),
)


@cache
def _rules_for(traits: int, on_guesses: bool = False) -> list[tuple[str, Check]]:
    return [
        (rule.code, rule.check) for rule in RULES if rule.traits & traits and (rule.judges_guesses or not on_guesses)
    ]


_RULES_FOR_VALUES = [(rule.code, rule.check) for rule in RULES if rule.judges_values]


def _found(hop: Hop, number: int, context: Context, rules: list[tuple[str, Check]]) -> list[Finding]:
    findings = []
    for code, check in rules:
        hits = list(check(hop, context))
        if not hits:
            continue
        # The worst stay, so that padding a link with notes hides nothing.
        hits.sort(key=lambda hit: -RANK[hit.severity])
        for severity, title, detail, spans in hits[: limits.FINDINGS_PER_RULE]:
            findings.append(Finding(code, severity, visible(title), visible(detail), number, tuple(spans)))
    return findings


def _found_in_guesses(hop: Hop, number: int, context: Context) -> list[Finding]:
    """Only the site knows whether it follows a lead, so what is wrong with one is at most a warning."""
    findings: list[Finding] = []
    for guess in hop.guesses:
        traits = traits_of(guess.hop) | (0 if context is NO_CONTEXT else CONTEXT)
        found = [] if guess.origin is Origin.READING else _found(guess.hop, number, context, _rules_for(traits, True))
        for each in found:
            if each.severity is not NOTE:
                detail = f"{each.detail} This is about a lead, the URL in {visible(guess.place)}."
                findings.append(each._replace(severity=WARNING, detail=detail, spans=guess.spans))
    return findings[: limits.FINDINGS_PER_RULE]


def findings_for(hops: Sequence[Hop], context: Context = NO_CONTEXT) -> tuple[Finding, ...]:
    """The findings of every hop, the worst first."""
    findings = []
    extra = 0 if context is NO_CONTEXT else CONTEXT
    for number, hop in enumerate(hops):
        is_value = not hop.link.is_canonical and hop.link.form is Form.VALUE
        rules = _RULES_FOR_VALUES if is_value else _rules_for(traits_of(hop) | extra)
        findings += (own := _found(hop, number, context, rules) if rules else [])
        if hop.guesses:
            # That finding already names the lead's host.
            told = {each.code for each in own} & {"remote-open"}
            findings += [each for each in _found_in_guesses(hop, number, context) if each.code not in told]
    if len(findings) > 1:
        findings.sort(key=lambda finding: -RANK[finding.severity])
    return tuple(findings)
