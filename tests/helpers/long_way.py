"""A report without the shortcuts for ordinary links."""

from contextlib import contextmanager
from unittest.mock import patch

from urlcrack.analysis import examining
from urlcrack.analysis.parsers import readings
from urlcrack.analysis.rules import rules, traits
from urlcrack.analysis.secrets import loose
from urlcrack.scan import assess


@contextmanager
def the_long_way():
    """No link is quiet, every rule is asked, and each parser's reading is written out on its own."""
    with (
        patch.object(traits, "_if_quiet", return_value=None),
        patch.object(rules, "traits_of", return_value=-1),
        patch.object(loose, "may_hold_a_sure_secret", return_value=True),
        patch.object(readings, "match_plain", return_value=None),
    ):
        yield


def verdicts(links):
    seen = [assess.LinkAsSeen(link, None, None) for link in links]
    return [examining.crack(link).to_dict() for link in links], assess.assess(seen)
