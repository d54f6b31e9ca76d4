"""Rules on why an OAuth or OpenID Connect request fails, and on what an error answer means.

They are for the developer of the link. What a server must refuse is a warning. What is merely unwise is a note, since
honest sign-in buttons do it every day, and so is whatever well-known servers let pass.
"""

import re
from collections.abc import Iterator

from urlcrack.analysis.link.hops import Hop
from urlcrack.analysis.message import quoted
from urlcrack.analysis.rules.finding import NOTE, WARNING, Context
from urlcrack.analysis.rules.rule import Hit, rule
from urlcrack.analysis.rules.traits import trait
from urlcrack.analysis.secrets.secret import is_mask
from urlcrack.catalog import sign_in_errors
from urlcrack.syntax.forms import Form
from urlcrack.syntax.parsed import Parsed, read
from urlcrack.syntax.query import Param
from urlcrack.text.spans import Span

# A link without any of these is no request and no error answer.
OAUTH = trait(key=lambda key: key.removeprefix("amp;") in ("client_id", "response_type", "error"))
_ONCE_ONLY = ("client_id", "response_type", "redirect_uri", "state", "nonce", "code_challenge")
_RESPONSE_TYPES = frozenset({"code", "token", "id_token", "none"})
# Providers' words for "no redirect".
_NO_REDIRECT = ("postmessage", "oob", "gis_transform")
_NONCE_IS_OPTIONAL = ("apple.com",)
# code-challenge = 43*128unreserved
_CHALLENGE = re.compile(r"[A-Za-z0-9._~-]{43,128}")
_HEX_HASH = re.compile("[0-9a-fA-F]{64}")
_SHA_256 = re.compile(r"[A-Za-z0-9_-]{43}")
# Their documented requests have no response_type.
_RESPONSE_TYPE_IS_OPTIONAL = ("github.com", "slack.com", "facebook.com", "myshopify.com", "shopify.com")
_STANDARD_NAMES = (*_ONCE_ONLY, "scope", "code_challenge_method", "response_mode")
# What a program writes for a variable that has no value, or for a template that it did not fill in.
_NO_VALUE = re.compile(
    r"(?:undefined|null|None|NaN|\[object Object\]|\$?\{\{?[\w. ]++\}\}?|<[\w -]++>|YOUR_\w++)(?![^/])"
)
_ENTRA_CODE = re.compile("AADSTS([0-9]{5,7})")


class _Fields:
    """A link's parameters by name. One without a value counts as absent (RFC 6749 §3.1)."""

    def __init__(self, params: tuple[Param, ...]) -> None:
        # The &amp; of HTML source has an offer of its own.
        self._params = {param.key.removeprefix("amp;"): param for param in params if param.value}

    def __getitem__(self, name: str) -> str:
        return self._params[name].value or "" if name in self._params else ""

    def any(self, *names: str) -> bool:
        return any(name in self._params for name in names)

    def spans(self, *names: str) -> list[Span]:
        return [self._params[name].span for name in names if name in self._params]


def _is_in_clear(link: Parsed) -> bool:
    return link.scheme == "http" and link.form is Form.ABSOLUTE and not (link.host and link.host.scope == "loopback")


def _unset(given: _Fields) -> Iterator[Hit]:
    for name in _STANDARD_NAMES:
        if word := _NO_VALUE.match(given[name]):
            detail = t"It has {quoted(word[0])} in its place. A variable was probably not set when the link was made."
            yield Hit(WARNING, t"The {name} was not filled in.", detail, given.spans(name))


def _misspelled(params: tuple[Param, ...], given: _Fields) -> dict[str, Param]:
    """By the name that was meant, such as `redirect_url` and `clientId`."""
    meant = {name.replace("_", ""): name for name in _STANDARD_NAMES if not given.any(name)}
    near = ((re.sub("[_-]", "", each.key.lower()).replace("url", "uri"), each) for each in params if each.value)
    return {meant[key]: param for key, param in near if key in meant}


def _redirect(given: _Fields, site: str) -> Iterator[Hit]:
    text, spans = given["redirect_uri"], given.spans("redirect_uri")
    if not text or text in _NO_REDIRECT or _NO_VALUE.match(text):
        return
    target = read(text)
    if re.match(r"[\w.+-]{1,100}%(?:25)*3[Aa]", text):
        detail = t"Decoded once, it still starts with an escape for its colon, and matches no registered address."
        yield Hit(WARNING, t"The redirect_uri is encoded twice.", detail, spans)
    elif text.startswith("urn:ietf:wg:oauth:2.0:oob"):
        detail = t"Google no longer supports this. A native app can listen on 127.0.0.1 (RFC 8252 §7.3)."
        yield Hit(NOTE, t"The user is to copy the code by hand.", detail, spans)
    elif target.form is not Form.ABSOLUTE or target.url is None:
        detail = t"It must be an absolute URI, scheme included (RFC 6749 §3.1.2)."
        # A few servers take a path on their own site.
        yield Hit(NOTE if text.startswith("/") else WARNING, t"The redirect_uri is not a whole URL.", detail, spans)
    elif " " in text or not text.isprintable():
        detail = t"Servers compare it with the registered address character by character (RFC 9700 §2.1)."
        yield Hit(WARNING, t"The redirect_uri has a space or an invisible character.", detail, spans)
    if _is_in_clear(target):
        detail = t"The code or token would travel unencrypted. Only a loopback address may use http (RFC 9700 §2.6)."
        yield Hit(WARNING, t"The redirect_uri is plain http.", detail, spans)
    # A provider's own library may get the answer through a page of that provider.
    if "#" in text and not (site == "facebook.com" and target.host and target.host.site == site):
        detail = t"It must not have one (RFC 6749 §3.1.2). Carry the page's own route in state."
        yield Hit(WARNING, t"The redirect_uri has a fragment.", detail, spans)


def _why_malformed(challenge: str, method: str) -> str | None:
    if method != "S256":
        return None if _CHALLENGE.fullmatch(challenge) else "It must be 43 to 128 letters, digits or any of - . _ ~"
    if _SHA_256.fullmatch(challenge):
        return None
    if _HEX_HASH.fullmatch(challenge):
        return "It is the hash in hex, and must be its bytes in base64url"
    if len(challenge.rstrip("=")) == 86:
        return "It is as long as the base64 of a hash in hex. Encode the hash's 32 bytes instead"
    if re.search("[+/ ]", challenge):
        return "It is in plain base64, and must be in base64url: - for +, _ for / and no padding"
    if challenge.endswith(("=", "%3D")):
        return "It must not have the padding “=”"
    return f"With S256 it is 43 characters of base64url, and this has {len(challenge):,} characters"


def _pkce(given: _Fields) -> Iterator[Hit]:
    challenge, method = given["code_challenge"], given["code_challenge_method"]
    spans = given.spans("code_challenge", "code_challenge_method")
    if given.any("code_verifier"):
        detail = t"It belongs only in the token request. Whoever sees this link can redeem the code (RFC 7636 §4.5)."
        yield Hit(WARNING, t"The request gives away its code_verifier.", detail, given.spans("code_verifier"))
    if not challenge:
        if method:
            detail = t"There is a code_challenge_method without it, so PKCE is not in force (RFC 7636 §4.3)."
            yield Hit(WARNING, t"The code_challenge is missing.", detail, spans)
        return
    if method not in ("", "plain", "S256"):
        detail = t"It is {quoted(method)}, and must be S256 or plain, in just that letter case (RFC 7636 §4.3)."
        yield Hit(WARNING, t"The code_challenge_method is unknown.", detail, given.spans("code_challenge_method"))
    elif given.any("client_key") and _HEX_HASH.fullmatch(challenge):
        return  # TikTok demands the hash in hex.
    elif not is_mask(challenge) and (why := _why_malformed(challenge, method)):
        yield Hit(WARNING, t"The PKCE code_challenge is malformed.", t"{why} (RFC 7636 §4.2).", spans[:1])
    elif method != "S256":
        default = "" if method else "Without a code_challenge_method, the server treats even a hash as plain. "
        detail = t"{default}The link then shows the verifier itself. Use S256 (RFC 9700 §2.1.1)."
        yield Hit(NOTE, t"PKCE uses the plain method.", detail, spans)


def _flow(given: _Fields) -> Iterator[Hit]:
    types, spans = set(given["response_type"].split()), given.spans("response_type")
    if not types <= _RESPONSE_TYPES:
        detail = t"The standard ones are code, token, id_token and none, with spaces between them (RFC 6749 §3.1.1)."
        yield Hit(NOTE, t"The response_type is not a standard one.", detail, spans)
    if "token" in types:
        detail = t"The access token comes back in a URL, where it can leak. Use code with PKCE (RFC 9700 §2.1.2)."
        yield Hit(NOTE, t"The request uses the implicit flow.", detail, spans)
    elif types == {"id_token"} and given["response_mode"] != "form_post":
        detail = t"The ID token comes back in a URL, and stays in the browser's history. Use form_post, or code."
        yield Hit(NOTE, t"The request uses OpenID Connect's implicit flow.", detail, spans)
    if given["response_mode"] == "query" and types & {"token", "id_token"}:
        detail = t"With this response_type, the response_mode must be fragment or form_post."
        yield Hit(WARNING, t"A token is asked for in the query.", detail, spans + given.spans("response_mode"))
    if len(prompts := given["prompt"].split()) > 1 and "none" in prompts:
        detail = t"The server must refuse that (OpenID Connect Core §3.1.2.1)."
        yield Hit(WARNING, t"The prompt has “none” beside another value.", detail, given.spans("prompt"))
    if re.search(r"openid(?:[,+]|%20)|(?:[,+]|%20)openid\b", given["scope"]):
        detail = t"Most servers then read one unknown scope (RFC 6749 §3.3). A space may have been encoded twice."
        yield Hit(NOTE, t"The scopes are not divided by spaces.", detail, given.spans("scope"))


def _missing(given: _Fields, site: str) -> Iterator[Hit]:
    types, spans = given["response_type"].split(), given.spans("response_type")
    is_openid = "openid" in given["scope"].split()
    # WeChat, Alipay and TikTok have other names for it.
    if not given.any("client_id", "appid", "app_id", "client_key"):
        yield Hit(WARNING, t"The request has no client_id.", t"The server needs it (RFC 6749 §4.1.1).", spans)
    if not types and (is_openid or site not in _RESPONSE_TYPE_IS_OPTIONAL):
        detail = t"Most servers need one, usually code (RFC 6749 §3.1.1)."
        yield Hit(NOTE, t"The request has no response_type.", detail, given.spans("client_id"))
    if is_openid and not given.any("redirect_uri"):
        detail = t"OpenID Connect needs it even where only one is registered (Core §3.1.2.1)."
        yield Hit(NOTE, t"The request has no redirect_uri.", detail, given.spans("scope"))
    if "id_token" in types and not given.any("nonce"):
        detail = t"It is required where an ID token comes straight back (OpenID Connect Core §3.2.2.1, §3.3.2.1)."
        # Google's own library leaves it out.
        is_optional = site in _NONCE_IS_OPTIONAL or given.any("gsiwebsdk")
        yield Hit(NOTE if is_optional else WARNING, t"The request has no nonce.", detail, spans)
    if "id_token" in types and "openid" not in given["scope"]:
        detail = t"Without it, most servers give none (OpenID Connect Core §3.1.2.1)."
        yield Hit(NOTE, t"An ID token is asked for without the scope openid.", detail, spans + given.spans("scope"))
    if not given.any("state", "code_challenge", "nonce"):
        detail = t"Nothing ties the answer to this browser, so another site can forge one (CSRF; RFC 9700 §2.1)."
        yield Hit(NOTE, t"The request has neither state nor PKCE.", detail, spans or given.spans("client_id"))


@rule("oauth-request", "Faulty sign-in request", 28, OAUTH, is_sign_of_attack=False)
def oauth_request(hop: Hop, context: Context) -> Iterator[Hit]:
    """An OAuth or OpenID Connect request breaks the standard. It is a note if the request is only unwise."""
    link = hop.link
    given = _Fields(link.params)
    marks = [given.any("client_id"), given.any("response_type"), given.any("redirect_uri", "code_challenge")]
    is_request = marks[1] or re.search("(?i)authori[sz]|oauth", link.reference.path)
    misspelled = _misspelled(link.params, given) if is_request else {}
    # A token request and a sign-out name a client and its address too.
    is_for_token = given.any("grant_type") and not (marks[1] or "authorize" in link.reference.path)
    is_other = is_for_token or given.any("code", "error") or re.search("(?i)(?:log|sign)_?-?out", link.reference.path)
    if sum(marks) + bool(misspelled) < 2 or is_other or not hop.is_last:
        return
    if _is_in_clear(link):
        detail = t"The user's password would travel unencrypted. The server must use TLS (RFC 6749 §3.1)."
        yield Hit(WARNING, t"The sign-in is on plain http.", detail, [link.reference.span("scheme")])
    last, keys = link.params[-1], [param.key for param in link.params]
    if link.reference.fragment is not None and last.key == "redirect_uri" and "/" in (last.raw_value or ""):
        detail = t"Its # is not escaped, so the server gets nothing after it. Nor may it have one (RFC 6749 §3.1.2)."
        yield Hit(WARNING, t"The redirect_uri has a fragment.", detail, [(last.start, len(link.text))])
        return
    for name in _ONCE_ONLY:
        if keys.count(name) > 1:
            detail = t"A server must refuse that (RFC 6749 §3.1). A nested URL that is not escaped can cause it."
            yield Hit(WARNING, t"The request has {name} more than once.", detail, given.spans(name))
    for name, param in misspelled.items():
        detail = t"The standard name is {name}, and a server ignores names that it does not know (RFC 6749 §3.1)."
        yield Hit(WARNING, t"The request has {quoted(param.key)} in place of {name}.", detail, [param.span])
    if given.any("request") and given.any("request_uri"):
        detail = t"It may have only one of them (RFC 9101 §5)."
        yield Hit(
            WARNING, t"The request has both request and request_uri.", detail, given.spans("request", "request_uri")
        )
    site = (link.host.registrable_icann or "") if link.host else ""
    yield from _unset(given)
    yield from _redirect(given, site)
    yield from _pkce(given)
    yield from _flow(given)
    # A request object holds the parameters that the link lacks (RFC 9101, RFC 9126).
    if not given.any("request", "request_uri") and not misspelled:
        yield from _missing(given, site)


@rule("oauth-error", "Sign-in error", 25, OAUTH, is_sign_of_attack=False)
def oauth_error(hop: Hop, context: Context) -> Iterator[Hit]:
    """The link is an OAuth error response, which is explained."""
    given = _Fields(hop.link.params + hop.link.fragment_params)
    code = given["error"]
    meaning = sign_in_errors.OAUTH.get(code)
    if not code or not hop.is_last:
        return
    is_answer = given.any("error_description", "error_uri", "iss") or (meaning and given.any("state"))
    is_callback = re.search("(?i)auth|callback|/cb|oidc|redirect", hop.link.reference.path)
    if is_answer or (meaning and (is_callback or code not in sign_in_errors.EVERYDAY_ERRORS)):
        detail = t"{meaning}" if meaning else t"That is no standard code; the provider's documentation has it."
        if (entra := _ENTRA_CODE.match(given["error_description"])) and entra[1] in sign_in_errors.ENTRA:
            detail += t" {entra[0]} says that {sign_in_errors.ENTRA[entra[1]]}."
        title = t"The sign-in failed with the OAuth error {code if meaning else quoted(code)}."
        yield Hit(NOTE, title, detail, given.spans("error", "error_description"))
