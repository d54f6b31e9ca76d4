"""The library beside its peers, on CPython."""

from urllib.parse import parse_qsl, quote, unquote, urlsplit

import ada_url
import can_ada
import eml_parser
import pywhatwgurl
from linkify_it import LinkifyIt
from unfurl.core import Unfurl

from benchmarks.inputs import generated, newsletter, ordinary, prose
from benchmarks.timing import row, seconds_each
from helpers.newsletters import STYLES, mail
from urlcrack import URL, crack, decode, encode, extract, parse_query


def reader(parse):
    def read(text):
        try:
            url = parse(text)
            return url.hostname, url.pathname
        except ValueError as error:
            return error

    return read


def with_urlsplit(text):
    try:
        url = urlsplit(text)
        return url.hostname, url.path
    except ValueError as error:
        return error


def with_unfurl(text):
    unfurl = Unfurl(remote_lookups=False)
    unfurl.add_to_queue(data_type="url", key=None, value=text)
    unfurl.parse_queue()
    return unfurl.generate_json()


def with_eml_parser(mail):
    return eml_parser.EmlParser(include_raw_body=True).decode_email_bytes(mail)


def beside(work, items, ours, *peers):
    mine = seconds_each(ours, items)
    for name, peer in peers:
        row(work, name, mine, seconds_each(peer, items))


def main():
    urls, heavy, foreign = ordinary(), generated("query-heavy", 10_000), generated("non-ASCII", 10_000)
    slow = ("pywhatwgurl", reader(pywhatwgurl.URL))
    fast = [("urlsplit", with_urlsplit), ("ada_url", reader(ada_url.URL))]
    beside("`URL`, ordinary", urls, reader(URL), *fast, slow, ("can_ada", reader(can_ada.parse)))
    beside("`URL`, query-heavy", heavy, reader(URL), *fast)
    beside("`URL`, non-ASCII", foreign, reader(URL), slow)
    beside("`URL`, malformed", generated("malformed", 10_000), reader(URL), slow)
    for name, links in (("plain", urls[::80]), ("wrapped", generated("wrapped", 300)), ("query-heavy", heavy[:100])):
        beside(f"`crack().to_dict()`, {name}", links, lambda text: crack(text).to_dict(), ("Unfurl", with_unfurl))
    values = [quote(url, safe="") for url in urls[:10_000] + foreign]
    beside("`decode`, values", values, decode, ("unquote", unquote))
    beside("`decode`, 100 kB", ["".join(values[at::20]) for at in range(20)], decode, ("unquote", unquote))
    queries = [url.partition("?")[2] for url in heavy]
    beside("`parse_query`", queries, parse_query, ("parse_qsl", lambda text: parse_qsl(text, keep_blank_values=True)))
    beside("`encode`", urls[:10_000] + foreign, encode, ("quote", lambda text: quote(text, safe="")))
    text = prose(2_000_000)
    pages = [text[at : at + 50_000] for at in range(0, len(text) - 50_000, 50_000)]
    linkify = LinkifyIt()
    beside(
        "`extract`, 50 kB of prose",
        pages,
        lambda page: [link.url for link in extract(page, "text")],
        ("linkify-it-py", linkify.match),
    )
    tidy = list(map(newsletter, range(300)))
    untidy = [mail(style, number) for number in range(43) for style in STYLES]
    for name, items in (("newsletters", tidy), ("untidy newsletters", untidy)):
        beside(f"`extract`, {name}", items, lambda data: list(extract(data)), ("eml_parser", with_eml_parser))
