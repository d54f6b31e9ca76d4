import re

from hypothesis import assume, given
from hypothesis import strategies as st

import urlcrack
from helpers.strategies import any_text, hosts, pairs, plain, url_like, web_urls
from urlcrack import (
    URL,
    URLError,
    build,
    build_query,
    compare,
    crack,
    decode,
    defang,
    edit,
    encode,
    normalize,
    parse_query,
    refang,
)
from urlcrack.editing.boxes import shown_part, typed_part
from urlcrack.editing.form import apply_form, fields_of, rows_of
from urlcrack.editing.splice import EDITABLE
from urlcrack.syntax.parsed import read
from urlcrack.syntax.url import try_url
from urlcrack.text.percent import decode_bytes


@given(pairs)
def test_a_built_query_parses_back(given_pairs):
    assert parse_query(build_query(given_pairs)) == given_pairs
    assert parse_query(urlcrack.query_from_json(urlcrack.query_to_json(build_query(given_pairs)))) == given_pairs


@given(st.sampled_from(["https", "foo"]), plain, plain, hosts, st.integers(0, 65535), plain, pairs, plain)
def test_what_build_is_given_comes_back_from_crack(scheme, user, password, host, port, path, query, fragment):
    values = {
        "scheme": scheme,
        "user": user,
        "password": password,
        "host": host,
        "port": port,
        "path": "/" + path,
        "fragment": fragment,
    }
    report = crack(build(**values, query=query)).to_dict()
    assert {name: report["parts"][name]["value"] for name in values} == values
    assert [(param["key"], param["value"]) for param in report["params"]] == query


@given(any_text)
def test_an_empty_edit_changes_nothing(text):
    assert edit(text) == text


@given(web_urls, st.none() | plain)
def test_append_then_remove_restores(url, value):
    url = url.rstrip("\x00\t\n\r ")
    # A closing ? or & becomes the new parameter's delimiter, and goes with it.
    assume((read(url).reference.query or "").rpartition("&")[2] or read(url).reference.query is None)
    assert edit(edit(url, append=[("new key", value)]), remove=["new key"]) == url


@given(pairs, plain)
def test_any_key_can_be_removed_alone(others, key):
    assume(key and all(name and name != key for name, _ in others))
    url = edit("https://a.example/", append=others)
    assert edit(edit(url, append=[(key, "1")]), remove=[key]) == url


@given(web_urls | url_like, st.sampled_from(["?utm_source=a", "&gclid=1&", "#a?fbclid=1", ""]))
def test_clean_only_takes_parameters_away(url, tail):
    def rest(link):
        pairs = [pair for pair in parse_query(link.search) if pair[0] not in ("utm_source", "gclid")]
        return link.protocol, link.username, link.password, link.host, decode(link.pathname), pairs

    assume(before := try_url(url + tail))
    cleaned = urlcrack.clean(url + tail)
    assert rest(URL(cleaned)) == rest(before)
    assert urlcrack.clean(cleaned) == cleaned


@given(web_urls | url_like, st.sampled_from(["?utm_source=a", "&gclid=1&", "?sig=a&gclid=1", "#a?fbclid=1"]))
def test_a_nested_link_is_cleaned_as_it_would_be_alone_or_not_at_all(url, tail):
    outer = "https://a.example/?a=%7e&next="
    cleaned = urlcrack.clean(outer + encode(url + tail), nested=True)
    # Alone, what follows a space may be words.
    assume(url.startswith("http") and url.isprintable() and " " not in url)
    assert cleaned.startswith(outer)
    assert decode(cleaned.removeprefix(outer)) in (url + tail, urlcrack.clean(url + tail, nested=True))


@given(any_text | web_urls | url_like)
def test_an_untouched_form_is_its_link(text):
    link = read(text)
    assert apply_form(link, fields_of(link), *rows_of(link)) == (text, {}, False)


@given(
    st.sampled_from(["path", "fragment"]), st.lists(st.sampled_from(["%2F", "%3d", "%25", "2F", "/", "%", "é", "="]))
)
def test_a_box_shows_what_was_typed_in_it(part, pieces):
    typed = "".join(pieces)
    assert shown_part(part, typed_part(part, "a%2fb%E9", typed)) == typed


@given(web_urls, st.sampled_from(["user", "password", "path", "fragment"]), plain)
def test_an_edit_of_one_part_leaves_the_others(url, part, value):
    url = url.rstrip("\x00\t\n\r ")
    before, after = read(url).reference, read(edit(url, **{part: value})).reference
    assert all((getattr(before, name) or "") == (getattr(after, name) or "") for name in EDITABLE if name != part)
    assert decode(getattr(after, part)) in (value, "/" + value)


@given(
    any_text,
    st.sampled_from(["scheme", "user", "password", "host", "port", "path", "fragment"]),
    st.none() | plain,
)
def test_an_edit_is_refused_or_keeps_the_host(text, part, value):
    before = try_url(text)
    try:
        after = try_url(edit(text, **{part: value}))
    except URLError:
        return
    if before and after and part not in ("scheme", "host") and read(text).form != "bare-host":
        assert after.hostname == before.hostname


@given(plain, plain, st.sampled_from(["component", "form", "all"]))
def test_a_nested_edit_cracks_back_to_the_new_value(old, new, mode):
    inner = "https://app.example/cb?keep=%7e&next=" + encode(f"/a?to={encode(old)}&z=1", mode)
    head, tail = "https://idp.example/?x=%41&redirect_uri=", "&y=a+b"
    url = edit(head + encode(inner, mode) + tail, inside=["redirect_uri", "next"], set=[("to", new)])
    assert url.startswith(head + encode("https://app.example/cb?keep=%7e&", mode))
    assert url.endswith(tail)
    for key in ("redirect_uri", "next", "to"):
        url = dict(parse_query(url.partition("?")[2]))[key]
    assert url == new


@given(web_urls | url_like)
def test_normalize_is_idempotent_and_keeps_the_resource(url):
    assume(before := try_url(url))
    once = normalize(url)
    after = URL(once)
    assert normalize(once) == once
    assert decode(after.host).lower() == decode(before.host).lower()
    for name in ("pathname", "search", "hash"):
        assert [decode_bytes(piece) for piece in re.split("([/&=+])", getattr(after, name))] == [
            decode_bytes(piece) for piece in re.split("([/&=+])", getattr(before, name))
        ]
    assert compare(url, once).verdict in ("identical", "equivalent")


@given(any_text, any_text)
def test_compare_names_a_difference_unless_identical(a, b):
    comparison = compare(a, b)
    assert bool(comparison.differences) == (a != b)
    assert comparison.verdict == compare(b, a).verdict


@given(web_urls)
def test_a_defanged_link_is_dead_and_refangs(url):
    assume("[" not in url.partition("://")[2][1:] and not re.search(r"[({\\ ]", url))
    dead = defang(url)
    assert "://" not in dead
    assert defang(dead) == dead
    assert refang(dead).lower() == url.lower()
