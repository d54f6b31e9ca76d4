import hashlib
import re
import sys
from collections import Counter
from collections.abc import Iterable

from sitebuild.environment import ROOT
from sitebuild.tables import corpus, lists, words
from sitebuild.tables.pieces import examples_of, one_a_site, piece_rows

_FOLDER = ROOT / "py/urlcrack/catalog/tables"
_CORPUS_HASHES = {
    "phishing-links.txt": "c22c72861598fa6f229c78f4b5a306b5076ada21ba4551b394ecb915ea157f83",
    "ordinary-hosts.txt": "69cf47c8cd609a248dd483a88c4d4d808e8ac1cba4aad81ee91fa8bcea697c9f",
}
_MISP = "the MISP warning lists (CC0)"
# A word in the names of so many ordinary sites is a word, whatever the dictionaries say.
_SITES_FOR_A_WORD = 3


def _pinned(name: str) -> str:
    path = corpus.FOLDER / name
    if not path.exists() or hashlib.sha256(path.read_bytes()).hexdigest() != _CORPUS_HASHES[name]:
        sys.exit(f"{path} is absent, or is not the pinned file. docs/imitation.md says where it comes from.")
    return path.read_text(encoding="utf-8")


def _write(table: str, source: str, rows: Iterable[str]) -> None:
    heading = f"# Written by `python3 build.py tables` from {source}."
    (_FOLDER / f"{table}.txt").write_text("\n".join([heading, "", *rows, ""]), encoding="utf-8")


def main() -> None:
    phishing_text, ordinary_text = map(_pinned, _CORPUS_HASHES)
    # The lists come first, since the other tables are made with their help.
    by_ending = sorted(lists.popular_sites(), key=lambda site: site.partition(".")[::-1])
    _write("popular_sites", f"the Majestic Million (CC BY 3.0), by way of {_MISP}", by_ending)
    for table in (lists.dynamic_dns, lists.link_pages, lists.shorteners, lists.ipfs_gateways):
        _write(table.__name__, _MISP, sorted(table()))

    phishing = examples_of(corpus.phishing_links(phishing_text, corpus.Half.TUNING), True)
    ordinary = examples_of(corpus.ordinary_hosts(ordinary_text, corpus.Half.TUNING), False)
    in_names = Counter(word for each in one_a_site(ordinary) for word in set(re.findall("[a-z]{3,}", each.text)))
    dictionary = words.dictionary_words()
    common = [word for word, count in in_names.items() if count >= _SITES_FOR_A_WORD]
    source = "pyspellchecker's dictionaries (MIT) and the Chrome UX Report (CC BY 4.0)"
    _write("near_words", source, sorted(words.near_words([*dictionary, *common])))
    # Names count thrice, since they have the languages and abbreviations that the dictionaries lack.
    _write("letters", source, words.letter_costs([*dictionary, *list(in_names) * 3]))
    _write("pieces", "Phishing.Database (MIT) and the Chrome UX Report (CC BY 4.0)", piece_rows(phishing + ordinary))


main()
