"""HTML hides no link, and the text of a link is what is seen."""

import pytest

from helpers.commands import urlcrack
from helpers.hostile_files import outlook_mail, stored_rtf
from helpers.reading import ANCHOR, EVIL, HEADERS, unread, urls
from urlcrack import URLError, extract
from urlcrack.readers.web import document
from urlcrack.text import limits


@pytest.fixture(autouse=True, params=["turbohtml", "justhtml"])
def _with_each_parser(request, monkeypatch):
    monkeypatch.setattr(document, "LIBRARY", request.param)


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
        f"<style>a{{background:\\75\\72\\6c({EVIL})}}</style>",
        "<base href=//evil.example><style>a{background:image-set('y' 1x, 'x' 2x)}</style>",
        f"<style>a{{background:url(a.png)/* {EVIL} */}}</style>",
        f"<svg><![CDATA[{'x' * len(ANCHOR)}]]></svg><!--[if mso]>{ANCHOR}-->",
        f"\ufeff\ufeff<!--[if mso]>{ANCHOR}-->",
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
        '<font color="#fff">www.bank.example</font>',
        '<font color="#fff">www.bank</font><font color="#fff">.example</font>',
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


def test_in_an_email_an_href_that_looks_like_a_host_is_that_host():
    page = '<a href="www.example.org/offer">x</a><a href="index.html">y</a>'
    files = [
        (f"{HEADERS}Content-Type: text/html\n\n{page}", "a.eml"),
        (f"{HEADERS}Content-Type: text/html\n\n<!--[if mso]>{page}<![endif]-->", "a.eml"),
        (outlook_mail({("__substg1.0_10130102",): page.encode()}), "a.msg"),
        (outlook_mail({("__substg1.0_10090102",): stored_rtf(rb"{\rtf1\fromhtml1 %b}" % page.encode())}), "a.msg"),
    ]
    assert [urls(*file) for file in files] == [["www.example.org/offer", "index.html"]] * 4


@pytest.mark.parametrize(
    "dropped", ["<![if x]>", "<!x>", "<?x y?>", "<!doctype html>", "<![CDATA[x]]>", "</x y>", "</ x>"]
)
def test_markup_that_a_browser_drops_is_no_text(dropped):
    page = f"<a href={EVIL}>www.bank{dropped}.example</a> https://other.{dropped}example/"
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


@pytest.mark.parametrize("paragraphs", [1, 10_000])
def test_a_long_page_hands_its_background_down_to_the_last_link(paragraphs):
    link = f'<a href="{EVIL}"><font color="#fff">www.paypal.com</font> <b>now</b></a>'
    page = '<body background="dark.png"><form></form>' + "<p>Some words</p>" * paragraphs + link
    assert list(extract(page, "html"))[-1].text == "www.paypal.com now"
    status, output, _ = urlcrack("scan", "--json", "--fail-on=warning", "-", input=page.replace(" <b>now</b>", ""))
    assert (status, "text-mismatch" in output) == (3, True)


@pytest.mark.parametrize(
    "sheet",
    [
        ".h{display:none;b{color:red}}",
        ".h{b{color:red}display:none}",
        "a{.h{display:none}}",
        "p,a{>.h{display:none}}",
        ".h{a &{display:none}}",
        "i{&.h{display:none}}",
        ".h{@media screen{display:none}@media print{display:inline}}",
        "a,#x{.h{display:none}}a i.h.h{display:inline}",
        ".h{display:none}:where(a .h){display:inline}",
        ":is(b,.h):not(:hover){display:none}",
        ".\\68{display:none}",
        ".h{x:'}';display:none}",
        pytest.param(f".h{{top:{'1' * 5000};display:none}}", id="a long number"),
    ],
)
def test_style_rules_apply_as_in_a_browser(sheet):
    page = f"<style>{sheet}</style><a href={EVIL}>www.bank.example<i class=h>.x</i></a>"
    assert next(extract(page, "html")).text == "www.bank.example"


@pytest.mark.parametrize(
    "markup",
    [
        f"<style>{'a,b{' * 2000}top:0</style>",
        f"<style>{':not(' * 5000}a{')' * 5000}{{top:0}}</style>",
        f"<p style=top:{'(' * 5000}>",
    ],
    ids=["rules", "selectors", "values"],
)
def test_styles_nested_too_deeply_are_named(markup):
    page = f"{markup}<a href={EVIL}><b>x</b></a>"
    assert (unread(page, "a.html"), urls(page, "a.html")) == (["style sheet"], [EVIL])


@pytest.mark.parametrize(("depth", "places"), [(limits.HTML_DEPTH - 4, []), (20_000, ["line 1"])])
def test_elements_nested_too_deeply_are_named(depth, places):
    page = "<div>" * depth + ANCHOR
    assert (unread(page, "a.html"), urls(page, "a.html")) == (places, [EVIL])


def test_the_pages_parser_refuses_a_tree_that_outgrows_its_markup(monkeypatch):
    monkeypatch.setattr(document, "LIBRARY", "justhtml")
    with pytest.raises(URLError, match="formatting tags"):
        urls("".join(f"<p><b id={number}>x</p>" for number in range(2000)), "a.html")


@pytest.mark.parametrize(
    "markup",
    ["<p b\udcff=1>", "<style>[b\udcff],.\udcff a,\udcff,b[c='\udcff']{display:none}</style>", "<!--\udcff-->"],
)
def test_an_undecodable_byte_in_markup_hides_no_link(markup):
    assert [link.url for link in extract(f'{markup}<a href="{EVIL}"><b>a</b></a>', "html")] == [EVIL]
