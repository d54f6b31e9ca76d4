"""What opening a link does. The inputs are model-written and model-labelled."""

import pytest

from helpers.wrapping import b64
from urlcrack import crack

AUTHORIZE = "https://login.microsoftonline.com/common/oauth2/v2.0/authorize?client_id=a&redirect_uri="


def worst(code, url):
    return next((finding for finding in crack(url).findings if finding.code == code), None)


def severity(code, url):
    finding = worst(code, url)
    return finding and finding.severity


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        *((f"https://a.example/a.{each}", "warning") for each in ("exe", "MSI", "hta", "lnk", "iso", "e%78e", "scr.")),
        ("https://a.example/get?file=a.vbs", "warning"),
        ("https://github.com/a/b/releases/download/1/a.exe", "warning"),
        ("https://a.example/a.pdf.zip", "warning"),
        ("https://a.example/a.pdf%20%20%20.exe", "danger"),
        ("https://a.example/invoice.pdf.js", "danger"),
        ("https://a.example/Invoice_114.js", "warning"),
        ("https://a.example/photos.zip.exe", "danger"),
        ("https://files.slack.com/files-pri/a/a.exe", "warning"),
        ("https://github.com/a/b/blob/main/a.bat?raw=true", "warning"),
        ("https://github.com/a/b/blob/main/a.bat", None),
        ("https://a.example/libs/viewer.pdf.js", None),
        ("https://a.example/js/invoice.js", None),
        ("http://203.0.113.5/a.exe", "danger"),
        ("https://www.python.org/a.exe", "note"),
        *((f"https://a.example/{each}", None) for each in ("a.js", "a.zip", "cgi-bin/a.exe", "b.com", "exe", "a.pdf")),
    ],
)
def test_risky_download(url, expected):
    assert severity("risky-download", url) == expected


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("file://evil.example/s/a", "warning"),
        ("file:////evil.example/s/a", "warning"),
        ("file://evil.example@SSL/DavWWWRoot/a", "warning"),
        (r"\\evil.example@80\s\a", "warning"),
        ("davs://evil.example/a", "warning"),
        ("ms-word:ofe|u|https://evil.example/a.docx", "warning"),
        ("itms-services://?action=download-manifest&url=https://evil.example/a.plist", "warning"),
        (r"search-ms:query=a&crumb=location:\\evil.example\s", "danger"),
        (r"search:crumb=location:\\evil.example", "danger"),
        ("ms-appinstaller:?source=https://evil.example/a.msix", "danger"),
    ],
)
def test_remote_open_names_the_host(url, expected):
    finding = worst("remote-open", url)
    assert (finding.severity, "evil.example" in finding.title) == (expected, True)


def test_local_files_and_inner_shares_are_no_alarm():
    urls = ["file:///C:/a.txt", "file://localhost/a", "file://server/a", "smb://10.0.0.2/a"]
    assert [severity("remote-open", url) for url in urls] == [None, None, "note", "note"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        (AUTHORIZE + "https://app.example/cb", "note"),
        (AUTHORIZE + "https://app.example/cb&scope=openid+Mail.Read", "warning"),
        (AUTHORIZE + "https://app.example/cb&prompt=none", "warning"),
        (AUTHORIZE + "https://app.example/cb&prompt=none&scope=openid+profile", "note"),
        (AUTHORIZE + "https://ann.pages.dev/", "note"),
        (AUTHORIZE + "https://xkqzvbnwp.pages.dev/", "warning"),
        (AUTHORIZE + "https://paypal-login.pages.dev/", "warning"),
        (AUTHORIZE + "http://203.0.113.5/", "warning"),
        (AUTHORIZE + "https://www.office.com/&scope=Mail.Read", None),
        (AUTHORIZE + "http://localhost:8000/", None),
        ("https://id.a.example/?client_id=a&redirect_uri=https://app.a.example/", None),
        ("https://idp.example/?wa=wsignin1.0&wreply=https://app.example/", "note"),
        ("https://microsoft.com/devicelogin", "note"),
    ],
)
def test_sign_in_handoff(url, expected):
    assert severity("sign-in-handoff", url) == expected


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        *((each, "warning") for each in ("x/$a@b.example", "x*a%40b.example", "#!a@b.example", "x/%24a@b.example")),
        (f"x/~{b64('alice@b.example')}", "warning"),
        (f"unsubscribe?u={b64('alice@b.example')}", "note"),
        (f"email/manage?u={b64('alice@b.example')}", "note"),
        ("#/unsubscribe?email=a@b.example", "note"),
        ("unsubscribe#a@b.example", "warning"),
        *((each, None) for each in ("~pat/logo@2x.png", "$metadata", "pkg@1.2.3", "a!b")),
    ],
)
def test_the_readers_address(tail, expected):
    assert severity("reveals-recipient", f"https://a.example/{tail}") == expected


def test_an_ip_logger_is_a_warning():
    assert severity("ip-logger", "https://iplogger.org/2abc") == "warning"
