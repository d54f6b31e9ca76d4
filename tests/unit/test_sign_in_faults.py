"""Why an OAuth request or a SAML message fails."""

import base64
import hashlib

import pytest

from helpers.faults import cases, check
from helpers.tokens import jwt, packed, saml
from urlcrack import build_query, crack, encode

# From RFC 7636, appendix B.
VERIFIER, CHALLENGE = "dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk", "E9Melhoa2OwvFrEMTJguCHaoeK1t8URWbuGJSstw-cM"
HASH = hashlib.sha256(VERIFIER.encode())
GOOD = {
    "response_type": "code",
    "client_id": "s6BhdRkqt3",
    "redirect_uri": "https://app.example/cb",
    "scope": "openid email",
    "state": "xyz",
    "code_challenge": CHALLENGE,
    "code_challenge_method": "S256",
}
NO_PKCE = {"code_challenge": None, "code_challenge_method": None}
CODES = ("oauth-request", "oauth-error", "saml-message", "not-yet-valid", "signature-fault", "token-fault")


def request(**changes):
    return "https://idp.example/authorize?" + build_query({k: v for k, v in (GOOD | changes).items() if v is not None})


def found(url):
    return [f"{each.severity}: {each.message}" for each in crack(url).findings if each.code in CODES]


def answer(*codes):
    statuses = "".join(f'<samlp:StatusCode Value="urn:oasis:names:tc:SAML:2.0:status:{code}"/>' for code in codes)
    return saml("Response", inner=statuses)


def redirect(value, rest=""):
    return f"https://idp.example/sso?SAMLRequest={value}{rest}"


@pytest.mark.parametrize(
    "url",
    [
        request(),
        request(state=None),
        request(**NO_PKCE),
        request(**NO_PKCE, state=None, nonce="n"),
        request(response_type="code id_token", nonce="n", response_mode="form_post"),
        request(response_type="id_token", nonce="n", response_mode="form_post"),
        *(
            request(redirect_uri=each)
            for each in ("http://127.0.0.1:51004/cb", "http://[::1]/", "http://localhost:3000", "com.example.app:/cb")
        ),
        request(code_challenge="REDACTED"),
        request().replace("&", "&amp;"),
        request() + "#wechat_redirect",
        "https://idp.example/authorize?client_id=a&response_type=code&request_uri=urn%3Aa",
        "https://github.com/login/oauth/authorize?client_id=a&redirect_uri=https://app.example/&scope=a,b&state=1",
        "https://idp.example/logout?client_id=a&redirect_uri=https://app.example/",
        "https://shop.example/?client_id=7&page=2",
        "https://shop.example/?error=access_denied",
        "https://shop.example/?error=1&state=CA",
        redirect(encode(packed(saml(attributes='Destination="https://idp.example/sso"')))),
        answer("Success"),
        jwt(nbf=1700000000),
    ],
)
def test_what_is_right_is_left_alone(url):
    assert found(url) == []


@pytest.mark.parametrize(
    ("url", "severity", "words"),
    [
        (request(response_type="token"), "note", "implicit flow"),
        (request(response_type="id_token", nonce="n"), "note", "implicit flow"),
        (request(**NO_PKCE, state=""), "note", "neither state nor PKCE"),
        (request(response_type="code id_token"), "warning", "no nonce"),
        (request(response_type="code id_token", nonce="n", response_mode="query"), "warning", "in the query"),
        (request(response_type="code id_token", nonce="n", scope="email"), "note", "scope openid"),
        (request(response_type="Code"), "note", "not a standard"),
        (request(response_type=None), "note", "no response_type"),
        (request(client_id=None), "warning", "no client_id"),
        (request(redirect_uri=None), "note", "no redirect_uri"),
        (request(redirect_uri="http://app.example/cb"), "warning", "plain http"),
        (request(redirect_uri="http://localhost.app.example/cb"), "warning", "plain http"),
        (request(redirect_uri="https://app.example/#/cb"), "warning", "fragment"),
        ("https://idp.example/a?client_id=a&redirect_uri=https://app.example/#/cb&state=1", "warning", "not escaped"),
        (request(redirect_uri=encode("https://app.example/cb")), "warning", "encoded twice"),
        (request(redirect_uri="localhost:3000/cb"), "warning", "not a whole URL"),
        (request(redirect_uri="https://app.example/cb "), "warning", "a space"),
        (request(redirect_uri="urn:ietf:wg:oauth:2.0:oob"), "note", "by hand"),
        (request(code_challenge=CHALLENGE + "="), "warning", "padding"),
        (request(code_challenge=base64.b64encode(HASH.digest()).decode()), "warning", "plain base64"),
        (request(code_challenge=HASH.hexdigest()), "warning", "hash in hex"),
        (request(code_challenge=base64.b64encode(HASH.hexdigest().encode()).decode()), "warning", "32 bytes"),
        (request(code_challenge="abc"), "warning", "has 3 characters"),
        (request(code_challenge="abc", code_challenge_method="plain"), "warning", "43 to 128"),
        (request(code_challenge_method="s256"), "warning", "method is unknown"),
        (request(code_challenge_method=None), "note", "treats even a hash as plain"),
        (request(code_challenge=None), "warning", "code_challenge is missing"),
        (request(code_verifier=VERIFIER), "warning", "gives away"),
        (request(prompt="none login"), "warning", "beside another"),
        (request(scope="openid%20email"), "note", "divided by spaces"),
        (request() + "&state=2", "warning", "more than once"),
        (request().replace("https://idp", "http://idp"), "warning", "TLS"),
        ("https://www.google.com/url?q=" + encode(request(response_type="token")), "note", "implicit flow"),
        ("https://app.example/?error=access_denied&state=1", "note", "user declined"),
        ("https://app.example/cb?error=access_denied", "note", "user declined"),
        ("app://x#error=login_required&state=1", "note", "prompt=none"),
        (
            "https://app.example/?error=invalid_client&error_description=AADSTS700016%3A+x",
            "note",
            "know this client_id",
        ),
        ("https://app.example/?error=odd&error_description=x", "note", "no standard code"),
        (redirect(packed(saml(), None)), "note", "not compressed"),
        (redirect(encode(packed(saml(), 15))), "warning", "compressed as zlib"),
        (redirect(encode(packed(saml()))[:-20]), "warning", "does not decode"),
        (redirect(encode(encode(packed(saml())))), "warning", "encoded twice"),
        (redirect(encode(packed(saml(attributes='Destination="https://b.example/"')))), "note", "another URL"),
        (redirect(encode(packed(saml())), "&Signature=abc"), "warning", "no SigAlg"),
        (redirect(encode(packed(saml())), "&RelayState=" + "a" * 81), "note", "80 bytes"),
        (packed(answer("Requester", "InvalidNameIDPolicy"), None), "note", "NameID format"),
        (saml("Response", inner='<Conditions NotBefore="2099-01-01T00:00:00Z"/>'), "warning", "not valid yet"),
        ("https://app.example/#id_token=" + jwt(nbf=4000000000), "warning", "not valid yet"),
    ],
)
def test_each_fault_is_named_once(url, severity, words):
    (message,) = [each for each in found(url) if "raw +" not in each]
    assert message.startswith(severity)
    assert words in message


def test_a_raw_plus_in_a_saml_message():
    value = next(each for count in range(99) if "+" in (each := packed(saml(inner="a" * count))))
    assert found(redirect(value)) == [
        "warning: The SAMLRequest has a raw +. The server reads it as a space. Write it as %2B."
    ]


@pytest.mark.parametrize("case", cases("sign_in.jsonl"), ids=lambda case: case["kind"])
def test_case(case, tmp_path):
    check(case, tmp_path)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        (request(client_id="undefined"), "The client_id was not filled in"),
        (request(client_id="${CLIENT_ID}"), "The client_id was not filled in"),
        (request(redirect_uri="undefined/callback"), "The redirect_uri was not filled in"),
        (request(redirect_uri=None, redirect_url="https://app.example/cb"), "“redirect_url” in place of redirect_uri"),
        (request(client_id=None, clientId="a"), "“clientId” in place of client_id"),
        ("https://a.example/oauth/authorize?client_id=a&redirect_url=https://b.example/", "in place of redirect_uri"),
        (request(grant_type="authorization_code", redirect_uri="app.example/cb"), "is not a whole URL"),
        (redirect(encode(packed(saml(inner="<a>~?>></a>" * 3)).replace("+", " "))), "%20 in place of +"),
        (jwt(exp=1700000000000), "exp is in milliseconds"),
        ("https://a.example/#id_token=" + jwt(iat=1700000000000), "iat is in milliseconds"),
        (jwt(iat=1700000000, exp=3600), "exp is a duration"),
        (jwt(exp="1h"), "exp is a duration"),
    ],
)
def test_a_slip_is_named_and_nothing_else(url, words):
    [finding] = found(url)
    assert finding.startswith("warning")
    assert words in finding


def test_a_time_in_milliseconds_is_not_said_to_have_passed():
    assert "expired" not in [each.code for each in crack(jwt(exp=1700000000000)).findings]
