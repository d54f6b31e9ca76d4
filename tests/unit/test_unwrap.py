import re

import pytest

from helpers.samples import TARGET, TRICKY, WRAPPED
from helpers.wrapping import HINTING, JWT, MAKERS, PARTICULAR, SHAPES, UNKNOWABLE, b64, in_json, packed, pct
from urlcrack import crack
from urlcrack.catalog.sites import SITES, WRAPPERS
from urlcrack.catalog.tables import names_in
from urlcrack.text import limits

GOOD, EVIL = "https://good.example/", "https://evil.example/"
EXAMPLES = {name: make(TARGET) for name, make in MAKERS.items()} | UNKNOWABLE | HINTING
EXAMPLES |= {name: url for name, (url, _) in PARTICULAR.items()}


@pytest.mark.parametrize("name", WRAPPED)
def test_wrapped_links(name):
    assert crack(WRAPPED[name]).destination == (TARGET, "evil.example", "decoded")


def test_every_wrapper_has_an_example():
    assert sorted(EXAMPLES) == sorted(wrapper.name for wrapper in WRAPPERS)
    assert sorted(SHAPES) == sorted(site.name for site in SITES if site.tracker_shape)


@pytest.mark.parametrize("name", MAKERS)
def test_each_wrapper(name):
    assert [(hop.url, hop.via) for hop in crack(EXAMPLES[name]).chain] == [
        (EXAMPLES[name], None),
        (TARGET, name),
    ]


@pytest.mark.parametrize(
    "spoof",
    [
        r"\1\2.\3.attacker.example",
        r"\1\2.\3@attacker.example",
        r"\1attacker.example\\@\2.\3",
        r"\1\2x.\3",
        r"\1\2.zip",
    ],
)
def test_a_look_alike_host_is_not_the_wrapper(spoof):
    for example in EXAMPLES.values():
        url = re.sub(r"(https://)([^/?]+?)\.((?:com?\.)?[a-z]+)(?=[/?])", spoof, example, count=1)
        report = crack(url)
        assert report.destination == (url, report.link.url.hostname, "direct")


def test_there_are_200_services_each_with_a_source():
    assert sum(bool(site.wrappers) for site in SITES) >= 200
    assert all(wrapper.source for wrapper in WRAPPERS)


@pytest.mark.parametrize(
    ("url", "target"),
    [
        *PARTICULAR.values(),
        ("https://www.bing.com/ck/a?!&&u=a1" + b64("/images/search?q=a"), "https://www.bing.com/images/search?q=a"),
        ("https://www.youtube.com/attribution_link?u=/watch%3Fv%3Da", "https://www.youtube.com/watch?v=a"),
        (f"https://m.facebook.com/l.php?u={pct(EVIL)}&h=A", EVIL),
        ("https://evil-example.turbopages.org/s/evil.example/s/a", EVIL + "s/a"),
        ("https://translated.turbopages.org/proxy_u/en-ru.1/evil.example/a", "http://evil.example/a"),
        ("https://click.pstmrk.it/2sm/evil.example%2F/a/b", EVIL),
        ("https://t.dripemail2.com/c/" + in_json("url", JWT)(EVIL), EVIL),
        (f"https://ad.doubleclick.net/ddm/clk/1;2;h?{pct(EVIL)}", EVIL),
        (f"https://click.linksynergy.com/fs-bin/stat?id=a&RD_PARM1={pct(pct(EVIL))}", EVIL),
        ("https://shareasale.com/r.cfm?b=1&urllink=evil%2Eexample%2F", EVIL),
        (f"https://www.dpbolvw.net/click-1-2?url={pct(EVIL)}", EVIL),
        (f"https://www.anrdoezrs.net/links/1/type/dlg/{EVIL}?url={GOOD}", f"{EVIL}?url={GOOD}"),
        (f"https://click.icptrack.com/icp/rclick.php?destination={pct(EVIL)}", EVIL),
        (f"https://can01.safelinks.protection.partner.outlook.cn/?url={pct(EVIL)}", EVIL),
        (
            f"https://staticsint.teams.cdn.office.net/evergreen-assets/safelinks/1/atp-safelinks.html?url={pct(EVIL)}",
            EVIL,
        ),
        (MAKERS["SparkPost"](EVIL + "a" * 300), EVIL + "a" * 300),
    ],
    ids=lambda text: text[8:40],
)
def test_other_forms_that_real_links_have(url, target):
    assert crack(url).destination[::2] == (target, "decoded")


@pytest.mark.parametrize("url", [*HINTING.values(), "https://l.de-1.a.mimecastprotect.com/l?domain=evil.example&t=A"])
def test_a_target_without_proof_is_a_hint(url):
    assert crack(url).destination == (None, "evil.example", "hint")


@pytest.mark.parametrize(
    "page",
    [
        "mandrillapp.com/docs/",
        "shoutout.wix.com/so/1aBc",
        "mailtrack.io/en/pricing",
        "abc.soundestlink.com/image/newsletter/1",
        "shop.cmail19.com/t/ViewEmail/d/12",
        "outlook.office.com/mail/inbox",
        "www.linkedin.com/jobs/",
        "gitee.com/a/b",
        "rss.feedsportal.com/c/1/f/2/index.rss",
        "www.avantlink.com/signup",
        "t.me/somebody",
        "bit.ly/",
        "goo.su/",
        "r20.rs6.net/",
    ],
)
def test_an_ordinary_page_on_a_wrappers_host_is_direct(page):
    assert crack("https://" + page).destination.certainty == "direct"


def test_every_shortener_of_the_table_is_opaque():
    urls = [f"https://{host}/a1B2" for host in [*names_in("shorteners"), "www.goo.su", "hotm.art", "shop.page.link"]]
    assert [url for url in urls if crack(url).destination.certainty != "opaque"] == []


@pytest.mark.parametrize(
    ("path", "service"),
    [
        ("ls/click?upn=a", "SendGrid"),
        ("mk/cl/f/a", "Brevo"),
        ("tr/cl/a", "Brevo"),
        *((path, name) for name, path in SHAPES.items()),
    ],
)
def test_an_opaque_shape_on_a_customers_domain_is_named(path, service):
    report = crack("https://links.shop.example/" + path)
    assert report.destination[1:] == ("links.shop.example", "direct")
    assert service in report.about.summary


@pytest.mark.parametrize("name", UNKNOWABLE)
def test_what_cannot_be_known_is_said_so(name):
    expected = {"FortiMail": (UNKNOWABLE[name], "gw.corp.example", "direct")}
    assert crack(UNKNOWABLE[name]).destination == expected.get(name, (None, None, "opaque"))


@pytest.mark.parametrize(
    "url",
    [
        UNKNOWABLE["FortiMail"],
        f"https://email.shop.example/c/{packed('l=' + pct(EVIL))}",
        MAKERS["SparkPost"](EVIL).replace("go.sparkpostmail1.com", "click.shop.example"),
        MAKERS["Wix ShoutOut"](EVIL).replace("shoutout.wix.com", "www.shop.example"),
        MAKERS["Exponea (Bloomreach)"](EVIL).replace("cdn.eu1.exponea.com", "link.shop.example"),
        MAKERS["Sailthru"](EVIL).replace("cb.sailthru.com", "link.shop.example"),
        f"https://shop.example/out?to={pct(EVIL)}",
        f"https://shop.example/?r={b64(EVIL)}",
    ],
)
def test_a_guess_never_becomes_the_destination(url):
    report = crack(url)
    assert report.destination.url == url
    assert [guess.url for guess in report.guesses] == [EVIL]
    assert "redirect-parameter" in [finding.code for finding in report.findings]


@pytest.mark.parametrize(
    "url",
    [
        f"https://www.google.com/url?q={GOOD}&q={EVIL}",
        f"https://www.google.com/url?q={GOOD}&url={EVIL}",
        f"https://a.safelinks.protection.outlook.com/?url={pct(GOOD)}&%75rl={pct(EVIL)}",
        f"https://a.safelinks.protection.outlook.com/?url={pct(GOOD)}&URL={pct(EVIL)}",
        f"https://www.google.com/url?q={GOOD}&url=evil.example",
        f"https://protect2.fireeye.com/url?u={GOOD}&u={EVIL}",
        f"https://r.search.yahoo.com/RU={pct(GOOD)}/RK=1/RU={pct(EVIL)}/RK=2",
        "https://clicktime.symantec.com/t?u=https://evil.example%2F@good.example/",
    ],
)
def test_rival_targets_are_both_shown(url):
    report = crack(url)
    assert report.destination == (None, None, "opaque")
    assert {guess.host for guess in report.guesses} == {"good.example", "evil.example"}


@pytest.mark.parametrize(
    "template",
    [
        "protect2.fireeye.com/url?k=1&u={}",
        "link.edgepilot.com/x/a?u={}",
        "urlsand.esvalabs.com/?u={}&e=1&h=2",
        "clicktime.symantec.com/t?u={}",
    ],
)
def test_raw_targets_keep_their_own_query(template):
    assert crack("https://" + template.format(TARGET)).destination.url == TARGET


def test_a_link_handed_to_a_program_is_a_guess():
    report = crack("ms-word:ofe|u|" + TARGET)
    assert (report.destination.host, [guess.url for guess in report.guesses]) == (None, [TARGET])


def test_dot_segments_count_as_a_browser_applies_them():
    assert crack("https://www.google.com/amp/s/good.example/../evil.example/").destination.host == "evil.example"
    assert crack(f"https://www.google.com/url/../search?q={EVIL}").destination.host == "www.google.com"


@pytest.mark.parametrize(
    "url",
    [
        "https://eu.protection.sophos.com/?d=good.example&u=%%%",
        "https://urldefense.com/v3/__https://a.example/*__;!!x",
        "https://urldefense.com/v3/__https://a.exam",
        "https://a-example.translate.goog/?_x_tr_hp=b&_x_tr_hp=c",
        "https://www.google.com/url?q=/search",
        "https://news.google.com/articles/CBMié",
        f"https://substack.com/redirect/2/{b64('[' * 99_999)}.x",
    ],
    ids=range(7),
)
def test_a_damaged_wrapper_is_opaque(url):
    assert crack(url).destination.certainty == "opaque"


@pytest.mark.parametrize("start", ["web.archive.org/web/20200102030405/", "www.researchgate.net/deref/"])
def test_a_relative_target_in_the_path_does_not_grow_without_end(start):
    report = crack(f"https://{start}htt%//a/b")
    assert (report.destination.certainty, report.guesses) == ("opaque", ())


def test_the_limit_on_layers():
    at_limit = "https://href.li/?" * limits.WRAPPER_LAYERS + EVIL
    assert crack(at_limit).destination.url == EVIL
    beyond = crack("https://href.li/?" + at_limit)
    assert beyond.destination.certainty == "opaque"
    assert "limit-reached" in [finding.code for finding in beyond.findings]


def test_safe_links_reveals():
    assert dict(crack(WRAPPED["safelinks"]).chain[0].reveals) == {
        "recipient": "alice@corp.example",
        "message id": "0a1b2c3d4e5f60718293a4b5c6d7e8f9",
        "tenant": "11112222-3333-4444-5555-666677778888",
        "time": "2024-04-29 15:06:40 UTC",
    }


def test_a_wrapped_link_copied_from_html_gets_an_offer():
    report = crack(TRICKY["html-escaped"])
    assert (report.destination.url, report.repairs) == (TARGET, ())
    assert [offer.text for offer in report.offers] == [WRAPPED["safelinks"]]


@pytest.mark.parametrize(
    "start",
    [
        "www.google.com/amp/",
        "www.google.com/amp/s/",
        "a.cdn.ampproject.org/c/s/",
        "translated.turbopages.org/proxy_u/en-ru/",
    ],
)
def test_a_whole_url_where_a_host_belongs_is_a_lead_and_not_the_host_https(start):
    report = crack(f"https://{start}{EVIL}").to_dict()
    assert report["destination"]["certainty"] == "opaque"
    assert "evil.example" in [guess["host"] for guess in report["guesses"]]
