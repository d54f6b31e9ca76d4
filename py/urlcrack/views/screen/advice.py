"""The worst that is known of a link, and what to do about it. Nothing here calls a link safe."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from urlcrack.analysis.masked import Form, MaskedFinding, MaskedReport, Severity
from urlcrack.views.text import show


class Advice(TypedDict):
    # None where it is no finding.
    severity: Severity | None
    title: str
    detail: str
    action: str


class _Action(NamedTuple):
    text: str
    # It is about harm to whoever opens the link. Other advice is about passing the link on, or making it work.
    is_about_opening: bool = True


_OWN_WAY = "To reach a site that you know, use its app or type its address yourself."
_CHECK_SITE = "Before you sign in or pay, check that this is the site that you expect."
_ASK_SENDER = "Open it only if you expected it, or after asking the sender by another route."
_KEEP_PRIVATE = "Do not post it or pass it on."
_DECEPTION = _Action(f"Do not open the link. {_OWN_WAY}")
_SUSPICION = _Action(f"Do not sign in, pay or download through this link. {_OWN_WAY}")
_UNKNOWN_END = _Action("Open it only if you expected it. Before you sign in or pay, check the address that opens.")
_SIGN_IN = _Action("Sign in or approve access only if you started this yourself, and know the app that asks.")
_FOR_DANGERS_AND_WARNINGS = {
    code: action
    for codes, action in {
        "userinfo-decoy ip-disguised": _DECEPTION,
        "lookalike-host text-mismatch brand-in-host domain-decoy brand-in-path": _SUSPICION,
        "odd-name cms-folder bare-address shared-host": _SUSPICION,
        "blocked": _Action("Do not open the link. If someone sent it to you, report it."),
        "not-allowed": _Action("Do not open the link until whoever keeps your allow list has approved it."),
        "script-scheme": _Action("Do not open the link, and do not paste it into a browser's address bar."),
        "risky-download": _Action("Do not open the file unless you asked for it and know who publishes it."),
        "remote-open": _Action("Do not open the link unless you expected it. If a program asks to start, say no."),
        "parser-disagreement filter-bypass hidden-characters": _Action(
            "Do not rely on how the link looks, or on a filter. Open it only if you trust the destination."
        ),
        "ip-logger": _Action("Do not open the link unless its maker may learn your IP address and rough location."),
        "ip-internal": _Action("Open it only if you know this device. A server must not fetch it for a stranger."),
        "sign-in-handoff": _SIGN_IN,
        "unknown-destination redirect-parameter limit-reached": _UNKNOWN_END,
        "reveals-recipient": _Action(f"Opening the link tells the site whom it was sent to. {_ASK_SENDER}"),
        "credentials": _Action(f"Go by the destination, not by what stands before the @. {_KEEP_PRIVATE}", False),
        "secret-in-url": _Action(f"{_KEEP_PRIVATE} If others have seen it, have the secret replaced.", False),
        "expired": _Action("Ask for a new one from whoever issued it.", False),
        "token-fault": _Action("If you made the token, correct it. Otherwise tell whoever issued it.", False),
        "not-yet-valid": _Action("Try it again then, or check the clock of the computer that made it.", False),
        "unknown-tld": _Action("Check the name for a typing error, or ask the sender for the right link.", False),
        "signature-fault invalid-target": _Action("Copy the whole link again, or ask for a new one.", False),
        "oauth-request saml-message double-encoding duplicate-parameter": _Action(
            "If you made the link, correct it. If not, use it only if you expected it.", False
        ),
    }.items()
    for code in codes.split()
}
# The notes that change what a reader should do. Any other is listed with the findings only.
_FOR_NOTES = {
    "unknown-destination": _UNKNOWN_END.text,
    "sign-in-handoff": _SIGN_IN.text,
    "secret-in-url": "Pass it on only to people who should have that access.",
    "risky-download": _FOR_DANGERS_AND_WARNINGS["risky-download"].text,
    "shared-host": f"The service's name says nothing of who made the page. {_ASK_SENDER}",
    "brand-in-host": _CHECK_SITE,
    "lookalike-host": _CHECK_SITE,
}


def _action(finding: MaskedFinding) -> _Action:
    is_danger = finding.severity is Severity.DANGER
    action = _FOR_DANGERS_AND_WARNINGS.get(finding.code, _Action("Do not open the link." if is_danger else _ASK_SENDER))
    return _DECEPTION if is_danger and action is _SUSPICION else action


def _about(finding: MaskedFinding, action: str) -> Advice:
    title, detail = show(finding.title, 200), show(finding.detail, 400)
    return {"severity": finding.severity, "title": title, "detail": detail, "action": action}


def _without_finding(report: MaskedReport) -> list[Advice]:
    last = report.chain[-1]
    if not last.text or last.form in (Form.VALUE, Form.RELATIVE):
        return []
    if last.wrapping:
        title, detail = "The site behind this link could not be checked.", "It can be any site."
        action = _UNKNOWN_END.text
    elif last.failure:
        title, detail = "The link does not work as it is written.", "So not everything in it could be checked."
        action = "Check that you copied all of it, and nothing else."
    else:
        title, detail = "No warning signs in the link's text.", "That says nothing of what is behind it."
        action = _CHECK_SITE if last.is_for_browsers else _ASK_SENDER
    return [{"severity": None, "title": title, "detail": detail, "action": action}]


def advice_for(report: MaskedReport, findings: Sequence[MaskedFinding]) -> list[Advice]:
    """The worst finding. If that is no reason to be careful in opening the link, then also the worst that is one.

    Otherwise `?password=1` would hide the advice on a phishing link.
    """
    alarms = [each for each in findings if each.severity is not Severity.NOTE]
    # A share link's findings must not push the reader's own out of sight.
    on_opening = sorted((each for each in alarms if _action(each).is_about_opening), key=lambda each: each.is_sent)
    if alarms:
        return [_about(each, _action(each).text) for each in dict.fromkeys([alarms[0], *on_opening[:1]])]
    note = next((each for code in _FOR_NOTES for each in findings if each.code == code), None)
    # The headline already says that the destination is unknown.
    if note and not report.chain[-1].wrapping:
        return [_about(note, _FOR_NOTES[note.code])]
    return _without_finding(report)
