"""How many of the corpus's held-out links get a warning or a danger."""

from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import patch

from sitebuild.tables import corpus
from urlcrack import crack
from urlcrack.analysis.names.signs import signs_of
from urlcrack.analysis.rules import traits
from urlcrack.catalog import known_sites


class Tally(NamedTuple):
    links: int
    warned: int
    codes: Counter

    @property
    def share(self):
        return self.warned / self.links


def tally(urls):
    alarms = [{finding.code for finding in crack(url).findings if finding.severity != "note"} for url in urls]
    return Tally(len(urls), sum(map(bool, alarms)), Counter(code for codes in alarms for code in codes))


def held_out(text):
    """The links of a corpus file whose sites the model has not learned from, nor had its thresholds set on."""
    return corpus.held_out(corpus.links_in(text))


def _forget_hosts():
    for remembering in (known_sites.is_known_site, signs_of, traits._of_host):
        remembering.cache_clear()


@contextmanager
def no_known_sites():
    """Judge much-visited sites as if the list did not have them."""
    _forget_hosts()
    try:
        with patch.object(known_sites.SiteFilter, "__contains__", return_value=False):
            yield
    finally:
        _forget_hosts()
