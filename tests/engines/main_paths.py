"""The page's main paths in Firefox and WebKitGTK. pytest takes this file only by name, as `build.py verify` gives it."""

import base64
import json

import pytest

from engines.drivers import firefox, screen, until, webkit
from engines.page import Page
from helpers.browsing import DIST, served
from helpers.images import code, saved, screenshot
from helpers.pdfs import INVOICE, invoice
from helpers.samples import WRAPPED


@pytest.fixture(params=[firefox, webkit], ids=lambda engine: engine.__name__)
def page(request, tmp_path):
    with screen() as display, request.param(display, tmp_path) as send:
        page = Page(send, display, tmp_path)
        yield page
        (tmp_path / "last.png").write_bytes(base64.b64decode(send("TakeScreenshot", full=False)))
        print(f"A screenshot is in {tmp_path}.")
        assert page.faults() == []


@pytest.fixture
def site():
    with served(DIST.parent) as address:
        yield address + "dist/"


def cracks(page):
    page.click("Crack")
    page.type("URL", WRAPPED["nested"])
    page.shows("evil.example", "Destination")


def scans_a_pdf(page):
    """Two of its links are QR codes on its pages, and a third is one in an attached picture."""
    (page.home / "invoice.pdf").write_bytes(invoice())
    page.click("Scan")
    page.choose("Files to scan", page.home / "invoice.pdf")
    for host in ("false.example", "drawn.example", "pictured.example", "attached.example"):
        page.shows(host)


def test_crack(page, site):
    page.open(site)
    cracks(page)
    page.type("URL", "https://good.example\\@evil.example/")
    page.shows("good.example", "Destination")
    page.shows("as part of a user name")


def test_scan_of_a_pdf_and_its_download(page, site):
    page.open(site)
    scans_a_pdf(page)
    rows = json.loads(page.downloaded("Export JSON", "*.json").read_bytes())
    assert {row["link"]: row["where"] for row in rows} == {url: f"invoice.pdf › {at}" for url, at in INVOICE.items()}


def test_the_clipboard_takes_a_link_in_and_out(page, site):
    page.open(site)
    page.set_clipboard(b"https://www.google.com/url?q=https://pasted.example/a")
    page.paste("URL")
    page.shows("pasted.example", "Destination")
    page.click("Copy defanged")
    until(lambda: page.clipboard() == "hxxps[:]//pasted[.]example/a", "the copy")


def test_scan_copies_its_list(page, site):
    page.open(site)
    page.click("Scan")
    page.type("Text to scan", "See https://listed.example/ today.")
    page.shows("listed.example")
    page.click("Copy list")
    until(lambda: page.clipboard().strip() == "https://listed.example/", "the copy")


@pytest.mark.parametrize("page", [firefox], indirect=True)
def test_a_pasted_screenshot(page, site):
    """WebKitGTK tells a page nothing of a picture that is pasted."""
    page.open(site)
    page.set_clipboard(saved(screenshot(code("https://code.example/a"))), "image/png")
    page.paste("URL")
    page.shows("code.example", "Destination")


def test_it_works_with_the_server_gone(page):
    with served(DIST) as address:
        page.open(address)
        page.shows("Works offline.")
    page.open("about:blank")
    page.open(address)
    cracks(page)
    scans_a_pdf(page)


def test_the_single_file(page):
    with served(DIST) as address:
        page.open(address)
        file = page.downloaded("Download as one file", "*.html")
    assert file.read_bytes() == (DIST / "urlcrack.html").read_bytes()
    page.open(file.as_uri())
    cracks(page)
    scans_a_pdf(page)
