from urlcrack import extract
from urlcrack.readers.web.trees import pieces

LONG = "".join(f"<p><a href=https://a.example/{number}>{'word ' * 30}</a></p>\n" for number in range(1500))


def test_a_long_orderly_document_takes_the_shortcut(monkeypatch):
    monkeypatch.setattr("justhtml.JustHTML", None)
    assert len(list(extract(LONG, "html"))) == 1500


def test_one_in_disorder_is_cut_and_gives_the_same_links():
    assert len(list(pieces("</b>" + LONG, runs_scripts=False))) > 1
    assert list(extract("</b>" + LONG, "html")) == list(extract(LONG, "html"))
