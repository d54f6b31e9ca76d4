"""What the errors of OAuth, OpenID Connect and SAML mean, and where to look."""

_NEEDS_THE_USER = "A silent sign-in (prompt=none) could not finish, since {}. Send the request again without it."

OAUTH = {
    # RFC 6749 §4.1.2.1 and §5.2
    "invalid_request": "A parameter of the request is missing, repeated or malformed.",
    "unauthorized_client": "The client is not registered for this flow. Check its grant and response types.",
    "access_denied": "The user declined, or a policy of the server keeps them from this application.",
    "unsupported_response_type": "The server does not offer this response_type, or not to this client.",
    "invalid_scope": "A scope is unknown, misspelled or not granted to this client. Spaces divide scopes.",
    "server_error": "The server failed on its own side.",
    "temporarily_unavailable": "The server is overloaded or under maintenance. Try again later.",
    "invalid_client": "The client is unknown, or its secret or way of authenticating is wrong.",
    "invalid_grant": "The code or refresh token is expired, used or revoked, or belongs to another client, "
    "redirect_uri or PKCE verifier.",
    "unsupported_grant_type": "The server does not offer this grant_type.",
    # RFC 6750 §3.1, RFC 8628 §3.5, RFC 8707 §2, RFC 9396 §5 and RFC 9470 §3
    "invalid_token": "The access token is expired, revoked or malformed.",
    "insufficient_scope": "The access token lacks a scope that this request needs.",
    "authorization_pending": "The user has not yet finished signing in the device. Keep polling.",
    "slow_down": "The device polls too often. Wait five seconds longer each time.",
    "expired_token": "The device code has expired. Start again.",
    "invalid_target": "The resource parameter is unknown, malformed or not allowed for this client.",
    "invalid_authorization_details": "The server does not accept the request's authorization_details.",
    "insufficient_user_authentication": "The sign-in was too weak or too long ago for this resource.",
    # OpenID Connect Core §3.1.2.6
    "interaction_required": _NEEDS_THE_USER.format("the server has to show the user a page"),
    "login_required": _NEEDS_THE_USER.format("nobody is signed in, or the browser held back the server's cookie"),
    "account_selection_required": _NEEDS_THE_USER.format("the user has to choose an account"),
    "consent_required": "The user or an administrator has not yet agreed to these scopes, and was not asked.",
    "invalid_request_uri": "The request_uri is expired, used or cannot be fetched.",
    "invalid_request_object": "The JWT in the request parameter is malformed or wrongly signed.",
    "request_not_supported": "The server does not take the request parameter.",
    "request_uri_not_supported": "The server does not take the request_uri parameter.",
    "registration_not_supported": "The server does not take the registration parameter.",
    "unmet_authentication_requirements": "The server cannot sign the user in as acr_values demands.",
    # Google's, GitHub's and Microsoft's own
    "redirect_uri_mismatch": "The redirect_uri is not a registered one. Scheme, port, letter case and a last slash "
    "all count; Compare shows where two differ.",
    "admin_policy_enforced": "The account's administrator does not allow this application or one of its scopes.",
    "disallowed_useragent": "The sign-in page was opened in an embedded web view. Use the system's browser.",
    "org_internal": "The client is only for accounts of its own organization.",
    "application_suspended": "The provider has suspended the application.",
    "invalid_resource": "The API that was asked for does not exist in this tenant.",
}
# These are also seen on pages that have nothing to do with OAuth.
EVERYDAY_ERRORS = frozenset(
    {"invalid_request", "access_denied", "server_error", "temporarily_unavailable", "invalid_token", "expired_token"}
    | {"login_required", "slow_down"}
)

# Microsoft Entra ID gives the real cause as AADSTS and a number, in error_description.
ENTRA = {
    "50011": "the redirect URI is not registered for the application",
    "50020": "the account belongs to another tenant",
    "50058": "nobody is signed in",
    "50076": "multi-factor authentication is needed",
    "50105": "the user is not assigned to the application",
    "53003": "a Conditional Access policy blocks the sign-in",
    "65001": "nobody has consented to the application",
    "65004": "the user declined to consent",
    "70011": "a scope is not valid",
    "90094": "an administrator has to consent",
    "700016": "the tenant does not know this client_id",
    "700054": "ID tokens are not switched on for the application",
    "9002325": "a single-page application has to use PKCE",
}

# SAML Core §3.2.2.2. The first three stand at the top, and the others inside them.
SAML = {
    "Requester": "The fault is in the service provider's request.",
    "Responder": "The fault is on the identity provider's side; its log has the cause.",
    "VersionMismatch": "The request has another version of SAML than the provider speaks.",
    "AuthnFailed": "The user could not be authenticated.",
    "InvalidAttrNameOrValue": "An attribute's name or value is not accepted.",
    "InvalidNameIDPolicy": "The provider cannot give the NameID format that was asked for.",
    "NoAuthnContext": "The provider cannot sign the user in as RequestedAuthnContext demands.",
    "NoAvailableIDP": "None of the identity providers that were named is available.",
    "NoPassive": "The request forbade asking the user, and nobody is signed in.",
    "NoSupportedIDP": "None of the identity providers that were named is supported.",
    "PartialLogout": "Not every session could be ended.",
    "RequestDenied": "The provider chose not to answer, often as the user is not assigned or the signature is wrong.",
    "RequestUnsupported": "The provider does not understand or support the request.",
    "UnknownPrincipal": "The provider does not know the user.",
    "UnsupportedBinding": "The provider cannot answer by the binding that was asked for.",
}
