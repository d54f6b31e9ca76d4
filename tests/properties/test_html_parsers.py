"""turbohtml, which the command uses, and JustHTML, which the page uses, give the same tree and the same links."""

import random
import re
from functools import partial
from unittest import mock

import pytest

from helpers import newsletters
from urlcrack.readers.events import Attachment, Link, Progress
from urlcrack.readers.extract import Extraction
from urlcrack.readers.web import document

COMMON = "a a b B i font p p div span h1 h2 ul li dd dt table table tbody thead tr tr td td th center o:p br img hr"
RARE = "html head body colgroup col caption caption button meta base style title script wbr area source form pre button xml x-y"
SPECIAL = "svg math foreignObject desc template noscript option textarea iframe object input label"
ATTRIBUTES = [
    *[""] * 12,
    *(" href=//a.example/", ' href="https://b.example/?a&amp;b&region=&#65&copy"', " hidden", " style=color:#fff"),
    *(' A="1>2" a=3', "\nx = 'y'", "/", " x=y /", ' x="y"z', ' x=""y""', " x=", " x='", " =x", " \u017f=1", " x/=y"),
]
LEAVES = [
    *["x", " ", "\n", "https://c.example/", "\nwww.d.example "] * 3,
    *(
        "\r\n",
        "\r",
        "&lt;&notit;&#x80;",
        "&#32;",
        "&#10;a",
        "&#13;",
        "&#0;&#xd800;&#;&#1a",
        "&",
        "\ufeff",
        "\f",
        "\xa0",
    ),
    *("<", "< ", "</>", "</p x>", "<!-- <a href=//e.example>\n- -->", "<!---->", "<!-->", "<!--a--!>b-->", "<!--a--->"),
    *("<![if x]>", "<![endif]>", "<![CDATA[x]]>", "<?xml x?>", "<!doctype html>", "<title>&amp;<b></title>"),
    *("<style\n>\nb>i,p+p{display:none}<!--</b>--></STYLE >", "<script>'//f.example'</script>", "<style></style>"),
]
STARTS = [
    *("", "", "<html>", "<head></head>", "<table><tr><td>", "<!doctype html>", "<!doctype html><table><td>"),
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<?xml version="1.0"?>\n<!DOCTYPE html>\n<html a>\n<head>\n<title>&amp;</title></head>\n<body b>',
]
# Each @ becomes a link that names its line.
BLOCKS = [
    *("<p\nclass='a b'>See\n@</p\n>\nSee @", "<b>See</b>\n\nSee @", "<a href=@\n>See</a>", "<p><!--\n-->\n@"),
    *(
        "<!-- <a href=@> -->",
        "<![CDATA[\n@ ]]>",
        "<?x @ ?>",
        "<!doctype x SYSTEM '@'>",
        "<textarea>See <b>\n@ </textarea>",
    ),
    *("<style>\na{top:0}\nb{background:url(@)}</style>", "<script>\nlocation='@'</script>", "<p><i>See<p>\n@</i>"),
    *("<svg><title>See</title>\n<a xlink:href='@'><text>\nSee</text></a></svg>", "<math><mtext>\n@</mtext></math>"),
    *("<template>\n<a href=@>See</a>\n@</template>", "<noscript>\n<p>See</p>\n@\n<![CDATA[@]]></noscript>"),
    *("<form action=@>\n<select><option>\n@</select></form>", "<table>\n<tr><td>See\n<td>@</table>"),
]
ENDS = ["", "\n</body>\n</html>\n<p>@", "\n<img\nsrc='@ ", "\n<!-- @", "\n<?x @"]


def tag_soup(chance):
    """A few names a document, so that its tags meet."""
    names = chance.sample(COMMON.split(), chance.randint(2, 12))
    names += chance.sample(RARE.split(), chance.randrange(3)) + chance.sample(SPECIAL.split(), chance.randrange(3))
    leaves, attributes = chance.sample(LEAVES, 5), chance.sample(ATTRIBUTES, 4)
    kinds = (
        lambda: f"<{chance.choice(names)}{chance.choice(attributes)}>",
        lambda: f"</{chance.choice(names)}>",
        lambda: chance.choice(leaves),
    )
    return chance.choice(STARTS) + "".join(make() for make in chance.choices(kinds, [4, 2, 3], k=chance.randrange(40)))


def with_each_parser(work):
    results = []
    for library in ("turbohtml", "justhtml"):
        with mock.patch.object(document, "LIBRARY", library):
            results.append(work())
    return results


def outline(html, runs_scripts):
    """Without white space between tags, which no reader looks at."""
    nodes = document.parse(html.replace("\r\n", "\n").replace("\r", "\n"), runs_scripts).nodes
    return [
        (node.depth, node.name, node.namespace, node.attrs, node.data.strip())
        for node in nodes
        if node.name != "#text" or node.data.strip()
    ]


def results(content, format):
    events = Extraction().events(Attachment(content, "", format=format))
    return [event for event in events if not isinstance(event, Progress)]


def links(html):
    return [(event.url, event.text, event.role) for event in results(html, "html") if isinstance(event, Link)]


@pytest.mark.parametrize("seed", range(10))
def test_tag_soup_gives_the_same_links(seed):
    """The libraries differ on badly nested <select> and <nobr>, left out here, and in tree details that no link shows."""
    chance = random.Random(seed)
    for html in (tag_soup(chance) for _ in range(60)):
        first, second = with_each_parser(partial(links, html))
        assert first == second, html


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("seed", range(10))
def test_each_link_has_the_line_that_it_is_written_on(seed, line_end):
    chance = random.Random(seed)
    written = "<!doctype\nhtml>\n" + "\n".join(chance.sample(BLOCKS, len(BLOCKS))) + chance.choice(ENDS)
    lines = [line.replace("@", f"https://a.example/{number}") for number, line in enumerate(written.split("\n"), 1)]
    html = line_end.join(lines)
    for found in with_each_parser(lambda: results(html, "html")):
        places = {(event.url, re.search("line ([0-9]+)", event.where)[1]) for event in found if isinstance(event, Link)}
        assert places == {(url, url.rpartition("/")[2]) for url in re.findall("https://a.example/[0-9]+", html)}
    for runs_scripts in (False, True):
        first, second = with_each_parser(partial(outline, html, runs_scripts))
        assert first == second


@pytest.mark.parametrize("style", newsletters.STYLES)
def test_newsletters_give_the_same_tree_and_links(style):
    first, second = with_each_parser(
        lambda: (outline(style(newsletters.Issue(0)), False), results(newsletters.mail(style, 1), "eml"))
    )
    assert first == second
