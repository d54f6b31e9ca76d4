"""ada-url reads each value of a template back from its own place."""

import ada_url
from hypothesis import given
from hypothesis import strategies as st

from urlcrack import URLError, build, decode, expand

VALUES = (
    st.lists(st.sampled_from([*"./\\?#&=@:;%+ \t\né", "..", "%2e", "//", "a"]), max_size=4).map("".join) | st.text()
)


def refused_or(make):
    try:
        return make(), None
    except URLError as error:
        return None, error.code


@given(st.tuples(*[VALUES] * 7))
def test_no_value_leaves_its_place(values):
    user, first, left, right, key, value, fragment = values
    link, code = refused_or(
        lambda: build(t"https://{user}@api.example/u/{first}/{left}{right}/x?{key}={value}&z=1#{fragment}")
    )
    assert code == ("dot-segment" if {first, left + right} & {".", ".."} else None)
    if link:
        url = ada_url.URL(link)
        assert (url.origin, decode(url.username), url.password) == ("https://api.example", user, "")
        assert [decode(each) for each in url.pathname.split("/")] == ["", "u", first, left + right, "x"]
        assert list(ada_url.URLSearchParams(url.search).items()) == [(key, value), ("z", "1")]
        assert decode(url.hash[1:]) == fragment


@given(VALUES, VALUES)
def test_a_value_in_the_host_stays_under_the_domain(label, port):
    if link := refused_or(lambda: build(t"https://{label}.api.example/x"))[0]:
        url = ada_url.URL(link)
        assert (url.host.split(".")[1:], url.pathname, url.username) == (["api", "example"], "/x", "")
    if link := refused_or(lambda: build(t"https://api.example:{port}/x"))[0]:
        assert (ada_url.URL(link).hostname, ada_url.URL(link).pathname) == ("api.example", "/x")


@given(VALUES, VALUES)
def test_a_relative_link_stays_on_its_site(first, second):
    for make in (lambda: build(t"/{first}/{second}"), lambda: expand("/{a}/{b}", {"a": first, "b": second})):
        if link := refused_or(make)[0]:
            url = ada_url.URL(ada_url.join_url("https://app.example/x/y", link))
            assert (url.host, [decode(each) for each in url.pathname.split("/")]) == (
                "app.example",
                ["", first, second],
            )
