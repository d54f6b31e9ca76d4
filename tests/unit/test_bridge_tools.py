"""The operations of Encode, Decode and Compare, without a browser."""

import pytest

from helpers.showing import Page


def test_coding():
    page, options = Page(), {"charset": "windows-1252", "safe": "", "by_line": False}
    assert "windows-1252" in page.call("charsets")
    assert page.call("encode_text", text="é ", mode="form", **options)["result"] == "%E9+"
    assert page.call("decode_text", text="%25E9", mode="percent", **options)["layer"]


def decoded(text, mode="percent", charset="utf-8", safe=""):
    return Page().call("decode_text", text=text, mode=mode, charset=charset, safe=safe, by_line=False)


@pytest.mark.parametrize(
    ("text", "options", "layer"),
    [
        ("1%2B1", {"mode": "form"}, None),
        ("1%2B1%FF", {"mode": "form"}, None),
        ("1%2B1%2F", {"mode": "form", "safe": "/"}, None),
        ("%2541", {"safe": "%"}, None),
        ("1%2B%2541", {"mode": "form"}, {"text": "1%2B%41", "may_be_form": True}),
        ("1%2B%2541", {}, {"text": "1+%41", "may_be_form": False}),
    ],
)
def test_only_escapes_make_another_layer(text, options, layer):
    assert decoded(text, **options)["layer"] == layer


@pytest.mark.parametrize(
    "options", [{"charset": "latin1"}, {"charset": "gbk"}, {"charset": "utf-16le"}, {"mode": "legacy"}]
)
def test_utf8_is_offered_wherever_it_is_read_as_something_else(options):
    assert decoded("K%C3%B6ln", **options)["as_utf8"] == "Köln"
    assert decoded("K%F6ln", **options)["as_utf8"] is None


def test_a_long_text_is_not_called_invalid_for_where_it_was_cut():
    assert not any(decoded("a" * shift + "%E4%B8%AD" * 3000)["is_invalid"] for shift in range(9))


def test_a_character_that_reads_back_as_another_is_named():
    view = Page().call("encode_text", text="¥5", mode="form", charset="sjis", safe="", by_line=False)
    assert (view["result"], view["changed"]) == ("%5C5", ["“¥” (U+00A5 YEN SIGN) as “\\”"])


def test_every_difference_between_long_values_is_shown():
    value = "-".join(map(str, range(4000)))
    other = value.replace("-1000-", "-1000A-").replace("-2000-", "-2000B-").replace("-3000-", "-3000C-")
    (row,) = Page().call("compare_links", first=f"x:?v={value}", second=f"x:?v={other}")["rows"]
    assert [text for text, differs in row["sides"][1] if differs] == ["A", "B", "C"]


def test_comparing_says_that_passwords_differ_and_shows_neither():
    (row,) = Page().call("compare_links", first="mysql://u:hunter2#x@db/", second="mysql://u:hunter3#x@db/")["rows"]
    assert (row["where"], row["sides"]) == ("password", [[["••••••", False]]] * 2)
