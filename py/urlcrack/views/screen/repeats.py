"""Findings that say the same thing, which are shown as one."""

from collections.abc import Iterable

from urlcrack.analysis.masked import MaskedFinding

# Where findings of one set point to the same text, they have one cause.
_ONE_CAUSE = (
    {"lookalike-host", "brand-in-host", "domain-decoy", "odd-name", "shared-host"},
    {"brand-in-path", "shared-host"},
    {"brand-in-path", "brand-in-host"},
    {"ip-disguised", "bare-address"},
    {"ip-disguised", "parser-disagreement"},
    {"userinfo-decoy", "credentials"},
    {"sign-in-handoff", "redirect-parameter"},
)


def _repeats(finding: MaskedFinding, first: MaskedFinding) -> bool:
    if finding.code == first.code:
        # A wrapper holds its target's text, so what is in the target is often found in both.
        return finding.message == first.message or finding.code == "reveals-recipient"
    overlaps = any(start < to and since < end for start, end in finding.spans for since, to in first.spans)
    return finding.hop == first.hop and overlaps and any({finding.code, first.code} <= each for each in _ONE_CAUSE)


def grouped(findings: Iterable[MaskedFinding]) -> list[list[MaskedFinding]]:
    """In their order, so that the worst of each group is its first."""
    groups: list[list[MaskedFinding]] = []
    for finding in findings:
        if group := next((each for each in groups if _repeats(finding, each[0])), None):
            group.append(finding)
        else:
            groups.append([finding])
    return groups
