"""The user's own names in other people's hosts and paths. The inputs are model-written and model-labelled."""

import pytest

from helpers.commands import urlcrack
from urlcrack import HostList, crack
from urlcrack.bridge.lists import set_lists
from urlcrack.bridge.session import Session

OWN = HostList("northwind-traders.com")


def finding_on(link, protect=OWN):
    return next((each for each in crack(f"https://{link}", protect=protect).findings if "your" in each.title), None)


@pytest.mark.parametrize(
    ("severity", "links"),
    [
        ("warning", "northwind-traders.blogspot.com/p/login.html northwindtraders.azurewebsites.net/signin"),
        ("warning", "northwindtraders.z13.web.core.windows.net/#ann@a.example northwindtraders-login.sharepoint.com"),
        ("warning", "sites.google.com/view/northwind-traders/login sites.google.com/view/NorthwindTraders-SSO"),
        ("warning", "storage.googleapis.com/a1/northwind-traders/login.html sites.google.com/view/northwind-tradrs"),
        ("warning", "s3.amazonaws.com/northwind-traders/index.html?e=ann@a.example"),
        ("warning", "bad.example/northwind-traders.com/login bad.example/owa/n0rthwind%2Dtraders.com/"),
        ("warning", "203.0.113.5/northwindtraders/logon.aspx zzzz.games/northwind-traders.com/login"),
        ("note", "northwind-traders.blogspot.com northwindtraders-api.azurewebsites.net/v1"),
        ("note", "northwindtraders-admin.sharepoint.com northwindtraders.okta.com/login northwindtraders.personio.de"),
        ("note", "northwindtraders.zendesk.com/auth/v2/login northwind-traders-com.mail.protection.outlook.com"),
        ("note", "sites.google.com/view/northwind-traders storage.googleapis.com/northwind-traders/logo.png"),
        ("note", "northwind-traders-assets-prod.s3.amazonaws.com/a.png zzzz.games/northwind-traders/login"),
        ("danger", "n0rthwindtraders.sharepoint.com nørthwindtraders.sharepoint.com northwindtraders.weebly.com"),
        ("danger", "northwind-traders-payroll.blogspot.com northwindtraders.zzzz.games"),
        (None, "bad.example/northwind-traders.com/about bad.example/verify/ann@northwind-traders.com"),
        (None, "login.microsoftonline.com/northwind-traders.com/oauth2/authorize github.com/northwind-traders/login"),
        (None, "www.northwind-traders.com/northwind-traders/login"),
    ],
)
def test_what_the_name_is_worth_in_each_place(severity, links):
    found = {link: (finding := finding_on(link)) and finding.severity for link in links.split()}
    assert found == dict.fromkeys(found, severity)


@pytest.mark.parametrize(
    ("host", "reason"),
    [
        ("northwindtraders.com", "is the same but for a hyphen."),
        ("northwindtraders.net", "is the same but for a hyphen, under another TLD."),
        ("northwind-traders.net", "is the same under another TLD."),
        ("northwind-traders.pages.dev", "is the same on a shared host."),
        ("northwind.traders.com", "is yours, split by a dot."),
        ("northwind-traders.evil.example", "has yours as a subdomain."),
        ("northwind-traders-hr.com", "has yours within a longer name."),
        ("northwind-tradrs-hr.com", "has a misspelling of yours within a longer name."),
        ("xn0rthwindtradersx.com", "has a look-alike of yours within a longer name."),
    ],
)
def test_the_reason_is_true(host, reason):
    assert finding_on(host).detail.endswith(f"its name {reason}")


@pytest.mark.parametrize(
    ("link", "nearest"),
    [
        ("northwindtraders.de", "northwind-traders.de"),
        ("northwind-traders.co", "northwind-traders.com"),
        ("northwind-traders.net", "northwind-traders.com"),
        ("northwind-traders-login.com", "northwind-traders.com"),
        ("northwind-login.com", "northwind.com"),
        ("bad.example/northwind-traders.de/login", "northwind-traders.de"),
    ],
)
def test_the_nearest_domain_is_named(link, nearest):
    protect = HostList("northwind.com northwind-traders.com northwind-traders.de")
    assert finding_on(link, protect).title.endswith(f"your {nearest}.")


def test_a_known_site_is_not_excused():
    assert finding_on("www.debian.org", HostList("debiam.org")).severity == "danger"


def test_a_sign_in_word_within_the_own_name_is_no_second_sign():
    protect = HostList("securefreight.com")
    assert finding_on("bad.example/securefreight/prices", protect) is None
    assert finding_on("securefreight.blogspot.com", protect).severity == "note"


def test_a_listed_page_on_a_shared_host_does_not_protect_the_hosts_name():
    protect = HostList("northwind.com sites.google.com/view/northwind")
    assert finding_on("gooogle.com", protect) is finding_on("sites.google.com/view/northwind/login", protect) is None


def test_an_entry_that_protects_nothing_says_so(tmp_path):
    text = "Contoso\nco.uk\nnorthwind.com\n10.0.0.0/8"
    (file := tmp_path / "own.txt").write_text(text)
    complaints = urlcrack("crack", "--protect", file, "--block", file, "https://a.example/")[2].splitlines()
    summary = set_lists(Session(), {"protect": [text], "block": [text]})
    for messages in (complaints, summary["protect"]["ineffective"]):
        word, suffix = sorted(messages)
        assert "“Contoso” protects no name" in word
        assert "contoso.com" in word
        assert "“co.uk” protects no name" in suffix
    assert summary["block"]["ineffective"] == []
