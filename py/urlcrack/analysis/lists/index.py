"""The entries of one text, filed so that a look-up does not grow with the list. Its exceptions apply to it alone."""

from collections.abc import Callable, Iterator, Sequence
from ipaddress import ip_address

from urlcrack.analysis.lists.entries import Effect, Entry, Scope
from urlcrack.analysis.lists.targets import Target, path_key

# DNS has room for no more.
_MOST_LABELS = 127


def _specificity(entry: Entry) -> tuple[int, int, int]:
    if entry.networks:
        return entry.networks[0].prefixlen, 0, len(entry.path)
    return len(entry.name or ""), entry.scope is not Scope.DOMAIN, len(entry.path)


def _overrides(exception: Entry, entry: Entry) -> bool:
    if exception.effect is Effect.EXEMPTS_FROM_WIDER:
        return _specificity(exception) > _specificity(entry)
    return exception.is_important or not entry.is_important


def _names_above(name: str) -> Iterator[str]:
    """The domains that a name is under, the widest first. A name with an empty last label is under none."""
    above = ""
    for label in reversed([] if name.endswith(".") else name.rsplit(".", _MOST_LABELS)[1:]):
        above = f"{label}.{above}" if above else label
        yield above


class Index:
    def __init__(self) -> None:
        # Most entries differ only in their name. A set of names for each kind takes a fraction of the memory.
        self._names: dict[Entry, set[str]] = {}
        # The others: under a name, or a range's version, host bits and number. Then under the path.
        self._filed: dict[tuple[object, str], list[Entry]] = {}
        self._range_sizes: set[tuple[int, int]] = set()
        self._patterns: list[Entry] = []
        self._longest_path = 0

    def add(self, entry: Entry, other_names: Sequence[str] = ()) -> None:
        """With `other_names`, the same entry for each of those instead."""
        if entry.name and "." in entry.name and entry.is_host and not entry.excluded_domains:
            names = self._names.setdefault(entry._replace(text="", name=None), set())
            names.update(other_names or [entry.name])
        elif other_names:
            for name in other_names:
                self._file(entry._replace(text=name, name=name))
        else:
            self._file(entry)

    def _file(self, entry: Entry) -> None:
        keys: list[object] = [entry.name] if entry.name else []
        for network in entry.networks:
            spare = network.max_prefixlen - network.prefixlen
            self._range_sizes.add((network.version, spare))
            keys.append((network.version, spare, int(network.network_address) >> spare))
        path = entry.path and path_key(entry.path)
        self._longest_path = max(self._longest_path, len(path))
        for key in keys:
            self._filed.setdefault((key, path), []).append(entry)
        if not keys:
            self._patterns.append(entry)

    def __iter__(self) -> Iterator[Entry]:
        for kind, names in self._names.items():
            yield from (kind._replace(text=name, name=name) for name in sorted(names))
        yield from dict.fromkeys(entry for filed in self._filed.values() for entry in filed)
        yield from self._patterns

    def _at_host(self, target: Target) -> Iterator[Entry]:
        """The entries for the target's host, and for its path or a folder above that."""
        host = target.host
        paths = ["", *target.path_keys(self._longest_path)] if self._longest_path else [""]
        if host.address:
            for address in map(ip_address, filter(None, (host.address, host.embedded_ipv4))):
                keys = (
                    (version, spare, int(address) >> spare)
                    for version, spare in self._range_sizes
                    if version == address.version
                )
                yield from (entry for key in keys for path in paths for entry in self._filed.get((key, path), ()))
            return
        for name in (*_names_above(host.name), host.name):
            other_scope = Scope.SUBDOMAINS if name == host.name else Scope.HOST
            for kind, names in self._names.items():
                if name in names and kind.scope is not other_scope:
                    yield kind._replace(text=name, name=name)
            for path in paths:
                if filed := self._filed.get((name, path)):
                    yield from (entry for entry in filed if entry.scope is not other_scope)

    def covering(self, target: Target, widely: bool, only: Callable[[Entry], bool] | None = None) -> Entry | None:
        """Where entries are taken widely, to block, their exceptions are taken exactly, and the other way round."""
        candidates = [*self._at_host(target), *self._patterns]
        exceptions = None
        for entry in candidates:
            if entry.is_exception or (entry.effect is Effect.BLOCKS and not widely) or not target.fits(entry, widely):
                continue
            if only and not only(entry):
                continue
            if exceptions is None:
                exceptions = [each for each in candidates if each.is_exception and target.fits(each, not widely)]
            if not any(_overrides(each, entry) for each in exceptions):
                return entry
        return None
