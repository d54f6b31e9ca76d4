"""The list of rules, and running them over a link's hops."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from urlcrack.analysis.findings import authority, content, expectations, names, spelling
from urlcrack.analysis.findings.subject import SEVERITIES, Check, Context, Finding, Subject
from urlcrack.text import limits
from urlcrack.text.visible import visible

# Traits of a hop. A rule runs only where the hop has one of those that it names.
ANY, IRREGULAR, NAME, ODD_ENDING, SCOPED, ESCAPES, PARAMS, VALUES, WRAPPER, CONTEXT = (1 << bit for bit in range(10))


class Rule(NamedTuple):
    check: Check
    traits: int
    about: str

    @property
    def code(self) -> str:
        return self.check.__name__.replace("_", "-")


RULES = (
    Rule(expectations.blocked, CONTEXT, "A hop, or a host that the link may lead to, is on the block list."),
    Rule(
        expectations.text_mismatch,
        CONTEXT,
        "The link's visible text names another site than its destination.",
    ),
    Rule(spelling.script_scheme, IRREGULAR, "`javascript:`, `vbscript:`, or `data:` with HTML, SVG or script."),
    Rule(
        authority.userinfo_decoy,
        IRREGULAR,
        "A domain or address stands before `@`, where it is only a user name.",
    ),
    Rule(
        authority.ip_disguised,
        SCOPED,
        "An IPv4 address in decimal, octal, hexadecimal or short form, or inside IPv6.",
    ),
    Rule(
        names.lookalike_host,
        NAME,
        "Mixed scripts, a label that passes for Latin, or a near copy of a much-imitated name.",
    ),
    Rule(authority.parser_disagreement, IRREGULAR, "Another parser reads another host than a browser does."),
    Rule(
        expectations.filter_bypass,
        CONTEXT,
        "A filter with your list would pass a link that a browser takes elsewhere.",
    ),
    Rule(expectations.not_allowed, CONTEXT, "A hop is not on the allow list, or the end cannot be known."),
    Rule(
        spelling.hidden_characters,
        IRREGULAR | ESCAPES,
        "Control, invisible or bidirectional characters, raw or escaped.",
    ),
    Rule(
        names.domain_decoy,
        NAME,
        "Another domain stands in the subdomain, or in the path of a host without a dot.",
    ),
    Rule(authority.credentials, IRREGULAR, "A password, or on the web a user name, before the host."),
    Rule(content.secret_in_url, ANY, "A token, key, password or signature; worse where it is sent unencrypted."),
    Rule(
        authority.ip_internal,
        SCOPED,
        "A loopback, private or link-local address, also when mapped into IPv6.",
    ),
    Rule(names.unknown_tld, ODD_ENDING, "The top-level domain does not exist."),
    Rule(
        content.redirect_parameter,
        VALUES | WRAPPER,
        "A value on an unknown site holds a URL. It never becomes the destination.",
    ),
    Rule(
        content.reveals_recipient,
        VALUES | WRAPPER,
        "The link holds an e-mail address; a warning where it is hidden.",
    ),
    Rule(content.expired, PARAMS | VALUES, "A signature, token or expiry time lies in the past."),
    Rule(content.unknown_destination, WRAPPER, "A wrapper whose target is not in the link, or is in it twice."),
    Rule(content.invalid_target, WRAPPER, "What a wrapper holds is not a URL that a browser opens."),
    Rule(
        spelling.dot_segments,
        IRREGULAR | ESCAPES,
        "`.` or `..` in the path; a warning where they are encoded.",
    ),
    Rule(spelling.double_encoding, ESCAPES, "An escape of an escape, outside a nested URL."),
    Rule(spelling.duplicate_parameter, PARAMS, "A parameter comes more than once."),
    Rule(names.shared_host, ODD_ENDING, "Anyone can publish under the host's suffix, as under `pages.dev`."),
    Rule(content.limit_reached, VALUES | WRAPPER, "Unwrapping or decoding stopped at a limit."),
)
NO_CONTEXT = Context()
RANK = {severity: rank for rank, severity in enumerate(SEVERITIES)}


@cache
def _rules_for(traits: int) -> list[tuple[str, Check]]:
    return [(rule.code, rule.check) for rule in RULES if rule.traits & traits]


def _traits(subject: Subject) -> int:
    link, layer, values = subject
    traits = ANY
    if host := link.host:
        traits |= NAME if host.kind == "domain" else 0
        traits |= SCOPED if host.scope else 0
        traits |= ODD_ENDING if not host.tld_exists or host.suffix != host.suffix_icann else 0
    traits |= IRREGULAR if link.form != "canonical" else 0
    traits |= ESCAPES if "%" in link.text else 0
    return traits | (PARAMS if link.params else 0) | (VALUES if values else 0) | (WRAPPER if layer else 0)


def findings_for(subjects: Sequence[Subject], context: Context = NO_CONTEXT) -> tuple[Finding, ...]:
    """The findings of every hop, the worst first."""
    findings = []
    extra = 0 if context is NO_CONTEXT else CONTEXT
    for hop, subject in enumerate(subjects):
        for code, check in _rules_for(_traits(subject) | extra):
            count = 0
            for severity, message, spans in check(subject, context):
                findings.append(Finding(code, severity, visible(message), hop, tuple(spans)))
                if (count := count + 1) == limits.FINDINGS_PER_RULE:
                    break
    if len(findings) > 1:
        findings.sort(key=lambda finding: -RANK[finding.severity])
    return tuple(findings)
