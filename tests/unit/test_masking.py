"""Tickets lose their secrets and keep their evidence."""

import json

import pytest

from helpers.faults import cases, check
from helpers.service_links import WITH_PUBLIC_IDS, WITH_SECRETS, filled
from helpers.showing import on_screen, shared, ticket
from helpers.wrapping import MAKERS, b64, pct
from urlcrack import crack, defang

SHAPES = WITH_SECRETS | WITH_PUBLIC_IDS


@pytest.mark.parametrize("case", cases("masking.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize("shape", SHAPES.values(), ids=SHAPES)
def test_a_service_s_secrets_go_and_its_public_ids_stay(shape):
    url, secrets, public = filled(shape)
    texts = [ticket(url), json.dumps(shared(url=url)), json.dumps(shared("scan", text=f"See {url} now."))]
    if url.startswith("https:"):
        texts += [ticket(defang(url)), ticket(MAKERS["Microsoft Safe Links"](url))]
    assert [(secret, text) for text in texts for secret in secrets if secret in text] == []
    assert [(value, text) for text in texts for value in public if value not in text] == []


@pytest.mark.parametrize(
    "url",
    [
        "https://a.example/games/harrypotterandthephoenix/vampirethemasqueraderpg/",
        "https://a.example/2026/01/how-to-reset-your-password-in-5-steps/comments",
        "https://a.example/verify/step2/account",
        "https://a.example/wiki/Category:Cities:France",
        "https://www.linkedin.com/feed/update/urn:li:activity:7123456789012345678",
        "https://login.secret.example:8443/a",
        "auth.bad.example:8443/owa/login.php",
        "auth:8443/owa/login.php",
        "https://a.example/?stopwords=the&bypass=cache&compass=north",
        "https://a.example/?u=" + b64("https://evil.example/landing"),
    ],
)
def test_a_link_without_a_secret_stays_whole(url):
    assert "Nothing was masked." in ticket(url)


@pytest.mark.parametrize(
    "url",
    [
        "https://a.example/user/bob/password/Winter2026",
        "https://a.example/?customerpass=Winter2026",
        "https://teams.microsoft.com/v2/?meetingjoin=true#/meet/234567890123?p=Winter2026&anon=true",
        "https://teams.microsoft.com/dl/launcher/launcher.html?url=" + pct("/_#/meet/234567890123?p=Winter2026"),
        "https://a.example/x/https://teams.microsoft.com/meet/234567890123?p=Winter2026",
        "https://a.example/reset/9f86d081884c7d659a2feaa0c55ad015.html",
        "https://a.example/rss/9f86d081884c7d659a2feaa0c55ad015/index.php",
    ],
)
def test_a_secret_is_masked_in_its_other_places(url):
    assert [secret for secret in ("Winter2026", "9f86d081") if secret in ticket(url)] == []


def test_a_token_in_a_nested_path_is_masked():
    assert "Zk3vQ8xLm2" not in ticket("https://a.example/login?next=" + pct("/invite/Zk3vQ8xLm2"))


def test_a_public_place_does_not_excuse_a_secret():
    text = ticket("https://drive.google.com/uc?id=ghp_Zk3vQ8xLm2Rt7YpW4nBc&access_token=hunter2")
    assert ("Zk3vQ8" in text, "hunter2" in text) == (False, False)


@pytest.mark.parametrize(
    "line",
    [
        "https://shop.example/login:bob:Tiger2026",
        "https://shop.example/:bob:Tiger2026",
        "https://shop.example:bob@corp.example:Tiger2026",
        "shop.example/a/b|bob@corp.example|Tiger2026",
        "http://203.0.113.9:8080:bob:Tiger2026",
        "203.0.113.9:8080:bob:Tiger2026",
        "https://shop.example/login?x=1&y=2:bob@corp.example:Tiger2026",
        "android://Zk3v==@com.shop.app/:bob:Tiger2026",
        "bob@corp.example:Tiger2026",
    ],
)
def test_the_password_of_a_stolen_login_is_in_no_view(line):
    views = on_screen(line) | {"ticket": ticket(line), "shared": json.dumps(shared("scan", text=f"Found:\n{line}\n"))}
    assert [name for name, view in views.items() if "tiger2026" in view.lower()] == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("G-482913 is your Google verification code.", "482913"),
        ("Your Steam Guard code is F7K2M", "F7K2M"),
        ("Ihr Bestätigungscode lautet 482 913", "482 913"),
        ("Use 4829 as your sign-in code", "4829"),
        ("您的验证码是482913", "482913"),
    ],
)
def test_a_one_time_code_is_masked(text, code):
    assert shared("scan", text=text)["fields"]["text"] == text.replace(code, "REDACTED")


@pytest.mark.parametrize(
    "text",
    ["Order 482913 has shipped", "Your promo code SAVE20 ends in 2026", "Your security code changed on 2026-01-02"],
)
def test_other_numbers_stay(text):
    assert shared("scan", text=text)["fields"]["text"] == text


def test_a_token_in_a_path_raises_no_alarm():
    assert crack(filled(WITH_SECRETS["Django"]).url).findings == ()


@pytest.mark.parametrize("name", ["passwd", "user_passwd"])
def test_passwd_on_plain_http_is_a_danger_as_password_is(name):
    assert [(each.code, each.severity) for each in crack(f"http://a.example/?{name}=Winter2026").findings] == [
        ("secret-in-url", "danger")
    ]
