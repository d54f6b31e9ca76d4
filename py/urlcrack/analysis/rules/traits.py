"""Quick facts about a hop, by which the rules that cannot apply are skipped.

Most links are ordinary, and running every rule on them would be most of the cost of a report. So a rule may name
traits, of which a hop needs at least one for the rule to find anything. The general ones are here; a rule's module
declares its own with `trait`. Property tests hold that the findings are the same when no rule is skipped.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.link.unwrapping import shape_of
from urlcrack.analysis.link.values import Node
from urlcrack.catalog.decoders.decoder import NodeKind
from urlcrack.syntax.hosts import Host
from urlcrack.syntax.schemes import WEB

type _Tests[Part] = list[tuple[int, Callable[[Part], object]]]
_HOST_TESTS: _Tests[Host] = []
_PATH_TESTS: _Tests[str] = []
_KEY_TESTS: _Tests[str] = []
_HOP_TESTS: _Tests[Hop] = []
_BY_KIND = dict.fromkeys(NodeKind, 0)
# Traits are bits of an int, since the operators of enum.Flag are slow.
_bits = (1 << number for number in count())


def trait(
    host: Callable[[Host], object] | None = None,
    path: Callable[[str], object] | None = None,
    key: Callable[[str], object] | None = None,
    kinds: Iterable[NodeKind] = (),
    hop: Callable[[Hop], object] | None = None,
) -> int:
    """A hop has the trait if any of these holds: a test of its host, of its path in lower case, of a parameter's name
    or of the whole hop, or that one of its values decodes to one of these kinds."""
    bit = next(_bits)
    _HOST_TESTS.extend([(bit, host)] if host else [])
    _PATH_TESTS.extend([(bit, path)] if path else [])
    _KEY_TESTS.extend([(bit, key)] if key else [])
    _HOP_TESTS.extend([(bit, hop)] if hop else [])
    _BY_KIND.update({kind: _BY_KIND[kind] | bit for kind in kinds})
    return bit


# All traits at once, one of which every hop has.
ALWAYS = -1
_ANY_HOP = trait()
# There is a link text, an uncut text or a host list.
CONTEXT = trait()
# It is not spelled as a browser would write it.
IRREGULAR = trait()
OTHER_SCHEME = trait()
ESCAPED_PATH = trait()
# A parameter comes more than once.
REPEATS = trait()
# A value holds a time.
TIMES = trait()
# It is a wrapper, or is shaped like one, and gives no valid target.
NO_TARGET = trait()
GUESSES = trait()
# The host is an IP address, or localhost.
ADDRESS = trait(host=lambda host: host.scope)


def _passed[Part](tests: _Tests[Part], part: Part) -> int:
    traits = 0
    for bit, test in tests:
        if test(part):
            traits |= bit
    return traits


@lru_cache(maxsize=20_000)
def _of_host(host: Host) -> int:
    return _passed(_HOST_TESTS, host)


def cache_host_traits(hops: Iterable[Hop]) -> None:
    for hop in hops:
        if host := hop.link.host:
            _of_host(host)


@lru_cache(maxsize=4096)
def _of_key(key: str) -> int:
    return _passed(_KEY_TESTS, key)


def _of_node(node: Node) -> int:
    traits = _BY_KIND[node.kind] | (0 if node.moment is None else TIMES)
    for child in node.children:
        traits |= _of_node(child)
    return traits


def traits_of(hop: Hop) -> int:
    link, wrapping, path = hop.link, hop.wrapping, hop.link.reference.path
    traits = _ANY_HOP | _passed(_HOP_TESTS, hop) | (_of_host(link.host) if link.host else 0)
    if len(path) > 1:
        traits |= _passed(_PATH_TESTS, path.lower()) | (ESCAPED_PATH if "%" in path else 0)
    if params := link.params + link.fragment_params:
        keys = {param.key for param in params}
        traits |= REPEATS if len(keys) < len(params) else 0
        for key in keys:
            traits |= _of_key(key)
    for value in hop.values:
        traits |= _of_node(value.node)
    if (hop.is_last or wrapping.targets[0].error) if wrapping else shape_of(link):
        traits |= NO_TARGET
    traits |= (0 if link.is_canonical else IRREGULAR) | (0 if link.scheme in WEB else OTHER_SCHEME)
    return traits | (GUESSES if hop.guesses else 0)
