import doctest
import re

import pytest

import urlcrack
from helpers.samples import ROOT
from sitebuild.reference import pages
from urlcrack.text import limits

DOCS = {path.relative_to(ROOT).as_posix(): path.read_text() for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))}


@pytest.mark.parametrize("name", sorted(name for name, text in DOCS.items() if "```pycon" in text))
def test_the_examples_run(name):
    text = re.sub("^```.*", "", DOCS[name], flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {"urlcrack": urlcrack}, name, None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert (result.failed, result.attempted > 0) == (0, True)


def test_every_key_of_the_report_is_described():
    assert [key for key in urlcrack.crack("x").to_dict() if f"`{key}`" not in DOCS["docs/library.md"]] == []


def test_every_limit_is_described():
    names = {name for name in vars(limits) if name.isupper()} - {"MB"}
    assert set(re.findall("`([A-Z_]{5,})`", DOCS["docs/limits.md"])) == names


def test_links_between_the_pages_lead_somewhere():
    for name, text in DOCS.items():
        for target, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", re.sub("`[^`\n]*`", "", text)):
            path = (ROOT / name).parent / target if target else ROOT / name
            assert path.exists(), f"{name}: {target}"
            if anchor:
                headings = re.findall("^#+ (.*)", path.read_text(), re.MULTILINE)
                assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings], name


def test_the_generated_tables_are_current():
    assert {name: DOCS[f"docs/{name}"] for name in pages()} == pages(), "Run: python3 build.py docs"
