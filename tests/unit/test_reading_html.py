"""HTML hides no link, and the text of a link is what is seen."""

import pytest

from helpers.hostile_files import outlook_mail, stored_rtf
from helpers.reading import ANCHOR, EVIL, HEADERS, unread, urls
from urlcrack import extract


@pytest.mark.parametrize(
    "page",
    [
        '<template><base href="https://good.example/"></template><base href="https://evil.example/"><a href=x>',
        "<svg><base href=//good.example></svg><a href=x></a><base href=//evil.example>",
        "<noscript><base href=//good.example></noscript><base href=//evil.example><a href=x>",
        "<a href=x></a>" + "<p>filler</p>" * 11_000 + "<base href=//evil.example>",
        f'<base href="{EVIL}#top"><a href="">x</a>',
        '<base href=//evil.example><iframe srcdoc="<a href=x>"></iframe>',
        '<base href=//evil.example><!--[if mso]><v:rect href="x"><![endif]-->',
        "<base href=//evil.example><p style=\"background:url('x')\">",
        '<style>@import "\\68ttps://evil.example/x"</style>',
        f'<noscript><p title="</noscript><a href={EVIL}>x</a>">',
        f'<a href="https://good.example/">{"<i></i>" * 300}<script>location="{EVIL}"</script></a>',
        f'<svg><a><set attributeName="href" to="{EVIL}"/></a></svg>',
        f'<img srcset="a.png 1x (b, c),{EVIL},, d.png">',
        f"<p>https://evil.<!-- -->{'<b>' * 30}exa<i hidden>z</i>mple/x",
        "{\\rtf{\\pict " + ANCHOR,
        "GIF89a\0\0" + ANCHOR,
    ],
    ids=lambda page: page[:50],
)
def test_html_hides_no_link(page):
    assert EVIL in urls(page, "a.html")


@pytest.mark.parametrize(
    "content",
    [
        'www.bank.example<span style="display:none">.evil.example</span>',
        "<title>www.other.example</title>www.bank<wbr>.exam&#x200b;ple<script>a</script>",
        "<i></i>" * 300 + "www.bank.example",
        '<span style="font-size:0">x<b style="font-size:9pt">www.bank.example</b>y</span>',
        "www.bank.example<b class=h>.x</b><style>a>.h{visibility:hidden}@media print{a{display:none}}</style>",
        'www.bank.example<font color="#FFF">.x</font>',
        '<div style="max-height:0;overflow:hidden">x</div>www.bank.example',
        '<style>a::before{content:"www.bank.example"}</style>',
        "<svg><desc>x</desc><text>www.bank.example</text></svg>",
    ],
    ids=lambda content: content[:50],
)
def test_link_text_is_what_is_seen(content):
    assert next(extract(f"<a href={EVIL}>{content}</a>", "html")).text == "www.bank.example"


def test_a_link_that_is_hidden_whole_keeps_its_text():
    assert next(extract(f"<p hidden><a href={EVIL}><b>www.bank.example</b></a>", "html")).text == "www.bank.example"


def test_style_rules_that_were_not_tried_are_named():
    page = (
        "<style>" + "".join(f"b[c{n}]{{top:0}}" for n in range(300)) + "</style>" + f"<a href={EVIL}><b>x</b></a>" * 300
    )
    assert (unread(page, "a.html"), len(urls(page, "a.html"))) == (["style sheet"], 300)


def test_a_lone_word_in_a_script_is_no_link():
    assert urls("<script>\nwindow.top\n</script><style>\ndiv.menu\n{}</style>", "a.html") == []


def test_in_a_mail_an_href_that_looks_like_a_host_is_that_host():
    page = '<a href="www.example.org/offer">x</a><a href="index.html">y</a>'
    files = [
        (f"{HEADERS}Content-Type: text/html\n\n{page}", "a.eml"),
        (f"{HEADERS}Content-Type: text/html\n\n<!--[if mso]>{page}<![endif]-->", "a.eml"),
        (outlook_mail({("__substg1.0_10130102",): page.encode()}), "a.msg"),
        (outlook_mail({("__substg1.0_10090102",): stored_rtf(rb"{\rtf1\fromhtml1 %b}" % page.encode())}), "a.msg"),
    ]
    assert [urls(*file) for file in files] == [["www.example.org/offer", "index.html"]] * 4


# A form sends a document past the shortcut, to the whole parser.
@pytest.mark.parametrize("start", ["", "<form>"])
@pytest.mark.parametrize(
    "dropped", ["<![if x]>", "<!x>", "<?x y?>", "<!doctype html>", "<![CDATA[x]]>", "</x y>", "</ x>"]
)
def test_markup_that_a_browser_drops_is_no_text(start, dropped):
    page = f"{start}<a href={EVIL}>www.bank{dropped}.example</a> https://other.{dropped}example/"
    assert [(link.url, link.text) for link in extract(page, "html")] == [
        (EVIL, "www.bank.example"),
        ("https://other.example/", None),
    ]


@pytest.mark.parametrize(
    "page",
    [
        f'<?xml version="1.0"?><rss><link><![CDATA[{EVIL}]]></link></rss>',
        f'<?xml version="1.0"?><!DOCTYPE a SYSTEM "{EVIL}"><rss/>',
        f'<?xml version="1.0"?><!DOCTYPE rss [<!ENTITY a SYSTEM "{EVIL}">]><rss/>',
        f'<?xml-stylesheet href="{EVIL}"?><svg/>',
        f'<p><img src="{EVIL} <p>The quote is never closed.',
    ],
)
def test_markup_that_a_browser_drops_is_still_searched(page):
    assert urls(page, "a.html") == [EVIL]


def test_a_pages_doctype_is_no_link():
    doctype = (
        '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://www.w3.org/TR/xhtml1/DTD/xhtml1-strict.dtd">'
    )
    assert urls(f'<?xml version="1.0"?>{doctype}<html><p>Forwarded: {doctype}', "a.html") == []


@pytest.mark.parametrize(
    "markup", [f'<td background="{EVIL}">', f'<td style="background:url({EVIL})">', f"<td>{EVIL}</td>"]
)
def test_outlooks_tables_are_read_if_they_are_more_than_layout(markup):
    assert urls(f'<!--[if mso]><table style="width:600px"><tr>{markup}<![endif]-->', "a.html") == [EVIL]


def test_a_script_counts_in_any_case_of_letters():
    assert urls(f'<p data-to="{EVIL}"><Script>go()</Script>', "a.html") == [EVIL]
