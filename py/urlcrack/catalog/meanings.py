"""A few words on what well-known parameters are for."""

from collections.abc import Collection
from functools import lru_cache

from urlcrack.catalog.pages import page_of
from urlcrack.catalog.tracking import purpose_anywhere
from urlcrack.syntax.parsed import Parsed

_OAUTH = {
    "client_id": "OAuth: the application that asks",
    "client_secret": "OAuth: the application's password",
    "redirect_uri": "OAuth: where the answer is sent; must match the registered address exactly",
    "response_type": "OAuth: what is asked for (code, token, id_token)",
    "response_mode": "OAuth: how the answer travels (query, fragment, form_post)",
    "grant_type": "OAuth: how the token is obtained",
    "code_challenge": "PKCE: hash of the client's one-time secret",
    "code_challenge_method": "PKCE: how the challenge was made (S256 or plain)",
    "code_verifier": "PKCE: the client's one-time secret",
    "access_token": "OAuth: grants access to whoever holds it",
    "refresh_token": "OAuth: obtains new access tokens",
    "token_type": "OAuth: how the token is presented",
    "id_token": "OIDC: says who signed in",
    "id_token_hint": "OIDC: the session that is meant",
    "login_hint": "OIDC: the account to suggest",
    "post_logout_redirect_uri": "OIDC: where to go after signing out",
    "SAMLRequest": "SAML: the request to the identity provider",
    "SAMLResponse": "SAML: the identity provider's answer",
    "RelayState": "SAML: returned unchanged; often where to go next",
}
# Everyday words, which have these meanings only beside other OAuth parameters.
_OAUTH_WORDS = {
    "scope": "OAuth: the permissions asked for",
    "state": "OAuth: ties the answer to the request",
    "code": "OAuth: one-time code, exchanged for tokens",
    "nonce": "OIDC: ties the ID token to the request",
    "prompt": "OIDC: whether to ask the user again",
    "max_age": "OIDC: oldest acceptable sign-in, in seconds",
    "expires_in": "OAuth: seconds until the token expires",
    "audience": "OAuth: the API that the token is for",
    "resource": "OAuth: the API that the token is for",
    "iss": "OAuth: the server that answered",
    "error": "OAuth: why the request failed",
    "error_description": "OAuth: the failure in words",
}
_HIGHLIGHT = "The words that the browser scrolls to and highlights"


def _is_oauth(keys: Collection[str]) -> bool:
    return not _OAUTH.keys().isdisjoint(keys) or ("state" in keys and ("code" in keys or "error" in keys))


def _on_its_page(link: Parsed) -> dict[str, str]:
    match = page_of(link)
    if match is None:
        return {}
    known = match.page.meanings
    # A segment's name says nothing of a parameter that happens to share it.
    params = (each for each in link.params + link.fragment_params if each.key not in match.segments)
    found = ((each.key, known.get(f"{each.key}={each.value}") or known.get(each.key)) for each in params)
    meanings: dict[str, set[str | None]] = {}
    for key, meaning in found:
        meanings.setdefault(key, set()).add(meaning)
    return {
        key: meaning for key, each in meanings.items() if (meaning := each.pop() if len(each) == 1 else known.get(key))
    }


@lru_cache(maxsize=4096)
def _meaning_anywhere(key: str) -> str | None:
    purpose = purpose_anywhere(key)
    return _OAUTH.get(key) or (_HIGHLIGHT if key.endswith(":~:text") else purpose and f"Tracking: {purpose}")


def meanings_of(keys: Collection[str], link: Parsed) -> dict[str, str]:
    """For parameters of this link. No meaning quotes it."""
    words = _OAUTH_WORDS if _is_oauth(keys) else {}
    return {key: meaning for key in keys if (meaning := words.get(key) or _meaning_anywhere(key))} | _on_its_page(link)
