"""Whose name a link imitates. The inputs are model-written and model-labelled."""

import random
import string

import pytest

from helpers.faults import cases, check
from urlcrack import HostList, crack
from urlcrack.catalog.brands import brand_words
from urlcrack.syntax.hosts import read_host


def found(text, **context):
    url = text if "://" in text else f"https://{text}"
    return {f"{finding.code}:{finding.severity}" for finding in crack(url, **context).findings}


def alarms(text, **context):
    return {each for each in found(text, **context) if not each.endswith(":note")}


@pytest.mark.parametrize("case", cases("imitation.jsonl") + cases("names.jsonl"), ids=lambda case: case["kind"])
def test_cases(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize(
    ("expected", "links"),
    [
        ("lookalike-host:warning", "micosoft.com micorsoft.com paypall.com netflixx.net coinbace.com gmial.com"),
        (
            "lookalike-host:warning",
            "gamil.com arnazon.com app1e.com g00gle.com vvellsfargo.com pay-pal.com lnstagram.cm",
        ),
        ("lookalike-host:warning", "roblox.com.bi paypal.tk usps.top amazon.icu steamcommunnlty.com"),
        ("lookalike-host:danger", "gøøgle.com paypał.com faceƀook.com netfłix.com ɡoogle.com coinbàse.com"),
        ("lookalike-host:warning", "0ffice.com offlce.com 0ffice365.com dh1.com up5.com 1ive.com z00m.us 5lack.com"),
        ("brand-in-host:warning", "0ffice-mail.net dh1-parcel.com dh1.shipnotice.com up5-tracking.com"),
        ("brand-in-host:warning", "outlook.shipnotice.com/owa/auth/logon.aspx chase.a.example/Sign-In"),
        ("brand-in-host:warning", "ups.a.example/l%6Fgin amazon-ship.example/ap/signin netflix-fans.com/login"),
        ("lookalike-host:note", "netflix.de microsoft.github.io paypl.de"),
        ("brand-in-host:warning", "paypal.evil.example usps-parcel.com myuspstracking24.com wells-fargo-help.com"),
        ("brand-in-host:warning", "apple-login.com chase-verify.net netflix-fans.top metamsk-wallet.pages.dev"),
        ("brand-in-host:note", "netflix-fans.com instagramtips.org"),
        ("odd-name:warning", "xkqzvbnwp.top 8812735.cc mailbox-verify.com webmail-fix.site garden.cfd/paypal"),
        ("odd-name:warning", "qntcwpzslbhxo.work ctnqbyvpkzxhw.com gov.monrey.xyz"),
        ("brand-in-host:warning", "ledger-desk.top paypal-login.b2clogin.com paypal.com.s3.amazonaws.com"),
        ("cms-folder:warning", "a.example/wp-admin/22/auth/login.php"),
        ("domain-decoy:warning", "paypal.de.ann.github.io bank.com.ann.pages.dev harvard.edu.evil.com"),
        ("brand-in-path:warning", "a.example/paypal/login.php a.example/x/netflix/account/signin.html"),
        ("cms-folder:warning", "a.example/wp-includes/js/x/ a.example/wp-content/uploads/2024/index.html"),
        ("cms-folder:warning", "a.example/.well-known/pki-validation/x/a.php a.example/wp-admin/css/a.php"),
        ("bare-address:warning", "http://203.0.113.5/login.php http://203.0.113.5/paypal/"),
    ],
)
def test_each_kind(expected, links):
    assert [link for link in links.split() if expected not in found(link)] == []


@pytest.mark.parametrize(
    "links",
    [
        "apple-orchard.com pineapple.com purchase.com steam-cleaning.co.uk amazon-river-tours.com chase-farm.org",
        "apple-orchard.com/account/login booking.hotel-sonne.de/login office.a.example/login db5.shipnotice.com",
        "outlook.shipnotice.com amazon.a.example/blog/login outlook.a.example/login.png dhi.com brno.example",
        "finance.com pcloud.com ledger-cli.org booking.hotel-sonne.de visa-application.org login.orange-county.com",
        "paypal.co.uk amazon.com.be google.com.bi login.microsoftonline.com www.paypalobjects.com irs.gov dhl.de",
        "login.acme.com accounts.acme.io/auth/google acme.com/google/login acme.com/paypal/oauth/callback",
        "acme.com/blog/how-to-fix-paypal-login-problems acme.com/wp-content/uploads/a.pdf garden.shop/account/login",
        "a.example/.well-known/acme-challenge/abc a.example/wp-content/plugins/x/ajax.php http://203.0.113.5/",
        "secure-login.example xkqzvbnwp.example click.email.acme.com/?qs=abc url1234.acme.com/ls/click",
        "paypal.my.salesforce.com outlook.office.com.mcas.ms www.nature.com.ezproxy.ox.ac.uk aules.edu.gva.es",
        "ticketmobile.b2clogin.com omanpost.docswallet.com sharepoint.acme.com acme.com/checkout/paypal/verify",
        "acme.com/wp-admin/network/sites.php acme.com/wp-admin/post.php angstschweiss.de sso.ruhr-uni-bochum.de",
        "postgres://db.c9akciq32x7z.eu-west-1.rds.amazonaws.com/login android-app://com.paypal.android/",
    ],
)
def test_honest_names_raise_no_alarm(links):
    assert {link: alarms(link) for link in links.split() if alarms(link)} == {}


def test_the_catalog_has_enough_brands_and_their_own_domains_are_quiet():
    brands = {word.brand for word in brand_words().values()}
    assert len(brands) >= 300
    domains = [domain.replace("**", "de").replace("*", "de") for brand in brands for domain in brand.domains]
    assert [domain for domain in domains if not read_host(domain).tld_exists or alarms(domain)] == []


def test_a_finding_names_the_brand_and_the_real_site_and_lights_up_the_word():
    report = crack("https://secure.paypa1-login.example.net/")
    (finding,) = report.findings
    assert all(words in finding.message for words in ("PayPal", "paypal.com", "the site is example.net"))
    assert [report.text[start:end] for start, end in finding.spans] == ["paypa1"]


@pytest.mark.parametrize(
    ("url", "code", "lit"),
    [
        ("https://Wells-Fargo-help.com/", "brand-in-host", ["Wells-Fargo"]),
        ("https://www.bank.com.evil.example/", "domain-decoy", ["bank.com"]),
        ("https://www.xkqzvbnwp.top/", "odd-name", ["xkqzvbnwp"]),
        ("https://www.signin.weebly.com/paypal/", "shared-host", ["signin", "paypal"]),
        ("https://sites.google.com/view/ann/home", "shared-host", ["sites.google.com", "ann"]),
        ("search-ms:query=a&crumb=location:%5C%5Cevil.example%5Cs", "remote-open", ["evil.example"]),
    ],
)
def test_what_was_seen_lights_up(url, code, lit):
    finding = next(each for each in crack(url).findings if each.code == code)
    assert [url[start:end] for start, end in finding.spans] == lit


def test_a_guess_is_judged_too():
    assert "brand-in-host:warning" in found("a.example/?x=https://paypal-login.evil.example/")


def one_edit_from(name):
    cuts = [(name[:at], name[at:]) for at in range(len(name) + 1)]
    edits = {a + letter + b[skip:] for a, b in cuts for letter in string.ascii_lowercase + "0" for skip in (0, 1)}
    return (edits | {a + b[1:] for a, b in cuts} | {a + b[1::-1] + b[2:] for a, b in cuts}) - {name}


def test_every_lookalike_of_a_protected_name_is_a_danger():
    protect = HostList("northwind.com")
    lookalikes = [f"{name}.com" for name in one_edit_from("northwind")]
    lookalikes += [
        "northwind.net",
        "north-wind.com",
        "north.wind.com",
        "nørthwınd.com",
        "morthwimd.com",
        "northwindcom.com",
    ]
    lookalikes += ["northwind-login.example", "northwind.evil.example", "mynorthwindhr.com", "n0rthwind.pages.dev"]
    lookalikes += ["hrnorthwind.com", "northuuind.com", "morthwincl.com"]
    assert [
        lookalike for lookalike in lookalikes if "lookalike-host:danger" not in found(lookalike, protect=protect)
    ] == []


def test_protected_domains_and_strangers_are_no_lookalikes():
    protect = HostList("northwind.com northwind.de login.fabrikam.com sports.example paypal-partner.top 10.0.0.0/8")
    quiet = "www.northwind.com northwind.de www.fabrikam.com southwind.com motorsports.com paypal-partner.top"
    assert [link for link in quiet.split() if found(link, protect=protect)] == []
    assert found("northwind.sharepoint.com", protect=protect) == {"lookalike-host:note", "shared-host:note"}


def test_a_long_protect_list_finds_each_lookalike_and_no_stranger():
    rng = random.Random(1)
    names = ["bank" + "".join(rng.choices(string.ascii_lowercase, k=7)) for _ in range(1200)]
    protect = HostList(" ".join(f"{name}.com" for name in names[:1000]))

    def is_lookalike(name):
        return "lookalike-host:danger" in found(f"{name}.com", protect=protect)

    assert all(is_lookalike(name[:-1]) for name in names[:1000:5])
    assert not any(map(is_lookalike, names[1000:]))
