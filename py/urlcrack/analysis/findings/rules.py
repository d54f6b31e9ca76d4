"""The list of rules, and running them over a link's hops.

Most links are ordinary, and asking every rule about them would be most of the cost of a report. So each hop gets a
few traits that are quick to tell, and each rule names the traits of which a hop needs at least one for the rule to
find anything. `https://a.example.com/?id=1` has only PARAMS. The rule on disguised addresses needs SCOPED,
so it is not asked. Traits are only a shortcut: a property test holds that the findings are the same without them.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from urlcrack.analysis.findings import (
    authority,
    content,
    downloads,
    hosting,
    leads,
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
from urlcrack.analysis.findings.record import NO_CONTEXT, NOTE, RANK, WARNING, Check, Context, Finding
from urlcrack.analysis.hops import Hop, Origin
from urlcrack.analysis.imitation.paths import may_show_a_sign
from urlcrack.analysis.imitation.study import study_of
from urlcrack.analysis.places import may_have_tenants
from urlcrack.analysis.secrets.links import has_secret_paths, may_show_a_secret
from urlcrack.analysis.unwrapping import shape_of
from urlcrack.catalog.endings import CHEAP
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.schemes import WEB
from urlcrack.text import limits
from urlcrack.text.visible import visible

# Plain numbers, since the operators of enum.Flag are slow.
# A name or a shape in it may be that of a secret, or its site has secrets in paths.
SECRETS = 1 << 0
# Not spelled as a browser would write it.
IRREGULAR = 1 << 1
# The name has room for another domain in front, or has no dot at all.
LONG_NAME = 1 << 2
# Its top-level domain does not exist.
ODD_ENDING = 1 << 3
# The host is an address, or localhost.
SCOPED = 1 << 4
ESCAPES = 1 << 5
PARAMS = 1 << 6
# Something in it decodes.
VALUES = 1 << 7
WRAPPER = 1 << 8
# There is a link text or a host list.
CONTEXT = 1 << 9
LEADS = 1 << 10
# The name is international, has a cheap ending, or shows something when it is studied.
ODD_NAME = 1 << 11
# It may be a place where anyone can publish.
SHARED = 1 << 12
# The path may name a CMS's folder or a sign-in page.
ODD_PATH = 1 << 13
# The path ends as the name of a file that runs, or of an archive.
FILE = 1 << 14
OTHER_SCHEME = 1 << 15
# It has @, or a character that may mark an address.
MARKS = 1 << 16
# A parameter has a name from OAuth, SAML or a signed link.
PROTOCOL = 1 << 17

_PROTOCOL_KEYS = oauth.KEYS | saml.KEYS | signed.KEYS


class Rule(NamedTuple):
    check: Check
    traits: int
    about: str
    # It finds a way of deceiving, so it is asked about a link's leads as well.
    judges_leads: bool = False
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
        judges_leads=True,
    ),
    Rule(
        authority.ip_disguised,
        SCOPED,
        "An IPv4 address in decimal, octal, hexadecimal or short form, or inside IPv6.",
        judges_leads=True,
    ),
    Rule(
        names.lookalike_host,
        ODD_NAME | CONTEXT,
        "Mixed scripts, a label that passes for Latin, a near copy of a brand's name, or a twin of your own domain.",
        judges_leads=True,
    ),
    Rule(
        names.brand_in_host,
        ODD_NAME,
        "A brand stands among other words, or as a subdomain, in a stranger's host.",
        judges_leads=True,
    ),
    Rule(
        downloads.risky_download,
        FILE | PARAMS | ESCAPES | IRREGULAR,
        "A program, script, installer, shortcut or disk image; worse with a double extension or from a bare address.",
        judges_leads=True,
    ),
    Rule(
        remote.remote_open,
        OTHER_SCHEME,
        "A program other than the browser is told to fetch from a remote host: `file://host`, `ms-word:` and the like.",
        judges_leads=True,
    ),
    Rule(
        authority.parser_disagreement,
        IRREGULAR | LEADS,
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
        IRREGULAR | ESCAPES,
        "Control, invisible or bidirectional characters, raw or escaped.",
    ),
    Rule(
        names.domain_decoy,
        LONG_NAME,
        "Another domain stands in the subdomain, or in the path of a host without a dot.",
        judges_leads=True,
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
        judges_leads=True,
    ),
    Rule(hosting.cms_folder, ODD_PATH, "A page lies in a CMS's own folders, such as `wp-includes`.", judges_leads=True),
    Rule(hosting.bare_address, SCOPED, "A page at a public IP address shows a second sign."),
    Rule(hosting.ip_logger, SHARED, "The service tells the link's maker who opened it.", judges_leads=True),
    Rule(
        sign_in.sign_in_handoff, PARAMS | ODD_PATH, "A sign-in request hands the user or a grant to an unrelated site."
    ),
    Rule(authority.credentials, IRREGULAR, "A password, or on the web a user name, before the host."),
    Rule(
        content.secret_in_url,
        SECRETS | VALUES | IRREGULAR | OTHER_SCHEME,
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
        leads.redirect_parameter,
        LEADS,
        "The link holds another URL: a lead. It never becomes the destination.",
    ),
    Rule(
        recipient.reveals_recipient,
        VALUES | WRAPPER | MARKS | ESCAPES,
        "The link holds an e-mail address; a warning where it is hidden.",
    ),
    Rule(content.expired, PARAMS | VALUES, "A signature, token or expiry time lies in the past.", judges_values=True),
    Rule(content.not_yet_valid, PROTOCOL | VALUES, "A signature or token starts in the future.", judges_values=True),
    Rule(signed.signature_fault, PROTOCOL, "A signed link lacks a field, runs too long, or has a damaged signature."),
    Rule(oauth.oauth_request, PROTOCOL, "An OAuth or OpenID Connect request breaks a rule; a note where it is unwise."),
    Rule(oauth.oauth_error, PROTOCOL, "The link is an OAuth error answer, which is explained."),
    Rule(
        saml.saml_message,
        PROTOCOL | VALUES,
        "A SAML message is packed or addressed wrongly, or reports a failure.",
        judges_values=True,
    ),
    Rule(content.unknown_destination, WRAPPER, "A wrapper whose target is not in the link, or is in it twice."),
    Rule(content.invalid_target, WRAPPER, "What a wrapper holds is not a URL that a browser opens."),
    Rule(
        spelling.dot_segments,
        IRREGULAR | ESCAPES,
        "`.` or `..` in the path; a warning where they are encoded.",
    ),
    Rule(spelling.double_encoding, ESCAPES, "An escape of an escape, outside a nested URL."),
    Rule(spelling.duplicate_parameter, PARAMS, "A parameter comes more than once."),
    Rule(
        hosting.shared_host, SHARED, "Anyone can publish there, by host name or by path; a warning with a second sign."
    ),
    Rule(
        content.limit_reached,
        VALUES | WRAPPER | LEADS,
        "Unwrapping, decoding or following leads stopped at a limit.",
        judges_values=True,
    ),
)


@cache
def _rules_for(traits: int, on_leads: bool = False) -> list[tuple[str, Check]]:
    return [(rule.code, rule.check) for rule in RULES if rule.traits & traits and (rule.judges_leads or not on_leads)]


_RULES_FOR_VALUES = [(rule.code, rule.check) for rule in RULES if rule.judges_values]


@lru_cache(maxsize=20_000)
def _traits_of_host(host: Host) -> int:
    traits = SCOPED if host.scope else 0
    traits |= SECRETS if has_secret_paths(host) else 0
    traits |= ODD_ENDING if not host.tld_exists else 0
    traits |= LONG_NAME if names.may_have_a_decoy(host) else 0
    traits |= ODD_NAME if "xn--" in host.ascii or host.suffix in CHEAP or study_of(host) else 0
    return traits | (SHARED if may_have_tenants(host) else 0)


def study_hosts(chains: Sequence[Sequence[Hop]]) -> None:
    """Ahead of the findings of a batch, which then have these in the cache."""
    for host in [hop.link.host for chain in chains for hop in chain if hop.link.host]:
        _traits_of_host(host)


def traits_of(hop: Hop) -> int:
    link = hop.link
    text, path = link.text, link.reference.path.lower()
    traits = _traits_of_host(link.host) if link.host else 0
    traits |= SECRETS if may_show_a_secret(link) else 0
    if params := link.params + link.fragment_params:
        traits |= 0 if _PROTOCOL_KEYS.isdisjoint(map(signed.plain_key, params)) else PROTOCOL
    traits |= SHARED if ("/ip" in path or not link.is_canonical) and link.url and "/ip" in link.url.pathname else 0
    if len(path) > 1:
        traits |= ODD_PATH if may_show_a_sign(path) else 0
        traits |= FILE if downloads.may_be_risky(path) else 0
    traits |= OTHER_SCHEME if link.scheme not in WEB else 0
    traits |= MARKS if recipient.find_mark(text) else 0
    traits |= IRREGULAR if not link.is_canonical else 0
    traits |= LEADS if hop.leads else 0
    traits |= ESCAPES if "%" in text else 0
    is_wrapper = hop.wrapping or shape_of(link)
    return traits | (PARAMS if link.params else 0) | (VALUES if hop.values else 0) | (WRAPPER if is_wrapper else 0)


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


def _found_in_leads(hop: Hop, number: int, context: Context) -> list[Finding]:
    """Only the site knows whether it follows a lead, so what is wrong with one is at most a warning."""
    findings: list[Finding] = []
    for lead in hop.leads:
        traits = traits_of(lead.hop) | (0 if context is NO_CONTEXT else CONTEXT)
        found = [] if lead.origin is Origin.READING else _found(lead.hop, number, context, _rules_for(traits, True))
        for each in found:
            if each.severity is not NOTE:
                detail = f"{each.detail} This is about a lead, the URL in {visible(lead.place)}."
                findings.append(each._replace(severity=WARNING, detail=detail, spans=lead.spans))
    return findings[: limits.FINDINGS_PER_RULE]


def findings_for(hops: Sequence[Hop], context: Context = NO_CONTEXT) -> tuple[Finding, ...]:
    """The findings of every hop, the worst first."""
    findings = []
    extra = 0 if context is NO_CONTEXT else CONTEXT
    for number, hop in enumerate(hops):
        rules = _RULES_FOR_VALUES if hop.link.form is Form.VALUE else _rules_for(traits_of(hop) | extra)
        findings += (own := _found(hop, number, context, rules) if rules else [])
        if hop.leads:
            # That finding already names the lead's host.
            told = {each.code for each in own} & {"remote-open"}
            findings += [each for each in _found_in_leads(hop, number, context) if each.code not in told]
    if len(findings) > 1:
        findings.sort(key=lambda finding: -RANK[finding.severity])
    return tuple(findings)
