"""Generated documents, read by urlcrack and by Chromium. No request leaves the browser."""

import os
import random

import pytest

from urlcrack import URL, extract

DOCUMENTS = int(os.environ.get("DOCUMENTS", "60"))
HOME = "https://home.invalid/"
PIECES = [
    *("<template>", "</template>", "<svg>", "</svg>", "<foreignObject>", "<math>", "<mtext>", "</math>", "<table>"),
    *("<td>", "</table>", "<select>", "</select>", "<noscript>", "</noscript>", "<noscript>", "<textarea>", "<p>"),
    *("</textarea>", "<title>", "</title>", "<!--", "-->", "<![CDATA[", "]]>", '<p title="', '">', "</a>", "text"),
    *("<style>", "</style>", "<xmp>", "</xmp>", "<body>", "</head>", "<object>", "<noembed>", "</noembed>", "<base>"),
    *("<noscript><img src=x></noscript>", "<base target=x>", "<base href>", '<base href="data:,x">', "<desc>"),
    *["<base href=https://base{}.example/d/>"] * 5,
    *("<base href=//base{}.example>", '<base href=" \\\\base{}.exa\tmple/">', "<base href=http://base{}.example/?q#f>"),
    *["<a href=path{}>"] * 5,
    *("<a href=https://link{}.example/>", '<a href="">', "<a href>", "<area href=/{}>", "<a href=//link{}.example/>"),
    *("<a href=?{}>", "<a href=#{}>", "<a href=http:link{}.example>", "<a href=name{}.zip>"),
    '<iframe srcdoc="<a href=framed{}>x</a>"></iframe>',
    '<iframe srcdoc="<base href=sub/><a href=framed{}>x</a>"></iframe>',
]
TARGETS = """function targets(page = document) {
    const links = [...page.querySelectorAll("a[href], area[href]")].filter((link) => link.href?.length);
    const frames = [...page.querySelectorAll("iframe")].filter((frame) => frame.contentDocument);
    return [...links.map((link) => link.href), ...frames.flatMap((frame) => targets(frame.contentDocument))];
}"""

STYLES = [
    *("display:none", "display:inline", "DISPLAY : None !important", "display:none;display:bogus", "opacity:0"),
    *("d\\69splay:/**/none", "visibility:hidden", "visibility:visible", "font-size:0", "font-size:0.0em", "opacity:.9"),
    *("font-size:14px", "font-size:1px", "font:0/0 a", "font:bold 12px/0 serif", "font-size:100%", "font-size:medium"),
    *("position:absolute;left:-9999px", "color:transparent", "color:red", "color:rgba(0,0,0,0)", "color:rgb(0,0,0)"),
    "display:inline-block;transform:scale(0)",
]
SELECTORS = [".a", ".b", "#c", "span", "i.a", "a .b", ".a > *", "[lang]", ".b:hover", "B", ".a.b", "i + span"]
SELECTORS += [":is(.a, #c) b", ":where(#c)", "i:not(.b, :hover)", "b:first-child"]
NESTED = [".a", "> i", "&.b", "b &", "+ b", "&:not(.a), span", "@media screen", "@media print"]
MEDIA = ["{}"] * 4 + ["@media print{{{}}}", "@media screen{{{}}}", "@media (max-width:400px){{{}}}", "/*{}*/"]
TAGS = [
    *["span", "b", "i"] * 5,
    "title",
    "style",
    "script",
    "template",
    "noscript",
    "video",
    "datalist",
    "dialog",
    "rp",
]
SEEN = """[...document.querySelectorAll("a")].map((link) => {
    const walker = document.createTreeWalker(link, NodeFilter.SHOW_TEXT), range = new Range();
    let text = "";
    while (walker.nextNode()) {
        const node = walker.currentNode, style = getComputedStyle(node.parentElement);
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        const isDrawn = node.parentElement.checkVisibility({ opacityProperty: true, visibilityProperty: true });
        if (isDrawn && box.height > 3 && box.right > 0 && style.color !== "rgba(0, 0, 0, 0)") text += node.data;
    }
    return text;
})"""


@pytest.fixture(scope="module")
def chromium(browser):
    """Gives the value of an expression in a document, with scripts off and with scripts on."""
    shown = {}

    def answer(route):
        if route.request.url == HOME:
            route.fulfill(body=shown["html"], content_type="text/html; charset=utf-8")
        else:
            route.abort()

    def evaluate(html, expression):
        shown["html"] = html
        for page in pages:
            page.goto(HOME)
        return [page.evaluate(expression) for page in pages]

    pages = [browser.new_context(java_script_enabled=on, offline=True).new_page() for on in (False, True)]
    for page in pages:
        page.context.route("**/*", answer)
    yield evaluate
    for page in pages:
        page.context.close()


def tangled_markup(rng):
    return "".join(rng.choice(PIECES).format(number) for number in range(rng.randint(3, 14)))


def missed_links(chromium, html):
    opened = {url for urls in chromium(html, f"({TARGETS})()") for url in urls if not url.startswith((HOME, "about:"))}
    return {url for url in opened if "://" in url} - {URL(link.url, HOME).href for link in extract(html, "html")}


def test_every_link_that_chromium_has_is_found(chromium):
    documents = [tangled_markup(random.Random(seed)) for seed in range(DOCUMENTS)]
    assert [(html, missed) for html in documents if (missed := missed_links(chromium, html))] == []


@pytest.mark.parametrize("opening", ["<p>", "<svg>", "<template>", "<noscript>", "<table><td>"])
def test_a_base_far_below_the_link(chromium, opening):
    filler = "<g>filler</g>" * 11_000
    html = f"<a href=x></a>{opening}{filler}<base href=//a.example></svg></template></noscript><base href=//b.example>"
    assert missed_links(chromium, html) == set()


def styled_text(rng, depth=0):
    tag = rng.choice(TAGS)
    attributes = [f'style="{rng.choice(STYLES)}"'] * 3 + [
        "class=a",
        "class=b",
        'class="a b"',
        "id=c",
        "hidden",
        "lang=x",
    ]
    word = f"w{rng.randrange(100)}"
    if tag not in ("span", "b", "i"):
        return f"<{tag}>/*{word}*/</{tag}>"
    inner = "".join(styled_text(rng, depth + 1) for _ in range(rng.randint(0, 2 - depth)))
    return f"<{tag} {' '.join(rng.sample(attributes, rng.randint(0, 2)))}>{word}{inner}</{tag}>"


def block(rng):
    nested = [f"{rng.choice(NESTED)}{{{block(rng)}}}"] if rng.random() < 0.4 else []
    parts = [f"{rng.choice(STYLES)};", *nested]
    return "".join(rng.sample(parts, len(parts)))


def styled_links(rng):
    rules = [rng.choice(MEDIA).format(f"{rng.choice(SELECTORS)}{{{block(rng)}}}") for _ in range(4)]
    links = [f"<div><a href=//a.example/{each}>{styled_text(rng)}x{styled_text(rng)}</a></div>" for each in range(10)]
    return f"<!doctype html><body style=margin:200px>{''.join(links)}<style>{''.join(rules)}</style>"


def test_link_text_is_what_chromium_draws(chromium):
    differences = []
    for seed in range(DOCUMENTS // 3):
        html = styled_links(random.Random(seed))
        drawn = {(f"//a.example/{each}", text) for texts in chromium(html, SEEN) for each, text in enumerate(texts)}
        read = {(link.url, link.text.replace(" ", "")) for link in extract(html, "html")}
        differences += [(seed, drawn - read, read - drawn)] if drawn != read else []
    assert differences == []
