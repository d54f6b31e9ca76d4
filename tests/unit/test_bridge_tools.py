"""The operations of Encode, Decode, Build and Compare, without a browser."""

from showing import Page


def test_coding():
    page, options = Page(), {"charset": "windows-1252", "safe": "", "by_line": False}
    assert "windows-1252" in page.call("charsets")
    assert page.call("encode_text", text="é ", mode="form", **options)["result"] == "%E9+"
    assert page.call("decode_text", text="%25E9", mode="percent", **options)["has_layer"]


def test_building():
    page, link = Page(), {"url": "https://a.example/?a=%41", "original": "", "trail": []}
    form = page.call("edit_link", **link)["form"]
    form["rows"] = page.call("rows_from_json", text='[["a", "A"], ["b", "&"]]', rows=form["rows"])
    url = page.call("edit_link", **link, form=form)["url"]
    assert url == "https://a.example/?a=%41&b=%26"
    assert page.call("snippet", url=url, language="curl") == f"curl --globoff --url '{url}'"


def test_comparing_says_that_passwords_differ_and_shows_neither():
    (row,) = Page().call("compare_links", first="mysql://u:hunter2#x@db/", second="mysql://u:hunter3#x@db/")["rows"]
    assert (row["where"], row["sides"]) == ("password", [[["••••••", False]]] * 2)
