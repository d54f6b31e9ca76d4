"""What the page, the terminal and a ticket show of an email's headers and route."""

import re
from collections.abc import Container
from typing import TypedDict

from urlcrack.analysis.masked import FAILURES, Email, Masker, delays_of
from urlcrack.scan.sources import Source
from urlcrack.text import limits
from urlcrack.views.text import counted, show

_QUOTED = "These headers are only quoted text, which anyone can type. Ask for the original as an attachment."
_PLAIN_ID = re.compile(r"<?[^\s:]++")
_UNITS = (("d", 86_400), ("h", 3600), ("min", 60), ("s", 1))


class RelayView(TypedDict):
    sender: str
    address: str
    by: str
    # The time of the first, and the delay of each later one.
    when: str
    is_handover: bool


class EmailView(TypedDict):
    title: str
    # Each header with what it says.
    headers: list[tuple[str, str]]
    # Each result in words, and whether it is a failure.
    authentication: list[tuple[str, bool]]
    caveat: str
    is_quoted: bool
    # The address that handed it over, and how sure that is.
    handover: tuple[str, str] | None
    route_summary: str
    # From the sender to the recipient. Of a long one, only its end.
    route: list[RelayView]


def _shown_date(date: str) -> str:
    return f"{date[:10]} {date[11:16]} {date[19:]}".strip() if date[10:11] == "T" and date[4:5] == "-" else date


def headers_of(email: Email, masker: Masker, only: Container[str] | None = None) -> list[tuple[str, str]]:
    names = dict.fromkeys(each.header for each in (*email.addresses, *email.to))
    headers = {name: email.written_in(name) for name in names}
    headers |= {"Subject": email.subject, "Date": _shown_date(email.date or ""), "Message-ID": email.message_id}
    return [
        # A Message-ID looks like a secret, but is none, and an analyst searches for it.
        (name, value if name == "Message-ID" and _PLAIN_ID.fullmatch(value) else str(masker.prose(value)))
        for name, value in headers.items()
        if value and (only is None or name in only)
    ]


def authentication_of(email: Email) -> tuple[list[tuple[str, bool]], str]:
    if email.is_quoted:
        return [], _QUOTED
    if not email.authentication:
        return [], "No topmost header records an SPF, DKIM or DMARC result."
    results = [
        (
            f"{method} {result}{f' for {domain}' * bool(domain)}{' in another header' * (not is_topmost)}",
            result in FAILURES,
        )
        for method, result, domain, is_topmost in email.authentication[: limits.SHOWN_ITEMS]
    ]
    recorded = {each.method for each in email.authentication}
    results += [(f"{method} not stated", False) for method in ("SPF", "DKIM", "DMARC") if method not in recorded]
    by = f", which names {email.recorded_by} as its writer" if email.recorded_by else ""
    return results, f"Not verified: this is what the topmost header records{by}."


def _duration(seconds: int) -> str:
    """In its two largest units."""
    amounts, rest = [], abs(seconds)
    for unit, size in _UNITS:
        amount, rest = divmod(rest, size)
        amounts += [f"{amount:,} {unit}"] * bool(amount)
    return "-" * (seconds < 0) + (" ".join(amounts[:2]) or "0 s")


def handover_in_words(email: Email) -> tuple[str, str] | None:
    if email.handover is None:
        return None
    address, relay, confidence, reason = email.handover
    return f"{address.address}{f' ({relay.name})' * bool(relay.name)}", f"{confidence.title()} confidence. {reason}"


def route_in_words(email: Email) -> str:
    delays = [each for each in delays_of(email.route) if each is not None]
    return counted(len(email.route), "server") + f" in {_duration(sum(delays))}" * bool(delays) if email.route else ""


def route_view(email: Email) -> list[RelayView]:
    views: list[RelayView] = []
    for relay, delay in list(zip(email.route, delays_of(email.route), strict=True))[-limits.SHOWN_ITEMS :]:
        time = _shown_date(relay.time.isoformat()) if relay.time else ""
        views.append(
            {
                "sender": show(relay.name, 120),
                "address": (relay.address and relay.address.address) or "",
                "by": show(relay.by, 120),
                "when": time if delay is None else "+" * (delay >= 0) + _duration(delay),
                "is_handover": email.handover is not None and relay is email.handover.relay,
            }
        )
    return views


def email_view(email: Email, title: str, masker: Masker) -> EmailView:
    (results, caveat), handover = authentication_of(email), handover_in_words(email)
    return {
        "title": title,
        "headers": [(name, show(value, 400)) for name, value in headers_of(email, masker)],
        "authentication": [(show(words, 120), has_failed) for words, has_failed in results],
        "caveat": show(caveat, 300),
        "is_quoted": email.is_quoted,
        "handover": handover and (show(handover[0], 200), handover[1]),
        "route_summary": route_in_words(email),
        "route": route_view(email),
    }


def shown_emails(source: Source) -> list[tuple[str, Email]]:
    """Each with its title: the one that heads the source, then the others from the outside in."""
    titled = []
    for listed in sorted(source.emails, key=lambda each: each is not source.heading):
        if listed is source.emails[0]:
            title = "Reporter's email" if source.reporter else "Email"
        else:
            title = "Forwarded email" if listed.email.is_quoted else "Attached email"
        titled.append((title, listed.email))
    return titled


def sender_of(email: Email, masker: Masker) -> str:
    return str(masker.prose(email.written_in("From") or "an unknown sender"))


def reported_in_words(source: Source, masker: Masker) -> str:
    if source.reporter is None or source.email is None:
        return ""
    reporter = sender_of(source.reporter, masker)
    if source.email.is_quoted:
        return f"Forwarded inline by {reporter}; its headers are only quoted text"
    return f"Reported as an attachment by {reporter}"
