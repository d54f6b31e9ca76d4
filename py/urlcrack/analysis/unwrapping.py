"""Peel wrappers off a link, one layer at a time."""

import re
from typing import NamedTuple

from urlcrack.catalog.sites import WRAPPERS, wrappers_at
from urlcrack.catalog.sites.record import Facts, Wrapper
from urlcrack.catalog.unpacking import Wrapped
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.text import limits
from urlcrack.text.vocabulary import Vocabulary

_ANYWHERE = [wrapper for wrapper in WRAPPERS if wrapper.anywhere]
_has_wrapper_shape = re.compile("|".join(wrapper.path for wrapper in _ANYWHERE)).match


class Certainty(Vocabulary):
    DIRECT = "direct"
    DECODED = "decoded"
    HINT = "hint"
    OPAQUE = "opaque"
    # A wrapper's shape on a stranger's host. No destination has this certainty.
    GUESS = "guess"


class Wrapping(NamedTuple):
    """What one wrapped link says of its target."""

    name: str
    certainty: Certainty
    # One target where it is decoded; the rivals, or the guess, where it is not.
    targets: tuple[Parsed, ...] = ()
    hinted_host: Host | None = None
    reason: str = ""
    reveals: Facts = ()
    limited: bool = False


def _unpacked(wrapper: Wrapper, link: Parsed, path: str) -> list[str]:
    """Raises ValueError where an unpacker does not fit the data."""
    tail = path + link.text[link.reference.span("path")[1] : link.reference.offsets[0][1]]
    values = list(dict.fromkeys(wrapper.find(Wrapped(link, path, tail)) if wrapper.find else ()))
    for unpack in wrapper.unpack:
        values = [unpack(value) for value in values[: limits.FINDINGS_PER_RULE]]
    return list(dict.fromkeys(values))


def _targets(wrapper: Wrapper, link: Parsed, sent_path: str) -> list[Parsed]:
    def read_with(path: str) -> list[Parsed]:
        values = _unpacked(wrapper, link, path)
        return [read("//" + value if wrapper.hint else value) for value in values]

    targets = read_with(sent_path)
    # The raw path keeps the target's own spelling, but dot segments can make a browser send another one.
    raw_path = link.reference.path
    if raw_path and raw_path != sent_path and re.match(wrapper.path, raw_path):
        raw_targets = read_with(raw_path)
        if [target.host for target in raw_targets] == [target.host for target in targets]:
            targets = raw_targets
    return targets


def _open(wrapper: Wrapper, link: Parsed, path: str) -> Wrapping:
    wrapping = Wrapping(wrapper.name, Certainty.OPAQUE, reveals=wrapper.reveal(link) if wrapper.reveal else ())
    try:
        targets = _targets(wrapper, link, path)
    except ValueError:
        return wrapping._replace(reason="The target in this link is damaged or cut short.")
    if len(targets) > 1:
        reason = "The link names more than one target, and nobody knows which the service takes."
        return wrapping._replace(targets=tuple(targets), reason=reason)
    if not targets or targets[0].form == Form.RELATIVE:
        where = "is not in this link" if wrapper.find and not wrapper.hint else "is kept on the service's server"
        return wrapping._replace(reason=f"The target {where}.")
    if wrapper.hint:
        host = read_host(targets[0].reference.authority or "")
        reason = "The link names only a host, and nothing in it proves that it leads there."
        return wrapping._replace(
            certainty=Certainty.HINT if host else Certainty.OPAQUE, hinted_host=host, reason=reason
        )
    return wrapping._replace(certainty=Certainty.DECODED, targets=(targets[0],))


def peel(link: Parsed) -> Wrapping | None:
    """The wrapper that `link` is, if it is one."""
    if link.url is None or link.host is None or link.scheme not in WEB:
        return None
    path = link.url.pathname
    for wrapper in wrappers_at(link.host):
        if re.match(wrapper.path, path):
            return _open(wrapper, link, path)
    for wrapper in _ANYWHERE if _has_wrapper_shape(path) else ():
        if re.match(wrapper.path, path) and (wrapping := _open(wrapper, link, path)).targets:
            return wrapping._replace(certainty=Certainty.GUESS, reason="Any site can imitate this shape.")
    return None


def follow(link: Parsed) -> list[tuple[Parsed, Wrapping | None]]:
    """Each hop from `link` on, with the wrapper that it is."""
    hops: list[tuple[Parsed, Wrapping | None]] = []
    while (wrapping := peel(link)) and wrapping.certainty == Certainty.DECODED:
        if len(hops) == limits.WRAPPER_LAYERS:
            reason = f"Unwrapping stops after {limits.WRAPPER_LAYERS} layers."
            wrapping = Wrapping(wrapping.name, Certainty.OPAQUE, reason=reason, limited=True)
            break
        hops.append((link, wrapping))
        link = wrapping.targets[0]
    return [*hops, (link, wrapping)]
