"""The everyday calls beside the libraries that they replace."""

import re
import subprocess
import sys
from urllib.parse import urljoin

import ada_url
import tldextract
import yarl
from w3lib.url import canonicalize_url

import urlcrack
from benchmarks.inputs import generated, mixed, ordinary
from benchmarks.timing import processor_seconds, row, side_by_side
from helpers.browsing import ROOT
from urlcrack.syntax.url import try_url

# Its bundled list, so that it never uses the network.
extract_domain = tldextract.TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
REFERENCES = ("../img/{}.png", "/about/{}?tab=1", "page{}.html", "?page={}", "#part{}", "https://cdn.example/{}.js")


def beside(work, items, ours, peer, theirs):
    row(work, peer, *side_by_side([ours, theirs], items))


def start_up(script):
    began = processor_seconds()
    subprocess.run([sys.executable, "-c", script], cwd=ROOT / "py", check=True)
    return processor_seconds() - began


def editing(name, links):
    beside(
        f"`edit(set=…)`, {name}",
        links,
        lambda link: urlcrack.edit(link, set={"page": "2"}),
        "yarl's `update_query`",
        lambda link: str(yarl.URL(link).update_query({"page": "2"})),
    )


def resolving(name, links):
    pairs = [(link, REFERENCES[at % len(REFERENCES)].format(at)) for at, link in enumerate(links)]
    beside(f"`resolve`, {name}", pairs, lambda pair: urlcrack.resolve(*pair), "`urljoin`", lambda pair: urljoin(*pair))


def keys(name, links):
    beside(f"`dedup_key`, {name}", links, urlcrack.dedup_key, "w3lib's `canonicalize_url`", canonicalize_url)


def domains(name, links):
    # It remembers hosts, so each comes once.
    links = list({urlcrack.URL(link).hostname: link for link in links}.values())
    theirs = lambda link: extract_domain(link).top_domain_under_public_suffix  # noqa: E731
    beside(f"`registrable`, {name}", links, urlcrack.registrable, "tldextract", theirs)


def building(name, links):
    parts = [
        {"scheme": "https", "host": url.hostname, "path": f"/users/{at} é", "query": {"q": f"a&b {at}", "page": "2"}}
        for at, url in enumerate(map(urlcrack.URL, links))
    ]
    theirs = lambda each: str(yarl.URL.build(**each))  # noqa: E731
    beside(f"`build`, {name}", parts, lambda each: urlcrack.build(**each), "yarl's `URL.build`", theirs)

    def by_template(each):
        host, path, query = each["host"], each["path"][7:], each["query"]
        return urlcrack.build(t"https://{host}/users/{path}?q={query['q']}&page={query['page']}")

    beside(f"`build` by t-string, {name}", parts, by_template, "yarl's `URL.build`", theirs)


def international_hosts():
    links = generated("non-ASCII", 4000)
    ours, *theirs = side_by_side(
        [lambda link, kind=kind: str(kind(link)) for kind in (urlcrack.URL, yarl.URL, ada_url.URL)], links
    )
    for peer, seconds in zip(("yarl", "ada-url"), theirs, strict=True):
        row("`URL` with a non-ASCII host", peer, ours, seconds)


def first_url():
    scripts = ["pass", *(f"import {name}; str({name}.URL('https://a.example/b?c'))" for name in ("urlcrack", "yarl"))]
    bare, ours, theirs = map(min, zip(*([start_up(script) for script in scripts] for _ in range(10)), strict=True))
    row("The import and a first `URL`", "yarl", ours - bare, theirs - bare)


def _all_can_read(link):
    url = link.startswith(("http://", "https://")) and try_url(link)
    return url and re.fullmatch("[a-z0-9.-]+", url.hostname)


def main():
    real = [link for link in ordinary() if _all_can_read(link)]
    for measure in (editing, resolving, keys, domains, building):
        measure("ordinary links", real)
        measure("mixed links", mixed(10_000))
    keys("each with a tracker", [link for link in mixed(20_000) if "utm_" in link])
    international_hosts()
    first_url()
