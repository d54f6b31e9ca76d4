"""How many links of the corpus's held-out half get a warning or a danger."""

from collections import Counter
from typing import NamedTuple

from sitebuild.tables import corpus
from urlcrack import crack
from urlcrack.analysis.link.places import tenancy_of
from urlcrack.catalog.hosting import Trait
from urlcrack.syntax.parsed import read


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


def held_out(text_of):
    """The links of each group, from a function that gives the text of a corpus file."""
    half = corpus.Half.HELD_OUT
    hosts = corpus.ordinary_hosts(text_of("ordinary-hosts.txt"), half)
    shared = {url: tenancy.service for url in hosts if (tenancy := tenancy_of(read(url)))}
    return {
        "Phishing sites, one link each": corpus.phishing_links(text_of("phishing-links.txt"), half),
        "Ordinary hosts": hosts,
        "Ordinary URLs": corpus.ordinary_urls(text_of("ordinary-urls.txt"), half),
        "Ordinary sites on shared hosts": list(shared),
        "The same, without blog and business hosts": [url for url in shared if Trait.SETTLED not in shared[url].traits],
    }
