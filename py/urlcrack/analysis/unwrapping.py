"""Peel wrappers off a link, one layer at a time."""

import re
from functools import cache
from typing import NamedTuple

from urlcrack.catalog.sites.reveals import Facts
from urlcrack.catalog.sites.table import WRAPPERS, Wrapper
from urlcrack.catalog.unpacking import Wrapped
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.suffixes import last_two_labels
from urlcrack.text import limits

_ANYWHERE = [wrapper for wrapper in WRAPPERS if wrapper.anywhere]
_has_wrapper_shape = re.compile("|".join(wrapper.path for wrapper in _ANYWHERE)).match


class Layer(NamedTuple):
    """What a wrapper says of its target."""

    name: str
    certainty: str  # decoded, hint, opaque, guess
    # One target where it is decoded; the rivals, or the guess, where it is not.
    targets: tuple[Parsed, ...] = ()
    hinted_host: Host | None = None
    reason: str = ""
    reveals: Facts = ()
    limited: bool = False


@cache
def _index() -> dict[str, list[tuple[str, Wrapper]]]:
    index: dict[str, list[tuple[str, Wrapper]]] = {}
    for wrapper in WRAPPERS:
        for hosts in wrapper.hosts.split():
            index.setdefault(last_two_labels(hosts), []).append((hosts, wrapper))
    return index


@cache
def _host_pattern(hosts: str) -> re.Pattern[str]:
    start = r"(?:.+\.)?" if hosts.startswith(".") else r".+\." if hosts.startswith("*.") else ""
    name = hosts.removeprefix("*.").removeprefix(".")
    return re.compile(start + re.escape(name).replace(r"\*", "[^.]*"))


def _unpacked(wrapper: Wrapper, link: Parsed, path: str) -> list[str]:
    """Raises ValueError where a step does not fit the data."""
    tail = path + link.text[link.reference.span("path")[1] : link.reference.offsets[0][1]]
    values = list(dict.fromkeys(wrapper.find(Wrapped(link, path, tail)) if wrapper.find else ()))
    for step in wrapper.steps:
        values = [step(value) for value in values[: limits.FINDINGS_PER_RULE]]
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


def _open(wrapper: Wrapper, link: Parsed, path: str) -> Layer:
    layer = Layer(wrapper.name, "opaque", reveals=wrapper.reveal(link) if wrapper.reveal else ())
    try:
        targets = _targets(wrapper, link, path)
    except ValueError:
        return layer._replace(reason="The target in this link is damaged or cut short.")
    if len(targets) > 1:
        reason = "The link names more than one target, and nobody knows which the service takes."
        return layer._replace(targets=tuple(targets), reason=reason)
    if not targets or targets[0].form == "relative":
        where = "is not in this link" if wrapper.find and not wrapper.hint else "is kept on the service's server"
        return layer._replace(reason=f"The target {where}.")
    if wrapper.hint:
        host = read_host(targets[0].reference.authority or "")
        reason = "The link names only a host, and nothing in it proves that it leads there."
        return layer._replace(certainty="hint" if host else "opaque", hinted_host=host, reason=reason)
    return layer._replace(certainty="decoded", targets=(targets[0],))


def peel(link: Parsed) -> Layer | None:
    """The wrapper that `link` is, if it is one."""
    if link.url is None or link.host is None or link.scheme not in WEB:
        return None
    name, path = link.host.name, link.url.pathname
    for hosts, wrapper in _index().get(last_two_labels(name), ()):
        if re.match(wrapper.path, path) and _host_pattern(hosts).fullmatch(name):
            return _open(wrapper, link, path)
    for wrapper in _ANYWHERE if _has_wrapper_shape(path) else ():
        if re.match(wrapper.path, path) and (layer := _open(wrapper, link, path)).targets:
            return layer._replace(certainty="guess", reason="Any site can imitate this shape.")
    return None


def follow(link: Parsed) -> list[tuple[Parsed, Layer | None]]:
    """Each hop from `link` on, with the wrapper that it is."""
    hops: list[tuple[Parsed, Layer | None]] = []
    while (layer := peel(link)) and layer.certainty == "decoded":
        if len(hops) == limits.WRAPPER_LAYERS:
            reason = f"Unwrapping stops after {limits.WRAPPER_LAYERS} layers."
            layer = Layer(layer.name, "opaque", reason=reason, limited=True)
            break
        hops.append((link, layer))
        link = layer.targets[0]
    return [*hops, (link, layer)]
