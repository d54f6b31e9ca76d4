"""`build(t"…")`."""

from datetime import date
from string.templatelib import Interpolation, Template
from uuid import UUID

import pytest

from urlcrack import URL, URLError, build

ODD, ENCODED = "a/b?c#d&e=f@g:h%20 é+", "a%2Fb%3Fc%23d%26e%3Df%40g%3Ah%2520%20%C3%A9%2B"
API = URL("https://api.example/v1/")


def filled(shape, *values):
    """The template that has a value for each {} of `shape`."""
    first, *rest = shape.split("{}")
    return Template(first, *(piece for pair in zip((Interpolation(each, "x") for each in values), rest, strict=True) for piece in pair))  # fmt: skip


@pytest.mark.parametrize(
    "shape",
    [
        "https://{}:{}@a.example/",
        "https://a.example/{}/x{}.json",
        "/?q={}&{}=1",
        "/a#{}",
        "./{}",
        "app://x/{};v={}",
        "?{}",
        "urn:x:{}",
    ],
)
def test_a_value_is_encoded_once_wherever_it_stands(shape):
    assert build(filled(shape, *[ODD] * shape.count("{}"))) == shape.replace("{}", ENCODED)


@pytest.mark.parametrize(
    ("template", "link"),
    [
        (
            t"https://a.example/{7}/{True}/{1.5}/{UUID(int=1)}",
            "https://a.example/7/true/1.5/00000000-0000-0000-0000-000000000001",
        ),
        (t"/{7:03}/{date(2027, 1, 5):%Y/%m}?r={'a'!r}&s={None!s}", "/007/2027%2F01?r=%27a%27&s=None"),
        (t"/f/{'a b/c':/}?x", "/f/a%20b/c?x"),
        (t"/f/{['a/b', 2]:/}", "/f/a%2Fb/2"),
        (t"/?a=1&{ {'b': [1, 2], 'c&': 'é'} }#{[('k', 'v')]}", "/?a=1&b=1&b=2&c%26=%C3%A9#k=v"),
        (t"/?{ {} }&a=1&{[]}", "/?a=1"),
        (t"/x?{ {} }&{ {} }#f", "/x#f"),
        (t"/?next={API}", "/?next=https%3A%2F%2Fapi.example%2Fv1%2F"),
        (t"https://{'Bücher.example'}:{8443}/", "https://xn--bcher-kva.example:8443/"),
        (t"https://{'::1'}/", "https://[::1]/"),
        (t"https://{'bücher'}.api-{'eu'}.example/", "https://xn--bcher-kva.api-eu.example/"),
        (t"https://bücher.example/ä b/%41/100%{'41'}", "https://xn--bcher-kva.example/%C3%A4%20b/%41/100%2541"),
        (t"https://a.example/../{'...'}/{''}", "https://a.example/../.../"),
        (t"mailto:{'a+b@c.example,d'}?subject={'a&b'}", "mailto:a+b@c.example%2Cd?subject=a%26b"),
        (t"{API}/users/{'a/b'}", "https://api.example/v1/users/a%2Fb"),
        (t"{API}{'a/b'}?q={1}", "https://api.example/v1/a%2Fb?q=1"),
        (t"{URL('https://a.example')}{'.evil.example'}", "https://a.example/.evil.example"),
        (t"{URL('https://a.example/?k=1')}?q={2}", "https://a.example/?k=1&q=2"),
        (t"{API}&q={2}", "https://api.example/v1/?q=2"),
        (t"{API}", API.href),
        (t"", ""),
    ],
)
def test_links(template, link):
    assert build(template) == link


@pytest.mark.parametrize(
    ("template", "code"),
    [
        *((each, "dot-segment") for each in (t"/a/{'..'}", t"/{'.'}/b", t"/a/{'.'}{'.'}/b", t"/a/{'.'}.{''}", t"/a/%2e{'.'}", t"/{'..'};v=1", t"/{'a/../b':/}", t"{API}{'..'}", t"/{'':.<2}")),
        (t"/{''}/{'evil.example'}", "path-like-host"),
        (t"/{[]:/}/{'evil.example'}", "path-like-host"),
        (t"/{'/evil.example':/}", "empty-segment"),
        (t"https://{''}/evil.example", "host-missing"),
        *((each, "invalid-host") for each in (t"https://{'a.example/'}", t"https://{'a@b.example'}/", t"https://{'a.example:1'}", t"https://{'a.b'}.example", t"https://{'a。b'}.example", t"https://a.{'com.evil'}/", t"https://{''}.example", t"postgresql://{'a.example,b.example'}/db", t"https://{'a;.b.example'}/")),
        (t"https://a.example:{'1@evil.example'}/", "port-invalid"),
        (t"https://a.example:8{9999}/", "port-out-of-range"),
        *((each, "invalid-template") for each in (t"{'https://a.example'}/x", t"{'https'}://a.example", t"http{'s'}://a.example", t"https://a.example{'.evil.example'}", t"https:{'a'}", t"https:/{'a'}", t"https:///{'a'}", t"///{'a'}", t" https://a.example/{1}", t"javascript:f('{1}')", t"/?q={'a/b':/}", t"{URL('https://a.example/?k')}/x", t"{URL('https://a.example/#f')}?x")),
    ],
)  # fmt: skip
def test_errors(template, code):
    with pytest.raises(URLError) as raised:
        build(template)
    assert raised.value.code == code


@pytest.mark.parametrize("value", [None, ["a", "b"], {"a": 1}, b"a", object(), float("nan"), t"a"], ids=type)
def test_a_wrong_type_is_an_error_that_names_the_expression(value):
    for template in (t"/users/{value}", t"/?q={value}", t"https://{value}/"):
        with pytest.raises(TypeError, match=r"^\{value\}: "):
            build(template)


def test_only_a_template_is_taken_and_nothing_beside_it():
    with pytest.raises(TypeError, match="t-string"):
        build("https://a.example/")
    with pytest.raises(TypeError, match="parts"):
        build(t"/a", host="a.example")


def test_a_value_as_the_scheme_is_named_as_that():
    scheme = "https"
    with pytest.raises(URLError, match=r"\{scheme\} would choose the scheme\. Write it out"):
        build(t"{scheme}://a.example/")
