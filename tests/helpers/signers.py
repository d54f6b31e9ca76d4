"""The vendors' own libraries as oracles: each signs a link offline, and signs an edited link again as a server would.

The keys are made up or generated here, and no client is made that could look for credentials.
"""

import base64
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, partial
from typing import NamedTuple
from unittest.mock import patch
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from azure.storage import blob as azure
from botocore.auth import HmacV1QueryAuth, S3SigV4QueryAuth
from botocore.awsrequest import AWSRequest
from botocore.credentials import Credentials
from botocore.signers import CloudFrontSigner
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from google.cloud.storage._signing import generate_signed_url_v2, generate_signed_url_v4
from google.oauth2 import service_account

from urlcrack import edit

_AWS = Credentials("AKIDEXAMPLE", "made-up")
_AZURE_KEY = base64.b64encode(b"made-up").decode()
_END = datetime(2040, 1, 1, tzinfo=UTC)


class Vendor(NamedTuple):
    link: str
    # The link as the vendor would have signed it, given what it says.
    sign: Callable[[str], str]
    seal: str

    def accepts(self, url):
        given = _params(url).get(self.seal)
        return given is not None and _params(self.sign(url))[self.seal] == given


def _params(url):
    return dict(parse_qsl(urlsplit(url).query, keep_blank_values=True))


@cache
def _rsa_key():
    return rsa.generate_private_key(65537, 2048)


def _s3_version_4(url):
    given = _params(url)
    key, _, region, *_ = given.get("X-Amz-Credential", "AKIDEXAMPLE//eu-west-1").split("/")
    request = AWSRequest("GET", edit(url, remove="X-Amz-*", fragment=None))
    with patch("botocore.auth.get_current_datetime", return_value=datetime(2026, 1, 1)):
        auth = S3SigV4QueryAuth(Credentials(key, "made-up"), "s3", region, int(given.get("X-Amz-Expires", 60)))
        auth.add_auth(request)
    return request.url


def _s3_version_2(url):
    parts = urlsplit(url)
    request = AWSRequest("GET", edit(url, remove=["AWSAccessKeyId", "Expires", "Signature"], fragment=None))
    request.auth_path = f"/{parts.hostname.partition('.')[0]}{parts.path}"
    with patch.object(HmacV1QueryAuth, "_get_date", return_value=_params(url).get("Expires", "2208988800")):
        HmacV1QueryAuth(_AWS).add_auth(request)
    return request.url


def _cloudfront(url):
    signer = CloudFrontSigner("K1", lambda message: _rsa_key().sign(message, padding.PKCS1v15(), hashes.SHA1()))
    end = datetime.fromtimestamp(int(_params(url).get("Expires", 2208988800)), UTC)
    return signer.generate_presigned_url(edit(url, remove=["Expires", "Signature", "Key-Pair-Id"], fragment=None), end)


@cache
def _google_account():
    pem = _rsa_key().private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    info = {"private_key": pem.decode(), "client_email": "a@b.example", "token_uri": "https://b.example/"}
    return service_account.Credentials.from_service_account_info(info)


def _google(version, url):
    parts, given = urlsplit(url), _params(url)
    own = ("X-Goog-", "GoogleAccessId", "Expires", "Signature")
    common = {
        "resource": quote(unquote(parts.path), safe="/~"),
        "api_access_endpoint": f"https://{parts.netloc}",
        "query_parameters": {key: value for key, value in given.items() if not key.startswith(own)},
    }
    if version == 2:
        return generate_signed_url_v2(_google_account(), expiration=int(given.get("Expires", 2208988800)), **common)
    lifetime = int(given.get("X-Goog-Expires", 60))
    return generate_signed_url_v4(
        _google_account(), expiration=lifetime, _request_timestamp="20260101T000000Z", **common
    )


def _delegation_key():
    key = azure.UserDelegationKey()
    key.signed_oid, key.signed_tid, key.signed_service, key.signed_version = "o", "t", "b", "2025-01-05"
    key.signed_start, key.signed_expiry, key.value = "2026-01-01", "2040-01-01", _AZURE_KEY
    return key


def _azure(scope, url):
    parts, given = urlsplit(url), _params(url)
    account, (container, _, name) = parts.hostname.partition(".")[0], unquote(parts.path[1:]).partition("/")
    common = {"permission": given.get("sp", "r"), "expiry": given.get("se", _END), "ip": given.get("sip")}
    if scope == "account":
        token = azure.generate_account_sas(account, _AZURE_KEY, given.get("srt", "co"), **common)
    elif scope == "container":
        token = azure.generate_container_sas(account, container, _AZURE_KEY, **common)
    elif scope == "delegated":
        common |= {"user_delegation_key": _delegation_key(), "preauthorized_agent_object_id": given.get("saoid", "a")}
        token = azure.generate_blob_sas(account, container, name, **common)
    else:
        picked = {"version": {"version_id": given.get("versionid")}, "snapshot": {"snapshot": given.get("snapshot")}}
        token = azure.generate_blob_sas(
            account, container, name, account_key=_AZURE_KEY, **picked.get(scope, {}), **common
        )
    return f"{url}{'&' if parts.query else '?'}{token}"


_S3, _GOOGLE = "https://box.s3.amazonaws.com/c/a%20b~.txt", "https://storage.googleapis.com/c/a%20b~.txt"
_BLOB = "https://box.blob.core.windows.net/c/a%20b~.txt"
_UNSIGNED = {
    "s3-v4": (_S3 + "?versionId=1", _s3_version_4, "X-Amz-Signature"),
    "s3-v2": (_S3 + "?versionId=1", _s3_version_2, "Signature"),
    "cloudfront": ("https://box.cloudfront.net/c/a%20b~.txt?size=1", _cloudfront, "Signature"),
    "google-v4": (_GOOGLE + "?generation=1", partial(_google, 4), "X-Goog-Signature"),
    "google-v2": (_GOOGLE, partial(_google, 2), "Signature"),
    "azure-account": (_BLOB, partial(_azure, "account"), "sig"),
    "azure-container": (_BLOB, partial(_azure, "container"), "sig"),
    "azure-blob": (_BLOB, partial(_azure, "blob"), "sig"),
    "azure-version": (_BLOB + "?versionid=1", partial(_azure, "version"), "sig"),
    "azure-snapshot": (_BLOB + "?snapshot=1", partial(_azure, "snapshot"), "sig"),
    "azure-delegated": (_BLOB, partial(_azure, "delegated"), "sig"),
}
VENDORS = list(_UNSIGNED)


@cache
def vendor(name):
    url, sign, seal = _UNSIGNED[name]
    return Vendor(sign(url), sign, seal)
