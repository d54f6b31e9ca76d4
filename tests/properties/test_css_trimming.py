"""What is left out before tinycss2 parses CSS changes nothing that it finds."""

import re

from hypothesis import example, given
from hypothesis import strategies as st

from urlcrack.readers.web import css
from urlcrack.readers.web.css_trimming import trimmed_sheet

MARKS = [*"{}()[];:,\"'\\/*!&> \n\f", "/*", "*/", "url(", "<!--", "-->", "!important", "\\;", "\\}", "@import"]
DECLARATIONS = [
    "display:none",
    "DISPLAY : block",
    "margin:0",
    "font:0 a",
    "x:url(a;b)",
    "color:rgb(0,0,0)",
    'content:"a.b"',
]
HEADS = [".a", "p .B", ".a,.c", "@media screen", "@media (max-width:9px)", "@font-face", "@supports (a:b)", "@layer"]
noise = st.lists(st.sampled_from(MARKS + DECLARATIONS + HEADS), max_size=3).map("".join)
styles = st.lists(st.sampled_from(DECLARATIONS) | st.tuples(noise, noise).map("".join), max_size=5).map(";".join)
sheets = st.recursive(
    styles,
    lambda inner: st.lists(st.tuples(st.sampled_from(HEADS) | noise, inner), max_size=3).map(
        lambda rules: "".join(f"{head}{{{body}}}" for head, body in rules)
    ),
    max_leaves=6,
)


@given(styles)
@example('x:url(a"b);display:none;y:")')
@example("x:url(a(b);display:none;y:)")
def test_an_inline_style_keeps_its_declarations(style):
    assert css.inline_declarations(style) == css._parsed_declarations(style)


@given(sheets)
@example("@import x;.a{display:none}")
@example("x;.a{display:none}")
@example("<!-- @media (max-width:9px){p{color:red}} --> .a{display:none}")
def test_a_sheet_keeps_its_rules(sheet):
    every_class = set(re.findall(r"\.([\w-]+)", sheet.lower()))
    assert list(css.rules(trimmed_sheet(sheet, every_class))) == list(css.rules(sheet))


@given(sheets)
@example('.a{@import}"}')
def test_a_sheet_keeps_its_addresses(sheet):
    found = [address for _, address in css.split_at_addresses(sheet) if address is not None]
    assert found == [address for *_, address in css._addresses(css._prepared(sheet))]


def test_a_rule_goes_only_if_no_element_can_match_it():
    sheet = ".a .x{color:red}.x,.A{color:red}p:not(.x){color:red}.a{margin:0}"
    assert trimmed_sheet(sheet, {"a"}) == ".x,.A{color:red}p:not(.x){color:red}"
