import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain

from sitebuild.environment import ROOT
from sitebuild.tables import lists, training, words
from sitebuild.tables.corpus import Split
from sitebuild.tables.examples import Example, other_honest_examples, phishing_examples, visited_examples
from sitebuild.tables.site_filter import filter_of
from urlcrack.catalog.known_sites import listed_name
from urlcrack.syntax.hosts import Host

_FOLDER = ROOT / "py/urlcrack/catalog/tables"
_MISP = "the MISP warning lists (CC0)"
_CRUX = "the Chrome UX Report (CC BY 4.0)"
# A word in the names of so many of the sampled sites is a word, whatever the dictionaries say.
_SITES_FOR_A_WORD = 3


def _write(table: str, source: str, rows: Iterable[str]) -> None:
    heading = f"# Written by `python3 build.py tables` from {source}."
    (_FOLDER / f"{table}.txt").write_text("\n".join([heading, "", *rows, ""]), encoding="utf-8")


def _write_binary(table: str, fields: Iterable[object], content: bytes) -> None:
    (_FOLDER / f"{table}.bin").write_bytes(" ".join(map(str, fields)).encode() + b"\n" + content)


def write_lists() -> None:
    by_tld = sorted(lists.popular_sites(), key=lambda site: site.partition(".")[::-1])
    _write("popular_sites", f"the Majestic Million (CC BY 3.0), by way of {_MISP}", by_tld)
    for table in (lists.dynamic_dns, lists.link_pages, lists.shorteners, lists.ipfs_gateways):
        _write(table.__name__, _MISP, sorted(table()))


def write_known_sites(hosts: list[Host]) -> None:
    sites = set(filter(None, map(listed_name, hosts)))
    _write_binary("known_sites", (lists.visited_date(), len(sites)), filter_of(sites))


def write_words(visited: list[Example]) -> None:
    names = [each.name.text for each in visited if each.split is Split.TRAINING]
    in_names = Counter(word for name in names[::10] for word in set(re.findall("[a-z]{3,}", name)))
    dictionary = words.dictionary_words()
    common = [word for word, count in in_names.items() if count >= _SITES_FOR_A_WORD]
    source = f"pyspellchecker's dictionaries (MIT) and {_CRUX}"
    _write("near_words", source, sorted(words.near_words([*dictionary, *common])))
    # Names count three times, since they have the languages and abbreviations that the dictionaries lack.
    _write("letters", source, words.letter_costs([*dictionary, *list(in_names) * 3]))


def write_model(examples: list[Example]) -> None:
    weights, thresholds = training.trained(examples)
    _write_binary("name_model", chain.from_iterable(thresholds.values()), weights.tobytes())
    _write("abused_tlds", "the names that the model learns from", sorted(training.abused_tlds(examples)))


def main() -> None:
    # Each step reads the tables that those before it wrote.
    write_lists()
    hosts = lists.visited_hosts()
    write_known_sites(hosts)
    visited = visited_examples(hosts)
    write_words(visited)
    write_model(visited + other_honest_examples(visited) + phishing_examples())


if __name__ == "__main__":
    main()
