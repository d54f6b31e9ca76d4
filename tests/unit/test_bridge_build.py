"""The operations of the Build view, without a browser."""

import pytest

from helpers.samples import TRICKY
from helpers.showing import Page
from urlcrack import encode


class Editor:
    def __init__(self, url, trail=(), **more):
        self.link = {"url": url, "original": url, "trail": list(trail)}
        self.loaded = Page().call("edit_link", **self.link, **more)
        self.form = self.loaded["form"]

    def view(self, json=None, rows_before_json=None, **fields):
        self.form["fields"] |= fields
        return Page().call("edit_link", **self.link, form=self.form, json=json, rows_before_json=rows_before_json)

    def add(self, key, value, to="rows"):
        self.form[to].append({"key": key, "value": value, "raw": None, "charset": "utf-8", "on": True, "inside": None})
        return self


def test_snippets():
    assert Page().call("snippet", url="https://a.example/?a&b", language="curl").endswith("'https://a.example/?a&b'")


@pytest.mark.parametrize(
    ("old", "new", "query"),
    [
        ("caf%E9 x", "caf%E9 y", "q=caf%E9+y&%61=%7e&q=2"),
        ('"q", "caf', '"k", "caf', "k=caf%E9+x&%61=%7e&q=2"),
        ('"q", "caf', '"k", "Caf', "k=Caf%E9+x&%61=%7e&q=2"),
        ('"~"', '"~!"', "q=caf%E9+x&%61=%7e%21&q=2"),
        ("[\n", '[["q", "2"], ["n", "1"],', "q=2&n=1&q=caf%E9+x&%61=%7e&q=2"),
        ("[\n", '[["q", "caf%E9 x"],', "q=caf%E9+x&q=caf%E9+x&%61=%7e&q=2"),
    ],
)
def test_json_changes_only_what_changed(old, new, query):
    editor = Editor("/?q=caf%E9+x&%61=%7e&q=2")
    assert editor.view(editor.loaded["json"].replace(old, new))["url"] == "/?" + query


@pytest.mark.parametrize("rest", ["", '[["u", "~"]]'])
def test_json_that_is_cut_and_pasted_changes_nothing(rest):
    editor = Editor(url := "/?q=caf%E9+x&&u=%7e")
    rows = editor.form["rows"]
    editor.form = editor.view(rest)["form"]
    assert editor.view(editor.loaded["json"], rows)["url"] == url


def test_json_that_is_not_valid_changes_nothing():
    view = Editor("/?a=1").view("[[", path="/b")
    assert (view["url"], view["form"], view["json_problem"][:16]) == ("/b?a=1", None, "This is not JSON")


@pytest.mark.parametrize(
    ("url", "part", "shown", "typed", "expected"),
    [
        ("/a%2fb/c%20d", "path", "/a%2fb/c d", "/a%2fb/c d/%2F%41", "/a%2fb/c%20d/%2F%2541"),
        ("/a%2Fb", "path", "/a%2Fb", "/a/b", "/a/b"),
        ("/a%252Fb", "path", "/a%252Fb", "/x%252Fb", "/x%252Fb"),
        ("/%%E9", "path", "/%%E9", "/%41%E9", "/%2541%E9"),
        ("/%E2%90%8A%0A", "path", "/␊␊", "/␊␊x", "/%E2%90%8A%0Ax"),
        ("/#a%3Fb", "fragment", "a%3Fb", "a%3Fc", "/#a%3Fc"),
        ("/#/login?next=%2Fa", "fragment", "/login", "/out", "/#/out?next=%2Fa"),
        ("/#/login?next=%2Fa", "fragment", "/login", "/out?a=1", "/#/out?a=1&next=%2Fa"),
        ("/#a=1", "fragment", "", "top", "/#top?a=1"),
    ],
)
def test_fields_tell_escaped_delimiters_from_real_ones(url, part, shown, typed, expected):
    editor = Editor(url)
    assert (editor.form["fields"][part], editor.view(**{part: typed})["url"]) == (shown, expected)


def test_what_is_no_parameter_does_not_open():
    assert Editor("data:,?a=/b").loaded["row_facts"][0]["opens"] is None
    assert Editor("jdbc:x://h;a=1?b=/c;d=2").loaded["row_facts"][0]["opens"] is None


def test_a_fragment_has_rows_that_open():
    editor = Editor("/?q=1#/login?next=%2Fa%3Fx%3D1")
    assert editor.loaded["fragment_row_facts"][0]["opens"] == 1
    editor.form["fragment_rows"][0]["value"] = "/a?x=1&y=2"
    assert editor.view()["url"] == "/?q=1#/login?next=%2Fa%3Fx%3D1%26y%3D2"
    editor.form["fragment_rows"][0]["on"] = False
    assert editor.view()["url"] == "/?q=1#/login"


@pytest.mark.parametrize(
    ("url", "to", "expected"),
    [
        ("/?", "rows", "/?k=v"),
        ("/?a&", "rows", "/?a&k=v"),
        ("/", "fragment_rows", "/#k=v"),
        ("/#top", "fragment_rows", "/#top?k=v"),
        ("/#top?", "fragment_rows", "/#top?k=v"),
        ("/#/a=1", "fragment_rows", "/#/a=1&k=v"),
    ],
)
def test_a_new_row_gets_one_delimiter(url, to, expected):
    assert Editor(url).add("k", "v", to).view()["url"] == expected


@pytest.mark.parametrize(
    ("charset", "raw", "shown", "typed", "expected"),
    [
        ("windows-1252", "caf%e9+x", "café x", "café è", "caf%e9+%E8"),
        ("shift_jis", "%83e%83X%83g%ff", "テスト", "スト", "%83X%83g%ff"),
        ("iso-2022-jp", "%1B%24B%24%22%1B%28B", "あ", "い", "%1B%24B%24%24%1B%28B"),
    ],
)
def test_a_value_is_edited_in_its_charset(charset, raw, shown, typed, expected):
    first = Editor(f"/?q={raw}&u=%C3%A9")
    assert [facts["offers_charsets"] for facts in first.loaded["row_facts"]] == [True, False]
    first.form["rows"][0]["charset"] = charset
    editor = Editor(first.link["url"], earlier=first.form)
    row = editor.form["rows"][0]
    assert row["value"].startswith(shown)
    assert editor.view(editor.loaded["json"].replace(shown, typed))["url"] == f"/?q={expected}&u=%C3%A9"
    row["value"] += "😀"
    view = editor.view()
    assert (view["url"], "cannot hold" in view["refusal"]["message"]) == (first.link["url"], True)


def test_what_is_in_no_link_stays_with_its_row():
    editor = Editor("/?u=/a&off=1&u=/b")
    editor.form["rows"][1]["on"] = False
    editor.form["rows"][2]["inside"] = inner = Editor("/b").form
    for url in ("/?u=/a&u=/b", "/?new=1&u=/a&u=/b"):
        rows = Editor(url, earlier=editor.form).form["rows"]
        assert [row["key"] for row in rows if not row["on"]] == ["off"]
        assert [(row["value"], row["inside"]) for row in rows if row["inside"]] == [("/b", inner)]


@pytest.mark.parametrize(
    ("fields", "url"),
    [({"scheme": "https"}, "https://"), ({"scheme": "https", "path": "/a"}, "/a"), ({"port": "8"}, "")],
)
def test_a_form_without_a_host_waits(fields, url):
    editor = Editor("")
    view = editor.view(**fields)
    assert (view["url"], view["refusal"]["waits"], view["problem"]) == (url, True, None)
    assert editor.view(host="a.example")["url"].startswith("https://a.example")


def test_a_refused_field_is_left_out_whole():
    view = Editor("https://a.example/").view(port="99999", path="/b")
    assert (view["url"], view["refusal"]["fields"]) == ("https://a.example/b", ["port"])
    assert Editor("https://a.example/").view(host="")["refusal"]["message"].endswith("needs a host.")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [(" https://b.example/?a", "https://b.example/?a"), ("b.example/p", "b.example/p"), ("a/b", None)],
)
def test_a_link_in_the_host_is_offered(typed, offered):
    assert Editor("").view(host=typed)["refusal"]["revealed_link_typed"] == offered


@pytest.mark.parametrize(
    ("part", "typed", "expected", "is_link"),
    [
        ("host", "localhost:3000", "http://localhost:3000/p?x=1", False),
        ("host", " [::1]:80 ", "http://[::1]:80/p?x=1", False),
        ("host", "u:p%40@b.example", "http://u:p%40@b.example:8/p?x=1", False),
        ("host", "b.example/", "http://b.example:8/p?x=1", True),
        ("host", "b.example/a%20b", "http://b.example:8/a%20b?x=1", True),
        ("host", "https://b.example/", "https://b.example/p?x=1", True),
        ("scheme", "https://b.example:9", "https://b.example:9/p?x=1", True),
    ],
)
def test_several_parts_in_one_field_are_split_and_the_rest_stays(part, typed, expected, is_link):
    editor = Editor("http://a.example:8/p?x=1")
    refusal = editor.view(**{part: typed})["refusal"]
    view = editor.view(**refusal["revealed_parts_typed"])
    assert (view["url"], view["refusal"], bool(refusal["revealed_link_typed"])) == (expected, None, is_link)


def test_spaces_around_a_scheme_a_host_or_a_port_are_dropped():
    view = Editor("https://a.example/p?x=1").view(scheme="http ", host=" b.example\xa0", port="8 ")
    assert (view["url"], view["refusal"]) == ("http://b.example:8/p?x=1", None)


def test_a_signature_is_held_against_the_link_that_brought_it():
    def after(signed, url, **more):
        return Page().call("edit_link", url=url, original="", trail=[], signed=signed, **more)

    url = "https://a.example/?src=" + encode(TRICKY["s3"])
    assert after("", url[:-1], is_keystroke=True)["signed"] == ""
    assert after("", "https://" + TRICKY["s3"])["signed"] == ""
    assert after("https://", url)["signed"] == url
    view = after(url, url.replace("3600", "1"))
    assert (view["signed"], "will no longer hold" in view["broken_signatures"][0]) == (url, True)


def test_tidying_says_what_it_would_break_or_leave():
    view = Editor(TRICKY["s3"].replace("%2Fb", "%2fb") + "&utm_id=1").loaded
    assert "no longer hold" in view["normal"]["notes"][0]
    assert "signature" in view["clean"]["notes"][0]
    assert (
        Editor("/?a=1&b=2&utm_id=3", names={"remove": "a, x", "keep": "utm*"}).loaded["clean"]["url"]
        == "/?b=2&utm_id=3"
    )


@pytest.mark.parametrize(
    "url",
    [
        "https://a.example/?next=" + encode("https://b.example/?utm_source=x"),
        "https://a.example/?redirect_uri=" + encode("https://b.example/?utm_source=x"),
        "https://www.google.com/url?q=" + encode("https://b.example/?utm_source=x"),
        "https://a.example/out/" + encode("https://b.example/?utm_source=x"),
        "https://a.example/?data=" + encode('{"utm_source": "x"}'),
        "https://a.example/?id=1;utm_source=x",
        "https://a.example/?id=1?utm_source=x",
        "https://a.example/page&utm_source=x",
        "https://a.example/?utm_term=x",
    ],
)
def test_a_tracker_on_screen_is_always_named(url):
    clean = Editor(url, names={"remove": "", "keep": "utm_term"}).loaded["clean"]
    offered = [name for each in (clean["nested"], clean["unwrapped"]) if each for name, _ in each["removed"]]
    assert any("utm_" in said or "redirect_uri" in said for said in offered + clean["notes"])


def test_a_tracker_that_is_switched_off_is_named():
    editor = Editor("https://a.example/?utm_id=1")
    editor.form["rows"][0]["on"] = False
    assert editor.view()["clean"]["notes"] == ["Switched off, and so not in the link: utm_id."]
