from urlcrack import extract
from urlcrack.readers.web.trees import pieces

LONG = "".join(f"<p><a href=https://a.example/{number}>{'word ' * 30}</a></p>\n" for number in range(1500))


def test_a_long_everyday_document_takes_the_shortcut(monkeypatch):
    monkeypatch.setattr("urlcrack.readers.web.parser.parsed_tree", None)
    assert len(list(extract(LONG, "html"))) == 1500


def test_an_unusual_one_is_cut_and_gives_the_same_links():
    assert len(list(pieces("<form></form>" + LONG, runs_scripts=False))) > 1
    assert list(extract("<form></form>" + LONG, "html")) == list(extract(LONG, "html"))
