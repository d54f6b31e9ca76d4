"""The shortcut for everyday HTML gives the parser's own tree, and so the same links."""

import random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import newsletters
from urlcrack.readers.events import Attachment, Progress
from urlcrack.readers.extract import Extraction
from urlcrack.readers.web import everyday, nesting, parser

COMMON = "a a b B i font p p div span h1 h2 ul li dd dt table table tbody thead tr tr td td th center o:p br img hr"
RARE = "html head body colgroup col caption caption button meta base style title script wbr area source form pre button xml x-y"
# Every element that either of the two has a rule for.
ALL = sorted(nesting._UNUSUAL | nesting._SPECIAL | nesting._FORMATTING | nesting._VOID | {"label", "ruby", "video"})
ATTRIBUTES = [
    *[""] * 12,
    *(" href=//a.example/", ' href="https://b.example/?a&amp;b&region=&#65&copy"', " hidden", " style=color:#fff"),
    *(' A="1>2" a=3', "\nx = 'y'", "/", " x=y /", ' x="y"z', ' x=""y""', " x=", " x='", " =x", " \u017f=1", " x/=y"),
]
LEAVES = [
    *["x", " ", "\n", "https://c.example/", "\nwww.d.example "] * 3,
    *("\r\n", "&lt;&notit;&#x80;", "&#32;", "&#10;a", "&#13;", "&#0;&#xd800;&#;&#1a", "&", "\ufeff", "\f", "\xa0"),
    *("<", "< ", "</>", "</p x>", "<!-- <a href=//e.example>\n- -->", "<!---->", "<!-->", "<!--a--!>b-->", "<!--a--->"),
    *("<![if x]>", "<![endif]>", "<![CDATA[x]]>", "<?xml x?>", "<!doctype html>", "<title>&amp;<b></title>"),
    *("<style\n>\nb>i,p+p{display:none}<!--</b>--></STYLE >", "<script>'//f.example'</script>", "<style></style>"),
]
STARTS = [
    *("", "", "<html>", "<head></head>", "<table><tr><td>", "<!doctype html>", "<!doctype html><table><td>"),
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<?xml version="1.0"?>\n<!DOCTYPE html>\n<html a>\n<head>\n<title>&amp;</title></head>\n<body b>',
]


def tag_soup(chance):
    """A few names a document, so that its tags meet."""
    names = chance.sample(COMMON.split(), chance.randint(2, 12))
    names += chance.sample(RARE.split(), chance.randrange(3)) + chance.sample(ALL, chance.randrange(2))
    leaves, attributes = chance.sample(LEAVES, 5), chance.sample(ATTRIBUTES, 4)
    kinds = (
        lambda: f"<{chance.choice(names)}{chance.choice(attributes)}>",
        lambda: f"</{chance.choice(names)}>",
        lambda: chance.choice(leaves),
    )
    return chance.choice(STARTS) + "".join(make() for make in chance.choices(kinds, [4, 2, 3], k=chance.randrange(40)))


def outline(node):
    """Without what no reader looks at: the blanks before the body, and the line of a tag without attributes."""
    if node.name in ("#text", "#comment"):
        return node.name, node.data, node.origin_line
    children = [child for child in node.children if child.name != "!doctype"]
    if node.name in ("#document", "html", "head"):
        children = [child for child in children if child.name != "#text"]
    assert all(child.parent is node for child in children)
    return node.name, list(node.attrs.items()), node.origin_line if node.attrs else None, list(map(outline, children))


def results(content, format):
    events = Extraction().events(Attachment(content, "", format=format))
    return [event for event in events if not isinstance(event, Progress)]


def assert_same_results(content, format):
    found = results(content, format)
    with mock.patch.object(everyday, "everyday_tree", return_value=None):
        assert found == results(content, format)


def assert_same(html):
    if (root := everyday.everyday_tree(html)) and root.query("body"):
        assert outline(root) == outline(parser.parsed_tree(html, runs_scripts=False))
    assert_same_results(html, "html")


@given(st.integers(0, 2**64))
def test_the_shortcut_changes_no_tree_and_no_link(seed):
    chance = random.Random(seed)
    for _ in range(5):
        assert_same(tag_soup(chance))


@pytest.mark.parametrize(
    "html",
    [
        "<a href=x><table><td><a><a></tbody>x",
        "<table><caption><b></table>x",
        "<table><caption><b><a></b>x",
        "<head a>\n<head><b>",
        "<b><ul><b><b><b></ul></b><ul>",
        "<pre><a></pre><pre>\n",
        "<table><col><html><!--a-->",
        "<script>'//a.example/'</script>\n<!-- <a href=//e.example> -->",
    ],
)
def test_where_the_parser_has_its_own_view(html):
    assert_same(html)


@pytest.mark.parametrize("style", newsletters.STYLES)
def test_newsletters_take_the_shortcut(style, monkeypatch):
    assert_same(style(newsletters.Issue(0)))
    mails = [newsletters.mail(style, number) for number in range(4)]
    for mail in mails:
        assert_same_results(mail, "eml")
    expected = [results(mail, "eml") for mail in mails]
    monkeypatch.setattr(parser, "parsed_tree", None)
    assert [results(mail, "eml") for mail in mails] == expected
