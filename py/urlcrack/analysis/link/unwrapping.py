"""Peel wrappers off a link, one layer at a time."""

import re
from functools import cache
from typing import Any, NamedTuple

from urlcrack.catalog.sites import SITES, WRAPPERS, wrappers_at
from urlcrack.catalog.sites.shorteners import SHORT_LINK, is_listed_shortener
from urlcrack.catalog.sites.site import ROOT, Facts, Purpose, Wrapper
from urlcrack.catalog.unpacking import Wrapped, its_host
from urlcrack.syntax.forms import Form
from urlcrack.syntax.hosts import Host, read_host
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.schemes import WEB
from urlcrack.syntax.url import URL
from urlcrack.text import limits
from urlcrack.text.percent import unescape
from urlcrack.text.vocabulary import Vocabulary

_ANYWHERE = [wrapper for wrapper in WRAPPERS if wrapper.anywhere]
has_wrapper_shape = re.compile("|".join(wrapper.path for wrapper in _ANYWHERE)).match
_SHAPED = [site for site in SITES if site.tracker_shape]
_has_tracker_shape = re.compile("|".join(site.tracker_shape for site in _SHAPED)).match
_OTHER_THAN_TRACKERS = frozenset(wrapper.name for wrapper in WRAPPERS if wrapper.purpose is not Purpose.TRACKER)
# Doubled slashes and a parameter at the end, which many servers ignore.
_PATH_NOISE = re.compile(r"(?<![:/])/+(?=/)|\A/+(?=/)|;[^/;]*+\Z")
_pattern = cache(re.compile)
_UNKNOWN_SHAPE = "The link is on the service's host, but its format is not known."


class Certainty(Vocabulary):
    DIRECT = "direct"
    DECODED = "decoded"
    HINT = "hint"
    OPAQUE = "opaque"
    # A wrapper's shape on an unrelated host. No destination has this certainty.
    GUESS = "guess"


# Asking an enum for a member takes as long as a call.
_DECODED, _RELATIVE = Certainty.DECODED, Form.RELATIVE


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
    # The target as the link spells it.
    payload: tuple[str, ...] = ()


class _Unpacked(NamedTuple):
    payload: list[str]
    targets: list[Parsed]
    # Why there may be other targets than these.
    doubt: str | None = None


def _readings(wrapper: Wrapper, value: Any) -> list[Parsed]:
    """Raises ValueError where an unpacker does not fit the data."""
    for unpack in wrapper.unpack:
        value = unpack(value)
    written = read("//" + value if wrapper.hint else value)
    if wrapper.unescape is None or (unescaped := wrapper.unescape(value)) == value:
        return [written]
    meant = read(unescaped)
    return [meant] if meant.host == written.host else [meant, written]


def _unpacked(wrapper: Wrapper, link: Parsed, path: str) -> _Unpacked:
    query, fragment = link.reference.query, link.reference.fragment
    tail = path if query is None else f"{path}?{query}"
    wrapped = tuple.__new__(Wrapped, (link, path, tail, "" if fragment is None else f"#{fragment}"))
    payload = list(dict.fromkeys(wrapper.find(wrapped) if wrapper.find else ()))
    targets: dict[str, Parsed] = {}
    doubt, length = None, 0
    for value in payload:
        if length > limits.RIVAL_TARGETS_LENGTH:
            return _Unpacked(payload, list(targets.values()), "The link names more targets than were read.")
        try:
            readings = _readings(wrapper, value)
        except ValueError:
            doubt = "The target in this link is damaged or cut short."
            # It may have been unpacked far before it failed.
            length += limits.URL_LENGTH
        else:
            for target in readings:
                targets[target.reference.text] = target
            length += len(readings[0].reference.text)
    return tuple.__new__(_Unpacked, (payload, list(targets.values()), doubt))


def _unpacked_as_sent(wrapper: Wrapper, link: Parsed, sent_path: str) -> _Unpacked:
    sent = _unpacked(wrapper, link, sent_path)
    # The raw path keeps the target's own spelling, but dot segments can make a browser send another one.
    raw_path = link.reference.path
    if raw_path and raw_path != sent_path and re.match(wrapper.path, raw_path):
        raw = _unpacked(wrapper, link, raw_path)
        if ([target.host for target in raw.targets], raw.doubt) == (
            [target.host for target in sent.targets],
            sent.doubt,
        ):
            return raw
    return sent


def _resolved(target: Parsed, link: Parsed) -> Parsed | None:
    """A relative target would be a page of the service, which may be a wrapper again."""
    if target.form is not Form.RELATIVE:
        return target
    page = read(read(target.text, link.url).absolute)
    # Where the path holds the target, `a/b` gives the same wrapper around `a/a/b`, and so on without end.
    return page if target.text.startswith("/") or len(page.text) < len(link.text) else None


def _open(wrapper: Wrapper, link: Parsed, path: str) -> Wrapping:
    payload, targets, doubt = _unpacked_as_sent(wrapper, link, path)
    reveals = wrapper.reveal(link) if wrapper.reveal else ()
    if len(targets) == 1 and not doubt and not wrapper.hint and targets[0].form is not _RELATIVE:
        fields = (wrapper.name, _DECODED, (targets[0],), None, "", reveals, False, tuple(payload))
        return tuple.__new__(Wrapping, fields)
    resolved = tuple(filter(None, (_resolved(each, link) for each in targets)))
    opaque = Wrapping(wrapper.name, Certainty.OPAQUE, resolved, reveals=reveals)
    if len(targets) > 1:
        doubt = "The link names more than one target, and it is not known which the service uses."
    if doubt:
        return opaque._replace(reason=doubt)
    if wrapper.hint and targets and (host := read_host(targets[0].reference.authority or "")):
        reason = "The link names only a host, and nothing in it proves that it leads there."
        if its_host in wrapper.unpack:
            reason = "The link names a target, but the service may use a stored one instead."
        return opaque._replace(certainty=Certainty.HINT, targets=(), hinted_host=host, reason=reason)
    where = "is not in this link" if wrapper.find and not wrapper.hint else "is kept on the service's server"
    return opaque._replace(reason=f"The target {where}.")


def _odd_shape(wrappers: tuple[Wrapper, ...], link: Parsed, url: URL) -> Wrapping | None:
    """A link on a wrapper's host whose path is none that we know. The service may well forgive what we do not."""
    tidy = _PATH_NOISE.sub("", unescape(url.pathname))
    for wrapper in wrappers:
        for path in (tidy, tidy.removesuffix("/"), tidy + "/"):
            if wrapper.find and (start := re.match(wrapper.path, path, re.IGNORECASE)):
                path = path if re.match(wrapper.path, path) else start[0].lower() + path[start.end() :]
                targets = _open(wrapper, link, path).targets
                return Wrapping(wrapper.name, Certainty.OPAQUE, targets, reason=_UNKNOWN_SHAPE)
    owner = next((each for each in wrappers if each.purpose is not Purpose.REDIRECTOR and not each.shares_host), None)
    is_front_page = url.hostname.startswith("www.") or (url.pathname == "/" and not url.search)
    return Wrapping(owner.name, Certainty.OPAQUE, reason=_UNKNOWN_SHAPE) if owner and not is_front_page else None


def wrappers_on(host: Host) -> tuple[Wrapper, ...]:
    return wrappers_at(host) + ((SHORT_LINK,) if is_listed_shortener(host) else ())


def peel(link: Parsed) -> Wrapping | None:
    """The wrapper that `link` is, if it is one."""
    if link.url is None or link.host is None or link.scheme not in WEB:
        return None
    path, wrappers = link.url.pathname, wrappers_on(link.host)
    for wrapper in wrappers:
        if _pattern(wrapper.path).match(path):
            wrapping = _open(wrapper, link, path)
            if wrapping.targets or path != "/" or link.url.search:
                return wrapping
            # A gateway has no front page, nor has a service whose host alone names the target.
            has_none = wrapper.purpose is Purpose.GATEWAY or (wrapper.path == ROOT and not wrapper.find)
            return wrapping if has_none else None
    if wrappers and (odd := _odd_shape(wrappers, link, link.url)):
        return odd
    for wrapper in _ANYWHERE if has_wrapper_shape(path) else ():
        if re.match(wrapper.path, path) and (wrapping := _open(wrapper, link, path)).targets:
            return wrapping._replace(certainty=Certainty.GUESS, reason="Any site can imitate this format.")
    return None


def shape_of(link: Parsed) -> str | None:
    """The service whose links on customers' own hosts look like this one."""
    if link.url is None or link.scheme not in WEB:
        return None
    if has_wrapper_shape(path := link.url.pathname):
        return next(wrapper.name for wrapper in _ANYWHERE if re.match(wrapper.path, path))
    tail = path + link.url.search
    return (
        next(site.name for site in _SHAPED if re.match(site.tracker_shape, tail)) if _has_tracker_shape(tail) else None
    )


def is_click_tracker(link: Parsed, wrapping: Wrapping | None) -> bool:
    """On an email service's own host, or by its shape on any other."""
    service = wrapping.name if wrapping else shape_of(link)
    return service is not None and service not in _OTHER_THAN_TRACKERS


def follow(link: Parsed) -> list[tuple[Parsed, Wrapping | None]]:
    """Each hop from `link` on, with the wrapper that it is."""
    hops: list[tuple[Parsed, Wrapping | None]] = []
    while (wrapping := peel(link)) and wrapping.certainty is _DECODED:
        if len(hops) == limits.WRAPPER_LAYERS:
            reason = f"Unwrapping stops after {limits.WRAPPER_LAYERS} layers."
            wrapping = Wrapping(wrapping.name, Certainty.OPAQUE, wrapping.targets, reason=reason, limited=True)
            break
        hops.append((link, wrapping))
        link = wrapping.targets[0]
    return [*hops, (link, wrapping)]
