"""The shortcut for orderly HTML gives the parser's own tree."""

from hypothesis import given
from hypothesis import strategies as st
from justhtml import JustHTML

from urlcrack.readers.web.orderly import orderly_nodes

NAMES = [
    "a",
    "b",
    "B",
    "p",
    "div",
    "span",
    "font",
    "h1",
    "h2",
    "ul",
    "li",
    "table",
    "tbody",
    "tr",
    "td",
    "o:p",
    "style",
    "title",
]
ATTRIBUTES = st.sampled_from(
    ["", "", " href=/x/", ' A="1>2" a=3', " t='&amp;&region=&#65;'", "\nhidden", "/", " x=y /", " \u017f=1"]
)
LEAVES = st.sampled_from(
    [
        "x",
        " ",
        "\n",
        "\r\n",
        "&lt;&notit;&#x80;",
        "&#32;",
        "<br>",
        "<img src=a />",
        "<hr>",
        "<meta a>",
        "<base href=x>",
        "\ufeff",
        "<!-- <a>\n- -->",
        "<!-->",
        "<!--a--!>b-->",
        "<!--a--->",
        "<",
        "</p>",
        "<p>",
        "</body>",
        "<body a>",
        "<head>",
        "</head>",
    ]
)


def element(name, attributes, content):
    if name in ("table", "ul"):
        content = f"\n<tr><td>{content}</td> </tr>" if name == "table" else f"<li>{content}</li>"
    return f"<{name}{attributes}>{content}</{name}>"


MARKUP = st.recursive(
    LEAVES,
    lambda inner: st.builds(element, st.sampled_from(NAMES), ATTRIBUTES, st.lists(inner, max_size=3).map("".join)),
)
STARTS = st.sampled_from(
    [
        "",
        "<p>x</p>",
        "<!DOCTYPE html>\n<html a>\n<head>\n<title>&amp;</title></head>\n<body b>",
        "<html>",
        "<head></head>",
    ]
)


def outline(node):
    """Without what no reader looks at: the blanks around the body, and where a comment hangs."""
    lines, text = [], ""
    for child in node.children or ():
        if child.name == "#text":
            text += child.data
        elif child.name not in ("#comment", "!doctype"):
            lines += [text, (child.name, child.attrs, outline(child), child.origin_line if child.attrs else None)]
            text = ""
    lines.append(text)
    return (
        [each for each in lines if not isinstance(each, str)] if node.name in ("#document", "html", "head") else lines
    )


def comments(node):
    return (
        [(node.data, node.origin_line)]
        if node.name == "#comment"
        else [each for child in getattr(node, "children", None) or () for each in comments(child)]
    )


def assert_same_tree(html):
    nodes = orderly_nodes(html)
    if nodes and nodes[0].query("body"):
        root = JustHTML(html, sanitize=False, track_node_locations=True).root
        assert (outline(nodes[0]), sorted(comments(nodes[0]))) == (outline(root), sorted(comments(root)))
    return nodes is not None


@given(STARTS, st.lists(MARKUP, max_size=4).map("".join))
def test_the_shortcut_changes_no_tree(start, markup):
    assert_same_tree(start + markup)


def test_a_newsletter_takes_the_shortcut():
    assert assert_same_tree(
        "<!doctype html><html><head><style>a > b {}</style></head><body><!--[if mso]><table><![endif]-->\r\n<table>"
        '<tr><td><a href="https://a.example/?a&amp;b"><table><tr><td>Go&nbsp;on<br/></td></tr></table></a></td></tr></table></body></html>'
    )
