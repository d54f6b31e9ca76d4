import doctest
import re

import urlcrack
from samples import ROOT
from sitebuild.reference import pages


def test_the_librarys_examples_run():
    text = re.sub("^```.*", "", (ROOT / "docs/library.md").read_text(), flags=re.MULTILINE)
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "library.md", None, 0))
    assert (result.failed, result.attempted > 20) == (0, True)


def test_every_key_of_the_report_is_described():
    text = (ROOT / "docs/library.md").read_text()
    assert [key for key in urlcrack.crack("x").to_dict() if f"`{key}`" not in text] == []


def test_the_generated_tables_are_current():
    assert {name: (ROOT / "docs" / name).read_text() for name in pages()} == pages(), "Run: python3 build.py docs"
