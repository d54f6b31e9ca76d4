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


@pytest.mark.parametrize(
    ("text", "charset", "whole"),
    [
        ("%E6%97%A5%E6%9C%AC%E8%AA", "utf-8", "%E6%97%A5%E6%9C%AC"),
        ("%e6%97%a5%e6%9", "utf-8", "%e6%97%a5"),
        ("%97%A5%E6%9C%AC", "utf-8", "%E6%9C%AC"),
        ("q=%E6%97%A5%F0%9F%98&n=%E6%9C%AC%E8...\n", "utf-8", "q=%E6%97%A5&n=%E6%9C%AC...\n"),
        ("%83e%83X%83", "shift_jis", "%83e%83X"),
        ("%1B%24B%24%22%24", "iso-2022-jp", "%1B%24B%24%22"),
        ("a%00b", "utf-16le", "a%00"),
    ],
)
def test_a_cut_character_is_told_from_another_charset(text, charset, whole):
    view = decoded(text, charset=charset)
    assert (view["cut"], view["others"], view["has_stray"]) == ({"text": whole, "is_sure": True}, [], False)


def test_what_may_be_cut_or_in_another_charset_gets_both_offers():
    view = decoded("caf%E9")
    assert (view["cut"], view["others"][0]) == ({"text": "caf", "is_sure": False}, ["windows-1252", "café"])
    assert [decoded(text)["cut"] for text in ("K%F6ln", "%E6%97%A5%FF", "%E6%97a%E6%9C%AC")] == [None] * 3


def test_a_charset_is_offered_for_a_cut_value_but_not_where_it_gives_no_text():
    others = dict(decoded("%83e%83X%83")["others"])
    assert (others["shift_jis"], "windows-1250" in others) == ("テス%83", False)
    assert "shift_jis" not in dict(decoded("K%F6ln")["others"])


def test_iso_2022_jp_is_offered_although_it_is_valid_utf8():
    assert {decoded(text)["as_iso_2022_jp"] for text in ("%1B%24B%24%22%1B%28B", '%1b$B$"%1b(B')} == {"あ"}
    assert decoded("%1B%24B%24%22", charset="iso-2022-jp")["as_iso_2022_jp"] is None
    assert decoded("%1B%28B%1B%5Bm")["as_iso_2022_jp"] is None


def test_a_plus_is_offered_as_a_space_where_a_form_may_have_written_it():
    assert decoded("q=a+b%2B")["as_form"] == "q=a b+"
    assert decoded("https://a.example/?q=a+b")["as_form"] == "https://a.example/?q=a b"
    assert [decoded(text)["as_form"] for text in ("https://a.example/c++", "1%2B1")] == [None, None]
    assert decoded("a+b", mode="form")["as_form"] is None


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
