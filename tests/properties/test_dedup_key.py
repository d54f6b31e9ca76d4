"""`dedup_key` can err in two ways: two keys for one page, or one key for two."""

from typing import NamedTuple
from urllib.parse import parse_qs, quote, quote_plus, unquote

import ada_url
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from helpers.samples import outside
from helpers.strategies import any_text, web_urls
from urlcrack import URLError, dedup_key
from urlcrack.syntax.url import try_url


class Page(NamedTuple):
    """What a server and the page's script get to see."""

    scheme: str
    host: str
    port: int | None
    segments: list[str]
    values: dict[str, list[str]]
    route: str


words = st.text("aAb/&=+%2 ?#;~é", max_size=3)
PARTS = {
    "scheme": st.sampled_from(["http", "https"]),
    "host": st.sampled_from(["a.example", "www.a.example", "bücher.example"]),
    "port": st.sampled_from([None, 8080]),
    "segments": st.lists(words, min_size=1, max_size=3),
    "values": st.dictionaries(st.sampled_from(["a", "b", "c d", "e[]"]), st.lists(words, min_size=1, max_size=3)),
    "route": st.sampled_from(["", "/cart", "/Cart", "!cart", "inbox/7", "gid=7", "page=2"]),
}
pages = st.builds(Page, **PARTS)


def spelled(page, rng):
    def escaped(text, encode=quote):
        spell = lambda byte: rng.choice(["%{:02x}", "%{:02X}"]).format(byte)  # noqa: E731
        return "".join(rng.choice([encode(each, safe=""), "".join(map(spell, each.encode()))]) for each in text)

    host = rng.choice([page.host, page.host.upper(), page.host.encode("idna").decode()]) + rng.choice(["", "."])
    port = page.port or rng.choice(["", {"http": 80, "https": 443}[page.scheme]])
    path = "".join(rng.choice(["/", "/./", "/x/../"]) + escaped(each) for each in page.segments)
    values = page.values | rng.choice([{}, {"utm_source": ["x"]}, {"fbclid": ["y"]}])
    keys, left = [key for key in values for _ in values[key]], {key: iter(values[key]) for key in values}
    rng.shuffle(keys)
    query = "&".join(f"{escaped(key, quote_plus)}={escaped(next(left[key]), quote_plus)}" for key in keys)
    fragment = f"#{page.route}" if page.route else rng.choice(["", "#", "#top", "#:~:text=a"])
    scheme = rng.choice([page.scheme, page.scheme.upper()])
    return f"{scheme}://{host}{f':{port}' if port else ''}{path}{'?' * rng.randint(bool(query), 1)}{query}{fragment}"


@given(pages, st.randoms(use_true_random=True))
def test_the_spellings_of_a_page_have_one_key(page, rng):
    assert dedup_key(spelled(page, rng)) == dedup_key(spelled(page, rng))


@given(pages, st.data(), st.randoms(use_true_random=True))
def test_pages_that_differ_in_one_part_have_two_keys(page, data, rng):
    part = data.draw(st.sampled_from(Page._fields))
    other = page._replace(**{part: data.draw(PARTS[part])})
    assume(other != page)
    assert dedup_key(spelled(page, rng)) != dedup_key(spelled(other, rng))


@pytest.mark.parametrize(
    "ends",
    [
        "?a=1&a=2 ?a=2&a=1",
        "?a=1&A=2 ?A=2&a=1",
        "?a[]=1&a%5B%5D=2 ?a%5B%5D=2&a[]=1",
        "?a ?a=",
        "?a=1,2 ?a=1%2C2",
        "?a=+ ?a=%2B",
        "?u=/x?b=1&c=2 ?c=2&u=/x?b=1",
        "a+b a%20b",
        "%ff %fe",
        "a a/",
        "a/b a//b",
        "a;b a%3Bb",
        "?Signature=abcdef123456&utm_id=1 ?Signature=abcdef123456&utm_id=2",
    ],
)
def test_what_servers_tell_apart(ends):
    first, second = ("https://a.example/" + end for end in ends.split())
    assert dedup_key(first) != dedup_key(second)


def test_a_place_in_a_pdf_file_is_no_route():
    assert dedup_key("a.example/b.pdf#page=2") == "https://a.example/b.pdf"


@given(web_urls | any_text)
def test_any_text_gives_a_key_or_a_url_error(text):
    try:
        key = dedup_key(text)
    except URLError:
        assert try_url(text) is None or text != text.strip()
    else:
        assert key


def test_real_links_keep_what_a_server_reads():
    def read_by_server(link):
        url = ada_url.URL(link)
        values = parse_qs(url.search[1:], keep_blank_values=True, encoding="latin-1")
        return url.hostname.removesuffix("."), [unquote(each, "latin-1") for each in url.pathname.split("/")], values

    for link in outside("corpus/ordinary-urls.txt").splitlines()[::4]:
        if link.startswith("http") and try_url(link):
            *place, values = read_by_server(link)
            *key_place, key_values = read_by_server(dedup_key(link))
            assert (key_place, key_values) == (place, {key: values[key] for key in key_values})
