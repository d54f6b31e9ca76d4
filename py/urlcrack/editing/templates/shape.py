"""What encoding cannot prevent: values that are dots, or empty, can still lead a link elsewhere."""

from urlcrack.syntax.paths import dots_in
from urlcrack.syntax.split import Reference
from urlcrack.text.errors import URLError


def dot_segments(path: str) -> int:
    """Java servers drop what follows a semicolon, and then take `..;v=1` for `..`."""
    return sum(1 for segment in path.split("/") if dots_in(segment.partition(";")[0]))


def check_shape(link: Reference, intended: Reference) -> None:
    """`intended` is the same template with harmless values."""
    if dot_segments(link.path) > dot_segments(intended.path):
        raise URLError("dot-segment", "A value makes a segment “.” or “..”, which would move along the path.")
    if intended.authority is None and link.authority is not None:
        raise URLError("path-like-host", "An empty value makes the path start with //, so it would be read as a host.")
    if intended.host and not link.host:
        raise URLError("host-missing", "An empty value leaves the link without a host.")
