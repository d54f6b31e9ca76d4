"""Findings where a link does not match what is expected of it: its visible text, or a host list."""

from collections.abc import Iterator

from urlcrack.analysis.findings.subject import DANGER, NOTE, WARNING, Context, Hit, Subject, quoted
from urlcrack.analysis.readings import cause_of_disagreement, readings_of
from urlcrack.analysis.unwrapping import follow
from urlcrack.editing.repair import repair
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import read
from urlcrack.syntax.shapes import EMAIL, domains_in
from urlcrack.text.visible import HIDDEN

_TEXT_LENGTH = 5000


def _sites_named(text: str) -> list[Host]:
    text = HIDDEN.sub(lambda match: " " if match[0].isspace() else "", text[:_TEXT_LENGTH]).strip()
    shown = read(repair(text)[0])
    # The text may be the wrapped link itself; then it claims what it unwraps to.
    if " " not in text and shown.reference.scheme and shown.host and shown.reference.user is None:
        last, layer = follow(shown)[-1]
        host = (layer and layer.hinted_host) or last.host
        return [host] if host else []
    return [host for name in domains_in(EMAIL.sub(" ", text)) if (host := read_host(name))]


def text_mismatch(subject: Subject, context: Context) -> Iterator[Hit]:
    link, layer = subject.link, subject.layer
    host = (layer and layer.hinted_host) or link.reached_host
    if not context.link_text or not subject.is_last or host is None:
        return
    named = _sites_named(context.link_text)
    others = [each for each in named if each.site != host.site]
    # The true site may be named too, in text that is hidden from view.
    if not others or (len(others) < len(named) and "://" not in context.link_text):
        return
    shows = quoted(others[0].unicode)
    if layer and layer.certainty == "opaque":
        message = (
            f"The link's text cannot be confirmed. It shows {shows}, "
            f"but the link goes through {host.ascii} to an unknown end."
        )
        yield WARNING, message, subject.host_span
    else:
        # A sentence that mentions a site claims less than an address that stands alone.
        severity = DANGER if len(context.link_text.split()) == 1 or "://" in context.link_text else WARNING
        yield (
            severity,
            f"The link's text names another site. It shows {shows}, but goes to {host.ascii}.",
            subject.host_span,
        )


def blocked(subject: Subject, context: Context) -> Iterator[Hit]:
    if context.block is None:
        return
    layer = subject.layer
    if subject.link.host and (entry := context.block.match(subject.link.host)):
        yield (
            DANGER,
            f"The host is on the block list. {subject.link.host.ascii} matches {quoted(entry)}.",
            subject.host_span,
        )
    unsure = [*(target.host for target in layer.targets), layer.hinted_host] if layer and subject.is_last else []
    for host in filter(None, [*unsure, *(target.host for _, target in subject.embedded_links())]):
        if entry := context.block.match(host):
            yield (
                DANGER if layer else WARNING,
                f"The link may lead to a blocked host. {host.ascii} matches {quoted(entry)}.",
                [],
            )


def not_allowed(subject: Subject, context: Context) -> Iterator[Hit]:
    if context.allow is None:
        return
    host, layer = subject.link.reached_host, subject.layer
    if host is None:
        is_inert = subject.link.scheme in ("mailto", "tel", "sms")
        yield (
            NOTE if is_inert else DANGER,
            "The link is not on the allow list. It names no host that a browser reaches.",
            [],
        )
    elif layer and layer.certainty in ("hint", "opaque"):
        yield (
            DANGER,
            "The link cannot be counted as allowed. Its end cannot be known offline.",
            subject.host_span,
        )
    elif not context.allow.match(host):
        if subject.is_last:
            yield DANGER, f"The destination is not on the allow list. It is {host.ascii}.", subject.host_span
        else:
            yield (
                WARNING,
                f"A hop is not on the allow list. The link passes through {host.ascii}.",
                subject.host_span,
            )


def filter_bypass(subject: Subject, context: Context) -> Iterator[Hit]:
    link, host = subject.link, subject.link.reached_host
    if host is None or link.form == "canonical":
        return
    is_blocked = context.block is not None and context.block.match(host)
    is_unlisted = context.allow is not None and not context.allow.match(host)
    for reading in readings_of(link) if is_blocked or is_unlisted else ():
        if "host" not in reading.differs:
            continue
        # A filter compares the text that its parser gave it, so another spelling matches nothing.
        seen = read_host(reading.host or "")
        seen = seen if seen and seen.ascii != host.ascii else None
        passes_block = is_blocked and not (seen and context.block and context.block.match(seen))
        if passes_block or (is_unlisted and seen and context.allow and context.allow.match(seen)):
            message = (
                f"The link can slip past this list. A filter built on {reading.parser} sees "
                f"{quoted(reading.host) if reading.host else 'no host'} and lets it through; "
                f"a browser goes to {host.ascii}."
            )
            yield DANGER, message, [cause_of_disagreement(link)]
            return
